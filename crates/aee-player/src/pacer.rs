//! Ties virtual time to the wall clock. It decides when events run, and never in what order.

use std::time::Duration;

use aee_sdk::Millis;

/// Lateness past this is forgiven, so that a stall is not followed by a rush.
pub(crate) const MAX_LAG: Duration = Duration::from_millis(100);

/// All its times are played time: the wall clock, less pauses and times the speed.
#[derive(Default)]
pub(crate) struct Pacer {
    played: Duration,
    /// How far virtual time has been allowed to fall behind.
    forgiven: Duration,
    /// When the handset's CPU would be free.
    free_at: Duration,
}

impl Pacer {
    /// For a run whose clock is at `now`, and whose CPU is free from `busy_until`.
    pub(crate) fn at(now: Millis, busy_until: Duration) -> Self {
        let played = Duration::from_millis(now.0);
        Self { played, forgiven: Duration::ZERO, free_at: busy_until.min(played + MAX_LAG) }
    }

    pub(crate) fn pass(&mut self, wall_time: Duration, speed: u32) {
        self.played += wall_time.min(MAX_LAG) * speed;
    }

    fn scheduled(&self, due: Millis) -> Duration {
        Duration::from_millis(due.0) + self.forgiven
    }

    /// How long until an event that is due then may run.
    pub(crate) fn wait_for(&self, due: Millis) -> Duration {
        self.scheduled(due).max(self.free_at).saturating_sub(self.played)
    }

    pub(crate) fn has_run(&mut self, due: Millis, cost: Duration) {
        self.free_at = self.scheduled(due).max(self.free_at) + cost;
    }

    /// Runs the clock on to an event, as a single step does.
    pub(crate) fn skip_to(&mut self, due: Millis) {
        self.played += self.wait_for(due);
    }

    /// The virtual time that the wall clock has reached. `next` is the first event still waiting.
    pub(crate) fn catch_up(&mut self, next: Option<Millis>) -> Millis {
        if let Some(next) = next {
            self.forgiven += self.played.saturating_sub(self.scheduled(next) + MAX_LAG);
        }
        Millis(self.played.saturating_sub(self.forgiven).as_millis() as u64)
    }
}

/// How many instants of virtual time one frame may run.
///
/// A host that cannot keep up must still show pictures and take keys. The player has no clock to
/// stop by, so it goes by how long the last frame took.
pub(crate) struct FrameQuota {
    allowed: u128,
    used: u128,
}

impl Default for FrameQuota {
    fn default() -> Self {
        Self { allowed: MAX_LAG.as_millis(), used: 0 }
    }
}

impl FrameQuota {
    const SLOW_FRAME: Duration = Duration::from_millis(60);

    pub(crate) fn begin_frame(&mut self, last_frame: Duration) {
        if self.used == self.allowed || (last_frame > Self::SLOW_FRAME && self.used > 0) {
            let affordable: u128 =
                (self.used * Self::SLOW_FRAME.as_micros()).div_ceil(last_frame.as_micros().max(1));
            self.allowed = affordable.clamp(1, 2 * self.allowed);
        }
        self.used = 0;
    }

    pub(crate) fn take(&mut self) -> bool {
        let has_room: bool = self.used < self.allowed;
        self.used += u128::from(has_room);
        has_room
    }
}
