//! Follows a route with only twelve headings.
//!
//! A leg's bearing lies between two headings. The tank holds one until it drifts to the edge of a
//! lane around the leg, then takes the other. That adds at most 3.6% to the distance.

use super::tuning::{ARRIVAL_RADIUS, LANE, TURN_BACK_TIME, TURN_TIME};
use crate::clock::Ticks;
use crate::controls::{Controls, Throttle};
use crate::geometry::{UNIT, Vector};
use crate::heading::{Heading, Turn};
use crate::physics::Tank;

#[derive(Debug, Default)]
pub struct PathFollower {
    /// The corners still to reach, the next one last.
    pub(crate) corners: Vec<Vector>,
    /// The direction of the leg that ends at the next corner, of length [`UNIT`].
    pub(crate) leg: Vector,
    pub(crate) last_turn: Option<Turn>,
    pub(crate) since_turn: Ticks,
}

impl PathFollower {
    /// Sets off from `position` through each corner of `route`.
    pub fn follow(&mut self, position: Vector, route: &[Vector]) {
        self.corners.clear();
        // Doubling would waste memory on long routes, and an exact length would often have to grow.
        self.corners.reserve_exact(route.len().next_multiple_of(8));
        self.corners.extend(route.iter().rev());
        self.begin_leg(position);
    }

    pub fn has_arrived(&self) -> bool {
        self.corners.is_empty()
    }

    /// The corners still to reach, in order.
    pub fn route(&self) -> impl Iterator<Item = Vector> {
        self.corners.iter().rev().copied()
    }

    /// The next corner, unless that is the goal.
    pub fn next_corner(&self) -> Option<Vector> {
        self.corners.last().copied().filter(|_| self.corners.len() > 1)
    }

    /// The way to face now, unless it has arrived.
    pub fn heading_for(&mut self, tank: &Tank) -> Option<Heading> {
        let to_corner: Vector = self.offset_to_corner(tank.position)?;
        Some(self.choose_heading(tank.hull, to_corner))
    }

    /// The orders for this tick.
    pub fn steer(&mut self, tank: &Tank) -> Controls {
        self.since_turn = self.since_turn.next();
        let Some(wanted) = self.heading_for(tank) else { return Controls::default() };
        let turn: Option<Turn> = tank.hull.turn_toward(wanted).filter(|&turn| self.may_turn(turn));
        if turn.is_some() {
            self.last_turn = turn;
            self.since_turn = Ticks::ZERO;
        }
        let on_course: bool = turn.map_or(tank.hull, |turn| tank.hull.turned(turn)) == wanted;
        let throttle: Throttle = if on_course { Throttle::Forward } else { Throttle::Stop };
        Controls { turn, throttle, fire: false }
    }

    #[inline(never)] // The sandbox charges a loop for its whole body, taken or not.
    fn begin_leg(&mut self, from: Vector) {
        if let Some(&corner) = self.corners.last() {
            self.leg = (corner - from).with_length(UNIT);
        }
    }

    /// Drops the corners that are reached or passed, and finds the next.
    fn offset_to_corner(&mut self, position: Vector) -> Option<Vector> {
        loop {
            let corner: Vector = *self.corners.last()?;
            let offset: Vector = corner - position;
            if !offset.within(ARRIVAL_RADIUS) && offset.dot(self.leg) > 0 {
                return Some(offset);
            }
            self.corners.pop();
            self.begin_leg(corner);
        }
    }

    fn choose_heading(&self, hull: Heading, to_corner: Vector) -> Heading {
        let ahead: Vector = hull.vector(UNIT);
        // 4/7 is just under the tangent of 30 degrees.
        let brackets_the_corner: bool =
            7 * ahead.cross(to_corner).abs() <= 4 * ahead.dot(to_corner);
        if !brackets_the_corner {
            return Heading::toward(to_corner);
        }
        let right: Vector = self.leg.rightward();
        let drift: i32 = -to_corner.along(right);
        let drifting: i32 = ahead.along(right);
        if drift > LANE && drifting > 0 {
            hull.turned(Turn::Left)
        } else if drift < -LANE && drifting < 0 {
            hull.turned(Turn::Right)
        } else {
            hull
        }
    }

    fn may_turn(&self, turn: Turn) -> bool {
        self.last_turn.is_none_or(|last| {
            self.since_turn >= if last == turn { TURN_TIME } else { TURN_BACK_TIME }
        })
    }
}
