//! Timers, long jobs and posted events.

use aee_sdk::abi::{Call, MAX_WORDS};
use aee_sdk::{ClassId, Error, Event, JobId, Millis, Shell, TimerId, UserEvent};

use super::{Answer, Refusal, Turn, count_up_to, narrow};
use crate::Cause;
use crate::system::queue::{Task, Ticket};

const MAX_WAKEUPS: usize = 64;
const MAX_POSTED: usize = 64;

impl Turn<'_> {
    pub(super) fn serve_timers(&mut self, call: Call, words: [i32; MAX_WORDS]) -> Answer {
        let [first, second, third, fourth, ..]: [i32; MAX_WORDS] = words;
        if call == Call::PostEvent {
            let event: UserEvent =
                UserEvent { code: narrow(second)?, word: narrow(third)?, data: fourth as u32 };
            return self.post(ClassId(first as u32), event);
        }
        let (timer, job): (Event, Event) =
            (Event::Timer(TimerId(narrow(first)?)), Event::Continue(JobId(narrow(first)?)));
        match call {
            Call::SetTimer => self.wake_after(Millis(second.max(0) as u64), timer),
            Call::CancelTimer => Ok(self.cancel(timer).into()),
            Call::TimerRemaining => {
                Ok((self.pending(timer).ok_or(Error::Failed)?.due - self.system.now).0 as i64)
            }
            Call::ContinueLater if self.pending(job).is_some() => Ok(0),
            Call::ContinueLater => self.wake_after(Shell::SLICE_INTERVAL, job),
            Call::CancelJob => Ok(self.cancel(job).into()),
            _ => Err(Error::Unsupported.into()),
        }
    }

    fn pending(&mut self, event: Event) -> Option<Ticket> {
        self.belongings()
            .wakeups
            .iter()
            .find(|(wakeup, _)| *wakeup == event)
            .map(|(_, ticket)| *ticket)
    }

    /// Answers whether the event was pending.
    fn cancel(&mut self, event: Event) -> bool {
        let Some(ticket) = self.pending(event) else { return false };
        self.system.queue.cancel(ticket);
        self.belongings().wakeups.retain(|(wakeup, _)| *wakeup != event);
        true
    }

    /// Too many is a fault, not an error: an applet whose timer silently never came would hang.
    fn wake_after(&mut self, delay: Millis, event: Event) -> Answer {
        self.cancel(event);
        if self.belongings().wakeups.len() == MAX_WAKEUPS {
            return Err(Refusal::Fault(Cause::Misuse(format!(
                "it has more than {MAX_WAKEUPS} timers and jobs pending"
            ))));
        }
        let class: ClassId = self.slot().class;
        let ticket: Ticket =
            self.system.queue.push(self.system.now, delay, Task::Deliver(class, event));
        self.belongings().wakeups.push((event, ticket));
        Ok(0)
    }

    /// Class 0 is the applet itself.
    fn post(&mut self, mut receiver: ClassId, event: UserEvent) -> Answer {
        if event.code < UserEvent::FIRST_CODE {
            return Err(Error::BadParameter.into());
        }
        if receiver == ClassId(0) {
            receiver = self.slot().class;
        } else {
            self.check_reach(receiver)?;
        }
        let running: Option<usize> = self
            .system
            .position(receiver)
            .filter(|&index| self.system.stack[index].module.is_some());
        count_up_to(
            &mut self.system.stack[running.ok_or(Error::BadState)?].belongings.posted,
            MAX_POSTED,
        )?;
        self.system.queue.push(
            self.system.now,
            Millis(1),
            Task::Deliver(receiver, Event::User(event)),
        );
        Ok(0)
    }
}
