//! Which part of the world the screen shows.

use aee_sdk::{Color, Point, Rect};

use super::{Canvas, Scale};
use crate::clock::Ticks;
use crate::geometry::{PIXEL, Vector};
use crate::world::{Tank, World};

/// How much of the wall round the map can come into view.
const BORDER: i32 = 8 * PIXEL;
const SHAKE: [(i32, i32); 5] = [(2, -1), (-2, 1), (1, 1), (-1, -1), (1, 0)];

pub struct Camera {
    pub scale: Scale,
    /// The part of the screen that shows the field.
    pub view: Rect,
    /// Where on the screen the world's origin falls.
    pub origin: Point,
    /// The world's corners in view.
    low: Vector,
    high: Vector,
}

impl Camera {
    /// Centred on the player, as far as the map's edges allow.
    pub fn on_player(scale: Scale, view: Rect, world: &World) -> Self {
        let span: Vector = Vector::new(view.width, view.height).scaled(2 * PIXEL, scale.of(2));
        let (tank, size): (&Tank, Vector) = (&world.player.tank, world.walls.size());
        let low: Vector = Vector::new(
            first_in_view(tank.position.x, span.x, size.x),
            first_in_view(tank.position.y, span.y, size.y),
        );
        let since_hit: Option<Ticks> = tank.hit_at.map(|hit_at| world.now - hit_at);
        let (right, down): (i32, i32) =
            since_hit.and_then(|ticks| SHAKE.get(ticks.0 as usize).copied()).unwrap_or_default();
        let origin: Point =
            Point::new(right - magnify(scale, low.x), view.y + down - magnify(scale, low.y));
        Self { scale, view, origin, low, high: low + span }
    }

    pub fn project(&self, position: Vector) -> Point {
        let (x, y): (i32, i32) = (magnify(self.scale, position.x), magnify(self.scale, position.y));
        Point::new(self.origin.x + x, self.origin.y + y)
    }

    /// Whether any of the box from `low` to `high` is in view, or within a sprite's reach of it.
    pub fn sees_box(&self, low: Vector, high: Vector) -> bool {
        const REACH: i32 = 16 * PIXEL;
        high.x + REACH > self.low.x
            && low.x - REACH < self.high.x
            && high.y + REACH > self.low.y
            && low.y - REACH < self.high.y
    }

    /// Where to draw a sprite, unless it is out of view.
    pub fn place(&self, position: Vector) -> Option<Point> {
        self.sees_box(position, position).then(|| self.project(position))
    }

    /// The nearest point at which a mark is wholly in view.
    pub fn kept_in_view(&self, point: Point) -> Point {
        let (view, inset): (Rect, i32) = (self.view, self.scale.of(7));
        let x: i32 = point.x.min(view.right() - inset).max(view.x + inset);
        Point::new(x, point.y.min(view.bottom() - inset).max(view.y + inset))
    }

    pub fn circle(&self, canvas: &mut Canvas, centre: Vector, radius: i32, color: Color) {
        canvas.display.outline_circle(self.project(centre), magnify(self.scale, radius), color);
    }

    pub fn corners(&self) -> (Vector, Vector) {
        (self.low, self.high)
    }
}

fn magnify(scale: Scale, length: i32) -> i32 {
    scale.of(length).div_euclid(PIXEL)
}

/// Along one axis. A map smaller than the view is centred in it.
fn first_in_view(centre: i32, span: i32, size: i32) -> i32 {
    if span > size + 2 * BORDER {
        return (size - span) / 2;
    }
    // Whole pixels of both scales, so that the tank does not wobble against the screen.
    (centre - span / 2 / (2 * PIXEL) * (2 * PIXEL)).clamp(-BORDER, size + BORDER - span)
}
