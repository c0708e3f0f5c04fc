//! The table of costs by kind of event that ends a run.

use std::collections::BTreeMap;
use std::time::Duration;

use aee_runtime::{Cycles, EventRecord, Handset, Profile, Report};
use hdrhistogram::Histogram;

#[derive(Default)]
struct Row {
    count: u64,
    /// Three significant figures keep it small however long the run is.
    costs: Option<Histogram<u64>>,
    worst: Cycles,
    worst_latency: Duration,
}

#[derive(Default)]
pub(super) struct Table {
    rows: BTreeMap<&'static str, Row>,
}

fn line(cells: [&str; 6]) -> String {
    let [kind, count, median, high, worst, latency] = cells;
    format!("{kind:<16}{count:>9}{median:>13}{high:>13}{worst:>13}{latency:>12}\n")
}

impl Table {
    pub(super) fn add(&mut self, record: &EventRecord) {
        let row: &mut Row = self.rows.entry(record.event.name()).or_default();
        row.count += 1;
        row.worst_latency = row.worst_latency.max(record.latency);
        if let Some(cycles) = record.cycles() {
            row.worst = row.worst.max(cycles);
            row.costs = row.costs.take().or_else(|| Histogram::new(3).ok());
            row.costs.as_mut().and_then(|costs| costs.record(cycles.0).ok());
        }
    }

    pub(super) fn render(&self, handset: &Handset) -> String {
        let mut text: String = line(["event", "count", "median", "99th", "worst", "latency"]);
        for (kind, row) in &self.rows {
            let [median, high, worst]: [String; 3] =
                [0.5, 0.99, 1.0].map(|quantile| match &row.costs {
                    Some(costs) => {
                        Cycles(costs.value_at_quantile(quantile)).min(row.worst).to_string()
                    }
                    None => "-".into(),
                });
            let latency: String = row.costs.as_ref().map_or("-".into(), |_| {
                format!("{:.1} ms", row.worst_latency.as_secs_f64() * 1000.0)
            });
            text += &line([kind, &row.count.to_string(), &median, &high, &worst, &latency]);
        }
        text + &totals(handset)
    }
}

fn totals(handset: &Handset) -> String {
    let report: &Report = handset.report();
    let profile: Profile = handset.setup().profile;
    let seconds: f64 = handset.now().0 as f64 / 1000.0;
    let mut text: String =
        format!("{}: {} frames in {seconds} s", report.outcome().name(), report.frames);
    if report.worst_event.is_some() {
        let busy: f64 = profile.time_for(report.total_cycles).as_secs_f64();
        text += &format!(
            "; {} events over the budget of {} cycles; CPU {:.1}%; memory {} of {} KiB",
            report.overruns,
            profile.budget(),
            100.0 * busy / seconds.max(handset.busy_until().as_secs_f64()),
            report.peak_memory_bytes.div_ceil(1024),
            profile.memory_bytes() / 1024,
        );
    }
    text
}
