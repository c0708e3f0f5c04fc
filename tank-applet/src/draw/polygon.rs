//! Convex polygons on the screen, with any number of corners.

use std::ops::Range;

use aee_sdk::{Color, Display, Point, Rect};

/// The most that the display takes in one call.
const MOST_CORNERS: usize = 64;
/// The furthest that a polygon is shifted, for a shadow or a top.
const MOST_SHIFT: i32 = 4;
/// What a call costs besides its pixels.
const RECT_PRICE: i32 = 350;
const POLYGON_PRICE: i32 = 2_300;
const CORNER_PRICE: i32 = 180;

/// One of some [`Polygons`].
pub struct Polygon {
    corners: Range<usize>,
    pub bounds: Rect,
    /// No fewer than it covers.
    pub pixels: i32,
    /// Whether it is its bounds, which are far cheaper to fill.
    is_rect: bool,
}

impl Polygon {
    pub fn corner_count(&self) -> i32 {
        self.corners.len() as i32
    }

    /// Where it is once shifted, if it is a rectangle.
    pub fn as_rect(&self, shift: Point) -> Option<Rect> {
        let Rect { x, y, width, height } = self.bounds;
        self.is_rect.then_some(Rect::new(x + shift.x, y + shift.y, width, height))
    }

    pub fn fill_price(&self) -> i32 {
        if self.is_rect { RECT_PRICE + self.pixels } else { self.tile_price() - self.pixels }
    }

    pub fn tile_price(&self) -> i32 {
        POLYGON_PRICE + CORNER_PRICE * self.corner_count() + 2 * self.pixels
    }
}

/// The corners of many polygons, since a list for each would spend much of a frame on allocation.
pub struct Polygons {
    corners: Vec<Point>,
    /// Those of one call.
    call: [Point; MOST_CORNERS],
}

impl Default for Polygons {
    fn default() -> Self {
        Self { corners: Vec::with_capacity(128), call: [Point::ORIGIN; _] }
    }
}

impl Polygons {
    pub fn clear(&mut self) {
        self.corners.clear();
    }

    /// Adds one whose corners run clockwise. Its pixels are counted only within `clip`.
    #[inline(never)] // The sandbox charges a loop for its whole body, taken or not.
    pub fn add(&mut self, outline: impl Iterator<Item = Point>, clip: Rect) -> Polygon {
        let first: usize = self.corners.len();
        self.corners.extend(outline);
        self.measure(first, clip)
    }

    fn measure(&self, first: usize, clip: Rect) -> Polygon {
        let mut from: Point = self.corners[self.corners.len() - 1];
        let (mut low, mut high): (Point, Point) = (from, from);
        let mut twice_area: i32 = 0;
        for &to in &self.corners[first..] {
            low = Point::new(low.x.min(to.x), low.y.min(to.y));
            high = Point::new(high.x.max(to.x), high.y.max(to.y));
            twice_area += (from.x + to.x) * (to.y - from.y);
            from = to;
        }
        let bounds = Rect::new(low.x, low.y, high.x - low.x, high.y - low.y);
        let shown = |low: i32, high: i32, start: i32, length: i32| -> i32 {
            let overlap: i32 = high.min(start + length) - low.max(start);
            (overlap + MOST_SHIFT).min(length).min(high - low).max(0)
        };
        let width: i32 = shown(low.x, high.x, clip.x, clip.width);
        let height: i32 = shown(low.y, high.y, clip.y, clip.height);
        Polygon {
            corners: first..self.corners.len(),
            bounds,
            pixels: (width * height).min(twice_area / 2 + height),
            is_rect: twice_area == 2 * bounds.width * bounds.height,
        }
    }

    pub fn corners(&self, polygon: &Polygon) -> &[Point] {
        &self.corners[polygon.corners.clone()]
    }

    pub fn fill(&mut self, display: &mut Display, polygon: &Polygon, shift: Point, color: Color) {
        match polygon.as_rect(shift) {
            Some(rect) => display.fill_rect(rect, color),
            None => {
                self.in_calls(polygon, shift, &mut |corners| display.fill_polygon(corners, color))
            }
        }
    }

    /// As [`Self::fill`], for one that will then be covered by itself, shifted by `top`. Of a
    /// rectangle, only the strips that will show are filled.
    #[inline(never)]
    pub fn fill_under(
        &mut self,
        display: &mut Display,
        polygon: &Polygon,
        [shift, top]: [Point; 2],
        color: Color,
    ) {
        let Some(rect) = polygon.as_rect(shift) else {
            return self.fill(display, polygon, shift, color);
        };
        let (left, width): (i32, i32) = jutting(rect.x, rect.width, shift.x - top.x);
        let (y, height): (i32, i32) = jutting(rect.y, rect.height, shift.y - top.y);
        display.fill_rect(Rect { y, height, ..rect }, color);
        if width > 0 {
            display.fill_rect(Rect { x: left, width, ..rect }, color);
        }
    }

    /// Far cheaper than filling it, if it is large or not a rectangle.
    pub fn trace(&self, display: &mut Display, polygon: &Polygon, color: Color) {
        let corners: &[Point] = self.corners(polygon);
        let mut from: Point = corners[corners.len() - 1];
        for &to in corners {
            display.line(from, to, color);
            from = to;
        }
    }

    /// Moves a polygon, and cuts it into a fan of parts that the display can take.
    #[inline(never)]
    pub fn in_calls(&mut self, polygon: &Polygon, shift: Point, draw: &mut dyn FnMut(&[Point])) {
        let (first, mut rest): (&[Point], &[Point]) =
            self.corners[polygon.corners.clone()].split_at(2);
        copy_shifted(&mut self.call, first, shift);
        while !rest.is_empty() {
            let part: &[Point];
            (part, rest) = rest.split_at(rest.len().min(MOST_CORNERS - 2));
            copy_shifted(&mut self.call[2..], part, shift);
            draw(&self.call[..2 + part.len()]);
            self.call[1] = self.call[MOST_CORNERS - 1];
        }
    }
}

#[inline(always)]
fn copy_shifted(onto: &mut [Point], corners: &[Point], shift: Point) {
    for (shifted, corner) in onto.iter_mut().zip(corners) {
        *shifted = Point::new(corner.x + shift.x, corner.y + shift.y);
    }
}

/// Along one axis, the start and length of what a stretch gained by moving `moved`.
#[inline(always)]
fn jutting(start: i32, length: i32, moved: i32) -> (i32, i32) {
    let gained: i32 = moved.abs().min(length);
    (if moved > 0 { start + length - gained } else { start }, gained)
}
