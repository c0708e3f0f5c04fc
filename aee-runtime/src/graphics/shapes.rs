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
pub(crate) struct Shape {
    clip: Rect,
    pub spans: Vec<Span>,
    /// Rows and crossings examined, whether or not they gave a pixel.
    steps: u64,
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
fn quotients(first: i128, step: i64, divisor: i64) -> impl FnMut() -> i64 {
    let whole: i64 = step.div_euclid(divisor);
    let part: i64 = step.rem_euclid(divisor);
    let start: i128 = first.div_euclid(divisor.into());
    let mut quotient: i64 = start as i64;
    let mut rest: i64 = (first - start * i128::from(divisor)) as i64;
    move || {
        let present: i64 = quotient;
        let carry: i64 = (rest + part >= divisor).into();
        (quotient, rest) = (quotient + whole + carry, rest + part - (divisor & -carry));
        present
    }
}

impl Shape {
    fn new(clip: Rect) -> Self {
        Self { clip, spans: Vec::new(), steps: 0 }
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

    pub(crate) fn outline(clip: Rect, rect: Rect) -> Self {
        let mut shape = Self::new(clip);
        if clip.intersection(rect).is_empty() {
            return shape;
        }
        let left: i64 = rect.x.into();
        let top: i64 = rect.y.into();
        let right: i64 = left + i64::from(rect.width) - 1;
        let bottom: i64 = top + i64::from(rect.height) - 1;
        for y in shape.rows_between(top, bottom) {
            shape.steps += 1;
            if y == top || y == bottom || left == right {
                shape.add(y, left, right);
            } else {
                shape.add(y, left, left);
                shape.add(y, right, right);
            }
        }
        shape
    }

    pub(crate) fn line(clip: Rect, from: Point, to: Point) -> Self {
        let mut shape = Self::new(clip);
        let from: (i64, i64) = wide(from);
        let to: (i64, i64) = wide(to);
        let columns: std::ops::Range<i64> =
            within(from.0.min(to.0), from.0.max(to.0), clip.x, clip.right());
        let rows: std::ops::Range<i64> = shape.rows_between(from.1.min(to.1), from.1.max(to.1));
        if columns.is_empty() || rows.is_empty() {
            return shape;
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
            shape.steps += 1;
            shape.add(y, x, x);
        }
        shape
    }

    pub(crate) fn circle(clip: Rect, centre: Point, radius: i32, is_filled: bool) -> Self {
        let mut shape = Self::new(clip);
        let ((x, centre_y), radius): ((i64, i64), i64) = (wide(centre), radius.into());
        if shape.misses_columns(x - radius, x + radius) {
            return shape;
        }
        let half_width =
            |down: i64| -> Option<i64> { (radius * radius + radius - down * down).checked_isqrt() };
        for y in shape.rows_between(centre_y - radius, centre_y + radius) {
            let down: i64 = (y - centre_y).abs();
            let outer: i64 = half_width(down).unwrap_or(0);
            let inner: i64 = half_width(down + 1).map_or(0, |next| outer.min(next + 1));
            shape.steps += 1;
            if is_filled || inner == 0 {
                shape.add(y, x - outer, x + outer);
            } else {
                shape.add(y, x - outer, x - inner);
                shape.add(y, x + inner, x + outer);
            }
        }
        shape
    }

    /// The pixels whose centres are inside, by the even-odd rule.
    pub(crate) fn polygon(clip: Rect, corners: &[Point]) -> Self {
        let mut shape = Self::new(clip);
        if corners.iter().all(|corner| corner.x <= clip.x)
            || corners.iter().all(|corner| corner.x >= clip.right())
        {
            return shape;
        }
        // Each is a row in its high half, and the first column whose centre is not left of an edge.
        let mut crossings: Vec<i64> = Vec::new();
        let leftmost: i64 = clip.x.into();
        let rightmost: i64 = clip.right().into();
        for (&from, &to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
            let ((x, top), (end_x, bottom)): ((i64, i64), (i64, i64)) =
                if from.y < to.y { (wide(from), wide(to)) } else { (wide(to), wide(from)) };
            let run: i64 = end_x - x;
            let rise: i64 = bottom - top;
            let rows: std::ops::Range<i64> = shape.rows_between(top, bottom - 1);
            if rows.is_empty() {
                continue;
            }
            let twice = i128::from(run) * i128::from(2 * (rows.start - top) + 1);
            let mut next_offset = quotients(twice + i128::from(rise - 1), 2 * run, 2 * rise);
            let crossing = move |y: i32| -> i64 {
                i64::from(y) << 32 | (x + next_offset()).max(leftmost).min(rightmost)
            };
            crossings.extend((rows.start as i32..rows.end as i32).map(crossing));
        }
        // Each edge is a sorted run already, and the stable sort merges runs.
        crossings.sort();
        shape.steps = crossings.len() as u64;
        let span = |&[left, right]: &[i64; 2]| -> Span {
            Span { y: (left >> 32) as i32, left: left as i32, right: right as i32 }
        };
        shape.spans = crossings.as_chunks().0.iter().map(span).collect();
        shape.spans.retain(|span| span.left < span.right);
        shape
    }
}
