//! One round of random input.
//!
//! Each round has a temper of its own: which keys it uses, how fast, and how often it interrupts.
//! A round with few keys soon tries every short sequence of them, which even mashing never would.

use std::collections::BTreeSet;

use aee_runtime::Input;
use aee_sdk::{Key, Millis};
use fastrand::Rng;

const NAVIGATION: [Key; 5] = [Key::Up, Key::Down, Key::Left, Key::Right, Key::Select];
const HARDSHIPS: [Input; 4] =
    [Input::Message, Input::LowBattery, Input::StorageFull, Input::MemoryTight];

pub(super) struct Masher {
    random: Rng,
    keys: Vec<Key>,
    longest_gap: u64,
    /// One input in this many is a call.
    calm: u32,
    has_new_key: bool,
    /// One key in this many is held, not tapped.
    tappiness: u32,
    remaining: u32,
    now: Millis,
    /// What undoes each thing that is still going on.
    undoings: Vec<Input>,
}

impl Masher {
    /// `handled` are the keys that the applet has been seen to use.
    pub(super) fn new(mut random: Rng, handled: &BTreeSet<Key>) -> Self {
        let stays = |key: &Key| -> bool { !matches!(key, Key::End | Key::Clr) };
        let mut keys: Vec<Key> = match random.u8(..4) {
            0 => NAVIGATION.into(),
            1 | 2 if handled.iter().any(stays) => handled.iter().copied().filter(stays).collect(),
            _ => Key::ALL.iter().copied().filter(stays).collect(),
        };
        if random.bool() {
            random.shuffle(&mut keys);
            keys.truncate(random.usize(2..=6));
        }
        Self {
            keys,
            longest_gap: random.choice([2, 20, 60, 200]).unwrap_or(20),
            calm: random.choice([3, 3, 5, 40]).unwrap_or(5),
            tappiness: random.choice([2, 6, 1000]).unwrap_or(6),
            remaining: random.u32(20..600),
            has_new_key: true,
            now: Millis(0),
            undoings: Vec::new(),
            random,
        }
    }

    fn fresh_input(&mut self) -> Option<Input> {
        if self.random.u8(..50) == 0 {
            return self.random.choice(HARDSHIPS);
        }
        // A second call with no key between would find the applet as the first one left it.
        if std::mem::replace(&mut self.has_new_key, true) && self.random.u32(..self.calm) == 0 {
            self.has_new_key = false;
            return Some(Input::Call);
        }
        let key: Key = match self.random.u32(..400) {
            0 => Key::End,
            1..=5 => Key::Clr,
            _ => *self.random.choice(&self.keys)?,
        };
        Some(if self.random.u32(..self.tappiness) == 0 {
            Input::Press(key)
        } else {
            Input::Tap(key)
        })
    }

    /// A notice keeps the keys from the applet, so it is soon cleared. The rest can linger.
    fn undo_something(&mut self) -> Option<Input> {
        let is_notice: bool = matches!(self.undoings.last()?, Input::Hangup | Input::Tap(_));
        if is_notice {
            return self.undoings.pop_if(|_| self.random.u8(..8) > 0);
        }
        (self.random.u8(..4) == 0)
            .then(|| self.undoings.remove(self.random.usize(..self.undoings.len())))
    }
}

fn undoing(input: Input) -> Option<Input> {
    match input {
        Input::Press(key) => Some(Input::Release(key)),
        Input::Call => Some(Input::Hangup),
        Input::Message | Input::LowBattery => Some(Input::Tap(Key::Select)),
        Input::StorageFull => Some(Input::StorageFree),
        Input::MemoryTight => Some(Input::MemoryFree),
        _ => None,
    }
}

impl Iterator for Masher {
    type Item = (Millis, Input);

    fn next(&mut self) -> Option<(Millis, Input)> {
        self.remaining = self.remaining.checked_sub(1)?;
        // A rare long wait lets keys repeat and slow timers fire.
        let longest: u64 = if self.random.u8(..100) == 0 { 3000 } else { self.longest_gap };
        self.now += Millis(self.random.u64(..=longest));
        let input: Input = self.undo_something().or_else(|| {
            let input: Input = self.fresh_input()?;
            self.undoings.extend(undoing(input).filter(|undo| !self.undoings.contains(undo)));
            Some(input)
        })?;
        Some((self.now, input))
    }
}
