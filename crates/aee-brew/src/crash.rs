//! Telling the user what ended a module.

use crate::addresses::IMAGE;
use crate::fault::Fault;
use crate::machine::{LR, Machine};

/// Why a module must be unloaded.
#[derive(Debug)]
pub enum Crash {
    /// The event ran out of cycles.
    Watchdog,
    /// What went wrong, with the place and the last calls.
    Fault(String),
}

impl Machine<'_> {
    pub(crate) fn explain(&self, fault: Fault) -> Crash {
        let is_in_call: bool = self.serving.last() == Some(&self.cpu.pc());
        let deed: String = match fault {
            Fault::Watchdog => return Crash::Watchdog,
            Fault::Refusal(cause) => return Crash::Fault(cause),
            Fault::Host => "it broke a rule of the handset".into(),
            Fault::Pointer(address) => {
                format!("it gave {} the bad address {address:#010x}", self.call_name())
            }
            Fault::Misuse(deed) if is_in_call => format!("in {}, {deed}", self.call_name()),
            Fault::Misuse(deed) => deed,
        };
        let offset = |address: u32| {
            address.checked_sub(IMAGE).filter(|at| (*at as usize) < self.program.image().len())
        };
        let (pc, lr): (u32, u32) = (self.cpu.pc(), self.cpu.registers[LR] & !1);
        let place: String = match (offset(pc), offset(lr)) {
            (Some(byte), _) => format!(", byte {byte:#x} of the module"),
            (None, Some(byte)) => format!(", called before byte {byte:#x} of the module"),
            (None, None) => String::new(),
        };
        let calls: Vec<String> =
            self.state.last_calls.iter().filter_map(|call| self.name_of(*call)).collect();
        let calls: String = if calls.is_empty() { "none".into() } else { calls.join(", ") };
        Crash::Fault(format!("{deed} (PC {pc:#010x}{place}; last calls: {calls})"))
    }
}
