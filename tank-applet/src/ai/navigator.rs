//! Gets one tank its routes: it asks the pathfinder, and drives on until the answer comes.

use super::follower::PathFollower;
use super::route::{Pathfinder, Route};
use super::tuning::{BACK_OFF_TIME, RETRY_PERIOD, STALL_RADIUS, STALL_TIMES};
use crate::clock::Ticks;
use crate::controls::{Controls, Throttle};
use crate::geometry::Vector;
use crate::physics::{Tank, TankId};

const REVERSE: Controls = Controls { turn: None, throttle: Throttle::Reverse, fire: false };

/// What a tank does about others that make for the same corner.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum RightOfWay {
    #[default]
    Go,
    Wait,
    MakeRoom,
}

#[derive(Debug, Default)]
pub struct Navigator {
    pub follower: PathFollower,
    pub goal: Vector,
    pub routes_served: u32,
    pub(crate) queued: bool,
    /// A search that finds nothing leaves this set: the tank is still waiting for a route.
    pub(crate) waiting_since: Option<Ticks>,
    pub(crate) answered_at: Ticks,
    pub(crate) longest_wait: Ticks,
    /// Where it last made progress, and how long it has tried since.
    pub(crate) progress: (Vector, Ticks),
    pub(crate) backing_off: Ticks,
    pub(crate) gave_way: bool,
    pub right_of_way: RightOfWay,
}

impl Navigator {
    /// Whether the route is used up, blocked, or older than `patience`.
    pub fn needs_route(&self, now: Ticks, patience: Ticks) -> bool {
        let age: Ticks = now - self.answered_at;
        !self.queued
            && match self.waiting_since {
                Some(_) => age >= RETRY_PERIOD,
                None => self.follower.has_arrived() || self.gave_way || age >= patience,
            }
    }

    /// Whether it has driven to its goal, or found that it cannot.
    pub fn is_done(&self) -> bool {
        !self.queued && self.follower.has_arrived()
    }

    /// Whether its last search failed.
    pub fn found_no_way(&self) -> bool {
        !self.queued && self.waiting_since.is_some()
    }

    /// Whether it has had to back off since it last asked for a route.
    pub fn gave_way(&self) -> bool {
        self.gave_way
    }

    /// Asks for a route to [`Self::goal`], wherever that is when the search starts.
    #[inline(never)] // The sandbox charges a function for its whole body, taken or not.
    pub fn ask(&mut self, tank: TankId, pathfinder: &mut Pathfinder, now: Ticks) {
        if !self.queued {
            pathfinder.request(tank);
            self.queued = true;
            self.gave_way = false;
            self.waiting_since.get_or_insert(now);
        }
    }

    /// Repeats a request that an earlier pathfinder never answered.
    pub fn ask_again(&self, tank: TankId, pathfinder: &mut Pathfinder) {
        if self.queued {
            pathfinder.request(tank);
        }
    }

    #[inline(never)]
    pub fn receive(&mut self, position: Vector, route: Route, now: Ticks) {
        self.queued = false;
        self.answered_at = now;
        if route.is_some() {
            self.longest_wait = self.longest_wait(now);
            self.waiting_since = None;
            self.routes_served += 1;
        }
        self.follower.follow(position, route.unwrap_or_default());
    }

    /// The orders for this tick. A tank that gets nowhere backs off, so that nothing jams.
    pub fn steer(&mut self, tank: &Tank) -> Controls {
        if self.backing_off > Ticks::ZERO {
            self.backing_off.count_down();
            self.gave_way = self.backing_off == Ticks::ZERO;
            return REVERSE;
        }
        let controls: Controls = self.follower.steer(tank);
        match self.right_of_way {
            RightOfWay::Go => {}
            RightOfWay::Wait => return Controls { throttle: Throttle::Stop, ..controls },
            RightOfWay::MakeRoom => return REVERSE,
        }
        let (place, tried): (Vector, Ticks) = self.progress;
        if !(tank.position - place).within(STALL_RADIUS) {
            self.note_progress(tank.position);
        } else if tried >= STALL_TIMES[usize::from(tank.id.0) % STALL_TIMES.len()] {
            self.note_progress(tank.position);
            self.backing_off = BACK_OFF_TIME;
        } else if controls.throttle == Throttle::Forward {
            self.progress.1 = tried.next();
        }
        controls
    }

    /// Driving on is progress, and so is wearing down a brick wall.
    pub fn note_progress(&mut self, position: Vector) {
        self.progress = (position, Ticks::ZERO);
    }

    /// The longest wait for a route so far, counted to the first tick that could use it.
    pub fn longest_wait(&self, now: Ticks) -> Ticks {
        self.waiting_since.map_or(Ticks::ZERO, |since| now.next() - since).max(self.longest_wait)
    }
}
