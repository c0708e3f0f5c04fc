//! A rectangle of pixels, and fills and copies within it.

use aee_sdk::{Blend, Blit, Color, Point, Rect, Size};

use super::blending::Texel;
use super::runs::{self, copy_each_opaque, copy_opaque};
use super::shapes::{self, Span};

/// A rectangle of RGB565 pixels: the screen, or a bitmap.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Picture {
    pub(super) size: Size,
    pub(super) pixels: Vec<u16>,
}

impl Picture {
    /// The longest side of a bitmap.
    pub(crate) const MAX_SIDE: i32 = 2048;

    pub(crate) fn new(size: Size, color: Color) -> Self {
        Self { size, pixels: vec![color.0; area(Rect::at(Point::ORIGIN, size)) as usize] }
    }

    /// A picture whose every pixel is chosen by `color_at`.
    pub fn from_fn(size: Size, mut color_at: impl FnMut(Point) -> Color) -> Self {
        let points = (0..size.height).flat_map(|y| (0..size.width).map(move |x| Point::new(x, y)));
        Self { size, pixels: points.map(|point| color_at(point).0).collect() }
    }

    /// Its width and height.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The colour at `point`, if that is inside.
    pub fn pixel(&self, point: Point) -> Option<Color> {
        self.bounds().contains(point).then(|| Color(self.row(point.y)[point.x as usize]))
    }

    /// Every pixel, row by row from the top left.
    pub fn pixels(&self) -> impl ExactSizeIterator<Item = Color> + '_ {
        self.pixels.iter().copied().map(Color)
    }

    pub(crate) fn bounds(&self) -> Rect {
        Rect::at(Point::ORIGIN, self.size)
    }

    pub(super) fn bytes(&self) -> &[u8] {
        bytemuck::cast_slice(&self.pixels)
    }

    /// Shows a picture that is smaller in the middle, enlarged by a whole number.
    pub(super) fn show(&mut self, source: &Self) {
        let Size { width, height } = source.size;
        let scale: i32 = (self.size.width / width).min(self.size.height / height);
        let corner = Point::new(
            (self.size.width - scale * width) / 2,
            (self.size.height - scale * height) / 2,
        );
        self.pixels.fill(Color::BLACK.0);
        for span in shapes::rows(Rect::at(corner, Size::new(scale * width, scale * height))) {
            let row: &[u16] = source.row((span.y - corner.y) / scale);
            let runs = self.span_mut(span).chunks_exact_mut(scale as usize);
            runs.zip(row).for_each(|(run, &pixel)| run.fill(pixel));
        }
    }

    fn row(&self, y: i32) -> &[u16] {
        let width: usize = self.size.width as usize;
        &self.pixels[y as usize * width..][..width]
    }

    #[inline]
    pub(crate) fn span_mut(&mut self, Span { y, left, right }: Span) -> &mut [u16] {
        &mut self.pixels[(y * self.size.width) as usize..][left as usize..right as usize]
    }

    /// `rect` must be inside the picture, as must the areas given to the methods below.
    pub(crate) fn fill(&mut self, rect: Rect, color: Color) {
        if rect == self.bounds() {
            self.pixels.fill(color.0);
        } else {
            shapes::rows(rect).for_each(|span| self.fill_span(span, color));
        }
    }

    #[inline]
    pub(crate) fn fill_span(&mut self, span: Span, color: Color) {
        runs::fill(self.span_mut(span), color);
    }

    pub(crate) fn blend(&mut self, rect: Rect, color: Color, blend: Blend, opacity: u8) {
        for span in shapes::rows(rect) {
            self.span_mut(span)
                .iter_mut()
                .for_each(|pixel| Texel { color, opacity }.lay_over(pixel, blend));
        }
    }

    /// Fills spans from a tile, one copy of which is at `origin`. `strip` is that tile repeated
    /// side by side, to `period` pixels more than this picture's width.
    pub(super) fn tile(
        &mut self,
        spans: &[Span],
        strip: &Self,
        period: i32,
        origin: Point,
        is_opaque: bool,
    ) {
        let height: i32 = strip.size.height;
        let shift: usize = (period - origin.x.rem_euclid(period)) as usize;
        let lift: i32 = height - origin.y.rem_euclid(height);
        for &span in spans {
            let row: &[u16] = strip.row(((span.y + lift) as u32 % height as u32) as i32);
            let from: &[u16] = &row[shift..][span.left as usize..span.right as usize];
            if is_opaque {
                self.span_mut(span).copy_from_slice(from);
            } else {
                copy_opaque(self.span_mut(span), from);
            }
        }
    }

    /// Copies what lands on `visible` when `source`'s `part` is placed at `to`.
    pub(super) fn blit(&mut self, visible: Rect, source: &Self, part: Rect, to: Point, how: Blit) {
        let flip_x: bool = how.contains(Blit::FLIP_X);
        let flip_y: bool = how.contains(Blit::FLIP_Y);
        if visible.is_empty() {
            return;
        }
        let across: i32 = visible.x - to.x;
        let x: i32 = if flip_x { part.right() - across - visible.width } else { part.x + across };
        for span in shapes::rows(visible) {
            let down: i32 = span.y - to.y;
            let y: i32 = if flip_y { part.bottom() - 1 - down } else { part.y + down };
            let from: &[u16] = &source.row(y)[x as usize..][..visible.width as usize];
            let onto: &mut [u16] = self.span_mut(span);
            match (how.contains(Blit::TRANSPARENT), flip_x) {
                (true, false) => copy_opaque(onto, from),
                (true, true) => copy_each_opaque(onto, from.iter().rev()),
                (false, _) => {
                    onto.copy_from_slice(from);
                    if flip_x {
                        onto.reverse();
                    }
                }
            }
        }
    }
}

/// The number of pixels in a rectangle.
pub(crate) fn area(rect: Rect) -> u64 {
    if rect.is_empty() { 0 } else { rect.width as u64 * rect.height as u64 }
}
