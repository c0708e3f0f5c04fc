//! One module's run on behalf of one applet: the host that its calls reach.

use aee_sdk::abi::handlers::Arguments;
use aee_sdk::abi::{Call, Host, Work};
use aee_sdk::{ClassId, Error, Event, Millis};

use super::parts::System;
use crate::cause::Cause;
use crate::happening::{CallRecord, Fault, Happening};
use crate::ledger::Day;
use crate::meter::{Cycles, Meter, Service};
use crate::module::{Instance, ObjectHandle, Request};
use crate::package::Package;
use crate::services::call::{Bill, CallError, CallResult, Caller};
use crate::services::display::DisplayService;
use crate::services::drawing::Pen;
use crate::services::files::{FileCallQuota, FileService};
use crate::services::objects::LoadQuota;
use crate::services::shell::{ShellQuotas, ShellService};
use crate::services::sound::{SoundCallQuota, SoundService};
use crate::services::tariff;
use crate::services::timers::TimerService;
use crate::state::modules::{LoadedModule, ModuleId};
use crate::state::stack::OpenApplet;

/// The event being handled, and what it has used across the applet and the classes that it calls.
pub(super) struct CurrentEvent {
    event: Event,
    /// Where its applet is on the stack, which no handler can rearrange.
    position: usize,
    applet_module: ModuleId,
    pub meter: Meter,
    pub loads: LoadQuota,
    shell_quotas: ShellQuotas,
    file_calls: FileCallQuota,
    sound_calls: SoundCallQuota,
}

impl CurrentEvent {
    pub(super) fn new(
        event: Event,
        position: usize,
        applet_module: ModuleId,
        limit: Cycles,
    ) -> Self {
        Self {
            event,
            position,
            applet_module,
            meter: Meter::new(limit),
            loads: LoadQuota::default(),
            shell_quotas: ShellQuotas::default(),
            file_calls: FileCallQuota::default(),
            sound_calls: SoundCallQuota::default(),
        }
    }

    pub(super) fn bill(&mut self, package: &Package, service: Service) -> Bill<'_> {
        bill(&mut self.meter, package, service)
    }
}

fn bill<'a>(meter: &'a mut Meter, package: &Package, service: Service) -> Bill<'a> {
    if package.kind().is_metered() { Bill::Metered(meter, service) } else { Bill::Free }
}

pub(super) struct Invocation<'a> {
    pub system: &'a mut System,
    pub current: &'a mut CurrentEvent,
    /// The applet's own module, or that of a class that it called.
    module: ModuleId,
    pub package: Package,
    pen: Pen,
    /// The request being served, and later the reply to the last call made.
    pub inbox: Vec<u8>,
    /// The reply to the request being served.
    pub outbox: Vec<u8>,
}

impl<'a> Invocation<'a> {
    pub(super) fn new(
        system: &'a mut System,
        current: &'a mut CurrentEvent,
        module: ModuleId,
    ) -> Self {
        let package: Package = system.modules[module].package.clone();
        let pen = Pen::default();
        Self { system, current, module, package, pen, inbox: Vec::new(), outbox: Vec::new() }
    }

    pub(super) fn applet(&mut self) -> &mut OpenApplet {
        &mut self.system.stack.open[self.current.position]
    }

    fn module(&mut self) -> &mut LoadedModule {
        &mut self.system.modules[self.module]
    }

    /// Lends out the module's instance, with this as its host. A fault gives `None`.
    pub(super) fn with_instance<T>(
        &mut self,
        run: impl FnOnce(&mut dyn Instance, &mut dyn Host) -> Result<T, Cause>,
    ) -> Option<T> {
        let mut instance: Box<dyn Instance> = self.module().instance.take()?;
        let startup_cost: Cycles = std::mem::take(&mut self.module().startup_cost);
        self.set_fuel(self.fuel().saturating_sub(startup_cost.0));
        let answer: T =
            run(&mut *instance, self).map_err(|cause| self.module().fail(cause)).ok()?;
        // Native code cannot be stopped, and so returns as usual after a fault in a host call.
        if self.has_faulted() {
            return None;
        }
        self.module().instance = Some(instance);
        Some(answer)
    }

    pub(super) fn enter(&mut self, request: Request) -> Option<usize> {
        self.with_instance(|instance, host| instance.enter(host, request))
    }

    /// A module that lacks a class that its manifest lists is at fault.
    pub(super) fn create(&mut self, class: ClassId) -> Option<ObjectHandle> {
        self.with_instance(|instance, host| match instance.enter(host, Request::Create(class))? {
            0 => Err(Cause::Misuse(format!(
                "its manifest lists class {class}, which its code does not export"
            ))),
            handle => Ok(ObjectHandle(handle)),
        })
    }

    /// Enters the module's memory and its fault, if it had one, in the journal.
    pub(super) fn finish(self) {
        let System { modules, journal, now, .. } = self.system;
        let module: &LoadedModule = &modules[self.module];
        if self.package.kind().is_metered() {
            let peak: &mut u64 = &mut journal.report.peak_memory_bytes;
            *peak = module.memory.peak.max(*peak);
        }
        if let Some(cause) = module.fault() {
            journal.record(Happening::Fault(Fault {
                module: self.package.name(),
                event: self.current.event,
                event_number: journal.report.events,
                at: *now,
                cause: cause.clone(),
            }));
        }
    }

