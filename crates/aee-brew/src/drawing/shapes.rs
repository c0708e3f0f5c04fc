//! The shapes of IGraphics, as the pixels of their outlines and the runs of their insides.

use aee_sdk::{Point, Rect, Size};

use super::pixels_in;
use crate::fault::Outcome;
use crate::machine::Machine;

const STEP_CYCLES: u64 = 4;
const DEGREES_A_STEP: u32 = 4;

pub(crate) enum Shape {
    /// Its box, and the size of the ellipse whose quarters are its corners.
    Rounded(Rect, Size),
    Polygon(Vec<Point>),
    Polyline(Vec<Point>),
}

/// Points along the ellipse that fills a box. Degrees go anticlockwise from three o'clock.
pub(crate) fn arc(bounds: Rect, start: i32, sweep: i32) -> Vec<Point> {
    let sweep: i32 = sweep.clamp(-360, 360);
    let steps: u32 = sweep.unsigned_abs().div_ceil(DEGREES_A_STEP).max(1);
    let [across, down] = [bounds.width, bounds.height].map(|side| f64::from(side - 1) / 2.0);
    let point = |step: u32| -> Point {
        let degrees: f64 = f64::from(start) + f64::from(sweep) * f64::from(step) / f64::from(steps);
        let (sine, cosine): (f64, f64) = libm::sincos(degrees.to_radians());
        let [x, y] =
            [across * (1.0 + cosine), down * (1.0 - sine)].map(|offset| libm::round(offset) as i32);
        Point::new(bounds.x + x, bounds.y + y)
    };
    (0..=steps).map(point).collect()
}

/// The first column of a rounded shape's row, and the one after its last.
fn columns(bounds: Rect, corners: Size, y: i32) -> Option<(i32, i32)> {
    let from_edge: i32 = (y - bounds.y).min(bounds.bottom() - 1 - y);
    let [width, height] =
        [corners.width.min(bounds.width), corners.height.min(bounds.height)].map(i128::from);
    // All is doubled, so that the centres of pixels are whole.
    let up: i128 = height - 2 * i128::from(from_edge) - 1;
    let gap: i32 = match (width * width * (height * height - up * up)).checked_div(height * height)
    {
        Some(square) if up > 0 && width > 0 => ((width - square.max(0).isqrt()) / 2) as i32,
        _ => 0,
    };
    (from_edge >= 0 && 2 * gap < bounds.width).then_some((bounds.x + gap, bounds.right() - gap))
}

fn rows(bounds: Rect, clip: Rect) -> std::ops::Range<i32> {
    bounds.y.max(clip.y)..bounds.bottom().min(clip.bottom())
}

impl Machine<'_> {
    /// From the top, each run one row high. A polygon's lack the right and bottom of its outline.
    pub(crate) fn inside(&mut self, shape: &Shape, clip: Rect) -> Outcome<Vec<Rect>> {
        Ok(match shape {
            Shape::Rounded(bounds, corners) => {
                self.charge(STEP_CYCLES * rows(*bounds, clip).len() as u64)?;
                let run = |y: i32| {
                    columns(*bounds, *corners, y)
                        .map(|(left, right)| Rect::new(left, y, right - left, 1))
                };
                rows(*bounds, clip).filter_map(run).collect()
            }
            Shape::Polygon(corners) => {
                let sides = corners.iter().zip(corners.iter().cycle().skip(1));
                let crossings = sides.map(|(from, to)| {
                    u64::from(from.y.abs_diff(to.y).min(clip.height.max(0) as u32))
                });
                self.charge(STEP_CYCLES * crossings.sum::<u64>())?;
                self.rasteriser.polygon(clip, corners)
            }
            Shape::Polyline(_) => Vec::new(),
        })
    }

    /// Each pixel once, from the top.
    pub(crate) fn outline(
        &mut self,
        shape: &Shape,
        clip: Rect,
        is_dotted: bool,
    ) -> Outcome<Vec<(i32, i32)>> {
        let mut pixels: Vec<(i32, i32)> = Vec::new();
        let mut add = |vm: &mut Self, runs: &[Rect]| -> Outcome<()> {
            let runs = runs.iter().map(|run| run.intersection(clip)).filter(|run| !run.is_empty());
            vm.charge(STEP_CYCLES * (1 + runs.clone().map(pixels_in).sum::<u64>()))?;
            pixels.extend(runs.flat_map(|run| (run.x..run.right()).map(move |x| (run.y, x))));
            Ok(())
        };
        match shape {
            Shape::Rounded(bounds, corners) => {
                for y in rows(*bounds, clip) {
                    let [above, own, below] =
                        [y - 1, y, y + 1].map(|y| columns(*bounds, *corners, y));
                    let Some((left, right)) = own else { continue };
                    let gap: i32 = above.zip(below).map_or(right - left, |(above, below)| {
                        (above.0.max(below.0) - left).max(1)
                    });
                    add(self, &[Rect::new(left, y, gap, 1), Rect::new(right - gap, y, gap, 1)])?;
                }
            }
            Shape::Polygon(corners) | Shape::Polyline(corners) => {
                let closing = corners.first().filter(|_| matches!(shape, Shape::Polygon(_)));
                for (from, to) in corners.iter().zip(corners.iter().skip(1).chain(closing)) {
                    add(self, &self.rasteriser.line(clip, *from, *to))?;
                }
            }
        }
        pixels.sort_unstable();
        pixels.dedup();
        // No line of any slope has only such pixels, or none.
        pixels.retain(|(y, x)| !is_dotted || (x + 2 * y).rem_euclid(4) < 2);
        Ok(pixels)
    }
}
