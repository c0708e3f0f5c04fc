//! The strip under the handset: a graph of events' costs, and a line of status.

use std::collections::VecDeque;

use aee_runtime::{Cycles, Picture};
use aee_sdk::{Color, Font, Point, Rect, Size};

use super::palette::{BACKGROUND, DIM, GOOD, NEAR, OVER, TEXT};

/// The latest events' costs, newest last.
pub(crate) struct BudgetBar {
    budget: Cycles,
    costs: VecDeque<Cycles>,
    overruns: u64,
    is_metered: bool,
}

impl BudgetBar {
    const MAX_EVENTS: usize = 1024;

    pub(crate) fn new(budget: Cycles) -> Self {
        Self { budget, costs: VecDeque::new(), overruns: 0, is_metered: false }
    }

    pub(crate) fn add(&mut self, cost: Option<Cycles>) {
        self.is_metered = cost.is_some();
        self.overruns += u64::from(cost > Some(self.budget));
        self.costs.extend(cost);
        if self.costs.len() > Self::MAX_EVENTS {
            self.costs.pop_front();
        }
    }

    fn percent(&self, cost: Cycles) -> u64 {
        (100 * cost.0).div_ceil(self.budget.0)
    }

    fn color(&self, cost: Cycles) -> Color {
        match self.percent(cost) {
            0..=80 => GOOD,
            81..=100 => NEAR,
            _ => OVER,
        }
    }

    /// One column for each event, with the budget as a line, and `status` on the right.
    pub(crate) fn paint(&self, size: Size, status: &str) -> Picture {
        Picture::paint(size, |display| {
            display.clear(BACKGROUND);
            let graph =
                Rect::new(4, 3, (size.width * 2 / 5).min(Self::MAX_EVENTS as i32), size.height - 6);
            let full: i32 = graph.height * 4 / 5;
            display.fill_rect(graph, Color::hex(0x0B0E15));
            let shown = self.costs.iter().rev().take(graph.width as usize);
            for (&cost, age) in shown.clone().zip(1..) {
                let height: i32 =
                    (self.percent(cost).min(200) as i32 * full / 100).clamp(1, graph.height);
                display.fill_rect(
                    Rect::new(graph.right() - age, graph.bottom() - height, 1, height),
                    self.color(cost),
                );
            }
            display.fill_rect(Rect::new(graph.x, graph.bottom() - full - 1, graph.width, 1), DIM);

            let (summary, color): (String, Color) = match shown.max().filter(|_| self.is_metered) {
                Some(&peak) if self.overruns > 0 => (
                    format!("Peak {}% of budget, {} over", self.percent(peak), self.overruns),
                    OVER,
                ),
                Some(&peak) => (
                    format!("Peak {}% of {} cycles", self.percent(peak), self.budget),
                    self.color(peak),
                ),
                None => ("Not metered".into(), DIM),
            };
            let words =
                Rect::new(graph.right() + 6, 1, size.width - graph.right() - 8, size.height / 2);
            let font: Font = if words.width < 220 { Font::Small } else { Font::Normal };
            display.text(&summary, Point::new(words.x, 0), font, color);
            display.text(status, Point::new(words.x, words.height - 1), font, TEXT);
        })
    }
}
