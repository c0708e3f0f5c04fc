//! A scrolling list to choose from.

use alloc::string::String;
use alloc::vec::Vec;

use super::response::Response;
use super::style::{FONT, LINE, Style, rows_in};
use crate::{Display, Event, Key, KeyFlags, Point, Rect};

const ROW_HEIGHT: i32 = LINE + 4;

/// A list of items (BREW's `IMenuCtl`). The arrows move, and wrap round at the ends; SELECT or the
/// left soft key chooses; CLR or the right soft key goes back.
#[derive(Clone, Debug)]
pub struct Menu {
    title: String,
    items: Vec<String>,
    soft_keys: [String; 2],
    selected: usize,
    first_shown: usize,
}

impl Menu {
    /// A menu with its first item selected.
    pub fn new(title: &str, items: impl IntoIterator<Item = impl Into<String>>) -> Self {
        let items: Vec<String> = items.into_iter().map(Into::into).collect();
        Self {
            title: title.into(),
            items,
            soft_keys: ["Select".into(), "Back".into()],
            selected: 0,
            first_shown: 0,
        }
    }

    /// Labels the soft keys, in place of "Select" and "Back".
    #[must_use]
    pub fn with_soft_keys(self, choose: &str, back: &str) -> Self {
        Self { soft_keys: [choose.into(), back.into()], ..self }
    }

    /// The place of the selected item.
    pub fn selected(&self) -> usize {
        self.selected
    }

    /// Selects the item at this place, or the last.
    pub fn select(&mut self, place: usize) {
        self.selected = place.min(self.items.len().saturating_sub(1));
    }

    /// [`Response::Done`] has the place of the chosen item.
    pub fn handle_event(&mut self, event: Event) -> Response<usize> {
        let Event::Key(key, flags) = event else { return Response::Ignored };
        let count: usize = self.items.len();
        match key {
            // A key that is still held from the screen before must not act on this one.
            Key::Clr | Key::Soft2 | Key::Select | Key::Soft1
                if flags.contains(KeyFlags::REPEAT) => {}
            Key::Clr | Key::Soft2 => return Response::Cancelled,
            Key::Select | Key::Soft1 if count > 0 => return Response::Done(self.selected),
            Key::Up if count > 0 => self.selected = (self.selected + count - 1) % count,
            Key::Down if count > 0 => self.selected = (self.selected + 1) % count,
            _ => return Response::Ignored,
        }
        Response::Changed
    }

    /// Draws it over the whole screen.
    pub fn draw(&mut self, display: &mut Display<'_>, style: &Style) {
        let area: Rect =
            style.draw_frame(display, &self.title, self.soft_keys.each_ref().map(String::as_str));
        let shown: usize = rows_in(area, ROW_HEIGHT);
        self.first_shown =
            self.first_shown.clamp((self.selected + 1).saturating_sub(shown), self.selected);
        for (row, (place, item)) in
            (0..).zip(self.items.iter().enumerate().skip(self.first_shown).take(shown))
        {
            let rect = Rect::new(area.x, area.y + row * ROW_HEIGHT, area.width - 3, ROW_HEIGHT);
            if place == self.selected {
                display.fill_rect(rect, style.accent);
            }
            display.set_clip(Some(rect));
            display.text(
                item,
                Point::new(rect.x + 4, rect.y + 2),
                FONT,
                if place == self.selected { style.background } else { style.text },
            );
            display.set_clip(None);
        }
        style.draw_scroll_bar(display, area, self.first_shown, shown, self.items.len());
    }
}
