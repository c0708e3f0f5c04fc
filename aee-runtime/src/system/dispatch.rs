//! Handing one event to one applet, with the meter running.

use std::sync::Arc;
use std::time::Duration;

use aee_sdk::abi::{self, Host};
use aee_sdk::{Applet, ClassId, Event};

use super::invocation::{CurrentEvent, Invocation};
use super::parts::System;
use crate::cause::Cause;
use crate::happening::{EventRecord, Happening};
use crate::heartbeat::RunningHandler;
use crate::meter::Cost;
use crate::module::{ModuleApplet, ObjectHandle, Request};
use crate::state::modules::ModuleId;
use crate::state::stack::OpenApplet;

impl System {
    /// Answers whether the event was handled. An applet that is not running gets nothing.
    pub(super) fn deliver(&mut self, position: usize, event: Event) -> bool {
        let OpenApplet { module: Some(module), object, .. } = self.stack.open[position] else {
            return false;
        };
        if self.modules[module].fault().is_some() || (object.is_none() && event != Event::Start) {
            return false;
        }
        let number: u64 = self.journal.report.events;
        let applet: Arc<str> = self.modules[module].package.name();
        let is_metered: bool = self.modules[module].package.kind().is_metered();
        if !is_metered {
            let handler = RunningHandler { applet: applet.clone(), event, event_number: number };
            self.heartbeat.set(Some(handler));
        }
        let mut current = CurrentEvent::new(event, position, module, self.setup.profile.watchdog());
        let mut invocation = Invocation::new(self, &mut current, module);
        let handled: bool = invocation.handle(event);
        invocation.finish();
        if !is_metered {
            self.heartbeat.set(None);
        }

        let cost: Option<Cost> = is_metered.then(|| current.meter.cost());
        let latency: Duration = self.occupy_cpu(cost);
        let record = EventRecord { number, applet, event, at: self.now, latency, cost, handled };
        self.journal.record(Happening::Event(record));
        self.stack.open[position].last_event = Some(event);
        handled
    }

    /// Moves the CPU's clock past an event, and tells how long that event waited.
    fn occupy_cpu(&mut self, cost: Option<Cost>) -> Duration {
        let due = Duration::from_millis(self.now.0);
        let start: Duration = self.busy_until.max(due);
        self.busy_until =
            start + cost.map_or(Duration::ZERO, |cost| self.setup.profile.time_for(cost.total()));
        start - due
    }

    /// Releases what a failed applet held in other modules. There is no event left to charge.
    pub(super) fn abandon_objects(&mut self, position: usize, module: ModuleId) {
        let mut current =
            CurrentEvent::new(Event::Stop, position, module, self.setup.profile.watchdog());
        Invocation::new(self, &mut current, module).release_all_objects();
    }
}

impl Invocation<'_> {
    /// Making an applet is part of its first event, and dropping it is part of its last.
    fn handle(&mut self, event: Event) -> bool {
        let class: ClassId = self.applet().class;
        let Some(object) = self.applet().object.take().or_else(|| self.create(class)) else {
            return false;
        };
        let handled: bool = self.call_handler(object, event).unwrap_or(false);
        if event == Event::Stop || (event == Event::Start && !handled) {
            self.enter(Request::Release(object));
            if !self.has_faulted() {
                self.release_all_objects();
            }
        } else {
            self.applet().object = Some(object);
        }
        handled
    }

    fn call_handler(&mut self, object: ObjectHandle, event: Event) -> Option<bool> {
        self.with_instance(|instance, host| {
            let mut fault: Option<Cause> = None;
            let applet: &mut dyn Applet = &mut ModuleApplet { instance, object, fault: &mut fault };
            let handled: bool = applet.handle_event(&mut abi::shell_on(host), event);
            fault.map_or(Ok(handled), Err)
        })
    }
}
