//! One event's run of a module: its CPU and memory, with the handset to serve its calls.

use aee_arm::{BadAddress, Cpu, Memory, Stop};
use aee_brew_files::Program;
use aee_sdk::abi::{self, Host, Work};

use crate::addresses::{self, MEMORY_START, RETURN, STACK_TOP};
use crate::clock::Clock;
use crate::codes::EUNSUPPORTED;
use crate::disk::Disk;
use crate::fault::{Answer, Fault, Outcome};
use crate::rasteriser::Rasteriser;
use crate::state::{Applet, State};
use crate::trace::Trace;

pub(crate) const SP: usize = 13;
pub(crate) const LR: usize = 14;
/// As for any host call.
const CALL_CYCLES: u64 = 50;
/// For calls back into the module, which take the host's own stack.
const MAX_DEPTH: usize = 24;
const HANDLE_EVENT: u32 = 2;

/// A call's first arguments, from the registers and then from the stack.
pub(crate) type Args = [u32; 9];
pub(crate) type Handler = fn(&mut Machine<'_>, Args) -> Answer;

/// One function of an interface.
pub struct Slot {
    /// As BREW spells it.
    pub name: &'static str,
    /// Without one, the answer that tells its caller of failure.
    handler: Result<Handler, u32>,
}

impl Slot {
    /// Whether a call does its work, and is not merely refused.
    pub fn is_implemented(&self) -> bool {
        self.handler.is_ok()
    }
}

pub(crate) const fn slot(name: &'static str, handler: Handler) -> Slot {
    Slot { name, handler: Ok(handler) }
}

/// One that is not implemented, and answers with an error code.
pub(crate) const fn unsupported(name: &'static str) -> Slot {
    Slot { name, handler: Err(EUNSUPPORTED) }
}

/// One that is not implemented, and answers FALSE, null or nothing.
pub(crate) const fn absent(name: &'static str) -> Slot {
    Slot { name, handler: Err(0) }
}

/// A table of functions.
pub struct Interface {
    /// As BREW spells it.
    pub name: &'static str,
    /// In the table's order.
    pub slots: &'static [Slot],
    /// Whose work its cycles count as.
    pub(crate) work: Work,
}

pub(crate) struct Machine<'a> {
    pub host: &'a mut dyn Host,
    pub program: &'a Program,
    pub rasteriser: &'static dyn Rasteriser,
    /// In the order of [`Table`](crate::objects::Table).
    pub interfaces: &'static [&'static Interface],
    pub cpu: Cpu,
    pub memory: &'a mut Memory,
    /// The heap may grow up to here.
    pub memory_limit: u32,
    pub state: &'a mut State,
    /// The one whose event this is.
    pub applet: Applet,
    pub clock: Clock,
    pub disk: Disk,
    pub trace: Trace,
    /// Updates are deferred, so an event shows one frame however many it asks for.
    pub wants_update: bool,
    /// The functions of the handset's that are running, outermost first.
    pub serving: Vec<u32>,
}

