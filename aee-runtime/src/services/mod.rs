//! The handlers of the host calls, the same for every kind of module.

mod classes;
mod display;
mod files;
mod shell;
mod sound;
mod timers;

use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;

use aee_sdk::abi::{Call, Host, MAX_WORDS};
use aee_sdk::{Error, Event, Rect};

use crate::meter::{Meter, tariff};
use crate::module::{Loaded, Object};
use crate::system::queue::Ticket;
use crate::system::{Slot, System};
use crate::{Cause, Cycles, Privileges, Service};

/// Numbers the things that an applet holds. Zero is never one, and none is used twice.
type Handle = i32;

/// What the host keeps for one applet, and drops when it ends.
#[derive(Default)]
pub(crate) struct Belongings {
    /// Its pending timers and jobs.
    pub wakeups: Vec<(Event, Ticket)>,
    /// How many posted events wait for it.
    pub posted: usize,
    pub has_made_sound: bool,
    pub last_event: Option<Event>,
    bitmaps: BTreeMap<Handle, display::Bitmap>,
    /// Each with the name of the module that made it, which alone may use it.
    objects: BTreeMap<Handle, (Arc<str>, Object)>,
    last_handle: Handle,
}

impl Belongings {
    fn new_handle(&mut self) -> Result<Handle, Error> {
        self.last_handle = self.last_handle.checked_add(1).ok_or(Error::NoMemory)?;
        Ok(self.last_handle)
    }
}

/// What one event has used, across the applet and the classes that it calls.
pub(crate) struct EventState {
    event: Event,
    pub meter: Meter,
    log_lines: usize,
    file_calls: usize,
    sound_calls: usize,
    launches: usize,
    loads: usize,
}

impl EventState {
    pub(crate) fn new(event: Event, meter: Meter) -> Self {
        Self { event, meter, log_lines: 0, file_calls: 0, sound_calls: 0, launches: 0, loads: 0 }
    }
}

/// Counts one more use, unless that passes the limit.
fn count_up_to(count: &mut usize, limit: usize) -> Result<(), Error> {
    if *count == limit {
        return Err(Error::NoMemory);
    }
    *count += 1;
    Ok(())
}

/// Why a call gives no result.
enum Refusal {
    /// The module hears of it, and carries on.
    Error(Error),
    /// The module is unloaded.
    Fault(Cause),
}

impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        Self::Error(error)
    }
}

type Answer = Result<i64, Refusal>;

/// One module's run on behalf of one applet: the host that its calls reach.
pub(crate) struct Turn<'a> {
    system: &'a mut System,
    slot: usize,
    state: &'a mut EventState,
    /// The applet's own module, or that of a class that it called.
    pub module: Rc<Loaded>,
    service: Service,
    /// The bitmap drawn on, or 0 for the screen.
    target: Handle,
    clip: Rect,
    /// The request being served, and later the reply to the last call made.
    message: Vec<u8>,
    reply: Vec<u8>,
}

impl<'a> Turn<'a> {
    pub(crate) fn new(
        system: &'a mut System,
        slot: usize,
        state: &'a mut EventState,
        module: Rc<Loaded>,
    ) -> Self {
        let (message, reply): (Vec<u8>, Vec<u8>) = Default::default();
        Self {
            system,
            slot,
            state,
            module,
            service: Service::Shell,
            target: 0,
            clip: display::NO_CLIP,
            message,
            reply,
        }
    }

    /// Lends the meter to the module, as its fuel, while `enter` runs its code.
    pub(crate) fn run<T>(&mut self, enter: impl FnOnce(&mut Self) -> T) -> T {
        let fuel: u64 = self.state.meter.remaining.0.saturating_sub(self.module.unpaid.take().0);
        self.module.vitals.fuel.set(Cycles(fuel));
        self.module.vitals.event_number.set(self.system.report.events);
        let answer: T = enter(self);
        self.state.meter.remaining = self.module.vitals.fuel.get();
        if self.module.is_metered() {
            let peak: &mut u64 = &mut self.system.report.peak_memory_bytes;
            *peak = self.module.vitals.peak_memory.get().max(*peak);
        }
        answer
    }

