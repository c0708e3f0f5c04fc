//! Shapes as runs of pixels. The work follows the clip's size, however large the coordinates.

use aee_sdk::{Point, Rect};

/// The pixels of row `y` from `left` up to, but not including, `right`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Span {
    pub y: i32,
    pub left: i32,
    pub right: i32,
}

/// The part of a shape that is inside a clip.
#[derive(Default)]
pub(crate) struct Shape {
    clip: Rect,
    /// Some may be empty.
    pub spans: Vec<Span>,
    /// Rows and crossings examined, whether or not they gave a pixel.
    steps: u64,
    /// Room for a polygon's crossings.
    columns: Vec<i32>,
}

pub(crate) fn rows(rect: Rect) -> impl Iterator<Item = Span> {
    let bottom: i32 = if rect.is_empty() { rect.y } else { rect.bottom() };
    (rect.y..bottom).map(move |y| Span { y, left: rect.x, right: rect.right() })
}

/// The values of `first..=last` that are also in `start..end`.
fn within(first: i64, last: i64, start: i32, end: i32) -> std::ops::Range<i64> {
    first.max(start.into())..(last + 1).min(end.into())
}

fn wide(point: Point) -> (i64, i64) {
    (point.x.into(), point.y.into())
}

/// `first / divisor`, `(first + step) / divisor` and so on, rounded down, with no division for each.
///
/// It counts in 64 bits of fraction, rounded up. A divisor has at most 33 bits, so the excess of
/// 2^31 steps is still less than one part in it, and every quotient is exact.
fn quotients(first: i128, step: i64, divisor: i64) -> impl FnMut() -> i64 {
    let divisor: i128 = divisor.into();
    let fixed = |numerator: i128| -> i128 { -(-numerator << 64).div_euclid(divisor) };
    let whole: i128 = first.div_euclid(divisor);
    let mut quotient: i128 = (whole << 64) + fixed(first - whole * divisor);
    let increment: i128 = fixed(step.into());
    move || {
        let present: i128 = quotient;
        quotient += increment;
        (present >> 64) as i64
    }
}

impl Shape {
    /// An empty shape, in this one's memory.
    pub(crate) fn within(mut self, clip: Rect) -> Self {
        self.spans.clear();
        Self { clip, steps: 0, ..self }
    }

    fn rows_between(&self, top: i64, bottom: i64) -> std::ops::Range<i64> {
        within(top, bottom, self.clip.y, self.clip.bottom())
    }

    fn misses_columns(&self, left: i64, right: i64) -> bool {
        within(left, right, self.clip.x, self.clip.right()).is_empty()
    }

    /// Adds the pixels of row `y` from `left` to `right`, both included.
    fn add(&mut self, y: i64, left: i64, right: i64) {
        let columns: std::ops::Range<i64> = within(left, right, self.clip.x, self.clip.right());
        if !columns.is_empty() && !self.rows_between(y, y).is_empty() {
            self.spans.push(Span {
                y: y as i32,
                left: columns.start as i32,
                right: columns.end as i32,
            });
        }
    }

    /// The pixels that it covers. A sliver counts its steps instead, so that no work is free.
    pub(crate) fn pixel_count(&self) -> u64 {
        self.spans.iter().map(|span| (span.right - span.left) as u64).sum::<u64>().max(self.steps)
    }

    /// Its rows, if it is a block of `width` pixels from the left edge.
    pub(crate) fn whole_rows(&self, width: i32) -> std::ops::Range<i32> {
        let top: i32 = self.spans.first().map_or(0, |span| span.y);
        let mut spans = self.spans.iter().zip(top..);
        let is_block: bool =
            spans.all(|(span, y)| (span.y, span.left, span.right) == (y, 0, width));
        if is_block { top..top + self.spans.len() as i32 } else { 0..0 }
    }

    pub(crate) fn trace_outline(&mut self, rect: Rect) {
        let clip: Rect = self.clip;
        if clip.intersection(rect).is_empty() {
            return;
        }
        let left: i64 = rect.x.into();
        let top: i64 = rect.y.into();
        let right: i64 = left + i64::from(rect.width) - 1;
        let bottom: i64 = top + i64::from(rect.height) - 1;
        for y in self.rows_between(top, bottom) {
            self.steps += 1;
            if y == top || y == bottom || left == right {
                self.add(y, left, right);
            } else {
                self.add(y, left, left);
                self.add(y, right, right);
            }
        }
    }

    pub(crate) fn trace_line(&mut self, from: Point, to: Point) {
        let clip: Rect = self.clip;
        let from: (i64, i64) = wide(from);
        let to: (i64, i64) = wide(to);
        let columns: std::ops::Range<i64> =
            within(from.0.min(to.0), from.0.max(to.0), clip.x, clip.right());
        let rows: std::ops::Range<i64> = self.rows_between(from.1.min(to.1), from.1.max(to.1));
        if columns.is_empty() || rows.is_empty() {
            return;
        }
        let is_steep: bool = (to.1 - from.1).abs() > (to.0 - from.0).abs();
        let along_first =
            |(x, y): (i64, i64)| -> (i64, i64) { if is_steep { (y, x) } else { (x, y) } };
        let from: (i64, i64) = along_first(from);
        let to: (i64, i64) = along_first(to);
        // Ordering the ends makes a line the same whichever way it is drawn.
        let start: (i64, i64) = from.min(to);
        let end: (i64, i64) = from.max(to);
        let length: i64 = (end.0 - start.0).max(1);
        let drift: i64 = end.1 - start.1;
        let visible: std::ops::Range<i64> = if is_steep { rows } else { columns };
        let twice: i128 = 2 * i128::from(visible.start - start.0) * i128::from(drift);
        let mut next_offset = quotients(twice + i128::from(length), 2 * drift, 2 * length);
        for along in visible {
            let (x, y): (i64, i64) = along_first((along, start.1 + next_offset()));
            self.steps += 1;
            self.add(y, x, x);
        }
    }

