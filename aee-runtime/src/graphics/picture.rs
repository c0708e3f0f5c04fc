//! A rectangle of pixels, and fills and copies within it.

use aee_sdk::{Blend, Blit, Color, Point, Rect, Size};

use super::blending::Texel;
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

    pub(crate) fn bytes(&self) -> &[u8] {
        bytemuck::cast_slice(&self.pixels)
    }

    /// Shows a picture that is no larger in the middle, enlarged by a whole number.
    pub(crate) fn show(&mut self, source: &Self) {
        if source.size == self.size {
            return self.pixels.copy_from_slice(&source.pixels);
        }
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

    pub(crate) fn fill_span(&mut self, span: Span, color: Color) {
        self.span_mut(span).fill(color.0);
    }

    pub(crate) fn blend(&mut self, rect: Rect, color: Color, blend: Blend, opacity: u8) {
        for span in shapes::rows(rect) {
            self.span_mut(span)
                .iter_mut()
                .for_each(|pixel| Texel { color, opacity }.lay_over(pixel, blend));
        }
    }

    /// Fills spans from endless copies of `source`'s `tile`, one of which is at `origin`.
    pub(super) fn tile(&mut self, spans: &[Span], source: &Self, tile: Rect, origin: Point) {
        // With the origin moved above and left of the picture, the cheapest division will do.
        let origin = Point::new(
            origin.x.rem_euclid(tile.width) - tile.width,
            origin.y.rem_euclid(tile.height) - tile.height,
        );
        for &span in spans {
            let down: u32 = (span.y - origin.y) as u32 % tile.height as u32;
            let first: usize = ((span.left - origin.x) as u32 % tile.width as u32) as usize;
            let row: &[u16] =
                &source.row(tile.y + down as i32)[tile.x as usize..tile.right() as usize];
            // Whole slices at a time, which the compiler can vectorise.
            let onto: &mut [u16] = self.span_mut(span);
            let (head, rest): (&mut [u16], &mut [u16]) =
                onto.split_at_mut(onto.len().min(row.len() - first));
            copy_opaque(head, row[first..].iter());
            rest.chunks_mut(row.len()).for_each(|copy| copy_opaque(copy, row.iter()));
        }
    }

    /// Copies what lands on `visible` when `source`'s `part` is placed at `to`.
    pub(super) fn blit(&mut self, visible: Rect, source: &Self, part: Rect, to: Point, how: Blit) {
        let flip_x: bool = how.contains(Blit::FLIP_X);
        let flip_y: bool = how.contains(Blit::FLIP_Y);
        for span in shapes::rows(visible) {
            let across: i32 = span.left - to.x;
            let down: i32 = span.y - to.y;
            let y: i32 = if flip_y { part.bottom() - 1 - down } else { part.y + down };
            let x: i32 =
                if flip_x { part.right() - across - visible.width } else { part.x + across };
            let from: &[u16] = &source.row(y)[x as usize..][..visible.width as usize];
            let onto: &mut [u16] = self.span_mut(span);
            match (how.contains(Blit::TRANSPARENT), flip_x) {
                (true, false) => copy_opaque(onto, from.iter()),
                (true, true) => copy_opaque(onto, from.iter().rev()),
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

fn copy_opaque<'a>(onto: &mut [u16], from: impl Iterator<Item = &'a u16>) {
    for (old, &new) in onto.iter_mut().zip(from) {
        *old = if new == Color::TRANSPARENT.0 { *old } else { new };
    }
}

/// The number of pixels in a rectangle.
pub(crate) fn area(rect: Rect) -> u64 {
    if rect.is_empty() { 0 } else { rect.width as u64 * rect.height as u64 }
}
