//! The graph of events' costs.

use std::collections::VecDeque;

use aee_runtime::Cycles;
use aee_sdk::{Color, Display, Rect};

use super::palette::{DIM, GOOD, NEAR, OVER, SUNKEN};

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

    /// Costs on another handset say nothing of this one.
    pub(crate) fn set_budget(&mut self, budget: Cycles) {
        if budget != self.budget {
            *self = Self::new(budget);
        }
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

    /// One column for each event, with the budget as a line. Answers a summary and its colour.
    pub(super) fn paint(&self, display: &mut Display<'_>, graph: Rect) -> (String, Color) {
        let full: i32 = graph.height * 4 / 5;
        display.fill_rect(graph, SUNKEN);
        let shown = self.costs.iter().rev().take(graph.width.max(0) as usize);
        for (&cost, age) in shown.clone().zip(1..) {
            let height: i32 =
                (self.percent(cost).min(200) as i32 * full / 100).clamp(1, graph.height);
            display.fill_rect(
                Rect::new(graph.right() - age, graph.bottom() - height, 1, height),
                self.color(cost),
            );
        }
        display.fill_rect(Rect::new(graph.x, graph.bottom() - full - 1, graph.width, 1), DIM);

        match shown.max().filter(|_| self.is_metered) {
            Some(&peak) if self.overruns > 0 => {
                (format!("Peak {}% of budget, {} over", self.percent(peak), self.overruns), OVER)
            }
            Some(&peak) => (
                format!("Peak {}% of {} cycles", self.percent(peak), self.budget),
                self.color(peak),
            ),
            None => ("Not metered".into(), DIM),
        }
    }
}
