//! The game's clock: exactly 30 ticks a second.

use std::fmt;
use std::ops::{Add, Sub};

use aee_sdk::{Millis, Shell, TimerId};

pub const TICK_TIMER: TimerId = TimerId(0);
pub const SHOW_TIMER: TimerId = TimerId(1);
pub const DIALOG_TIMER: TimerId = TimerId(2);
const TICKS_PER_SECOND: u32 = 30;

/// Game time: a span, or a moment counted from the start of play. It stops in a pause.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Ticks(pub u32);

impl Ticks {
    pub const ZERO: Self = Self(0);
    pub const SECOND: Self = Self(TICKS_PER_SECOND);

    pub const fn seconds(seconds: u32) -> Self {
        Self(seconds * TICKS_PER_SECOND)
    }

    /// Alternates every `period` ticks.
    pub fn blinks(self, period: u32) -> bool {
        self.0 / period % 2 == 1
    }

    pub fn millis(self) -> Millis {
        Millis(u64::from(self.0) * 1000 / u64::from(TICKS_PER_SECOND))
    }

    pub fn whole_seconds(self) -> u32 {
        self.0 / TICKS_PER_SECOND
    }

    /// Whether it is no longer than `limit`, as a player reads both: in whole seconds.
    pub fn is_within(self, limit: Self) -> bool {
        self.whole_seconds() <= limit.whole_seconds()
    }

    /// Whether this moment falls on a whole number of `period`s.
    pub fn every(self, period: Self) -> bool {
        self.0.is_multiple_of(period.0)
    }

    pub fn next(self) -> Self {
        self + Self(1)
    }

    pub fn count_down(&mut self) {
        *self = *self - Self(1);
    }
}

/// As minutes and seconds.
impl fmt::Display for Ticks {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}:{:02}", self.whole_seconds() / 60, self.whole_seconds() % 60)
    }
}

impl Add for Ticks {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }
}

impl Sub for Ticks {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0.saturating_sub(other.0))
    }
}

/// Has the screen shown in an event of its own, with a whole budget for painting.
pub fn show_soon(shell: &mut Shell) {
    shell.set_timer(SHOW_TIMER, Millis(1));
}

/// Asks for the tick that follows `now`. The waits run 33, 33, 34 ms, so they never drift.
pub fn schedule_tick(shell: &mut Shell, now: Ticks) {
    shell.set_timer(TICK_TIMER, now.next().millis() - now.millis());
}
