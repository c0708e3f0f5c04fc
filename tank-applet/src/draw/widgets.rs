//! Dialogs and lists of choices.

use aee_sdk::{Color, Display, Font, Point, Rect, Size};

use super::{Scale, palette};

const CHOICE_FONT: Font = Font::Normal;

/// Writes a line in the middle of the screen's width.
pub(super) fn centred(display: &mut Display, text: &str, top: i32, font: Font, color: Color) {
    let left: i32 = (display.size().width - display.text_width(text, font)) / 2;
    display.text(text, Point::new(left, top), font, color);
}

#[derive(Clone, Copy)]
pub struct Choices<'a> {
    pub labels: &'a [&'a str],
    pub selected: usize,
}

impl Choices<'_> {
    fn pitch(scale: Scale) -> i32 {
        if scale == Scale::Large { 20 } else { 16 }
    }

    pub(super) fn height(&self, scale: Scale) -> i32 {
        self.labels.len() as i32 * Self::pitch(scale)
    }

    pub(super) fn draw(&self, display: &mut Display, top: i32, width: i32) {
        let screen: Size = display.size();
        let pitch: i32 = Self::pitch(Scale::of_menus(screen));
        for (index, label) in self.labels.iter().enumerate() {
            let bar: Rect =
                Rect::new((screen.width - width) / 2, top + index as i32 * pitch, width, pitch - 1);
            let selected: bool = index == self.selected;
            if selected {
                display.fill_rect(Rect { y: bar.y + 1, ..bar }, palette::AMBER);
                display.fill_rect(bar, palette::GOLD);
            }
            let color: Color = if selected { palette::INK } else { palette::WHITE };
            centred(
                display,
                label,
                bar.y + (pitch - 1 - CHOICE_FONT.line_height()) / 2,
                CHOICE_FONT,
                color,
            );
        }
    }
}

/// A panel in the middle of the screen.
pub struct Dialog<'a> {
    pub heading: &'a str,
    pub color: Color,
    /// A label on the left, and a value on the right.
    pub rows: &'a [(&'a str, &'a str)],
    pub choices: Choices<'a>,
}

impl Dialog<'_> {
    pub fn draw(&self, display: &mut Display) {
        let screen: Size = display.size();
        let scale: Scale = Scale::of_menus(screen);
        let (heading, body): (Font, Font) = (scale.heading_font(), scale.body_font());
        let padding: i32 = scale.of(4);
        let header: i32 = heading.line_height() + padding;
        let table: i32 = self.rows.len() as i32 * body.line_height()
            + padding * i32::from(!self.rows.is_empty());
        let size: Size =
            Size::new(scale.of(110), header + table + self.choices.height(scale) + 2 * padding);
        let panel: Rect = Rect::at(
            Point::new((screen.width - size.width) / 2, (screen.height - size.height) / 2),
            size,
        );

        display.outline_rect(
            Rect::new(panel.x - 1, panel.y - 1, size.width + 2, size.height + 2),
            palette::INK,
        );
        display.fill_rect(panel, palette::PANEL);
        display.fill_rect(Rect { height: header, ..panel }, palette::INK);
        display.outline_rect(panel, palette::EDGE);
        display.fill_rect(Rect::new(panel.x + 1, panel.y + header, size.width - 2, 1), self.color);
        centred(display, self.heading, panel.y + padding / 2, heading, self.color);

        let mut top: i32 = panel.y + header + padding;
        for (label, value) in self.rows {
            display.text(label, Point::new(panel.x + padding, top), body, palette::MUTED);
            let left: i32 = panel.right() - padding - display.text_width(value, body);
            display.text(value, Point::new(left, top), body, palette::WHITE);
            top += body.line_height();
        }
        self.choices.draw(display, panel.y + header + padding + table, size.width - 2 * padding);
    }
}
