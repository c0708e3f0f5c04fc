//! What a module has asked to be called back for.

use crate::addresses;
use crate::codes::{ENOMEMORY, SUCCESS};
use crate::fault::{Answer, Outcome};
use crate::machine::Machine;
use crate::objects::{Callback, Table};
use crate::state::{MAX_WAKEUPS, Task, Wakeup};

/// Places in an AEECallback.
const CANCEL_FUNCTION: u32 = 8;
const NOTIFY_FUNCTION: u32 = 16;

impl Machine<'_> {
    pub(crate) fn now(&self) -> u64 {
        self.clock.now(self.host)
    }

    /// Answers with an error code.
    pub(crate) fn queue(&mut self, delay_ms: u32, task: Task) -> Answer {
        if self.state.wakeups.len() >= MAX_WAKEUPS {
            self.warn(&format!("failed, since {MAX_WAKEUPS} timers and events are waiting"))?;
            return Ok(ENOMEMORY);
        }
        self.state.last_wakeup = self.state.last_wakeup.wrapping_add(1);
        let due: u64 = self.now() + (delay_ms as i32).max(0) as u64;
        let number: u64 = self.state.last_wakeup;
        self.state.wakeups.push(Wakeup { number, class: self.applet.class, due, task });
        if let Task::Record(record) = task {
            let cancel: u32 = addresses::of_function(Table::Callbacks as usize, 0);
            self.give_words(record.wrapping_add(CANCEL_FUNCTION), &[cancel])?;
        }
        Ok(SUCCESS)
    }

    /// As [`Self::queue`], in place of the same task if that is waiting.
    pub(crate) fn requeue(&mut self, delay_ms: u32, task: Task) -> Answer {
        self.cancel(|other| other == task)?;
        self.queue(delay_ms, task)
    }

    /// Has an object call back later, if it has a function to call.
    pub(crate) fn notify(
        &mut self,
        object: u32,
        to: Callback,
        delay_ms: u32,
        with: [u32; 3],
    ) -> Answer {
        if to.function == 0 {
            Ok(SUCCESS)
        } else {
            self.queue(delay_ms, Task::Notify(object, to, with))
        }
    }

    /// The milliseconds until a task is due, if it is waiting.
    pub(crate) fn time_left(&self, task: Task) -> Option<u32> {
        let wakeup: &Wakeup = self.state.wakeups.iter().find(|wakeup| wakeup.task == task)?;
        Some(wakeup.due.saturating_sub(self.now()) as u32)
    }

    pub(crate) fn cancel(&mut self, is_cancelled: impl Fn(Task) -> bool) -> Outcome<()> {
        self.charge(self.state.wakeups.len() as u64)?;
        let class: u32 = self.applet.class;
        let cancelled = self
            .state
            .wakeups
            .extract_if(.., |wakeup| wakeup.class == class && is_cancelled(wakeup.task));
        for wakeup in cancelled.collect::<Vec<Wakeup>>() {
            if let Task::Record(record) = wakeup.task {
                self.take_record(record)?;
            }
        }
        Ok(())
    }

    /// Marks an AEECallback as no longer queued, and tells what it calls.
    pub(crate) fn take_record(&mut self, record: u32) -> Outcome<Callback> {
        self.give_words(record.wrapping_add(CANCEL_FUNCTION), &[0])?;
        let [function, data] = self.words(record.wrapping_add(NOTIFY_FUNCTION))?;
        Ok(Callback { function, data })
    }
}