    pub(crate) fn trace_circle(&mut self, centre: Point, radius: i32, is_filled: bool) {
        let ((x, centre_y), radius): ((i64, i64), i64) = (wide(centre), radius.into());
        if self.misses_columns(x - radius, x + radius) {
            return;
        }
        let half_width =
            |down: i64| -> Option<i64> { (radius * radius + radius - down * down).checked_isqrt() };
        for y in self.rows_between(centre_y - radius, centre_y + radius) {
            let down: i64 = (y - centre_y).abs();
            let outer: i64 = half_width(down).unwrap_or(0);
            let inner: i64 = half_width(down + 1).map_or(0, |next| outer.min(next + 1));
            self.steps += 1;
            if is_filled || inner == 0 {
                self.add(y, x - outer, x + outer);
            } else {
                self.add(y, x - outer, x - inner);
                self.add(y, x + inner, x + outer);
            }
        }
    }

    /// The pixels whose centres are inside, by the even-odd rule.
    pub(crate) fn trace_polygon(&mut self, corners: &[Point]) {
        let clip: Rect = self.clip;
        if corners.iter().all(|corner| corner.x <= clip.x)
            || corners.iter().all(|corner| corner.x >= clip.right())
        {
            return;
        }
        let sides = || corners.iter().zip(corners[1..].iter().chain(corners));
        let edges = || sides().filter_map(|(&from, &to)| Edge::within(clip, from, to));
        let (mut top, mut bottom): (i32, i32) = (clip.bottom(), clip.y);
        for Edge { rows, .. } in edges() {
            (top, bottom) = (top.min(rows.start), bottom.max(rows.end));
            self.steps += rows.len() as u64;
        }
        // An empty clip may lie outside its picture.
        if clip.is_empty() {
            return;
        }
        let row_count: usize = (top..bottom).len();
        self.columns.resize(self.columns.len().max(self.steps as usize), 0);
        let columns: &mut [i32] = &mut self.columns[..self.steps as usize];
        let span = |y: i32, one: i32, other: i32| -> Span {
            Span { y, left: one.min(other), right: one.max(other) }
        };
        if columns.len() == 2 * row_count {
            // Every row is crossed once each way, as in any convex polygon: no sorting is needed.
            let (rising, falling): (&mut [i32], &mut [i32]) = columns.split_at_mut(row_count);
            for edge in edges() {
                let side: &mut [i32] = if edge.is_rising { rising } else { falling };
                edge.cross(clip, &mut side[(edge.rows.start - top) as usize..]);
            }
            let rows = (top..bottom).zip(rising.iter().zip(falling));
            self.spans.extend(rows.map(|(y, (one, other))| span(y, *one, *other)));
        } else {
            // Each is a row in its high half, and a column in its low one.
            let mut crossings: Vec<i64> = Vec::with_capacity(columns.len());
            for edge in edges() {
                edge.cross(clip, columns);
                let points = edge.rows.zip(&*columns);
                crossings.extend(points.map(|(y, &x)| i64::from(y) << 32 | i64::from(x)));
            }
            // Each edge is a sorted run already, and the stable sort merges runs.
            crossings.sort();
            let pairs = crossings.as_chunks().0.iter();
            let spans =
                pairs.map(|&[left, right]| span((left >> 32) as i32, left as i32, right as i32));
            self.spans.extend(spans);
        }
    }
}

/// A side of a polygon, and the rows of a clip that it crosses.
struct Edge {
    upper: Point,
    lower: Point,
    is_rising: bool,
    rows: std::ops::Range<i32>,
}

impl Edge {
    fn within(clip: Rect, from: Point, to: Point) -> Option<Self> {
        let is_rising: bool = to.y < from.y;
        let (upper, lower): (Point, Point) = if is_rising { (to, from) } else { (from, to) };
        let rows: std::ops::Range<i32> = upper.y.max(clip.y)..lower.y.min(clip.bottom());
        (!rows.is_empty()).then_some(Self { upper, lower, is_rising, rows })
    }

    /// Writes for each row the first column whose centre is not left of it, kept within the clip.
    fn cross(&self, clip: Rect, columns: &mut [i32]) {
        let columns: &mut [i32] = &mut columns[..self.rows.len()];
        let (leftmost, rightmost): (i64, i64) = (clip.x.into(), clip.right().into());
        let clipped = |x: i64| -> i32 { x.max(leftmost).min(rightmost) as i32 };
        let ((x, top), (end_x, bottom)): ((i64, i64), (i64, i64)) =
            (wide(self.upper), wide(self.lower));
        if clipped(x) == clipped(end_x) {
            return columns.fill(clipped(x));
        }
        let (run, rise): (i64, i64) = (end_x - x, bottom - top);
        let twice = i128::from(run) * i128::from(2 * (i64::from(self.rows.start) - top) + 1);
        let mut next_offset = quotients(twice + i128::from(rise - 1), 2 * run, 2 * rise);
        columns.fill_with(|| clipped(x + next_offset()));
    }
}
