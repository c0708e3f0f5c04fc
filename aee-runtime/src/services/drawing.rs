//! Shapes, text and blits, on the screen or on a bitmap.

use std::collections::BTreeMap;

use aee_sdk::abi::handlers::DrawingHandlers;
use aee_sdk::abi::values::BitmapId;
use aee_sdk::{Blit, Color, Error, Font, Point, Rect, Size};

use super::call::{Bill, CallError, CallResult};
use super::tariff;
use crate::graphics::{Face, Picture, Shape, area};

const MAX_CORNERS: usize = 64;

/// One applet's bitmaps.
pub(crate) type Bitmaps = BTreeMap<BitmapId, Picture>;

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
    pub screen: &'a mut Picture,
    /// A suspended applet's drawing on the screen goes nowhere.
    pub has_screen: bool,
    pub bitmaps: &'a mut Bitmaps,
    pub pen: &'a mut Pen,
    pub bill: Bill<'a>,
}

impl DrawingHandlers<CallError> for DrawingService<'_> {
    fn screen_size(&mut self) -> CallResult<Size> {
        Ok(self.screen.size())
    }

    fn set_clip(&mut self, clip: Rect) -> CallResult<()> {
        self.pen.clip = clip;
        Ok(())
    }

    fn set_target(&mut self, target: Option<BitmapId>) -> CallResult<()> {
        if target.is_some_and(|bitmap| !self.bitmaps.contains_key(&bitmap)) {
            return Err(Error::BadParameter.into());
        }
        *self.pen = Pen { target, ..Pen::default() };
        Ok(())
    }

    fn fill_rect(&mut self, rect: Rect, color: Color) -> CallResult<()> {
        let visible: Rect = self.visible_area().intersection(rect);
        self.bill.charge(tariff::filled(area(visible)))?;
        self.draw(|picture| picture.fill(visible, color));
        Ok(())
    }

    fn outline_rect(&mut self, rect: Rect, color: Color) -> CallResult<()> {
        self.fill_shape(|clip| Shape::outline(clip, rect), color)
    }

    fn draw_line(&mut self, from: Point, to: Point, color: Color) -> CallResult<()> {
        self.fill_shape(|clip| Shape::line(clip, from, to), color)
    }

    fn fill_circle(&mut self, centre: Point, radius: i32, color: Color) -> CallResult<()> {
        self.fill_shape(|clip| Shape::circle(clip, centre, radius, true), color)
    }

    fn outline_circle(&mut self, centre: Point, radius: i32, color: Color) -> CallResult<()> {
        self.fill_shape(|clip| Shape::circle(clip, centre, radius, false), color)
    }

    fn fill_polygon(&mut self, color: Color, corners: &[u8]) -> CallResult<()> {
        let corners: Vec<Point> = unpack_corners(corners)?;
        self.fill_shape(|clip| Shape::polygon(clip, &corners), color)
    }

    fn tile_polygon(
        &mut self,
        source: BitmapId,
        tile: Rect,
        origin: Point,
        corners: &[u8],
    ) -> CallResult<()> {
        let shape = Shape::polygon(self.visible_area(), &unpack_corners(corners)?);
        self.bill.charge(tariff::blitted(shape.pixel_count()))?;
        let tile: Rect = self.source_bounds(source)?.intersection(tile);
        if tile.is_empty() {
            return Err(Error::BadParameter.into());
        }
        self.draw_from(source, |picture, source| picture.tile(&shape.spans, source, tile, origin));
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
        let part: Rect = self.source_bounds(source)?.intersection(asked);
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
        self.bill.charge(tariff::blitted(area(visible)))?;
        self.draw_from(source, |picture, source| picture.blit(visible, source, part, to, how));
        Ok(())
    }
}

impl DrawingService<'_> {
    /// There is none for a suspended applet's screen, or a bitmap that has been freed.
    fn target(&mut self) -> Option<&mut Picture> {
        match self.pen.target {
            None => self.has_screen.then_some(self.screen),
            Some(bitmap) => self.bitmaps.get_mut(&bitmap),
        }
    }

    fn visible_area(&mut self) -> Rect {
        let clip: Rect = self.pen.clip;
        self.target().map_or(Rect::default(), |picture| picture.bounds().intersection(clip))
    }

    fn draw(&mut self, draw: impl FnOnce(&mut Picture)) {
        self.target().map(draw);
    }

    fn fill_shape(&mut self, within: impl FnOnce(Rect) -> Shape, color: Color) -> CallResult<()> {
        let shape: Shape = within(self.visible_area());
        self.bill.charge(tariff::filled(shape.pixel_count()))?;
        self.draw(|picture| shape.spans.iter().for_each(|&span| picture.fill_span(span, color)));
        Ok(())
    }

    /// A bitmap cannot be copied onto itself.
    fn source_bounds(&self, source: BitmapId) -> Result<Rect, Error> {
        let is_target: bool = self.pen.target == Some(source);
        let picture: Option<&Picture> = self.bitmaps.get(&source).filter(|_| !is_target);
        picture.map(Picture::bounds).ok_or(Error::BadParameter)
    }

    /// Sets the target aside while drawing, so that another bitmap can be read meanwhile.
    fn draw_from(&mut self, source: BitmapId, draw: impl FnOnce(&mut Picture, &Picture)) {
        let Some(mut picture) = self.target().map(std::mem::take) else { return };
        if let Some(source) = self.bitmaps.get(&source) {
            draw(&mut picture, source);
        }
        self.draw(|target| *target = picture);
    }
}

fn unpack_corners(bytes: &[u8]) -> Result<Vec<Point>, Error> {
    if bytes.len() > MAX_CORNERS * 8 || !bytes.len().is_multiple_of(8) {
        return Err(Error::BadParameter);
    }
    let corner = |&[x, y]: &[[u8; 4]; 2]| Point::new(i32::from_le_bytes(x), i32::from_le_bytes(y));
    Ok(bytes.as_chunks().0.as_chunks().0.iter().map(corner).collect())
}