    /// Charges for the call itself, and lends its service what that needs.
    fn serve(
        &mut self,
        call: Call,
        words: &[i32],
        input: &[u8],
        output: &mut [u8],
    ) -> CallResult<i64> {
        let system: &mut System = self.system;
        let current: &mut CurrentEvent = self.current;
        let class: ClassId = system.stack.open[current.position].class;
        let caller = Caller {
            applet: class,
            is_active: system.stack.active == Some(class),
            package: &self.package,
            is_class: self.module != current.applet_module,
        };
        let mut bill: Bill<'_> = bill(&mut current.meter, &self.package, Service::of(call));
        bill.charge(tariff::call(if tariff::pays_by_pixel(call) { 0 } else { input.len() }))?;
        let arguments = Arguments::new(words, input, output);
        match call {
            Call::Shell(call) => {
                let mut shell = ShellService {
                    caller,
                    bill,
                    now: system.now,
                    setup: &system.setup,
                    random: &mut system.random,
                    applet: &mut system.stack.open[current.position],
                    registry: &system.registry,
                    queue: &mut system.queue,
                    journal: &mut system.journal,
                    quotas: &mut current.shell_quotas,
                };
                call.dispatch(&mut shell, arguments)
            }
            Call::Timers(call) => {
                let System { timers, queue, registry, stack, now, .. } = system;
                let mut timers = TimerService { timers, caller, now: *now, queue, registry, stack };
                call.dispatch(&mut timers, arguments)
            }
            Call::Drawing(call) => {
                call.dispatch(&mut system.display.drawing(caller, &mut self.pen, bill), arguments)
            }
            Call::Pixels(call) => {
                call.dispatch(&mut system.display.drawing(caller, &mut self.pen, bill), arguments)
            }
            Call::Display(call) => {
                let mut display = DisplayService {
                    display: &mut system.display,
                    caller,
                    bill,
                    now: system.now,
                    journal: &mut system.journal,
                    registry: &system.registry,
                    memory: &mut system.modules[current.applet_module].memory,
                    is_memory_tight: system.is_memory_tight,
                    ids: &mut system.stack.open[current.position].ids,
                };
                call.dispatch(&mut display, arguments)
            }
            Call::Files(call) => {
                let day: Day = system.day();
                let System { files, setup, .. } = system;
                let calls: &mut FileCallQuota = &mut current.file_calls;
                let mut files =
                    FileService { files, caller, bill, profile: setup.profile, day, calls };
                call.dispatch(&mut files, arguments)
            }
            Call::Sound(call) => {
                let System { sound, journal, .. } = system;
                let calls: &mut SoundCallQuota = &mut current.sound_calls;
                call.dispatch(&mut SoundService { sound, caller, bill, journal, calls }, arguments)
            }
            // A class's code may make any call in turn, so these need the whole handset.
            Call::Classes(call) => call.dispatch(self, arguments),
        }
    }
}

impl Host for Invocation<'_> {
    fn call(&mut self, call: Call, words: &[i32], input: &[u8], output: &mut [u8]) -> i64 {
        // Native code cannot be stopped, but after a fault it changes nothing more.
        if self.has_faulted() {
            return -(Error::BadState as i64);
        }
        self.serve(call, words, input, output).unwrap_or_else(|error| {
            let code: i64 = error.code();
            match error {
                CallError::Refused(_) => {}
                CallError::Dropped(_, cause) => {
                    self.warn(format!("{}: {cause}", call.signature().name))
                }
                CallError::Fault(cause) => self.module().fail(cause),
            }
            code
        })
    }

    fn fuel(&self) -> u64 {
        self.current.meter.remaining.0
    }

    fn set_fuel(&mut self, remaining: u64) {
        self.current.meter.remaining = Cycles(remaining);
    }

    fn take_memory(&mut self, bytes: u64) -> bool {
        self.module().memory.take(bytes)
    }

    fn has_faulted(&self) -> bool {
        self.system.modules[self.module].fault().is_some()
    }

    fn event_number(&self) -> u64 {
        self.system.journal.report.events
    }

    fn charge(&mut self, work: Work, cycles: u64) -> bool {
        let service: Service = match work {
            Work::Shell => Service::Shell,
            Work::Timers => Service::Timers,
            Work::Display => Service::Display,
            Work::Files => Service::Files,
            Work::Sound => Service::Sound,
        };
        self.current.meter.charge(service, Cycles(cycles)).is_ok()
    }

    fn warn(&mut self, text: String) {
        self.system.journal.warn(self.system.now, self.package.name(), text);
    }

    fn note_calls(&mut self, name: String, count: u32, cycles: u64) {
        let calls = CallRecord { at: self.system.now, name, count, cycles: Cycles(cycles) };
        self.system.journal.record(Happening::Calls(calls));
    }

    fn cycles_a_milli(&self) -> u64 {
        self.system.setup.profile.cycles_in(Millis(1)).0
    }

    fn storage_bytes(&self) -> u64 {
        self.system.setup.profile.storage_bytes()
    }
}
