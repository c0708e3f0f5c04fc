//! The emulator's own displays: the budget bar, the help and a failed build.

use std::collections::VecDeque;

use aee_formats::text::printable;
use aee_runtime::{Cycles, Picture};
use aee_sdk::{Align, Color, Display, Font, Point, Rect, Size};

const BACKGROUND: Color = Color::hex(0x181C28);
const TEXT: Color = Color::hex(0xE4EAF5);
const DIM: Color = Color::hex(0x8794B5);
const GOOD: Color = Color::hex(0x46BE73);
const NEAR: Color = Color::hex(0xF2B632);
const OVER: Color = Color::hex(0xF2554A);

/// The latest events' costs, newest last.
pub(super) struct BudgetBar {
    budget: Cycles,
    costs: VecDeque<Cycles>,
    overruns: u64,
    is_metered: bool,
}

impl BudgetBar {
    const MAX_EVENTS: usize = 1024;

    pub(super) fn new(budget: Cycles) -> Self {
        Self { budget, costs: VecDeque::new(), overruns: 0, is_metered: false }
    }

    pub(super) fn add(&mut self, cost: Option<Cycles>) {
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
    pub(super) fn paint(&self, size: Size, status: &str) -> Picture {
        Picture::paint(size, |display| {
            display.clear(BACKGROUND);
            let graph: Rect =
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
            let words: Rect =
                Rect::new(graph.right() + 6, 1, size.width - graph.right() - 8, size.height / 2);
            let font: Font = if words.width < 220 { Font::Small } else { Font::Normal };
            display.text(&summary, Point::new(words.x, 0), font, color);
            display.text(status, Point::new(words.x, words.height - 1), font, TEXT);
        })
    }
}

/// Text that covers the handset.
pub(super) enum Overlay {
    Help { columns: [Vec<(String, String)>; 2], footer: String },
    BuildError(String),
}

impl Overlay {
    pub(super) fn paint(&self, size: Size) -> Picture {
        Picture::paint(size, |display| {
            display.clear(BACKGROUND);
            let area: Rect = Rect::new(10, 8, size.width - 20, size.height - 12);
            match self {
                Self::Help { columns, footer } => paint_help(display, area, columns, footer),
                Self::BuildError(text) => paint_error(display, area, text),
            }
        })
    }
}

fn paint_help(
    display: &mut Display<'_>,
    area: Rect,
    columns: &[Vec<(String, String)>; 2],
    footer: &str,
) {
    let is_wide: bool = area.width >= 440;
    let (font, pitch, label_width): (Font, i32, i32) =
        if is_wide { (Font::Normal, 18, 90) } else { (Font::Small, 10, 64) };
    let mut at: Point = Point::new(area.x, area.y);
    for (heading, rows) in ["Handset", "Emulator"].into_iter().zip(columns) {
        display.text(heading, at, font, NEAR);
        let indent: i32 = if is_wide && heading == "Handset" { 60 } else { label_width };
        for ((label, keys), row) in rows.iter().zip(1..) {
            display.text(label, at.offset(0, row * pitch), font, DIM);
            display.text(keys, at.offset(indent, row * pitch), font, TEXT);
        }
        at = if is_wide {
            at.offset(area.width * 11 / 20, 0)
        } else {
            at.offset(0, (rows.len() as i32 + 1) * pitch + 2)
        };
    }
    let height: i32 = display.wrap(footer, font, area.width).len() as i32 * font.line_height();
    display.text_box(
        footer,
        Rect::new(area.x, area.bottom() - height, area.width, height),
        font,
        DIM,
        Align::Left,
    );
}

/// The compiler points at code with carets, so every character gets the same width.
fn paint_error(display: &mut Display<'_>, area: Rect, text: &str) {
    const CELL: i32 = 6;
    display.text(
        "The build failed. Save again to retry.",
        Point::new(area.x, area.y),
        Font::Normal,
        NEAR,
    );
    let columns: usize = (area.width / CELL).max(1) as usize;
    let rows = text.lines().flat_map(|line| {
        let color: Color = if line.starts_with("error") { OVER } else { TEXT };
        let characters: Vec<char> = printable(line).chars().chain([' ']).collect();
        characters
            .chunks(columns)
            .map(|row| (row.to_vec(), color))
            .collect::<Vec<(Vec<char>, Color)>>()
    });
    for ((row, color), y) in rows.zip((area.y + 20..area.bottom() - 12).step_by(14)) {
        let mut x: i32 = area.x;
        for character in row {
            x += display
                .text(character.encode_utf8(&mut [0; 4]), Point::new(x, y), Font::Normal, color)
                .max(CELL);
        }
    }
}