impl Machine<'_> {
    pub(crate) fn shell(&mut self) -> aee_sdk::Shell<'_> {
        abi::shell_on(self.host)
    }

    fn interface_at(&self, function: u32) -> Option<(&'static Interface, usize)> {
        let (table, slot): (usize, usize) = addresses::function_at(function)?;
        Some((self.interfaces.get(table)?, slot))
    }

    /// Such as `IShell::SetTimer`.
    pub(crate) fn name_of(&self, function: u32) -> Option<String> {
        let (Interface { name, slots, .. }, slot) = self.interface_at(function)?;
        Some(match slots.get(slot) {
            Some(slot) => format!("{name}::{}", slot.name),
            None => format!("{name}'s slot {slot}"),
        })
    }

    /// The name of the call that is being served.
    pub(crate) fn call_name(&self) -> String {
        self.serving.last().and_then(|call| self.name_of(*call)).unwrap_or("the handset".into())
    }

    /// Tells the user, once, of something that the call being served cannot do.
    pub(crate) fn warn(&mut self, clause: &str) -> Outcome<()> {
        // Composing a warning is work too, and a loop may do nothing else.
        self.charge(1000)?;
        let text = format!("{} {clause}", self.call_name());
        self.host.warn(text);
        Ok(())
    }

    /// Pays for work before it is done.
    pub(crate) fn charge(&mut self, cycles: u64) -> Outcome<()> {
        let serving = self.serving.last().and_then(|function| self.interface_at(*function));
        let work: Work = serving.map_or(Work::Shell, |(interface, _)| interface.work);
        if self.host.charge(work, cycles) { Ok(()) } else { Err(Fault::Watchdog) }
    }

    /// Runs a function, whether the module's or the handset's, until it returns.
    pub(crate) fn call(&mut self, function: u32, arguments: [u32; 4]) -> Answer {
        if self.serving.len() > MAX_DEPTH {
            return Err(Fault::Misuse(format!("its callbacks are over {MAX_DEPTH} deep")));
        }
        let caller: Cpu = self.cpu.clone();
        self.cpu.registers[..4].copy_from_slice(&arguments);
        self.cpu.registers[SP] &= !7;
        self.cpu.registers[LR] = RETURN;
        self.cpu.jump(function);
        loop {
            let before: u64 = self.host.fuel();
            let mut fuel: u64 = before;
            let stop: Stop = self.cpu.run(self.memory, &mut fuel);
            self.host.set_fuel(fuel);
            self.trace.accounted += before - fuel;
            match stop {
                Stop::Unmapped if self.cpu.pc() == RETURN => break,
                Stop::Unmapped => self.serve(self.cpu.pc())?,
                _ => return Err(self.fault_for(stop)),
            }
        }
        Ok(std::mem::replace(&mut self.cpu, caller).registers[0])
    }

    /// Calls through an object's table.
    pub(crate) fn call_method(&mut self, object: u32, slot: u32, arguments: [u32; 3]) -> Answer {
        let function: u32 = self.word(self.word(object)?.wrapping_add(4 * slot))?;
        let [first, second, third] = arguments;
        self.call(function, [object, first, second, third])
    }

    /// Hands the applet an event at once, and answers whether it was handled.
    pub(crate) fn send(&mut self, code: u16, word: u16, data: u32) -> Outcome<bool> {
        let applet: u32 = self.word(self.applet.cell)?;
        if applet == 0 {
            return Ok(false);
        }
        Ok(self.call_method(applet, HANDLE_EVENT, [code.into(), word.into(), data])? as u8 != 0)
    }

    fn fault_for(&self, stop: Stop) -> Fault {
        let has_overflowed: bool = self.cpu.registers[SP] < MEMORY_START + 64;
        Fault::Misuse(match stop {
            Stop::OutOfFuel | Stop::Unmapped => return Fault::Watchdog,
            Stop::Read(_) | Stop::Write(_) if has_overflowed => {
                format!("its stack of {} KiB overflowed", (STACK_TOP - MEMORY_START) / 1024)
            }
            Stop::Read(BadAddress(address)) => format!("it read the bad address {address:#010x}"),
            Stop::Write(BadAddress(address)) => {
                format!("it wrote to the bad address {address:#010x}")
            }
            Stop::Undefined(instruction) => {
                format!("it met {instruction:#010x}, which is no ARMv5TE instruction for applets")
            }
            Stop::SystemCall(0x12_3456 | 0xAB) => {
                "its C library gave up, as on a division by zero or a failed assertion".into()
            }
            Stop::SystemCall(number) => format!("it made the system call {number:#x}"),
        })
    }

    fn serve(&mut self, function: u32) -> Outcome<()> {
        let Some((interface, slot)) = self.interface_at(function) else {
            return Err(Fault::Misuse(format!("it jumped to the bad address {function:#010x}")));
        };
        self.state.last_calls.rotate_left(1);
        self.state.last_calls[self.state.last_calls.len() - 1] = function;
        self.serving.push(function);
        let (fuel, accounted): (u64, u64) = (self.host.fuel(), self.trace.accounted);
        self.charge(CALL_CYCLES)?;
        let answer: u32 = match interface.slots.get(slot).map(|slot| slot.handler) {
            Some(Ok(handler)) => handler(self, self.arguments())?,
            other => {
                self.warn("is not implemented")?;
                other.and_then(Result::err).unwrap_or(EUNSUPPORTED)
            }
        };
        if self.host.has_faulted() {
            return Err(Fault::Host);
        }
        self.serving.pop();
        // What it called in turn has been counted already.
        self.trace.add(function, fuel - self.host.fuel() - (self.trace.accounted - accounted));
        self.cpu.registers[0] = answer;
        self.cpu.jump(self.cpu.registers[LR]);
        Ok(())
    }

    fn arguments(&self) -> Args {
        let stack: &[u8] = self.memory.rest(self.cpu.registers[SP]).unwrap_or_default();
        let stacked = |place: usize| stack.as_chunks().0.get(place).copied().unwrap_or_default();
        std::array::from_fn(|place| match place.checked_sub(4) {
            None => self.cpu.registers[place],
            Some(place) => u32::from_le_bytes(stacked(place)),
        })
    }
}
