//! BREW's fonts, as the handset's.

use aee_sdk::{Font, Point, Rect};

use super::pixels_in;
use super::surface::Canvas;
use crate::fault::Outcome;
use crate::machine::Machine;
use crate::rasteriser::Glyph;
use crate::rgb::Rgb;

pub(crate) const NORMAL: u16 = 0x8000;
pub(crate) const BOLD: u16 = 0x8001;
const LARGE: u16 = 0x8002;
const BOLD_ITALIC: u16 = 0x8004;
const LARGE_ITALIC: u16 = 0x8005;
/// On a lower screen, the handset's large font is far larger than any phone's was.
const HEIGHT_FOR_LARGE: i32 = 300;
const LETTER_CYCLES: u64 = 4;

#[derive(Clone, Copy)]
pub(crate) struct Typeface {
    font: Font,
    /// Each dot is struck again, to its right.
    is_bold: bool,
}

impl Typeface {
    pub(crate) fn height(self) -> i32 {
        self.font.line_height()
    }

    pub(crate) fn descent(self) -> i32 {
        self.height() / 4
    }
}

impl Machine<'_> {
    pub(crate) fn typeface(&mut self, font: u16) -> Outcome<Typeface> {
        let is_large: bool = matches!(font, LARGE | LARGE_ITALIC);
        Ok(if is_large && self.screen()?.clip.height >= HEIGHT_FOR_LARGE {
            Typeface { font: Font::Large, is_bold: false }
        } else {
            Typeface { font: Font::Normal, is_bold: is_large || matches!(font, BOLD | BOLD_ITALIC) }
        })
    }

    fn glyph(&self, face: Typeface, character: char) -> Glyph {
        let glyph: Glyph = self.rasteriser.glyph(face.font, character);
        if character.is_control() {
            return Glyph { advance: 0, ..glyph };
        }
        Glyph { advance: glyph.advance + i32::from(face.is_bold), ..glyph }
    }

    /// How many of a text's first characters fit in `room`, and their width.
    pub(crate) fn fit(&mut self, face: Typeface, text: &str, room: i32) -> Outcome<(usize, i32)> {
        self.charge(LETTER_CYCLES * text.len() as u64)?;
        let widths = text.chars().scan(0, |width: &mut i32, character| {
            *width = width.saturating_add(self.glyph(face, character).advance);
            Some(*width)
        });
        Ok((1..).zip(widths).take_while(|(_, width)| *width <= room).last().unwrap_or((0, 0)))
    }

    pub(crate) fn text_width(&mut self, face: Typeface, text: &str) -> Outcome<i32> {
        Ok(self.fit(face, text, 1 << 24)?.1)
    }

    /// The lines that a text takes in `width`, each with the break that ends it.
    pub(crate) fn wrap<'t>(
        &mut self,
        face: Typeface,
        mut text: &'t str,
        width: i32,
    ) -> Outcome<Vec<&'t str>> {
        // The handset breaks lines for its plain letters, which are narrower.
        let width: i32 = if face.is_bold { width * 5 / 6 } else { width };
        let mut lines: Vec<&str> = Vec::new();
        while !text.is_empty() {
            let start: &str = &text[..text.floor_char_boundary(1024)];
            let length: usize =
                text.ceil_char_boundary(self.rasteriser.first_line(face.font, start, width).max(1));
            self.charge(LETTER_CYCLES * (start.len().min(64) + length) as u64)?;
            let (line, rest): (&str, &str) = text.split_at(length);
            lines.push(line);
            text = rest;
        }
        Ok(lines)
    }

    /// Draws one line, with its top left at `at`.
    pub(crate) fn print(
        &mut self,
        canvas: &Canvas,
        face: Typeface,
        text: &str,
        mut at: Point,
        color: Rgb,
    ) -> Outcome<()> {
        let pixel: u32 = self.native(canvas, color)?;
        for character in text.chars() {
            if at.x >= canvas.clip.right() {
                break;
            }
            let glyph: Glyph = self.glyph(face, character);
            let cell =
                Rect::new(at.x, at.y, glyph.advance, face.height()).intersection(canvas.clip);
            self.charge(LETTER_CYCLES + pixels_in(cell))?;
            for y in (cell.y..cell.bottom()).filter(|_| !cell.is_empty()) {
                let plain =
                    u32::from(u16::from_le_bytes(glyph.rows[((y - at.y) / glyph.scale) as usize]));
                let dots: u32 = plain | plain << u32::from(face.is_bold);
                let row: &mut [u8] =
                    self.memory.bytes_mut(canvas.dib.row(y), canvas.dib.row_bytes())?;
                for x in (cell.x..cell.right())
                    .filter(|x| dots.unbounded_shr(((x - at.x) / glyph.scale) as u32) & 1 == 1)
                {
                    canvas.dib.format.set(row, x as usize, pixel);
                }
            }
            at.x += glyph.advance;
        }
        Ok(())
    }
}
