//! The colours, the bars and the one-line texts that every screen has.

use aee_sdk::{Align, Color, Display, Font, Point, Rect, Size};

use crate::answer::Mark;
use crate::words::Words;

pub(super) const BAR: Color = Color::hex(0x0B1424);
pub(super) const GROUND: Color = Color::hex(0x16243E);
pub(super) const RAISED: Color = Color::hex(0x2A4472);
pub(super) const TEXT: Color = Color::WHITE;
pub(super) const DIM: Color = Color::hex(0x9FB4D4);
pub(super) const ACCENT: Color = Color::hex(0xF2B632);
pub(super) const GOOD: Color = Color::hex(0x6FD890);
pub(super) const LINK: Color = Color::hex(0x78C8FF);
pub(super) const BAD: Color = Color::hex(0xFF8878);

pub(super) fn color_of(mark: &Mark) -> Color {
    match mark {
        Mark::Free | Mark::Demo | Mark::Sold(_) => LINK,
        Mark::Installed => GOOD,
        Mark::Update => ACCENT,
        Mark::Taken | Mark::Failure => BAD,
    }
}

pub(super) fn is_roomy(screen: Size) -> bool {
    screen.width >= 200 && screen.height >= 240
}

pub(super) fn bar_height(screen: Size) -> i32 {
    if is_roomy(screen) { 20 } else { 16 }
}

/// The screen, from which bars are taken at the top and the bottom.
pub(super) struct Canvas<'a> {
    pub display: Display<'a>,
    pub words: Words,
    pub size: Size,
    /// What has not been taken.
    pub free: Rect,
}

impl<'a> Canvas<'a> {
    pub(super) fn new(mut display: Display<'a>, words: Words) -> Self {
        let size: Size = display.size();
        display.clear(GROUND);
        Self { display, words, size, free: Rect::at(Point::ORIGIN, size) }
    }

    pub(super) fn bar_height(&self) -> i32 {
        bar_height(self.size)
    }

    pub(super) fn margin(&self) -> i32 {
        if is_roomy(self.size) { 8 } else { 4 }
    }

    /// For running text. Chinese needs its strokes, and takes fewer characters.
    pub(super) fn body_font(&self) -> Font {
        if self.size.width < 160 && !self.words.is_chinese { Font::Small } else { Font::Normal }
    }

    pub(super) fn within_margins(&self, area: Rect) -> Rect {
        Rect { x: area.x + self.margin(), width: area.width - 2 * self.margin(), ..area }
    }

    pub(super) fn take_top(&mut self, height: i32) -> Rect {
        let taken = Rect { height, ..self.free };
        self.free = Rect { y: taken.bottom(), height: self.free.height - height, ..self.free };
        taken
    }

    pub(super) fn take_bottom(&mut self, height: i32) -> Rect {
        self.free.height -= height;
        Rect { y: self.free.bottom(), height, ..self.free }
    }

    /// Answers the room for its text.
    pub(super) fn top_bar(&mut self, height: i32) -> Rect {
        let bar: Rect = self.take_top(height);
        self.display.fill_rect(bar, BAR);
        self.within_margins(bar)
    }

    /// Likewise.
    pub(super) fn soft_keys(&mut self, [left, right]: [&str; 2]) -> Rect {
        let bar: Rect = self.take_bottom(self.bar_height());
        self.display.fill_rect(bar, BAR);
        let room: Rect = self.within_margins(bar);
        self.label(left, room, TEXT, Align::Left);
        self.label(right, room, TEXT, Align::Right);
        room
    }

    /// One line in the middle of `area`'s height, cut short if it must be. Answers its width.
    pub(super) fn line(
        &mut self,
        text: &str,
        area: Rect,
        font: Font,
        color: Color,
        align: Align,
    ) -> i32 {
        let mut width: i32 = self.display.text_width(text, font);
        let mut cut: Option<String> = None;
        if width > area.width {
            let short: String = self.shorten(text, font, area.width);
            width = self.display.text_width(&short, font);
            cut = Some(short);
        }
        let indent: i32 = match align {
            Align::Centre => (area.width - width) / 2,
            Align::Right => area.width - width,
            _ => 0,
        };
        let at = Point::new(area.x + indent, area.y + (area.height - font.line_height()) / 2);
        self.display.text(cut.as_deref().unwrap_or(text), at, font, color)
    }

    fn shorten(&mut self, text: &str, font: Font, width: i32) -> String {
        const DOTS: &str = "...";
        let room: i32 = width - self.display.text_width(DOTS, font);
        let ends: Vec<usize> = text.char_indices().map(|(end, _)| end).collect();
        let fitting: usize =
            ends.partition_point(|end| self.display.text_width(&text[..*end], font) <= room);
        format!("{}{DOTS}", text[..ends[..fitting].last().copied().unwrap_or(0)].trim_end())
    }

    pub(super) fn fits(&mut self, text: &str, font: Font, width: i32) -> bool {
        self.display.text_width(text, font) <= width
    }

    /// A small screen takes smaller letters if the usual ones do not fit.
    pub(super) fn font_for(&mut self, text: &str, width: i32) -> Font {
        let is_usual: bool = is_roomy(self.size) || self.fits(text, Font::Normal, width);
        if is_usual { Font::Normal } else { Font::Small }
    }

    /// A [line](Self::line) in the letters that suit it.
    pub(super) fn label(&mut self, text: &str, area: Rect, color: Color, align: Align) -> i32 {
        let font: Font = self.font_for(text, area.width);
        self.line(text, area, font, color, align)
    }

    /// Takes the top of the free area for a question or an outcome.
    pub(super) fn headline(&mut self, text: &str, color: Color) {
        let font: Font = if is_roomy(self.size) { Font::Large } else { Font::Normal };
        self.take_top(self.margin());
        let area: Rect = self.take_top(font.line_height());
        self.line(text, self.within_margins(area), font, color, Align::Left);
    }

    /// Shows which of `total` rows are in the free area, unless all are.
    pub(super) fn scroll_bar(&mut self, first: u32, shown: u32, total: u32) {
        if shown >= total {
            return;
        }
        let track = Rect { x: self.free.right() - 2, width: 2, ..self.free };
        let share = |height: i32, part: u32, whole: u32| -> i32 {
            (i64::from(height) * i64::from(part.min(whole)) / i64::from(whole)) as i32
        };
        let height: i32 = share(track.height, shown, total).max(6);
        let y: i32 = track.y + share(track.height - height, first, total - shown);
        self.display.fill_rect(track, BAR);
        self.display.fill_rect(Rect { y, height, ..track }, ACCENT);
    }
}
