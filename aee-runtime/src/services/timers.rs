//! Timers, long jobs and posted events.

use std::collections::BTreeMap;

use aee_sdk::abi::handlers::TimerHandlers;
use aee_sdk::{ClassId, Error, Event, JobId, Millis, Shell, TimerId, UserEvent};

use super::call::{CallError, CallResult, Caller, Quota};
use crate::cause::Cause;
use crate::state::queue::{Queue, Task, TaskId};
use crate::state::registry::Registry;
use crate::state::stack::AppletStack;

const MAX_WAKEUPS: usize = 64;
const MAX_POSTED: usize = 64;

/// What waits in the queue for one applet.
#[derive(Default)]
struct Pending {
    /// Its timers and jobs.
    wakeups: Vec<(Event, TaskId)>,
    posted: Quota<MAX_POSTED>,
}

#[derive(Default)]
pub(crate) struct Timers(BTreeMap<ClassId, Pending>);

impl Timers {
    fn of(&mut self, applet: ClassId) -> &mut Pending {
        self.0.entry(applet).or_default()
    }

    /// The event is in a queue that was restored. Answers whether an applet could have put it there.
    pub(crate) fn mark_pending(&mut self, applet: ClassId, event: Event, task: TaskId) -> bool {
        let Pending { wakeups, posted } = self.of(applet);
        match event {
            Event::User(_) => posted.take().is_ok(),
            Event::Timer(_) | Event::Continue(_) if wakeups.len() < MAX_WAKEUPS => {
                wakeups.push((event, task));
                true
            }
            _ => false,
        }
    }

    /// The event has been taken from the queue.
    pub(crate) fn mark_done(&mut self, applet: ClassId, event: Event) {
        let pending: &mut Pending = self.of(applet);
        match event {
            Event::User(_) => pending.posted.give_back(),
            _ => pending.wakeups.retain(|(wakeup, _)| *wakeup != event),
        }
    }

    pub(crate) fn forget(&mut self, applet: ClassId, queue: &mut Queue) {
        self.0.remove(&applet);
        queue.cancel_events_for(applet);
    }
}

pub(crate) struct TimerService<'a> {
    pub timers: &'a mut Timers,
    pub caller: Caller<'a>,
    pub now: Millis,
    pub queue: &'a mut Queue,
    pub registry: &'a Registry,
    pub stack: &'a AppletStack,
}

impl TimerHandlers<CallError> for TimerService<'_> {
    fn set_timer(&mut self, timer: TimerId, delay: Millis) -> CallResult<()> {
        self.cancel(Event::Timer(timer));
        self.wake_after(delay, Event::Timer(timer))
    }

    fn cancel_timer(&mut self, timer: TimerId) -> CallResult<bool> {
        Ok(self.cancel(Event::Timer(timer)))
    }

    fn timer_remaining(&mut self, timer: TimerId) -> CallResult<Millis> {
        Ok(self.task_for(Event::Timer(timer)).ok_or(Error::Failed)?.due - self.now)
    }

    fn continue_later(&mut self, job: JobId) -> CallResult<()> {
        if self.task_for(Event::Continue(job)).is_some() {
            return Ok(());
        }
        self.wake_after(Shell::SLICE_INTERVAL, Event::Continue(job))
    }

    fn cancel_job(&mut self, job: JobId) -> CallResult<bool> {
        Ok(self.cancel(Event::Continue(job)))
    }

    /// With no receiver, the applet posts to itself.
    fn post_event(&mut self, receiver: Option<ClassId>, event: UserEvent) -> CallResult<()> {
        if event.code < UserEvent::FIRST_CODE {
            return Err(Error::BadParameter.into());
        }
        if let Some(receiver) = receiver {
            self.caller.require_access(receiver, self.registry)?;
        }
        let receiver: ClassId = receiver.unwrap_or(self.caller.applet);
        if !self.stack.is_running(receiver) {
            return Err(Error::BadState.into());
        }
        self.timers.of(receiver).posted.take()?;
        self.queue.push(self.now, Millis(1), Task::Deliver(receiver, Event::User(event)));
        Ok(())
    }
}

impl TimerService<'_> {
    fn task_for(&mut self, event: Event) -> Option<TaskId> {
        let mut wakeups = self.timers.of(self.caller.applet).wakeups.iter();
        wakeups.find(|(wakeup, _)| *wakeup == event).map(|(_, task)| *task)
    }

    /// Answers whether the event was pending.
    fn cancel(&mut self, event: Event) -> bool {
        let Some(task) = self.task_for(event) else { return false };
        self.queue.cancel(task);
        self.timers.mark_done(self.caller.applet, event);
        true
    }

    /// Too many is a fault, not an error: an applet whose timer silently never came would hang.
    fn wake_after(&mut self, delay: Millis, event: Event) -> CallResult<()> {
        let applet: ClassId = self.caller.applet;
        let wakeups: &mut Vec<(Event, TaskId)> = &mut self.timers.of(applet).wakeups;
        if wakeups.len() == MAX_WAKEUPS {
            let misuse: String = format!("it has more than {MAX_WAKEUPS} timers and jobs pending");
            return Err(CallError::Fault(Cause::Misuse(misuse)));
        }
        wakeups.push((event, self.queue.push(self.now, delay, Task::Deliver(applet, event))));
        Ok(())
    }
}
