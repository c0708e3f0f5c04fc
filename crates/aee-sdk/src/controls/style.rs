//! How controls look, and the frame that they share.

use crate::{Align, Color, Display, Font, Rect, Size};

/// The colours of controls. Start from [`Style::default`] and change fields.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Style {
    /// Behind the text.
    pub background: Color,
    /// The text.
    pub text: Color,
    /// The title bar and the soft keys' bar.
    pub bar: Color,
    /// The chosen item, the cursor and the scroll bar.
    pub accent: Color,
}

impl Default for Style {
    fn default() -> Self {
        Self {
            background: Color::hex(0x101826),
            text: Color::WHITE,
            bar: Color::hex(0x27406E),
            accent: Color::hex(0xF2B632),
        }
    }
}

pub(super) const FONT: Font = Font::Normal;
pub(super) const LINE: i32 = FONT.line_height();
const BAR_HEIGHT: i32 = LINE + 4;

impl Style {
    /// Draws the title and the labels of the two soft keys, and returns the area between them.
    pub(super) fn draw_frame(
        &self,
        display: &mut Display<'_>,
        title: &str,
        soft_keys: [&str; 2],
    ) -> Rect {
        let Size { width, height } = display.size();
        let inside = Rect::new(0, BAR_HEIGHT, width, height - 2 * BAR_HEIGHT);
        let label = |bar_top: i32| -> Rect { Rect::new(4, bar_top + 2, width - 8, LINE) };
        display.fill_rect(inside, self.background);
        display.fill_rect(Rect::new(0, 0, width, BAR_HEIGHT), self.bar);
        display.fill_rect(Rect::new(0, inside.bottom(), width, BAR_HEIGHT), self.bar);
        display.text_box(title, label(0), FONT, self.text, Align::Centre);
        display.text_box(soft_keys[0], label(inside.bottom()), FONT, self.text, Align::Left);
        display.text_box(soft_keys[1], label(inside.bottom()), FONT, self.text, Align::Right);
        inside
    }

    /// Shows which of `total` rows are in view, unless all are.
    pub(super) fn draw_scroll_bar(
        &self,
        display: &mut Display<'_>,
        area: Rect,
        first: usize,
        shown: usize,
        total: usize,
    ) {
        if shown < total {
            let down =
                |rows: usize| -> i32 { (area.height as i64 * rows as i64 / total as i64) as i32 };
            display.fill_rect(
                Rect::new(area.right() - 2, area.y + down(first), 2, down(shown).max(2)),
                self.accent,
            );
        }
    }
}

/// How many rows of this height fit: one at least.
pub(super) fn rows_in(area: Rect, row_height: i32) -> usize {
    (area.height / row_height).max(1) as usize
}
