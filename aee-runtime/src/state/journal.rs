//! What has happened: lately in full, and since power-on as totals.

use std::sync::Arc;

use aee_sdk::Millis;

use crate::happening::{Happening, LogLine};
use crate::meter::Cycles;
use crate::report::Report;

pub(crate) struct Journal {
    pub report: Report,
    /// Since the handset's caller last did anything.
    pub happenings: Vec<Happening>,
    budget: Cycles,
}

impl Journal {
    pub(crate) fn new(budget: Cycles) -> Self {
        Self { report: Report::default(), happenings: Vec::new(), budget }
    }

    pub(crate) fn record(&mut self, happening: Happening) {
        self.count(&happening);
        self.happenings.push(happening);
    }

    /// Says nothing that has been said of this package before.
    pub(crate) fn warn(&mut self, at: Millis, applet: Arc<str>, text: String) {
        let warnings: &[LogLine] = &self.report.warnings;
        let is_new: bool = !warnings.iter().any(|line| line.text == text && line.applet == applet);
        if is_new && warnings.len() < Report::MAX_WARNINGS {
            self.record(Happening::Warning(LogLine { at, applet, level: log::Level::Warn, text }));
        }
    }

    /// Adds to the totals only.
    pub(crate) fn count(&mut self, happening: &Happening) {
        self.report.add(happening, self.budget);
    }
}
