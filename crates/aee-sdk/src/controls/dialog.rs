//! A message with two answers.

use alloc::string::String;
use alloc::vec::Vec;

use super::response::Response;
use super::style::{FONT, LINE, Style, rows_in};
use crate::{Display, Event, Key, KeyFlags, Point, Rect};

/// Wrapped text that the arrows scroll (BREW's `IStatic`). SELECT or the left soft key confirms;
/// CLR or the right soft key goes back.
#[derive(Clone, Debug)]
pub struct Dialog {
    title: String,
    text: String,
    soft_keys: [String; 2],
    first_shown: usize,
}

impl Dialog {
    /// A dialog that shows `text` from its start.
    pub fn new(title: &str, text: &str) -> Self {
        Self {
            title: title.into(),
            text: text.into(),
            soft_keys: ["OK".into(), "Back".into()],
            first_shown: 0,
        }
    }

    /// Labels the soft keys, in place of "OK" and "Back".
    #[must_use]
    pub fn with_soft_keys(self, confirm: &str, back: &str) -> Self {
        Self { soft_keys: [confirm.into(), back.into()], ..self }
    }

    /// Scrolls, or tells the user's answer.
    pub fn handle_event(&mut self, event: Event) -> Response<()> {
        let Event::Key(key, flags) = event else { return Response::Ignored };
        match key {
            // A key that is still held from the screen before must not answer this one.
            Key::Clr | Key::Soft2 | Key::Select | Key::Soft1
                if flags.contains(KeyFlags::REPEAT) => {}
            Key::Clr | Key::Soft2 => return Response::Cancelled,
            Key::Select | Key::Soft1 => return Response::Done(()),
            Key::Up => self.first_shown = self.first_shown.saturating_sub(1),
            Key::Down => self.first_shown += 1,
            _ => return Response::Ignored,
        }
        Response::Changed
    }

    /// Draws it over the whole screen.
    pub fn draw(&mut self, display: &mut Display<'_>, style: &Style) {
        let area: Rect =
            style.draw_frame(display, &self.title, self.soft_keys.each_ref().map(String::as_str));
        let lines: Vec<&str> = display.wrap(&self.text, FONT, area.width - 8);
        let shown: usize = rows_in(Rect { height: area.height - 4, ..area }, LINE);
        self.first_shown = self.first_shown.min(lines.len().saturating_sub(shown));
        for (row, line) in (0..).zip(lines.iter().skip(self.first_shown).take(shown)) {
            display.text(line, Point::new(area.x + 4, area.y + 3 + row * LINE), FONT, style.text);
        }
        style.draw_scroll_bar(display, area, self.first_shown, shown, lines.len());
    }
}
