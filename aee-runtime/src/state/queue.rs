//! What is waiting to happen, in order of due time and then of arrival.

use std::collections::BTreeMap;

use aee_sdk::{ClassId, Event, Key, Millis};

pub(crate) enum Task {
    Deliver(ClassId, Event),
    Repeat(Key),
    Launch(ClassId, Vec<String>),
}

/// A task's place in the queue.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct TaskId {
    pub due: Millis,
    arrival: u64,
}

#[derive(Default)]
pub(crate) struct Queue {
    tasks: BTreeMap<TaskId, Task>,
    arrivals: u64,
}

impl Queue {
    /// Nothing is due sooner than 1 ms from now, so no applet can freeze the clock.
    pub(crate) fn push(&mut self, now: Millis, delay: Millis, task: Task) -> TaskId {
        self.insert(now + delay.max(Millis(1)), task)
    }

    pub(crate) fn insert(&mut self, due: Millis, task: Task) -> TaskId {
        self.arrivals += 1;
        let id = TaskId { due, arrival: self.arrivals };
        self.tasks.insert(id, task);
        id
    }

    /// In the order that they will run.
    pub(crate) fn tasks(&self) -> impl Iterator<Item = (Millis, &Task)> {
        self.tasks.iter().map(|(id, task)| (id.due, task))
    }

    pub(crate) fn cancel(&mut self, id: TaskId) {
        self.tasks.remove(&id);
    }

    pub(crate) fn cancel_events_for(&mut self, class: ClassId) {
        self.tasks
            .retain(|_, task| !matches!(task, Task::Deliver(receiver, _) if *receiver == class));
    }

    pub(crate) fn launches(&self) -> usize {
        self.tasks.values().filter(|task| matches!(task, Task::Launch(..))).count()
    }

    pub(crate) fn cancel_launches(&mut self) {
        self.tasks.retain(|_, task| !matches!(task, Task::Launch(..)));
    }

    pub(crate) fn next_due(&self) -> Option<Millis> {
        self.tasks.first_key_value().map(|(id, _)| id.due)
    }

    pub(crate) fn pop_due(&mut self, until: Millis) -> Option<(Millis, Task)> {
        let first = self.tasks.first_entry().filter(|first| first.key().due <= until)?;
        Some((first.key().due, first.remove()))
    }
}
