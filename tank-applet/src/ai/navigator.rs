//! One tank's dealings with the router: it asks, drives on meanwhile, and takes the answer.

use super::drive::Driver;
use super::route::Router;
use crate::clock::Ticks;
use crate::geometry::Vector;
use crate::world::TankId;

#[derive(Debug, Default)]
pub struct Navigator {
    pub driver: Driver,
    pub goal: Vector,
    pub routes_served: u32,
    queued: bool,
    /// A search that finds nothing leaves this set: the tank is still waiting for a route.
    waiting_since: Option<Ticks>,
    answered_at: Ticks,
    longest_wait: Ticks,
}

impl Navigator {
    /// Whether the route is used up, or older than `patience`.
    pub fn needs_route(&self, now: Ticks, patience: Ticks) -> bool {
        !self.queued && (self.driver.has_arrived() || now - self.answered_at >= patience)
    }

    /// Asks for a route to [`Self::goal`], wherever that is when the search starts.
    pub fn ask(&mut self, tank: TankId, router: &mut Router, now: Ticks) {
        if !self.queued {
            router.request(tank);
            self.queued = true;
            self.waiting_since.get_or_insert(now);
        }
    }

    pub fn receive(&mut self, position: Vector, route: Option<Vec<Vector>>, now: Ticks) {
        (self.queued, self.answered_at) = (false, now);
        if let Some(route) = route {
            self.longest_wait = self.longest_wait(now);
            self.waiting_since = None;
            self.routes_served += 1;
            self.driver.follow(position, route);
        }
    }

    /// The longest wait for a route so far, counted to the first tick that could use it.
    pub fn longest_wait(&self, now: Ticks) -> Ticks {
        self.waiting_since.map_or(Ticks::ZERO, |since| now.next() - since).max(self.longest_wait)
    }
}
