//! Handing one event to one applet, with the meter running.

use std::rc::Rc;
use std::time::Duration;

use aee_sdk::{Applet, ClassId, Event, abi};

use super::System;
use crate::meter::Meter;
use crate::module::{Loaded, Object};
use crate::services::{EventState, Turn};
use crate::{Cost, EventRecord, Fault, Handler, Happening};

impl System {
    /// Answers whether the event was handled. An applet that is not running gets nothing.
    pub(super) fn deliver(&mut self, index: usize, event: Event) -> bool {
        let Some(module) =
            self.stack[index].module.clone().filter(|module| module.fault().is_none())
        else {
            return false;
        };
        if self.stack[index].applet.is_none() && event != Event::Start {
            return false;
        }
        let number: u64 = self.report.events;
        let is_metered: bool = module.is_metered();
        if !is_metered {
            self.pulse.set(Some(Handler {
                applet: module.package.name(),
                event,
                event_number: number,
            }));
        }
        let mut state: EventState =
            EventState::new(event, Meter::new(self.setup.profile.watchdog()));
        let handled: bool =
            Turn::new(self, index, &mut state, module.clone()).run(|turn| handle(turn, event));
        if !is_metered {
            self.pulse.set(None);
        }

        let cost: Option<Cost> = is_metered.then(|| state.meter.cost());
        let latency: Duration = self.occupy_cpu(cost);
        let applet: std::sync::Arc<str> = module.package.name();
        self.announce_fault(&module, event);
        self.announce(Happening::Event(EventRecord {
            number,
            applet,
            event,
            at: self.now,
            latency,
            cost,
            handled,
        }));
        self.stack[index].belongings.last_event = Some(event);
        handled
    }

    /// Moves the CPU's clock past an event, and tells how long that event waited.
    fn occupy_cpu(&mut self, cost: Option<Cost>) -> Duration {
        let due: Duration = Duration::from_millis(self.now.0);
        let start: Duration = self.busy_until.max(due);
        self.busy_until =
            start + cost.map_or(Duration::ZERO, |cost| self.setup.profile.time_for(cost.total()));
        start - due
    }

    pub(crate) fn announce_fault(&mut self, module: &Loaded, event: Event) {
        if let Some(cause) = module.fault().cloned() {
            let (event_number, at) = (self.report.events, self.now);
            self.announce(Happening::Fault(Fault {
                module: module.package.name(),
                event,
                event_number,
                at,
                cause,
            }));
        }
    }

    /// Releases what a failed applet held in other modules. There is no event left to charge.
    pub(super) fn abandon_objects(&mut self, index: usize) {
        if let Some(module) = self.stack[index].module.clone() {
            let mut state: EventState =
                EventState::new(Event::Stop, Meter::new(self.setup.profile.watchdog()));
            Turn::new(self, index, &mut state, module).release_objects();
        }
    }
}

/// Making an applet is part of its first event, and dropping it is part of its last.
fn handle(turn: &mut Turn<'_>, event: Event) -> bool {
    let running: Option<(Box<dyn Applet>, Object)> = turn.slot().applet.take().or_else(|| {
        let (class, module): (ClassId, Rc<Loaded>) = (turn.slot().class, turn.module.clone());
        module
            .create(turn, class)
            .map(|object| (Box::new(object.clone()) as Box<dyn Applet>, object))
    });
    let Some((mut applet, object)) = running else { return false };
    let handled: bool = applet.handle_event(&mut abi::shell(turn), event);
    if event == Event::Stop || (event == Event::Start && !handled) {
        object.release(turn);
        if turn.module.fault().is_none() {
            turn.with_meter(Turn::release_objects);
        }
    } else {
        turn.slot().applet = Some((applet, object));
    }
    handled
}
