//! The display, with the art and the language in use.

use aee_sdk::{Align, Color, Display, Font, Point, Rect, Size};
use tank_level_format::EnemyKind;

use super::art::{Art, Badge, Item, Sheet};
use super::palette;
use super::scale::Scale;
use crate::enemy_types::enemy_kinds;
use crate::text::{self, Language, Phrase};

const ELLIPSIS: &str = "..";

pub struct Canvas<'a> {
    pub display: Display<'a>,
    pub art: &'a Art,
    pub language: Language,
    pub screen: Size,
    /// The scale of menus. That of the field may be smaller.
    pub scale: Scale,
}

impl<'a> Canvas<'a> {
    pub fn new(mut display: Display<'a>, art: &'a Art, language: Language) -> Self {
        Self { screen: display.size(), display, art, language, scale: art.menu_scale }
    }

    pub fn translate(&self, phrase: Phrase) -> &'static str {
        self.language.translate(phrase)
    }

    /// Chinese needs 12 pixels to be read with ease.
    pub fn body_font(&self) -> Font {
        if self.scale == Scale::Small && self.language == Language::English {
            Font::Small
        } else {
            Font::Normal
        }
    }

    pub fn heading_font(&self) -> Font {
        if self.scale == Scale::Large { Font::Large } else { Font::Normal }
    }

    /// Writes one line at the top of `area`.
    pub fn line(&mut self, words: &str, area: Rect, font: Font, color: Color, align: Align) {
        let indent: i32 = match align {
            Align::Centre => (area.width - self.display.text_width(words, font)) / 2,
            Align::Right => area.width - self.display.text_width(words, font),
            _ => 0,
        };
        self.display.text(words, Point::new(area.x + indent, area.y), font, color);
    }

    /// Words that an author chose, in the middle of a line. If they are too wide they get a
    /// smaller font, and then lose their end.
    pub fn title(&mut self, words: &str, area: Rect, font: Font, color: Color) {
        let fits: bool = self.display.text_width(words, font) <= area.width;
        let fitting: Font = if fits { font } else { self.body_font() };
        let line = Rect { y: area.y + (font.line_height() - fitting.line_height()) / 2, ..area };
        let words: String = self.shortened(words, fitting, area.width);
        self.line(&words, line, fitting, color, Align::Centre);
    }

    /// With an ellipsis in place of whatever is past `width`.
    pub fn shortened(&mut self, words: &str, font: Font, width: i32) -> String {
        if self.display.text_width(words, font) <= width {
            return words.into();
        }
        let room: i32 = width - self.display.text_width(ELLIPSIS, font);
        let starts = words.char_indices().rev().map(|(end, _)| &words[..end]);
        let start: Option<&str> =
            starts.into_iter().find(|start| self.display.text_width(start, font) <= room);
        [start.unwrap_or_default(), ELLIPSIS].concat()
    }

    pub fn paragraph(&mut self, words: &str, area: Rect, color: Color, align: Align) {
        self.display.text_box(words, area, self.body_font(), color, align);
    }

    /// Writes a number as [`Self::line`] does. Formatting it would cost a frame far more.
    pub fn number(&mut self, number: u32, area: Rect, font: Font, color: Color, align: Align) {
        self.line(itoa::Buffer::new().format(number), area, font, color, align);
    }

    /// Small words on a dark plate, which reads over any ground. It stays on the screen.
    pub fn tag(&mut self, words: &[&str], top_centre: Point, color: Color) {
        let width: i32 =
            words.iter().map(|word| self.display.text_width(word, Font::Small) + 3).sum();
        let left: i32 = (top_centre.x - width / 2).min(self.screen.width - width).max(0);
        let plate = Rect::new(left, top_centre.y, width, Font::Small.line_height());
        self.display.fill_rect(plate, palette::INK);
        let mut pen = Point::new(left + 2, plate.y);
        for word in words {
            pen.x += self.display.text(word, pen, Font::Small, color) + 3;
        }
    }

    /// Large words across the field.
    pub fn banner(&mut self, words: &str, top: i32) {
        for (drop, color) in [(1, palette::INK), (0, palette::GOLD)] {
            let line = Rect::new(drop, top + drop, self.screen.width, 0);
            self.line(words, line, Font::Large, color, Align::Centre);
        }
    }

    /// A full screen with a heading and a footer. Answers the area between them.
    pub fn page(&mut self, heading: &str, page_number: &str) -> Rect {
        let Size { width, height } = self.screen;
        let font: Font = self.heading_font();
        let margin: i32 = self.scale.of(3);
        let small: Font =
            if self.art.field_scale == Scale::Large { Font::Normal } else { Font::Small };
        let top: i32 = font.line_height() + margin;
        let bottom: i32 = height - small.line_height() - margin + 1;
        self.display.fill_rect(Rect::new(0, 0, width, top), palette::PANEL);
        self.display.fill_rect(Rect::new(0, top, width, height - top), palette::INK);
        self.display.fill_rect(Rect::new(0, top - 1, width, 1), palette::GOLD);
        self.title(heading, Rect::new(0, margin / 2, width, top), font, palette::GOLD);
        let footer = Rect::new(margin, bottom + 1, width - 2 * margin, 0);
        self.line(page_number, footer, small, palette::WHITE, Align::Left);
        self.line(self.translate(text::BACK), footer, small, palette::MUTED, Align::Right);
        Rect::new(margin, top + margin, width - 2 * margin, bottom - top - margin)
    }

    pub fn button(&mut self, bar: Rect, label: &str, is_selected: bool) {
        let [face, edge, ink]: [Color; 3] = if is_selected {
            [palette::GOLD, palette::AMBER, palette::INK]
        } else {
            [palette::PANEL, palette::PANEL, palette::WHITE]
        };
        self.display.fill_rect(bar, face);
        self.display.fill_rect(Rect { y: bar.bottom() - 1, height: 1, ..bar }, edge);
        let top: i32 = bar.y + (bar.height - Font::Normal.line_height()) / 2;
        self.line(label, Rect { y: top, ..bar }, Font::Normal, ink, Align::Centre);
    }

    /// A bar filled to `part` out of `whole`.
    pub fn gauge(&mut self, bar: Rect, part: u32, whole: u32, color: Color) {
        let filled = ((bar.width - 2).max(0) as u32 * part).div_ceil(whole.max(1)) as i32;
        self.display.fill_rect(bar, palette::INK);
        self.display.fill_rect(Rect::new(bar.x + 1, bar.y + 1, filled, bar.height - 2), color);
    }

    /// Four corners of a square, with a shadow.
    pub fn brackets(&mut self, centre: Point, reach: i32, color: Color) {
        let arm: i32 = self.art.field_scale.of(5);
        let thickness: i32 = 2;
        for (drop, color) in [(1, palette::INK), (0, color)] {
            for (left, top) in [(true, true), (true, false), (false, true), (false, false)] {
                let start =
                    |first: bool, length: i32| drop + if first { -reach } else { reach - length };
                for size in [Size::new(arm, thickness), Size::new(thickness, arm)] {
                    let corner: Point =
                        centre.offset(start(left, size.width), start(top, size.height));
                    self.display.fill_rect(Rect::at(corner, size), color);
                }
            }
        }
    }

    /// Draws a cell of a sheet, unless the sheet is not loaded.
    pub fn sprite(&mut self, sheet: Sheet, column: i32, row: i32, centre: Point) {
        if let Some(sprites) = self.art.get(sheet) {
            sprites.draw(&mut self.display, column, row, centre);
        }
    }

    pub fn item(&mut self, item: Item, centre: Point) {
        self.sprite(Sheet::Items, item as i32, 0, centre);
    }

    pub fn badge(&mut self, badge: Badge, centre: Point) {
        self.sprite(Sheet::Badges, badge as i32, 0, centre);
    }

    pub fn portrait(&mut self, kind: EnemyKind, centre: Point) {
        let column: usize = enemy_kinds().take_while(|&other| other != kind).count();
        self.sprite(Sheet::Roster, column as i32, 0, centre);
    }
}
