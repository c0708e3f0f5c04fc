//! Assertions on cost, memory and the log. Each covers the whole run so far.

use aee_runtime::{Cycles, EventRecord, ModuleKind};
use aee_sdk::Millis;
use aee_tools::explain;

use crate::{Phone, or_panic};

impl Phone {
    /// A check that measured nothing must not pass.
    #[track_caller]
    fn require_meter(&self) {
        let kind: ModuleKind = or_panic(self.session.config().package()).kind();
        assert!(
            kind.is_metered(),
            "a {} module is not metered; build it with `aee_test::build`",
            kind.name()
        );
    }

    /// Asserts that no event has cost more than the profile's budget.
    #[track_caller]
    pub fn assert_within_budget(&self) -> &Self {
        self.assert_cycles_at_most(self.handset().setup().profile.budget())
    }

    /// Asserts that no event has cost more than `limit`.
    #[track_caller]
    pub fn assert_cycles_at_most(&self, limit: Cycles) -> &Self {
        self.require_meter();
        let is_over = |record: &&EventRecord| -> bool { record.cycles() > Some(limit) };
        if let Some(worst) = self.report().worst_event.as_ref().filter(is_over) {
            let over: usize = self.events().iter().filter(is_over).count();
            let all: usize = self.events().len();
            let explanation: String = explain::costly_event(&self.session.replay(), worst, limit);
            self.fail(
                &format!("{over} of {all} events cost too much. The worst: {explanation}"),
                worst.at,
            );
        }
        self
    }

    /// Asserts that no event has waited longer than `limit` for the CPU.
    #[track_caller]
    pub fn assert_latency_at_most(&self, limit: Millis) -> &Self {
        self.require_meter();
        let slowest: Option<&EventRecord> =
            self.events().iter().max_by_key(|record| record.latency);
        if let Some(late) =
            slowest.filter(|record| record.latency > std::time::Duration::from_millis(limit.0))
        {
            let name: &str = late.event.name();
            self.fail(
                &format!(
                    "{name} at {} waited {:.1?} for the CPU, against a limit of {limit}.",
                    late.at, late.latency
                ),
                late.at,
            );
        }
        self
    }

    /// Asserts that no module has had more than `bytes` of memory, bitmaps included.
    #[track_caller]
    pub fn assert_memory_at_most(&self, bytes: u64) -> &Self {
        self.require_meter();
        let peak: u64 = self.report().peak_memory_bytes;
        if peak > bytes {
            self.fail(
                &format!("Memory reached {peak} bytes, against a limit of {bytes}."),
                self.now(),
            );
        }
        self
    }

    /// Asserts that a log line contains `text`.
    #[track_caller]
    pub fn assert_logged(&self, text: &str) -> &Self {
        if !self.log().iter().any(|line| line.contains(text)) {
            self.fail(&format!("No log line has {text:?}. {}", self.recent_log()), self.now());
        }
        self
    }
}