    /// Takes the meter back from the running module while the host works.
    pub(crate) fn with_meter<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        self.state.meter.remaining = self.module.vitals.fuel.get();
        let answer: T = work(self);
        self.module.vitals.fuel.set(self.state.meter.remaining);
        answer
    }

    pub(crate) fn slot(&mut self) -> &mut Slot {
        &mut self.system.stack[self.slot]
    }

    fn belongings(&mut self) -> &mut Belongings {
        &mut self.slot().belongings
    }

    fn is_class(&self) -> bool {
        let own: Option<&Rc<Loaded>> = self.system.stack[self.slot].module.as_ref();
        !own.is_some_and(|own| Rc::ptr_eq(own, &self.module))
    }

    fn is_active(&self) -> bool {
        self.system.active == Some(self.system.stack[self.slot].class)
    }

    /// Work is paid for before it is done, so that one huge call cannot outrun the watchdog.
    fn charge(&mut self, price: Cycles) -> Result<(), Refusal> {
        if self.module.is_metered() {
            self.state.meter.charge(self.service, price).map_err(Refusal::Fault)?;
        }
        Ok(())
    }

    fn require(&self, privilege: Privileges) -> Result<(), Error> {
        self.module
            .package
            .manifest()
            .privileges
            .contains(privilege)
            .then_some(())
            .ok_or(Error::Privilege)
    }

    /// Copies as much of `data` from `offset` as fits, and answers its whole length.
    fn fill(&mut self, output: &mut [u8], data: &[u8], offset: i32) -> Answer {
        let rest: &[u8] = data.get(offset as u32 as usize..).unwrap_or_default();
        let count: usize = rest.len().min(output.len());
        self.charge(tariff::bytes(count))?;
        output[..count].copy_from_slice(&rest[..count]);
        Ok(data.len() as i64)
    }

    /// Fills `output` with texts that each end in a zero byte.
    fn fill_list(&mut self, output: &mut [u8], texts: impl IntoIterator<Item = String>) -> Answer {
        let list: String = texts.into_iter().map(|text| text + "\0").collect();
        // Making the list is the work, however little of it is copied.
        self.charge(tariff::bytes(list.len().saturating_sub(output.len())))?;
        self.fill(output, list.as_bytes(), 0)
    }

    fn serve(
        &mut self,
        call: Call,
        words: [i32; MAX_WORDS],
        input: &[u8],
        output: &mut [u8],
    ) -> Answer {
        self.service = Service::of(call);
        self.charge(Cycles(tariff::CALL.0 + tariff::bytes(input.len()).0))?;
        match self.service {
            Service::Shell => self.serve_shell(call, words, input, output),
            Service::Timers => self.serve_timers(call, words),
            Service::Display => self.serve_display(call, words, input),
            Service::Files => self.serve_files(call, words, input, output),
            Service::Sound => self.serve_sound(call, words, input),
            Service::Classes => self.serve_classes(call, words, input, output),
        }
    }
}

impl Host for Turn<'_> {
    fn call(&mut self, call: Call, words: &[i32], input: &[u8], output: &mut [u8]) -> i64 {
        // Native code cannot be stopped, but after a fault it changes nothing more.
        if self.module.fault().is_some() {
            return -(Error::BadState as i64);
        }
        let words: [i32; MAX_WORDS] =
            std::array::from_fn(|index| words.get(index).copied().unwrap_or(0));
        match self.with_meter(|turn| turn.serve(call, words, input, output)) {
            Ok(answer) => answer,
            Err(Refusal::Error(error)) => -(error as i64),
            Err(Refusal::Fault(cause)) => {
                self.module.vitals.fail(cause);
                -(Error::BadState as i64)
            }
        }
    }
}

fn text(bytes: &[u8]) -> Result<&str, Error> {
    str::from_utf8(bytes).map_err(|_| Error::InvalidFormat)
}

/// A word as a narrower number, if it is in range.
fn narrow<T: TryFrom<i32>>(word: i32) -> Result<T, Error> {
    T::try_from(word).map_err(|_| Error::BadParameter)
}
