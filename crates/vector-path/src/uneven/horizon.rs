//! For each direction in a quarter of a view, the nearest wall met so far.
//!
//! Any wall that spans a sector is right for it. The nearest only hides the most.

use alloc::vec::Vec;
use core::cmp::Ordering;

use super::hull;
use crate::geometry::{Point, Vector, Wedge};
use crate::work::{Work, tree_price};

/// A shadow that would make more sectors is ignored, which costs only some extra candidates.
const MOST_SECTORS: usize = 2048;
/// No ray is longer than two to this power along an axis, so that products of two fit 64 bits.
const RAY_BITS: u32 = 29;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cover {
    Open,
    /// Not looked into.
    Blind,
    /// A facing wall, by the offsets of its ends, anticlockwise.
    Wall(Vector, Vector),
}

#[derive(Clone, Copy, Debug)]
struct Sector {
    /// It ends at the next sector's.
    ray: Vector,
    /// The depth of the nearest corner on `ray`. A route reaches what lies beyond through that.
    reach: i64,
    cover: Cover,
}

#[derive(Clone, Debug, Default)]
pub struct Horizon {
    axis: Vector,
    /// Just past both diagonals, so that a ray along one has a sector on either side.
    window: Wedge,
    /// Anticlockwise. The last only ends the one before.
    sectors: Vec<Sector>,
}

impl Horizon {
    pub fn reserve(&mut self) {
        self.sectors.clear();
        self.sectors.reserve(MOST_SECTORS + 2);
    }

    pub fn open(&mut self, axis: Vector) {
        let ray = |leftward: i64| -> Vector {
            let (depth, offset): (i64, i64) = (1 << 24, leftward * ((1 << 24) + 1));
            Vector { x: axis.x * depth - axis.y * offset, y: axis.y * depth + axis.x * offset }
        };
        self.axis = axis;
        self.window = Wedge { first: ray(-1), last: ray(1) };
        self.sectors.clear();
        self.sectors.push(Sector { ray: ray(-1), reach: i64::MAX, cover: Cover::Open });
        self.sectors.push(Sector { ray: ray(1), reach: i64::MAX, cover: Cover::Blind });
    }

    pub fn is_blind(&self) -> bool {
        self.sectors.iter().all(|sector: &Sector| sector.cover == Cover::Blind)
    }

    /// Covers the directions of a convex wedge, where nothing nearer does.
    pub fn shade(&mut self, wedge: Wedge, cover: Cover, work: &mut Work) {
        let Some(Wedge { mut first, last }) = self.clip(wedge) else { return };
        while first.cross(last) > 0 && self.sectors.len() < MOST_SECTORS {
            work.charge(tree_price::SECTOR);
            let index: usize = self.sector_of(first);
            let next: Vector = self.sectors[index + 1].ray;
            let part = Wedge { first, last: if next.cross(last) > 0 { next } else { last } };
            if let Some(won) = won_part(part, cover, self.sectors[index].cover) {
                self.cover(index, won, cover);
            }
            first = part.last;
        }
    }

    /// Notes a corner that the horizon shows.
    pub fn stop_at(&mut self, offset: Vector) {
        if self.sectors.len() < MOST_SECTORS {
            let index: usize = self.split(self.sector_of(offset), offset);
            self.sectors[index].reach = self.sectors[index].reach.min(self.axis.dot(offset));
        }
    }

    /// Whether some of a hull, which may be one point, may be in view. `origin` is outside it.
    pub fn shows(&self, origin: Point, hull: &[Point], work: &mut Work) -> bool {
        let Some(view) = self.clip(Wedge::toward(origin, hull)) else { return false };
        let start: usize = self.sectors[1..].partition_point(|end| end.ray.cross(view.first) > 0);
        for pair in self.sectors[start..].windows(2) {
            let (sector, next): (&Sector, &Sector) = (&pair[0], &pair[1]);
            if view.last.cross(sector.ray) > 0 {
                break;
            }
            work.charge(tree_price::SECTOR);
            let is_past = |border: &Sector| -> bool {
                hull.iter().map(|vertex: &Point| origin.to(*vertex)).all(|offset: Vector| {
                    border.ray.cross(offset) != 0 || self.axis.dot(offset) > border.reach
                })
            };
            let part = Wedge {
                first: if sector.ray.cross(view.first) > 0 { view.first } else { sector.ray },
                last: if view.last.cross(next.ray) > 0 { view.last } else { next.ray },
            };
            let is_hidden: bool = hides(sector.cover, part, origin, hull)
                || (view.last.cross(sector.ray) == 0 && is_past(sector))
                || (view.first.cross(next.ray) == 0 && is_past(next));
            if !is_hidden {
                return true;
            }
        }
        false
    }

