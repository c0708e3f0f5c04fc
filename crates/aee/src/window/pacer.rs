//! Ties virtual time to the wall clock. It decides when events run, and never in what order.

use std::time::Duration;

use aee_sdk::Millis;

/// Lateness past this is forgiven, so that a stall is not followed by a rush.
const MAX_LAG: Duration = Duration::from_millis(100);

/// All its times are played time: the wall clock, less pauses and times the speed.
#[derive(Default)]
pub(super) struct Pacer {
    played: Duration,
    /// How far virtual time has been allowed to fall behind.
    forgiven: Duration,
    /// When the handset's CPU would be free.
    free_at: Duration,
}

impl Pacer {
    pub(super) fn pass(&mut self, wall_time: Duration, speed: u32) {
        self.played += wall_time.min(MAX_LAG) * speed;
    }

    fn scheduled(&self, due: Millis) -> Duration {
        Duration::from_millis(due.0) + self.forgiven
    }

    /// How long until an event that is due then may run.
    pub(super) fn wait_for(&self, due: Millis) -> Duration {
        self.scheduled(due).max(self.free_at).saturating_sub(self.played)
    }

    pub(super) fn has_run(&mut self, due: Millis, cost: Duration) {
        self.free_at = self.scheduled(due).max(self.free_at) + cost;
    }

    /// Runs the clock on to an event, as a single step does.
    pub(super) fn skip_to(&mut self, due: Millis) {
        self.played += self.wait_for(due);
    }

    /// The virtual time that the wall clock has reached. `next` is the first event still waiting.
    pub(super) fn catch_up(&mut self, next: Option<Millis>) -> Millis {
        if let Some(next) = next {
            self.forgiven += self.played.saturating_sub(self.scheduled(next) + MAX_LAG);
        }
        Millis(self.played.saturating_sub(self.forgiven).as_millis() as u64)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// How many of an applet's 20 ms ticks run in each second, given each one's cost.
    fn ticks_by_second(host_frame_ms: u64, cost_ms: impl Fn(u64) -> u64) -> [u64; 4] {
        let (mut pacer, mut tick, mut counts) = (Pacer::default(), 1, [0; 4]);
        for frame in 0..4000 / host_frame_ms {
            pacer.pass(Duration::from_millis(host_frame_ms), 1);
            while pacer.wait_for(Millis(20 * tick)).is_zero() {
                pacer.has_run(Millis(20 * tick), Duration::from_millis(cost_ms(tick)));
                counts[(frame * host_frame_ms / 1000) as usize] += 1;
                tick += 1;
            }
            pacer.catch_up(Some(Millis(20 * tick)));
        }
        counts
    }

    #[test]
    fn speed_does_not_depend_on_the_host() {
        for host_frame_ms in [1, 10, 50] {
            assert_eq!(ticks_by_second(host_frame_ms, |_| 5), [50; 4]);
        }
    }

    #[test]
    fn a_heavy_applet_slows_down_and_catches_up_by_no_more_than_a_tenth_of_a_second() {
        assert_eq!(ticks_by_second(10, |tick| if tick <= 50 { 40 } else { 1 }), [25, 25, 55, 50]);
    }
}
