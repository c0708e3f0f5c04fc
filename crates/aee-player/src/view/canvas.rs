//! The window's pixels.

use aee_runtime::Picture;
use aee_sdk::{Color, Point, Rect, Size};

/// A picture of the whole window. Whatever is drawn outside it is left out.
#[derive(Clone, Default)]
pub struct Canvas {
    /// Its width and height.
    pub size: Size,
    /// Each is `0x00RRGGBB`, row by row.
    pub pixels: Vec<u32>,
}

fn to_pixel(color: Color) -> u32 {
    let [red, green, blue]: [u8; 3] = color.to_rgb();
    u32::from_be_bytes([0, red, green, blue])
}

fn mean(picture: &Picture, columns: std::ops::Range<i32>, rows: std::ops::Range<i32>) -> u32 {
    let count: usize = columns.len() * rows.len();
    let mut sums: [usize; 3] = [0; 3];
    for point in rows.flat_map(|y| columns.clone().map(move |x| Point::new(x, y))) {
        let color: [u8; 3] = picture.pixel(point).unwrap_or(Color::BLACK).to_rgb();
        sums.iter_mut().zip(color).for_each(|(sum, part)| *sum += usize::from(part));
    }
    sums.iter().fold(0, |pixel, sum| pixel << 8 | (sum / count) as u32)
}

impl Canvas {
    /// All of it.
    pub fn bounds(&self) -> Rect {
        Rect::at(Point::ORIGIN, self.size)
    }

    fn row(&self, area: Rect, y: i32) -> std::ops::Range<usize> {
        let start: usize = (y * self.size.width + area.x) as usize;
        start..start + area.width as usize
    }

    fn rows(&self, area: Rect) -> impl Iterator<Item = std::ops::Range<usize>> + use<> {
        let area: Rect = area.intersection(self.bounds());
        let rows: Vec<std::ops::Range<usize>> = (area.y..area.bottom())
            .filter(|_| !area.is_empty())
            .map(|y| self.row(area, y))
            .collect();
        rows.into_iter()
    }

    /// The pixels of an area that lies within it, row by row.
    pub fn area(&self, area: Rect) -> impl Iterator<Item = &[u32]> {
        self.rows(area).map(|row| &self.pixels[row])
    }

    /// Copies an area from a canvas of the same size.
    pub(crate) fn copy_area(&mut self, source: &Self, area: Rect) {
        self.rows(area)
            .for_each(|row| self.pixels[row.clone()].copy_from_slice(&source.pixels[row]));
    }

    /// Moves an area sideways. What leaves one side comes in at the other.
    pub(crate) fn shake(&mut self, area: Rect, right: i32) {
        for row in self.rows(area) {
            let width: i32 = row.len() as i32;
            self.pixels[row].rotate_right(right.rem_euclid(width) as usize);
        }
    }

    /// Draws each of the picture's pixels as a square.
    pub(crate) fn place(&mut self, picture: &Picture, at: Point, scale: i32) {
        let mut colors = picture.pixels();
        for y in 0..picture.size().height {
            let row = colors.by_ref().take(picture.size().width as usize);
            let line: Vec<u32> = row
                .flat_map(|color| std::iter::repeat_n(to_pixel(color), scale as usize))
                .collect();
            for row in self.rows(Rect::new(at.x, at.y + y * scale, line.len() as i32, scale)) {
                let length: usize = row.len();
                self.pixels[row].copy_from_slice(&line[(-at.x).max(0) as usize..][..length]);
            }
        }
    }

    /// Darkens all of it, to set off what is drawn next.
    pub(crate) fn dim(&mut self) {
        self.pixels.iter_mut().for_each(|pixel| *pixel = *pixel >> 2 & 0x3F3F3F);
    }

    /// Draws the picture in the middle of an area, as large as it fits. Each pixel is the mean of
    /// those that it stands for.
    pub(crate) fn fit(&mut self, picture: &Picture, area: Rect) {
        let Size { width, height } = picture.size();
        let across: i32 = area.width.min(area.height * width / height.max(1));
        let down: i32 = area.height.min(area.width * height / width.max(1));
        let corner =
            Point::new(area.x + (area.width - across) / 2, area.y + (area.height - down) / 2);
        let source = |at: i32, shown: i32, whole: i32| -> std::ops::Range<i32> {
            let start: i32 = at * whole / shown;
            start..((at + 1) * whole / shown).max(start + 1)
        };
        let shown: Rect = Rect::at(corner, Size::new(across, down)).intersection(self.bounds());
        for (row, y) in self.rows(shown).zip(shown.y - corner.y..) {
            for (pixel, x) in self.pixels[row].iter_mut().zip(shown.x - corner.x..) {
                *pixel = mean(picture, source(x, across, width), source(y, down, height));
            }
        }
    }

    /// Draws the picture's pixels that are not black, centred on `centre`, as tightly as they go.
    pub(crate) fn stamp(&mut self, picture: &Picture, centre: Point, scale: i32) {
        let width: i32 = picture.size().width;
        let inked = picture.pixels().zip(0..).filter(|(color, _)| *color != Color::BLACK);
        let ink: Vec<(Point, Color)> =
            inked.map(|(color, index)| (Point::new(index % width, index / width), color)).collect();
        let middle = |axis: fn(&(Point, Color)) -> i32| -> i32 {
            (ink.iter().map(axis).min().unwrap_or(0) + ink.iter().map(axis).max().unwrap_or(0) + 1)
                * scale
                / 2
        };
        let corner: Point =
            centre.offset(-middle(|(point, _)| point.x), -middle(|(point, _)| point.y));
        for (point, color) in &ink {
            let square =
                Rect::at(corner.offset(point.x * scale, point.y * scale), Size::new(scale, scale));
            self.rows(square).for_each(|row| self.pixels[row].fill(to_pixel(*color)));
        }
    }
}