    /// The part of a wedge of less than half a circle, sides included, that is in the window.
    #[inline]
    fn clip(&self, wedge: Wedge) -> Option<Wedge> {
        let holds =
            |wedge: Wedge, ray: Vector| -> bool { wedge.first.leads(ray) && ray.leads(wedge.last) };
        let first: Vector = if holds(self.window, wedge.first) {
            wedge.first
        } else {
            holds(wedge, self.window.first).then_some(self.window.first)?
        };
        let last: Vector =
            if holds(self.window, wedge.last) { wedge.last } else { self.window.last };
        Some(Wedge { first, last })
    }

    fn sector_of(&self, ray: Vector) -> usize {
        self.sectors[1..].partition_point(|sector: &Sector| sector.ray.cross(ray) >= 0)
    }

    /// The sector that begins at `ray`, which lies in the sector `index` or at its end.
    fn split(&mut self, index: usize, ray: Vector) -> usize {
        if self.sectors[index].ray.cross(ray) == 0 {
            return index;
        }
        if self.sectors[index + 1].ray.cross(ray) != 0 {
            let cover: Cover = self.sectors[index].cover;
            self.sectors.insert(index + 1, Sector { ray, reach: i64::MAX, cover });
        }
        index + 1
    }

    fn cover(&mut self, index: usize, part: Wedge, cover: Cover) {
        let index: usize = self.split(index, part.first);
        self.split(index, part.last);
        self.sectors[index].cover = cover;
        if index > 0 && self.sectors[index - 1].cover == cover {
            self.sectors.remove(index);
        }
    }
}

/// Where in `part`, which both span, the new cover hides more than the old.
fn won_part(part: Wedge, new: Cover, old: Cover) -> Option<Wedge> {
    let (Cover::Wall(first, last), Cover::Wall(old_first, old_last)) = (new, old) else {
        return (old != Cover::Blind).then_some(part);
    };
    let (new, old) = (Wedge { first, last }, Wedge { first: old_first, last: old_last });
    let won: Wedge = match (nearness(part.first, new, old), nearness(part.last, new, old)) {
        (Ordering::Less, Ordering::Greater) => Wedge { last: crossing(new, old, part), ..part },
        (Ordering::Greater, Ordering::Less) => Wedge { first: crossing(new, old, part), ..part },
        (Ordering::Less, _) | (_, Ordering::Less) => part,
        _ => return None,
    };
    won.is_convex().then_some(won)
}

/// Compares how far `ray` goes to meet the lines of two facing walls. It must meet the first.
#[inline]
fn nearness(ray: Vector, one: Wedge, other: Wedge) -> Ordering {
    let product = |one: Wedge, other: Wedge| -> i128 {
        i128::from(one.first.cross(one.last)) * i128::from(ray.cross(other.last - other.first))
    };
    product(one, other).cmp(&product(other, one))
}

/// A ray of `part` close to where two walls cross in it.
fn crossing(one: Wedge, other: Wedge, part: Wedge) -> Vector {
    let (along, across): (Vector, Vector) = (one.last - one.first, other.last - other.first);
    let whole: i128 = along.cross(across).into();
    let share: i128 = (other.first - one.first).cross(across).into();
    let [x, y]: [i128; 2] = [(one.first.x, along.x), (one.first.y, along.y)]
        .map(|(start, run)| (i128::from(start) * whole + i128::from(run) * share) * whole.signum());
    let excess: u32 = (x.abs() | y.abs() | 1).ilog2().saturating_sub(RAY_BITS - 1);
    let ray = Vector { x: (x >> excess) as i64, y: (y >> excess) as i64 };
    if part.first.cross(ray) <= 0 {
        part.first
    } else if ray.cross(part.last) <= 0 {
        part.last
    } else {
        ray
    }
}

/// Whether all that a hull has in the directions of `part` lies strictly behind the cover.
#[inline]
fn hides(cover: Cover, part: Wedge, origin: Point, hull: &[Point]) -> bool {
    let Cover::Wall(first, last) = cover else { return cover == Cover::Blind };
    let wall = Wedge { first, last };
    hull.iter().all(|vertex: &Point| (last - first).cross(origin.to(*vertex) - first) < 0)
        || hull::sides(hull).any(|(from, to): (Point, Point)| {
            let side = Wedge { first: origin.to(to), last: origin.to(from) };
            side.is_convex()
                && nearness(part.first, wall, side).is_lt()
                && nearness(part.last, wall, side).is_lt()
        })
}
