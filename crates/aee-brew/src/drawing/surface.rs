//! Bitmaps, filling them and copying between them. A module may change an IDIB's fields at any
//! time, so each call reads them afresh.

use aee_sdk::{Point, Rect, Size};

use super::format::{Format, Operation};
use super::{edges, pixels_in};
use crate::fault::{Answer, Fault, Outcome};
use crate::machine::Machine;
use crate::objects::{Bitmap, Display, Object};
use crate::rgb::Rgb;

const HEADER_BYTES: u32 = 36;
/// The place of the transparent pixel in an IDIB.
pub(crate) const TRANSPARENT: u32 = 16;
const MAX_SIDE: i32 = 4096;

pub(crate) struct Dib {
    pixels: u32,
    pitch: i32,
    pub size: Size,
    pub format: Format,
    pub transparent: u32,
}

impl Dib {
    pub(crate) fn row(&self, y: i32) -> u32 {
        self.pixels.wrapping_add_signed(y.wrapping_mul(self.pitch))
    }

    pub(crate) fn row_bytes(&self) -> u32 {
        (self.size.width as u32 * u32::from(self.format.depth)).div_ceil(8)
    }

    pub(crate) fn bounds(&self) -> Rect {
        Rect::at(Point::ORIGIN, self.size)
    }
}

/// A bitmap, and the part of it that may be drawn on.
pub(crate) struct Canvas {
    pub dib: Dib,
    pub clip: Rect,
}

impl Canvas {
    pub(crate) fn within(self, area: Option<Rect>) -> Self {
        Self { clip: area.map_or(self.clip, |area| area.intersection(self.clip)), ..self }
    }
}

/// A part of a bitmap, to be drawn on another.
pub(crate) struct Source {
    pub dib: Dib,
    pub part: Rect,
    pub operation: Operation,
    /// The address of a byte for each pixel, or null.
    pub opacities: u32,
}

fn mix(over: Rgb, under: Rgb, opacity: u8) -> Rgb {
    let (over, under, weight) = (over.parts(), under.parts(), u32::from(opacity));
    let part =
        |place: usize| u32::from(over[place]) * weight + u32::from(under[place]) * (255 - weight);
    Rgb::of(std::array::from_fn(|place| (part(place) / 255) as u8))
}

