//! Text of more than one line.

use alloc::vec::Vec;

use crate::abi::raw;
use crate::{Color, Display, Font, Point, Rect};

/// Where each line sits across its box.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Align {
    /// Against the left edge.
    #[default]
    Left,
    /// In the middle.
    Centre,
    /// Against the right edge.
    Right,
}

impl Display<'_> {
    /// Splits off as much of `text` as fits on one line.
    fn next_line<'t>(&mut self, text: &mut &'t str, font: Font, width: i32) -> &'t str {
        // The host charges for what it is shown, and no line has more than a few bytes a pixel.
        let shown: &str = &text[..text.floor_char_boundary(width.clamp(1, 4096) as usize + 64)];
        let length: i64 = raw::fit_text(self.host, font as i32, width, shown.as_bytes());
        let (line, rest): (&str, &str) =
            text.split_at_checked(length as usize).filter(|_| length > 0).unwrap_or((text, ""));
        *text = rest;
        line.trim_end()
    }

    /// Breaks text into lines at most `width` wide: between words, between Chinese characters,
    /// and at each `\n`. A word that is wider than a line is cut.
    pub fn wrap<'t>(&mut self, mut text: &'t str, font: Font, width: i32) -> Vec<&'t str> {
        core::iter::from_fn(|| (!text.is_empty()).then(|| self.next_line(&mut text, font, width)))
            .collect()
    }

    /// Writes [wrapped](Self::wrap) text from the top of `area`, as many whole lines as fit.
    /// Returns the height that they took.
    ///
    /// ```
    /// # use aee_sdk::{Align, Color, Display, Font, Rect};
    /// # fn paint(display: &mut Display) {
    /// let area = Rect::new(4, 4, 112, 60);
    /// display.text_box("Déjà vu? 无敌坦克 is back.", area, Font::Normal, Color::WHITE, Align::Centre);
    /// # }
    /// ```
    pub fn text_box(
        &mut self,
        mut text: &str,
        area: Rect,
        font: Font,
        color: Color,
        align: Align,
    ) -> i32 {
        let mut height: i32 = 0;
        while !text.is_empty() && height <= area.height.saturating_sub(font.line_height()) {
            let line: &str = self.next_line(&mut text, font, area.width);
            let indent: i32 = match align {
                Align::Left => 0,
                Align::Centre => area.width.saturating_sub(self.text_width(line, font)) / 2,
                Align::Right => area.width.saturating_sub(self.text_width(line, font)),
            };
            self.text(line, Point::new(area.x, area.y).offset(indent, height), font, color);
            height += font.line_height();
        }
        height
    }
}
