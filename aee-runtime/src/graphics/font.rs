//! The handset's bitmap fonts. `fonts/convert.py` makes the files and describes their form.

use std::sync::OnceLock;

use aee_sdk::{Color, Font, Point, Rect};

use super::picture::Picture;
use super::shapes;

/// Stands in for a character that the fonts lack.
const MISSING: u16 = '□' as u16;

/// A glyph's little-endian words: its character, its advance, then its rows.
type Glyph = &'static [[u8; 2]];

pub(crate) struct Face {
    words: &'static [[u8; 2]],
    /// For each character of the basic plane, which glyph is its own. ASCII needs no such table.
    places: OnceLock<Vec<u16>>,
    rows: usize,
    scale: i32,
}

static FACES: [Face; 3] = [
    Face::new(Font::Small, include_bytes!("../../fonts/small.font"), 1),
    Face::new(Font::Normal, include_bytes!("../../fonts/normal.font"), 1),
    Face::new(Font::Large, include_bytes!("../../fonts/half-large.font"), 2),
];

impl Face {
    const fn new(font: Font, file: &'static [u8], scale: i32) -> Self {
        let rows = (font.line_height() / scale) as usize;
        Self { words: file.as_chunks().0, places: OnceLock::new(), rows, scale }
    }

    fn find_places(&self) -> Vec<u16> {
        let codes = self.words.iter().step_by(2 + self.rows).map(|&code| u16::from_le_bytes(code));
        let missing: usize = codes.clone().position(|code| code == MISSING).unwrap_or(0);
        let mut places: Vec<u16> = vec![missing as u16; 1 << 16];
        codes.zip(0..).for_each(|(code, place)| places[usize::from(code)] = place);
        places
    }

    pub(crate) fn of(font: Font) -> &'static Self {
        &FACES[font as usize]
    }

    fn glyph(&self, character: char) -> Glyph {
        let stride: usize = 2 + self.rows;
        let code: u16 = character.try_into().unwrap_or(MISSING);
        let place: u16 = match character {
            ' '..='~' => code - u16::from(b' '),
            _ => self.places.get_or_init(|| self.find_places())[usize::from(code)],
        };
        &self.words[usize::from(place) * stride..][..stride]
    }

    fn glyphs(&self, text: &str) -> impl Iterator<Item = Glyph> {
        text.chars().map(|character| self.glyph(character))
    }

    #[cfg(feature = "brew")]
    pub(super) fn lend(&self, character: char) -> aee_brew::Glyph {
        let glyph: Glyph = self.glyph(character);
        aee_brew::Glyph { advance: self.advance(glyph), scale: self.scale, rows: &glyph[2..] }
    }

    fn advance(&self, glyph: Glyph) -> i32 {
        i32::from(u16::from_le_bytes(glyph[1])) * self.scale
    }

    /// The box of one line of text with its top left at `at`.
    pub(crate) fn bounds(&self, text: &str, at: Point) -> Rect {
        let width: i32 =
            self.glyphs(text).fold(0, |width, glyph| width.saturating_add(self.advance(glyph)));
        Rect::new(at.x, at.y, width, self.rows as i32 * self.scale)
    }

    /// The bytes of `text` that make its first line in `width`, with the break that ends it.
    pub(crate) fn first_line(&self, text: &str, width: i32) -> usize {
        let mut taken: usize = 0;
        let mut room: i32 = width;
        let width_of = |part: &str| -> i32 { self.bounds(part, Point::ORIGIN).width };
        for (end, opportunity) in unicode_linebreak::linebreaks(text) {
            let word: &str = &text[taken..end];
            if width_of(word.trim_end()) > room {
                return if taken > 0 { taken } else { self.part_of_word(word, width) };
            }
            taken = end;
            room = room.saturating_sub(width_of(word));
            if opportunity == unicode_linebreak::BreakOpportunity::Mandatory {
                break;
            }
        }
        taken
    }

    /// Cuts a word that is wider than a line, after one character at least.
    fn part_of_word(&self, word: &str, mut room: i32) -> usize {
        for ((start, _), glyph) in word.char_indices().zip(self.glyphs(word)) {
            room = room.saturating_sub(self.advance(glyph));
            if room < 0 && start > 0 {
                return start;
            }
        }
        word.len()
    }

    /// Writes the part of the text that is in `visible`, which must be inside the picture.
    pub(crate) fn draw(
        &self,
        picture: &mut Picture,
        visible: Rect,
        text: &str,
        mut at: Point,
        color: Color,
    ) {
        let doublings: u32 = self.scale.ilog2();
        for glyph in self.glyphs(text) {
            // What is clipped is not charged for.
            if visible.is_empty() || at.x >= visible.right() {
                break;
            }
            let cell = Rect::new(at.x, at.y, self.advance(glyph), self.rows as i32 * self.scale);
            for span in shapes::rows(cell.intersection(visible)) {
                let bits = u16::from_le_bytes(glyph[2 + ((span.y - at.y) >> doublings) as usize]);
                if bits == 0 {
                    continue;
                }
                for (pixel, across) in picture.span_mut(span).iter_mut().zip(span.left - at.x..) {
                    let dot: u16 = bits.unbounded_shr((across >> doublings) as u32) & 1;
                    *pixel = std::hint::select_unpredictable(dot == 1, color.0, *pixel);
                }
            }
            at = at.offset(cell.width, 0);
        }
    }
}
