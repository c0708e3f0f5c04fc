//! What has happened: lately in full, and since power-on as totals.

use crate::happening::Happening;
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

    /// Adds to the totals only.
    pub(crate) fn count(&mut self, happening: &Happening) {
        self.report.add(happening, self.budget);
    }
}
