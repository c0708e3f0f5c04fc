//! Paragraphs and labelled facts, wrapped and scrolled.

use std::borrow::Cow;

use aee_sdk::{Color, Font, Point, Rect};

use super::canvas::{Canvas, DIM, TEXT};

/// An allocation costs as much as drawing a line of text, so lists start with room to spare.
const USUAL_ENTRIES: usize = 24;
const USUAL_LINES: usize = 96;
/// A text of this length is worth measuring, to spare it the list of its lines.
const SHORT_BYTES: usize = 32;
const BULLET: &str = "•";

struct Entry<'a> {
    /// It stands to the left of the text.
    label: &'static str,
    text: Cow<'a, str>,
    color: Color,
    starts_block: bool,
}

struct Line<'a> {
    entry: &'a Entry<'a>,
    text: &'a str,
    indent: i32,
    is_first: bool,
    gap_above: i32,
}

pub(super) struct Sheet<'a>(Vec<Entry<'a>>);

impl<'a> Sheet<'a> {
    pub(super) fn new() -> Self {
        Self(Vec::with_capacity(USUAL_ENTRIES))
    }

    pub(super) fn paragraph(&mut self, text: impl Into<Cow<'a, str>>, color: Color) {
        self.0.push(Entry { label: "", text: text.into(), color, starts_block: true });
    }

    /// With no gap above it.
    pub(super) fn more(&mut self, text: impl Into<Cow<'a, str>>, color: Color) {
        self.0.push(Entry { label: "", text: text.into(), color, starts_block: false });
    }

    pub(super) fn bullet(&mut self, text: impl Into<Cow<'a, str>>) {
        self.0.push(Entry { label: BULLET, text: text.into(), color: TEXT, starts_block: false });
    }

    pub(super) fn fact(&mut self, label: &'static str, text: impl Into<Cow<'a, str>>) {
        let starts_block: bool = !self.0.last().is_some_and(is_fact);
        self.0.push(Entry { label, text: text.into(), color: TEXT, starts_block });
    }

    /// Fills the canvas's free area, from the line `scroll`, which it keeps within the text.
    pub(super) fn paint(&self, canvas: &mut Canvas<'_>, scroll: &mut u16) {
        let (area, font): (Rect, Font) = (canvas.within_margins(canvas.free), canvas.body_font());
        let lines: Vec<Line<'_>> = self.wrap(canvas, area.width);
        let height_of = |line: &Line<'_>| line.gap_above + font.line_height();
        let mut room: i32 = area.height;
        let last_page = lines.iter().rev().take_while(|line| {
            room -= height_of(line);
            room >= 0
        });
        let shown: usize = last_page.count();
        *scroll = (*scroll).min((lines.len() - shown).try_into().unwrap_or(u16::MAX));

        let mut y: i32 = area.y;
        for line in lines.iter().skip((*scroll).into()) {
            y += height_of(line);
            if y > area.bottom() {
                break;
            }
            let at = Point::new(area.x, y - font.line_height());
            if line.is_first && line.indent > 0 {
                canvas.display.text(line.entry.label, at, font, DIM);
            }
            canvas.display.text(line.text, at.offset(line.indent, 0), font, line.entry.color);
        }
        canvas.scroll_bar((*scroll).into(), shown as u32, lines.len() as u32);
    }

    fn wrap(&self, canvas: &mut Canvas<'_>, width: i32) -> Vec<Line<'_>> {
        let (font, gap): (Font, i32) = (canvas.body_font(), canvas.margin());
        let mut indent_of = |entry: &Entry<'_>| match entry.label {
            "" => 0,
            label => canvas.display.text_width(label, font) + gap,
        };
        let own: Vec<i32> = self.0.iter().map(&mut indent_of).collect();
        let facts = self.0.iter().zip(&own).filter(|(entry, _)| is_fact(entry));
        let column: i32 = facts.map(|(_, indent)| *indent).max().unwrap_or(0);
        let mut lines: Vec<Line<'_>> = Vec::with_capacity(USUAL_LINES);
        for (entry, own) in self.0.iter().zip(own) {
            let indent: i32 = if is_fact(entry) { column } else { own };
            let text: &str = &entry.text;
            let line = |(index, text)| {
                let gap_above: i32 = if index == 0 && entry.starts_block { gap } else { 0 };
                Line { entry, text, indent, is_first: index == 0, gap_above }
            };
            let is_short: bool = (1..=SHORT_BYTES).contains(&text.len()) && !text.contains('\n');
            if is_short && canvas.fits(text, font, width - indent) {
                lines.push(line((0, text)));
            } else {
                let texts: Vec<&str> = canvas.display.wrap(text, font, width - indent);
                lines.extend(texts.into_iter().enumerate().map(line));
            }
        }
        lines
    }
}

fn is_fact(entry: &Entry<'_>) -> bool {
    !matches!(entry.label, "" | BULLET)
}
