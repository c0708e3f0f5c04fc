//! Shapes, text and blits, on the screen or on a bitmap.

use std::collections::BTreeMap;
use std::ops::Range;

use aee_sdk::abi::handlers::DrawingHandlers;
use aee_sdk::abi::values::BitmapId;
use aee_sdk::{Blit, Color, Error, Font, Point, Rect, Size};

use super::call::{Bill, CallError, CallResult};
use super::tariff;
use crate::graphics::{Bitmap, Face, Picture, Screen, Shape, Unpacked, area};

const MAX_CORNERS: usize = 64;

/// What the display keeps for one applet.
pub(crate) struct Studio {
    pub screen: Size,
    pub bitmaps: BTreeMap<BitmapId, Bitmap>,
    /// For the indices that it writes.
    pub palette: [Color; 256],
    unpacked: Unpacked,
    /// The last shape drawn, whose memory the next takes over.
    spare_shape: Shape,
}

impl Studio {
    pub(crate) fn new(screen: Size) -> Self {
        let level = |index: usize, top: usize| -> u8 { ((index & top) * 255 / top) as u8 };
        let color =
            |index: usize| Color::rgb(level(index >> 5, 7), level(index >> 2, 7), level(index, 3));
        let palette: [Color; 256] = std::array::from_fn(color);
        Self {
            screen,
            bitmaps: BTreeMap::new(),
            palette,
            unpacked: Unpacked::default(),
            spare_shape: Shape::default(),
        }
    }
}

/// Where drawing goes. A module starts each event on the screen, with no clip.
pub(crate) struct Pen {
    /// `None` is the screen.
    target: Option<BitmapId>,
    clip: Rect,
}

impl Default for Pen {
    fn default() -> Self {
        Self { target: None, clip: Rect::new(0, 0, i32::MAX, i32::MAX) }
    }
}

pub(crate) struct DrawingService<'a> {
    pub screen: &'a mut Screen,
    /// A suspended applet's drawing on the screen goes nowhere.
    pub has_screen: bool,
    pub studio: &'a mut Studio,
    pub pen: &'a mut Pen,
    pub bill: Bill<'a>,
}

impl DrawingHandlers<CallError> for DrawingService<'_> {
    fn screen_size(&mut self) -> CallResult<Size> {
        Ok(self.studio.screen)
    }

    fn set_clip(&mut self, clip: Rect) -> CallResult<()> {
        self.pen.clip = clip;
        Ok(())
    }

    fn set_target(&mut self, target: Option<BitmapId>) -> CallResult<()> {
        if target.is_some_and(|bitmap| !self.studio.bitmaps.contains_key(&bitmap)) {
            return Err(Error::BadParameter.into());
        }
        *self.pen = Pen { target, ..Pen::default() };
        if target.is_some() && self.target().is_none() {
            return Err(CallError::because(
                "an image cannot be drawn on; use load_bitmap or create_bitmap",
            ));
        }
        Ok(())
    }

    fn fill_rect(&mut self, rect: Rect, color: Color) -> CallResult<()> {
        let visible: Rect = self.visible_area().intersection(rect);
        self.bill.charge(tariff::filled(area(visible)))?;
        self.will_cover(
            |width| if visible.width == width { visible.y..visible.bottom() } else { 0..0 },
        );
        self.draw(|picture| picture.fill(visible, color));
        Ok(())
    }

    fn outline_rect(&mut self, rect: Rect, color: Color) -> CallResult<()> {
        self.fill_shape(|shape| shape.trace_outline(rect), color)
    }

    fn draw_line(&mut self, from: Point, to: Point, color: Color) -> CallResult<()> {
        self.fill_shape(|shape| shape.trace_line(from, to), color)
    }

    fn fill_circle(&mut self, centre: Point, radius: i32, color: Color) -> CallResult<()> {
        self.fill_shape(|shape| shape.trace_circle(centre, radius, true), color)
    }

    fn outline_circle(&mut self, centre: Point, radius: i32, color: Color) -> CallResult<()> {
        self.fill_shape(|shape| shape.trace_circle(centre, radius, false), color)
    }

    fn fill_polygon(&mut self, color: Color, corners: &[u8]) -> CallResult<()> {
        let corners: Vec<Point> = unpack_corners(corners)?;
        self.fill_shape(|shape| shape.trace_polygon(&corners), color)
    }

    fn tile_polygon(
        &mut self,
        source: BitmapId,
        tile: Rect,
        origin: Point,
        corners: &[u8],
    ) -> CallResult<()> {
        let mut shape: Shape = self.empty_shape();
        shape.trace_polygon(&unpack_corners(corners)?);
        let is_plain: bool = !self.source(source).is_ok_and(|bitmap| bitmap.is_translucent);
        let pixels: u64 = shape.pixel_count();
        self.bill.charge(tariff::drawn(pixels, is_plain))?;
        let tile: Rect = self.source(source)?.bounds().intersection(tile);
        if tile.is_empty() {
            return Err(CallError::because("the tile is outside its bitmap"));
        }
        if self.studio.unpacked.is_known_opaque((source, self.source(source)?), tile) {
            self.will_cover(|width| shape.whole_rows(width));
        }
        self.draw_from(source, |picture, bitmap, unpacked| {
            unpacked.tile((source, bitmap), picture, (&shape.spans, pixels), tile, origin);
        });
        self.studio.spare_shape = shape;
        Ok(())
    }

    fn draw_text(&mut self, at: Point, font: Font, color: Color, text: &str) -> CallResult<i32> {
        let face = Face::of(font);
        let bounds: Rect = face.bounds(text, at);
        let visible: Rect = self.visible_area().intersection(bounds);
        self.bill.charge(tariff::blitted(area(visible)))?;
        self.draw(|picture| face.draw(picture, visible, text, at, color));
        Ok(bounds.width)
    }

    fn measure_text(&mut self, font: Font, text: &str) -> CallResult<i32> {
        Ok(Face::of(font).bounds(text, Point::ORIGIN).width)
    }

    fn fit_text(&mut self, font: Font, width: i32, text: &str) -> CallResult<usize> {
        Ok(Face::of(font).first_line(text, width))
    }

    fn blit(&mut self, source: BitmapId, asked: Rect, to: Point, how: Blit) -> CallResult<()> {
        // What lies outside the bitmap is left out, and the rest lands where it would have.
        let bitmap: &Bitmap = self.source(source)?;
        let is_plain: bool = !(bitmap.is_translucent && how.contains(Blit::TRANSPARENT));
        let part: Rect = bitmap.bounds().intersection(asked);
        let lost_left: i32 = if how.contains(Blit::FLIP_X) {
            asked.right().saturating_sub(part.right())
        } else {
            part.x.saturating_sub(asked.x)
        };
        let lost_above: i32 = if how.contains(Blit::FLIP_Y) {
            asked.bottom().saturating_sub(part.bottom())
        } else {
            part.y.saturating_sub(asked.y)
        };
        let to: Point = to.offset(lost_left, lost_above);
        let visible: Rect =
            self.visible_area().intersection(Rect::new(to.x, to.y, part.width, part.height));
        self.bill.charge(tariff::drawn(area(visible), is_plain))?;
        self.draw_from(source, |picture, bitmap, unpacked| {
            unpacked.blit((source, bitmap), picture, visible, (part, to), how);
        });
        Ok(())
    }
}

