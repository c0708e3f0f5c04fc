//! Points, sizes and rectangles, in pixels from the top left.

/// A pixel's position.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Point {
    /// Pixels from the left.
    pub x: i32,
    /// Pixels from the top.
    pub y: i32,
}

impl Point {
    /// The top left pixel.
    pub const ORIGIN: Self = Self::new(0, 0);

    /// The point at `x`, `y`.
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    /// This point moved right and down.
    pub const fn offset(self, right: i32, down: i32) -> Self {
        Self::new(self.x.saturating_add(right), self.y.saturating_add(down))
    }
}

/// A width and a height.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Size {
    /// Pixels across.
    pub width: i32,
    /// Pixels down.
    pub height: i32,
}

impl Size {
    /// The size `width` by `height`.
    pub const fn new(width: i32, height: i32) -> Self {
        Self { width, height }
    }

    /// Reads the ABI's form: the width in bits 16 to 31, the height below it.
    pub(crate) fn unpack(answer: i64) -> Self {
        Self::new((answer >> 16 & 0xFFFF) as i32, (answer & 0xFFFF) as i32)
    }
}

/// A rectangle. One without a positive width and height is empty.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Rect {
    /// The leftmost column.
    pub x: i32,
    /// The top row.
    pub y: i32,
    /// Pixels across.
    pub width: i32,
    /// Pixels down.
    pub height: i32,
}

impl Rect {
    /// The rectangle whose top left pixel is `x`, `y`.
    pub const fn new(x: i32, y: i32, width: i32, height: i32) -> Self {
        Self { x, y, width, height }
    }

    /// The rectangle of `size` whose top left pixel is `corner`.
    pub const fn at(corner: Point, size: Size) -> Self {
        Self::new(corner.x, corner.y, size.width, size.height)
    }

    /// The first column past the right edge.
    pub const fn right(self) -> i32 {
        self.x.saturating_add(self.width)
    }

    /// The first row below the bottom edge.
    pub const fn bottom(self) -> i32 {
        self.y.saturating_add(self.height)
    }

    /// Whether it holds no pixel.
    pub const fn is_empty(self) -> bool {
        self.width <= 0 || self.height <= 0
    }

    /// Whether it holds the pixel at `point`.
    pub const fn contains(self, point: Point) -> bool {
        point.x >= self.x && point.x < self.right() && point.y >= self.y && point.y < self.bottom()
    }

    /// The pixels that both hold. With none, the width or the height is zero.
    #[cfg_attr(feature = "host", inline)]
    pub fn intersection(self, other: Self) -> Self {
        let (x, y): (i32, i32) = (self.x.max(other.x), self.y.max(other.y));
        let width: i32 = self.right().min(other.right()).saturating_sub(x).max(0);
        let height: i32 = self.bottom().min(other.bottom()).saturating_sub(y).max(0);
        Self::new(x, y, width, height)
    }
}
