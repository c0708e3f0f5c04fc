//! Paragraphs and labelled facts, wrapped and scrolled.

use aee_sdk::{Color, Font, Point, Rect};

use super::canvas::{Canvas, DIM};

struct Entry {
    /// It stands to the left of the text.
    label: &'static str,
    text: String,
    color: Color,
    starts_block: bool,
}

struct Line<'a> {
    entry: &'a Entry,
    text: &'a str,
    indent: i32,
    is_first: bool,
}

const BLOCK_GAP: i32 = 4;

impl Line<'_> {
    fn gap(&self) -> i32 {
        if self.is_first && self.entry.starts_block { BLOCK_GAP } else { 0 }
    }
}

#[derive(Default)]
pub(super) struct Sheet(Vec<Entry>);

impl Sheet {
    fn add(&mut self, label: &'static str, text: &str, color: Color, starts_block: bool) {
        self.0.push(Entry { label, text: text.into(), color, starts_block });
    }

    pub(super) fn paragraph(&mut self, text: &str, color: Color) {
        self.add("", text, color, true);
    }

    /// With no gap above it.
    pub(super) fn more(&mut self, text: &str, color: Color) {
        self.add("", text, color, false);
    }

    pub(super) fn bullet(&mut self, text: &str, color: Color) {
        self.add("•", text, color, false);
    }

    pub(super) fn fact(&mut self, label: &'static str, text: &str, color: Color) {
        let follows_fact: bool = self.0.last().is_some_and(is_fact);
        self.add(label, text, color, !follows_fact);
    }

    /// Fills the canvas's free area, from the line `scroll`, which it keeps within the text.
    pub(super) fn paint(&self, canvas: &mut Canvas<'_>, scroll: &mut u16) {
        let (area, font): (Rect, Font) = (canvas.within_margins(canvas.free), canvas.body_font());
        let lines: Vec<Line<'_>> = self.wrap(canvas, area.width);
        let height_of = |line: &Line<'_>| line.gap() + font.line_height();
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
        let mut indent_of = |entry: &Entry| match entry.label {
            "" => 0,
            label => canvas.display.text_width(label, font) + gap,
        };
        let own: Vec<i32> = self.0.iter().map(&mut indent_of).collect();
        let facts = self.0.iter().zip(&own).filter(|(entry, _)| is_fact(entry));
        let column: i32 = facts.map(|(_, indent)| *indent).max().unwrap_or(0);
        let mut lines: Vec<Line<'_>> = Vec::new();
        for (entry, own) in self.0.iter().zip(own) {
            let indent: i32 = if is_fact(entry) { column } else { own };
            let texts: Vec<&str> = canvas.display.wrap(&entry.text, font, width - indent);
            let line = |(index, text)| Line { entry, text, indent, is_first: index == 0 };
            lines.extend(texts.into_iter().enumerate().map(line));
        }
        lines
    }
}

fn is_fact(entry: &Entry) -> bool {
    entry.label.starts_with(char::is_alphabetic)
}
