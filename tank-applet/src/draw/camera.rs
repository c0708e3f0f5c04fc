//! Which part of the world the screen shows.

use aee_sdk::{Color, Point, Rect};

use super::canvas::Canvas;
use super::scale::Scale;
use crate::ai::tuning::LOCK_RADIUS;
use crate::clock::Ticks;
use crate::geometry::{PIXEL, Vector};
use crate::physics::Tank;
use crate::world::{Player, World};

/// How much of the wall round the map can come into view.
const BORDER: i32 = 8 * PIXEL;
/// How far ahead of a moving tank a narrow view looks.
const LOOK_AHEAD: i32 = 14 * PIXEL;
const SHAKE: [(i32, i32); 5] = [(2, -1), (-2, 1), (1, 1), (-1, -1), (1, 0)];

#[derive(Clone, Copy)]
pub struct Camera {
    pub scale: Scale,
    /// The part of the screen that shows the field.
    pub view: Rect,
    /// Where on the screen the world's origin falls.
    pub origin: Point,
    /// The world's corners in view.
    low: Vector,
    high: Vector,
    /// From the player to the middle of the view, in map pixels.
    lean: Point,
}

impl Camera {
    pub fn new(scale: Scale, view: Rect, world: &World) -> Self {
        let low = Vector::ZERO;
        let high = Vector::ZERO;
        let mut camera =
            Self { scale, view, origin: Point::ORIGIN, low, high, lean: Point::ORIGIN };
        camera.follow(world);
        camera
    }

    /// Keeps near the player, as far as the map's edges allow.
    pub fn follow(&mut self, world: &World) {
        let Self { scale, view, .. } = *self;
        let span = Vector::new(view.width, view.height).scaled(2 * PIXEL, scale.of(2));
        if span.x.min(span.y) < 2 * LOCK_RADIUS + Tank::WIDTH && scale == Scale::Small {
            self.lean_toward_action(&world.player);
        }
        let tank: &Tank = &world.player.tank;
        let size: Vector = world.walls.size();
        let centre: Vector = tank.position + Vector::pixels(self.lean.x, self.lean.y);
        self.low = Vector::new(
            first_in_view(centre.x, span.x, size.x),
            first_in_view(centre.y, span.y, size.y),
        );
        self.high = self.low + span;
        let since_hit: Option<Ticks> = tank.hit_at.map(|hit_at| world.now - hit_at);
        let (right, down): (i32, i32) =
            since_hit.and_then(|ticks| SHAKE.get(ticks.0 as usize).copied()).unwrap_or_default();
        self.origin = Point::new(
            right - magnify(scale, self.low.x),
            view.y + down - magnify(scale, self.low.y),
        );
    }

    /// A narrow view would cut the locked target in half, so it drifts that way, or else ahead.
    fn lean_toward_action(&mut self, Player { target, tank, .. }: &Player) {
        let goal: Vector = match target {
            Some(target) => target.offset.scaled(1, 3),
            None if tank.velocity != Vector::ZERO => tank.hull.vector(LOOK_AHEAD),
            None => return,
        };
        // The slack keeps it still while a hull weaves between two headings.
        let step = |goal: i32, lean: i32| -> i32 { ((goal / PIXEL - lean) / 5).signum() };
        self.lean = self.lean.offset(step(goal.x, self.lean.x), step(goal.y, self.lean.y));
    }

    #[inline(always)]
    pub fn project(&self, position: Vector) -> Point {
        let x: i32 = magnify(self.scale, position.x);
        let y: i32 = magnify(self.scale, position.y);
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
        let view: Rect = self.view;
        let inset: i32 = self.scale.of(7);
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

#[inline(always)]
fn magnify(scale: Scale, length: i32) -> i32 {
    scale.of(length) >> PIXEL.ilog2()
}

/// Along one axis. A map smaller than the view is centred in it.
fn first_in_view(centre: i32, span: i32, size: i32) -> i32 {
    if span > size + 2 * BORDER {
        return (size - span) / 2;
    }
    // Whole pixels of both scales, so that the tank does not wobble against the screen.
    (centre - span / 2 / (2 * PIXEL) * (2 * PIXEL)).clamp(-BORDER, size + BORDER - span)
}
