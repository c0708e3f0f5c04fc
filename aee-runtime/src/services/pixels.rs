//! Pixels in bulk, blits that transform, and tile maps.

use std::ops::Range;

use aee_sdk::abi::handlers::PixelHandlers;
use aee_sdk::abi::values::BitmapId;
use aee_sdk::{Blend, Blit, Color, Placement, Point, Rect, Size};

use super::call::{CallError, CallResult};
use super::drawing::DrawingService;
use super::tariff;
use crate::graphics::{Bitmap, Picture, Span, Transform, area, rows};

/// The pixels of an area, in the applet's memory.
#[derive(Clone, Copy)]
pub(super) enum Buffer<'a> {
    Colors(&'a [u8]),
    Indices(&'a [u8]),
}

impl Buffer<'_> {
    pub(super) fn check_covers(self, rect: Rect) -> CallResult<()> {
        let pixels: usize = match self {
            Self::Colors(bytes) => bytes.len() / 2,
            Self::Indices(indices) => indices.len(),
        };
        if (pixels as u64) < area(rect) {
            return Err(CallError::because("its buffer has fewer pixels than its area"));
        }
        Ok(())
    }

    /// The buffer covers `rect`, of which `visible` is a part.
    pub(super) fn write(
        self,
        onto: &mut Picture,
        rect: Rect,
        visible: Rect,
        palette: &[Color; 256],
    ) {
        for span in rows(visible) {
            let pixels: &mut [u16] = onto.span_mut(span);
            match self {
                Self::Colors(bytes) => {
                    let row: &[u8] = &bytes[2 * offset(span, rect)..][..size_of_val(pixels)];
                    bytemuck::cast_slice_mut(pixels).copy_from_slice(row);
                    pixels.iter_mut().for_each(|pixel| *pixel = u16::from_le(*pixel));
                }
                Self::Indices(indices) => (pixels.iter_mut().zip(&indices[offset(span, rect)..]))
                    .for_each(|(pixel, index)| *pixel = palette[usize::from(*index)].0),
            }
        }
    }
}

/// How many of a rectangle's pixels come before a span that is inside it.
fn offset(span: Span, rect: Rect) -> usize {
    (span.y - rect.y) as usize * rect.width as usize + (span.left - rect.x) as usize
}

/// Which of `count` cells, each `side` long and the first at `start`, touch `visible`.
fn cells(visible: Range<i32>, start: i32, side: i32, count: usize) -> Range<i64> {
    let cell =
        |pixel: i32| -> i64 { (i64::from(pixel) - i64::from(start)).div_euclid(side.into()) };
    cell(visible.start).max(0)..(cell(visible.end - 1) + 1).min(count as i64)
}

