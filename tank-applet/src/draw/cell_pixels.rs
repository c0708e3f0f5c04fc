//! A cell of a sheet, read back into the applet's own memory.

use aee_sdk::{Bitmap, Blit, Color, Display, Point, Rect, Size};

pub struct CellPixels {
    size: Size,
    /// Row by row.
    colors: Vec<Color>,
}

impl CellPixels {
    /// There is none if the handset is short of memory.
    pub fn read(display: &mut Display, sheet: &Bitmap, cell: Rect) -> Option<Self> {
        let size = Size::new(cell.width, cell.height);
        let count = (size.width * size.height) as usize;
        let mut colors: Vec<Color> = Vec::new();
        colors.try_reserve_exact(count).ok()?;
        colors.resize(count, Color::BLACK);
        let mut copy: Bitmap = display.create_bitmap(size).ok()?;
        display.draw_on(&mut copy, |display| {
            display.blit(sheet, cell, Point::ORIGIN, Blit::TRANSPARENT);
            display.read_pixels(Rect::at(Point::ORIGIN, size), &mut colors);
        });
        display.free_bitmap(copy);
        Some(Self { size, colors })
    }

    /// The box round all that is not transparent.
    pub fn inked_bounds(&self) -> Rect {
        let is_inked = |color: &Color| *color != Color::TRANSPARENT;
        let (mut low, mut high) = (Point::new(self.size.width, self.size.height), Point::ORIGIN);
        for (y, row) in (0..).zip(self.colors.chunks(self.size.width as usize)) {
            if let Some(first) = row.iter().position(is_inked) {
                let last: usize = row.iter().rposition(is_inked).unwrap_or(first);
                low = Point::new(low.x.min(first as i32), low.y.min(y));
                high = Point::new(high.x.max(last as i32 + 1), y + 1);
            }
        }
        Rect::new(low.x, low.y, high.x - low.x, high.y - low.y)
    }

    /// Fills `area` with copies of an opaque cell, one of them at `origin`, and leaves it as the
    /// clip. The display takes such rows at half the cost of a bitmap's, which it must decode.
    pub fn tile(&self, display: &mut Display, area: Rect, origin: Point) {
        let Size { width, height } = self.size;
        let left: i32 = area.x - (area.x - origin.x).rem_euclid(width);
        let mut y: i32 = area.y - (area.y - origin.y).rem_euclid(height);
        display.set_clip(Some(area));
        while y < area.y + area.height {
            let mut x: i32 = left;
            while x < area.x + area.width {
                display.write_pixels(Rect::new(x, y, width, height), &self.colors);
                x += width;
            }
            y += height;
        }
    }
}
