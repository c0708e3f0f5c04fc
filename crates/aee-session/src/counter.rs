//! The Shop's way out of the handset.

use std::collections::VecDeque;
use std::sync::Arc;

/// Answers the Shop's orders, in the form that `aee-shop` defines. A session keeps each answer, so
/// a replay or a rewind asks nothing again, and downloads and removes nothing.
pub trait Counter {
    /// The handset waits for this, so a window's counter must not wait for the network.
    fn answer(&mut self, order: &[u8]) -> Vec<u8>;
}

pub(crate) type Answer = Arc<[u8]>;

pub(crate) enum Answers {
    Live(Box<dyn Counter>),
    /// Once they run out, each answer is empty.
    Recorded(VecDeque<Answer>),
}

impl Answers {
    pub(crate) fn next(&mut self, order: &[u8]) -> Answer {
        match self {
            Self::Live(counter) => counter.answer(order).into(),
            Self::Recorded(answers) => answers.pop_front().unwrap_or_default(),
        }
    }

    /// Takes back those that a rewind has undone.
    pub(crate) fn give_back(&mut self, undone: VecDeque<Answer>) {
        if let Self::Recorded(answers) = self {
            undone.into_iter().rev().for_each(|answer| answers.push_front(answer));
        }
    }
}