impl DrawingService<'_> {
    /// There is none for a suspended applet's screen, an image, or a bitmap that has been freed.
    fn target(&mut self) -> Option<&mut Picture> {
        match self.pen.target {
            None => self.has_screen.then(|| self.screen.back_mut(0..0)),
            Some(bitmap) => self.studio.bitmaps.get_mut(&bitmap)?.canvas(),
        }
    }

    pub(super) fn visible_area(&mut self) -> Rect {
        let bounds: Option<Rect> = match self.pen.target {
            None => self.has_screen.then(|| self.screen.back().bounds()),
            Some(_) => self.target().map(|picture| picture.bounds()),
        };
        bounds.map_or(Rect::default(), |bounds| bounds.intersection(self.pen.clip))
    }

    /// Says which rows of a target of some width are about to be painted over.
    fn will_cover(&mut self, rows: impl FnOnce(i32) -> Range<i32>) {
        if self.pen.target.is_none() && self.has_screen && self.screen.is_swapped() {
            let rows: Range<i32> = rows(self.screen.back().size().width);
            self.screen.back_mut(if rows.is_empty() { 0..0 } else { rows });
        }
    }

    pub(super) fn draw(&mut self, draw: impl FnOnce(&mut Picture)) {
        self.target().map(draw);
    }

    fn empty_shape(&mut self) -> Shape {
        std::mem::take(&mut self.studio.spare_shape).within(self.visible_area())
    }

    fn fill_shape(&mut self, trace: impl FnOnce(&mut Shape), color: Color) -> CallResult<()> {
        let mut shape: Shape = self.empty_shape();
        trace(&mut shape);
        self.bill.charge(tariff::filled(shape.pixel_count()))?;
        self.draw(|picture| shape.spans.iter().for_each(|&span| picture.fill_span(span, color)));
        self.studio.spare_shape = shape;
        Ok(())
    }

    /// A bitmap cannot be copied onto itself.
    pub(super) fn source(&self, source: BitmapId) -> CallResult<&Bitmap> {
        let is_target: bool = self.pen.target == Some(source);
        let bitmap: Option<&Bitmap> = self.studio.bitmaps.get(&source).filter(|_| !is_target);
        bitmap
            .ok_or_else(|| CallError::because("its bitmap is freed, or is the one being drawn on"))
    }

    /// Sets the target aside while drawing, so that another bitmap can be read meanwhile.
    pub(super) fn draw_from(
        &mut self,
        source: BitmapId,
        draw: impl FnOnce(&mut Picture, &Bitmap, &mut Unpacked),
    ) {
        let Some(mut picture) = self.target().map(std::mem::take) else { return };
        if let Some(source) = self.studio.bitmaps.get(&source) {
            draw(&mut picture, source, &mut self.studio.unpacked);
        }
        self.draw(|target| *target = picture);
    }
}

fn unpack_corners(bytes: &[u8]) -> CallResult<Vec<Point>> {
    if bytes.len() > MAX_CORNERS * 8 || !bytes.len().is_multiple_of(8) {
        return Err(CallError::because("a polygon has at most 64 corners, of 8 bytes each"));
    }
    let corner = |&[x, y]: &[[u8; 4]; 2]| Point::new(i32::from_le_bytes(x), i32::from_le_bytes(y));
    Ok(bytes.as_chunks().0.as_chunks().0.iter().map(corner).collect())
}