impl Machine<'_> {
    /// A bitmap of zeros, or null. `depth` is one of [`Format::DEPTHS`].
    pub(crate) fn create_bitmap(
        &mut self,
        size: Size,
        depth: u8,
        colors: u16,
        extra: u16,
    ) -> Answer {
        if ![size.width, size.height].iter().all(|side| (0..=MAX_SIDE).contains(side)) {
            return Ok(0);
        }
        let pitch: u32 = (size.width as u32 * u32::from(depth)).div_ceil(32) * 4;
        let before: u32 = HEADER_BYTES + 4 * u32::from(colors);
        let length: u32 = before + pitch * size.height as u32 + u32::from(extra);
        let bitmap: u32 = self.create_within(Object::Bitmap(Bitmap), length)?;
        if bitmap != 0 {
            let plain = Format::new(depth, 0, Vec::new());
            let palette: Vec<u32> =
                (0..colors.into()).map(|pixel| plain.to_rgb(pixel).to_hex()).collect();
            let palette_at: u32 = if colors == 0 { 0 } else { bitmap + HEADER_BYTES };
            self.give_words(palette_at, &palette)?;
            self.give_words(
                bitmap + 8,
                &[bitmap + before, palette_at, plain.to_native(Rgb::MAGENTA)],
            )?;
            self.give_halves(
                bitmap + 20,
                &[size.width as u16, size.height as u16, pitch as u16, colors],
            )?;
            self.write(
                bitmap + 28,
                &[depth, if colors > 0 || depth < 8 { 0 } else { depth.min(24) }],
            )?;
        }
        Ok(bitmap)
    }

    pub(crate) fn dib(&mut self, bitmap: u32) -> Outcome<Dib> {
        self.object::<Bitmap>(bitmap)?;
        let [_, _, pixels, palette, transparent] = self.words(bitmap)?;
        let [width, height, pitch, colors] = self.halves(bitmap + 20)?;
        let [depth, scheme] = self.array(bitmap + 28)?;
        if !Format::DEPTHS.contains(&depth) {
            return Err(Fault::Misuse(format!("its IDIB has {depth} bits a pixel")));
        }
        let colors: u32 =
            if depth > 8 || palette == 0 { 0 } else { u32::from(colors).min(1 << depth) };
        let entries: Vec<u8> = self.read(palette, 4 * colors)?;
        let palette =
            entries.as_chunks().0.iter().map(|entry| Rgb::hex(u32::from_le_bytes(*entry)));
        let format = Format::new(depth, scheme, palette.collect());
        let size = Size::new(width.into(), height.into());
        Ok(Dib { pixels, pitch: (pitch as i16).into(), size, format, transparent })
    }

    /// With no bitmap, it is the screen.
    pub(crate) fn canvas(&mut self, bitmap: u32) -> Outcome<Canvas> {
        let dib: Dib = self.dib(if bitmap == 0 { self.state.screen } else { bitmap })?;
        Ok(Canvas { clip: dib.bounds(), dib })
    }

    pub(crate) fn screen(&mut self) -> Outcome<Canvas> {
        self.canvas(0)
    }

    pub(crate) fn canvas_of_display(&mut self, display: u32) -> Outcome<Canvas> {
        let Display { destination, clip, .. } = *self.object(display)?;
        Ok(self.canvas(destination)?.within(clip.map(Rect::from)))
    }

    pub(crate) fn native(&mut self, canvas: &Canvas, color: Rgb) -> Answer {
        self.charge(canvas.dib.format.palette.len() as u64)?;
        Ok(canvas.dib.format.to_native(color))
    }

    pub(crate) fn paint(
        &mut self,
        canvas: &Canvas,
        area: Rect,
        pixel: u32,
        how: Operation,
    ) -> Outcome<()> {
        let area: Rect = area.intersection(canvas.clip);
        if area.is_empty() {
            return Ok(());
        }
        self.charge(pixels_in(area))?;
        let Dib { format, .. } = &canvas.dib;
        for y in area.y..area.bottom() {
            let row: &mut [u8] =
                self.memory.bytes_mut(canvas.dib.row(y), canvas.dib.row_bytes())?;
            let columns = area.x as usize..area.right() as usize;
            if format.depth == 16 && how == Operation::COPY {
                row.as_chunks_mut().0[columns].fill((pixel as u16).to_le_bytes());
            } else {
                columns.for_each(|x| format.set(row, x, how.apply(pixel, format.get(row, x))));
            }
        }
        Ok(())
    }

    pub(crate) fn fill(&mut self, canvas: &Canvas, area: Rect, color: Rgb) -> Outcome<()> {
        let pixel: u32 = self.native(canvas, color)?;
        self.paint(canvas, area, pixel, Operation::COPY)
    }

    pub(crate) fn frame(&mut self, canvas: &Canvas, area: Rect, color: Rgb) -> Outcome<()> {
        edges(area).into_iter().try_for_each(|edge| self.fill(canvas, edge, color))
    }

    /// Stretches the source's part over `to`. What lies outside the source is left out.
    pub(crate) fn blit(&mut self, canvas: &Canvas, to: Rect, source: &Source) -> Outcome<()> {
        let Source { dib: from, part, operation, opacities } = source;
        let area: Rect = to.intersection(canvas.clip);
        if area.is_empty() || part.is_empty() {
            return Ok(());
        }
        let target: &Format = &canvas.dib.format;
        let is_same: bool = from.format == *target;
        let is_plain: bool = *opacities == 0 && (to.width, to.height) == (part.width, part.height);
        let search: u64 = if is_same && *opacities == 0 { 0 } else { target.palette.len() as u64 };
        let known_count: u32 =
            if from.format.depth <= 8 && !is_same { 1 << from.format.depth } else { 0 };
        let searches: u64 = if known_count == 0 || *opacities != 0 { pixels_in(area) } else { 0 };
        let price: u64 = if is_plain { 2 } else { 3 };
        self.charge(pixels_in(area) * price + (searches + u64::from(known_count)) * search)?;
        let convert =
            |pixel: u32| if is_same { pixel } else { target.to_native(from.format.to_rgb(pixel)) };
        let known: Vec<u32> = (0..known_count).map(convert).collect();

        // The places in the target that have one in the source, with that place.
        let places =
            |shown: [i32; 2], to: [i32; 2], part: [i32; 2], limit: i32| -> Vec<(usize, usize)> {
                let place = |at: i32| {
                    i64::from(part[0])
                        + i64::from(at - to[0]) * i64::from(part[1]) / i64::from(to[1])
                };
                let pairs = (shown[0]..shown[1]).map(|at| (at as usize, place(at)));
                pairs
                    .filter(|(_, from)| (0..limit.into()).contains(from))
                    .map(|(at, from)| (at, from as usize))
                    .collect()
            };
        let columns =
            places([area.x, area.right()], [to.x, to.width], [part.x, part.width], from.size.width);
        let mut rows = places(
            [area.y, area.bottom()],
            [to.y, to.height],
            [part.y, part.height],
            from.size.height,
        );
        // Scrolling a bitmap down must not read what it has just written.
        if to.y > part.y {
            rows.reverse();
        }
        let mut pixels: Vec<(u32, u8)> = Vec::with_capacity(columns.len());
        for (y, from_y) in rows {
            let row: &[u8] = self.memory.bytes(from.row(from_y as i32), from.row_bytes())?;
            let width: u32 = if *opacities == 0 { 0 } else { from.size.width as u32 };
            let levels: &[u8] =
                self.memory.bytes(opacities.wrapping_add(from_y as u32 * width), width)?;
            pixels.clear();
            pixels.extend(
                columns
                    .iter()
                    .map(|&(_, x)| (from.format.get(row, x), *levels.get(x).unwrap_or(&u8::MAX))),
            );
            let row: &mut [u8] =
                self.memory.bytes_mut(canvas.dib.row(y as i32), canvas.dib.row_bytes())?;
            for (&(x, _), &(pixel, opacity)) in columns.iter().zip(&pixels) {
                if opacity == 0 || operation.is_masked() && pixel == from.transparent {
                    continue;
                }
                let under: u32 = target.get(row, x);
                let over: u32 = match opacity {
                    u8::MAX => known.get(pixel as usize).copied().unwrap_or_else(|| convert(pixel)),
                    _ => target.to_native(mix(
                        from.format.to_rgb(pixel),
                        target.to_rgb(under),
                        opacity,
                    )),
                };
                target.set(row, x, operation.apply(over, under));
            }
        }
        Ok(())
    }

    /// Copies without stretching, given BitBlt's arguments after the object.
    pub(crate) fn copy_bits(&mut self, canvas: &Canvas, words: [u32; 8]) -> Outcome<()> {
        let [x, y, width, height, _, from_x, from_y, _] = words.map(crate::guest::coordinate);
        let (dib, operation) = (self.dib(words[4])?, Operation(words[7] as u8));
        let source =
            Source { dib, part: Rect::new(from_x, from_y, width, height), operation, opacities: 0 };
        self.blit(canvas, Rect::new(x, y, width, height), &source)
    }
}