impl PixelHandlers<CallError> for DrawingService<'_> {
    fn write_pixels(&mut self, rect: Rect, colors: &[u8]) -> CallResult<()> {
        self.write(rect, Buffer::Colors(colors))
    }

    fn write_indexed(&mut self, rect: Rect, indices: &[u8]) -> CallResult<()> {
        self.write(rect, Buffer::Indices(indices))
    }

    fn read_pixels(&mut self, rect: Rect, colors: &mut [u8]) -> CallResult<usize> {
        Buffer::Colors(colors).check_covers(rect)?;
        let visible: Rect = self.visible_area().intersection(rect);
        self.bill.charge(tariff::filled(area(visible)))?;
        self.draw(|picture| {
            for span in rows(visible) {
                let onto = colors.as_chunks_mut().0[offset(span, rect)..].iter_mut();
                onto.zip(picture.span_mut(span))
                    .for_each(|(color, pixel)| *color = pixel.to_le_bytes());
            }
        });
        Ok(2 * area(rect) as usize)
    }

    fn blend_rect(
        &mut self,
        rect: Rect,
        color: Color,
        blend: Blend,
        opacity: u8,
    ) -> CallResult<()> {
        let visible: Rect = self.visible_area().intersection(rect);
        self.bill.charge(tariff::drawn(area(visible), false))?;
        self.draw(|picture| picture.blend(visible, color, blend, opacity));
        Ok(())
    }

    fn draw_bitmap(
        &mut self,
        source: BitmapId,
        part: Rect,
        placement: Placement,
    ) -> CallResult<()> {
        let bitmap: &Bitmap = self.source(source)?;
        let to: Rect = placement.to;
        if part.is_empty() || to.is_empty() {
            return Ok(());
        } else if bitmap.bounds().intersection(part) != part {
            return Err(CallError::because("the part reaches outside its bitmap"));
        } else if to.width.max(to.height) > Transform::MAX_SIDE {
            return Err(CallError::because("a bitmap is scaled to at most 32,767 pixels a side"));
        }
        let unscaled = Placement::filling(Rect::new(to.x, to.y, part.width, part.height));
        let is_plain: bool = !bitmap.is_translucent
            && placement == unscaled.flipped(placement.flip).tinted(placement.tint, 0);
        let transform = Transform::new(self.visible_area(), part, placement);
        self.bill.charge(tariff::drawn(transform.pixel_count(), is_plain))?;
        self.draw_from(source, |picture, source, _| transform.draw(picture, source));
        Ok(())
    }

    fn draw_tiles(
        &mut self,
        source: BitmapId,
        tile: Size,
        columns: u32,
        to: Point,
        tiles: &[u8],
    ) -> CallResult<()> {
        let bitmap: &Bitmap = self.source(source)?;
        let (sheet, is_plain): (Rect, bool) = (bitmap.bounds(), !bitmap.is_translucent);
        if !(1..=sheet.width).contains(&tile.width)
            || !(1..=sheet.height).contains(&tile.height)
            || columns == 0
        {
            return Err(CallError::because(
                "a map needs a column, and tiles that fit in their sheet",
            ));
        }
        let clip: Rect = self.visible_area();
        if clip.is_empty() {
            return Ok(());
        }
        let across: Range<i64> = cells(clip.x..clip.right(), to.x, tile.width, columns as usize);
        let down: Range<i64> =
            cells(clip.y..clip.bottom(), to.y, tile.height, tiles.len().div_ceil(columns as usize));
        let shown = down.flat_map(|row| across.clone().map(move |column| (column, row))).map(
            |(column, row)| {
                let index: Option<usize> = (row * i64::from(columns) + column).try_into().ok();
                let x: i64 = i64::from(to.x) + column * i64::from(tile.width);
                let y: i64 = i64::from(to.y) + row * i64::from(tile.height);
                let number: Option<u8> = index.and_then(|index| tiles.get(index)?.checked_sub(1));
                (number.map(i32::from), Point::new(x as i32, y as i32))
            },
        );
        let visible = |at: Point| -> Rect { clip.intersection(Rect::at(at, tile)) };
        let (frames_across, frames_down): (i32, i32) =
            (sheet.width / tile.width, sheet.height / tile.height);
        let (mut pixels, mut empty_cells): (u64, usize) = (0, 0);
        let mut has_stranger: bool = false;
        for (number, at) in shown.clone() {
            match number {
                Some(number) if number < frames_across * frames_down => pixels += area(visible(at)),
                _ => {
                    (empty_cells, has_stranger) =
                        (empty_cells + 1, has_stranger || number.is_some())
                }
            }
        }
        self.bill.charge(tariff::bytes(empty_cells))?;
        self.bill.charge(tariff::drawn(pixels, is_plain))?;
        self.draw_from(source, |picture, bitmap, unpacked| {
            for (number, at) in shown {
                let Some(number) = number.filter(|number| number / frames_across < frames_down)
                else {
                    continue;
                };
                let corner = Point::new(
                    number % frames_across * tile.width,
                    number / frames_across * tile.height,
                );
                let placed: (Rect, Point) = (Rect::at(corner, tile), at);
                unpacked.blit((source, bitmap), picture, visible(at), placed, Blit::TRANSPARENT);
            }
        });
        if has_stranger {
            return Err(CallError::because("a tile is past the end of its sheet, and is left out"));
        }
        Ok(())
    }
}

impl DrawingService<'_> {
    fn write(&mut self, rect: Rect, buffer: Buffer<'_>) -> CallResult<()> {
        buffer.check_covers(rect)?;
        let visible: Rect = self.visible_area().intersection(rect);
        self.bill.charge(tariff::filled(area(visible)))?;
        let palette: [Color; 256] = self.studio.palette;
        self.draw(|picture| buffer.write(picture, rect, visible, &palette));
        Ok(())
    }
}
