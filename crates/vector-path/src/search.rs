//! A* over the corner table, in slices.
//!
//! Finding what the start sees would cost more than the rest, so it is queued in pieces like any
//! other task. Most of the view is too far out of the way ever to be looked at.

use alloc::vec;
use alloc::vec::Vec;

use crate::corner::Corner;
use crate::error::NoRoute;
use crate::frontier::{Frontier, Task};
use crate::geometry::Point;
use crate::length::Length;
use crate::scene::Scene;
use crate::sight::Grazing;
use crate::sweep::{QUARTERS, Sweep};
use crate::table::Table;
#[cfg(feature = "large-scenes")]
use crate::uneven::outlook::Outlook;
use crate::work::{Work, price};

/// The parent of a corner that is reached straight from the start.
const START: u32 = u32::MAX;
const UNREACHED: u64 = u64::MAX;
/// No way to a corner is shorter than this, so an expanded corner is never reached again.
const EXPANDED: u64 = 0;
const NODES_PER_STEP: usize = 512;

/// Where a search stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// The quota ran out: advance it again.
    Searching,
    /// [`Search::route`] holds a shortest route.
    Found,
    /// There is no route, for this reason.
    Failed(NoRoute),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Phase {
    #[default]
    Idle,
    MakeRoom,
    CheckEnds,
    ClearNodes,
    Explore,
    Over(Status),
}

/// A resumable search for a shortest route.
///
/// Keep one and reuse it: once it has searched a table, it allocates no more.
#[derive(Clone, Debug, Default)]
pub struct Search {
    start: Point,
    goal: Point,
    phase: Phase,
    /// The table's revision and size when this search first saw it.
    table_seen: (u32, usize),
    /// For each corner, the length of the best way to it so far.
    distances: Vec<u64>,
    parents: Vec<u32>,
    frontier: Frontier,
    sweeps: [Sweep; QUARTERS],
    /// They look in place of the sweeps in an uneven scene.
    #[cfg(feature = "large-scenes")]
    outlooks: Vec<Outlook>,
    candidates: Vec<u32>,
    route: Vec<Point>,
    spent: Work,
}

impl Search {
    /// A search with nothing to do yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Drops any earlier search and sets the ends of a new one. This does no work.
    pub fn start(&mut self, start: Point, goal: Point) {
        (self.start, self.goal) = (start, goal);
        self.phase = Phase::MakeRoom;
        self.route.clear();
        self.spent = Work(0);
    }

    /// Goes on searching for about `quota`. The answer is the same however the work was sliced, and
    /// is repeated if asked for again.
    ///
    /// Pass the same table until the search is over. If an obstacle comes or goes meanwhile, the search
    /// begins again by itself once the table is repaired.
    pub fn advance(&mut self, table: &Table, quota: Work) -> Status {
        match self.phase {
            Phase::Idle => return Status::Failed(NoRoute::NotStarted),
            Phase::Over(status) => return status,
            _ if !table.is_ready() => return Status::Failed(NoRoute::TableNotReady),
            _ if self.table_seen != (table.revision, table.links.len()) => {
                self.phase = Phase::MakeRoom
            }
            _ => {}
        }
        let mut work: Work = Work(0);
        loop {
            work.charge(price::STEP);
            match self.phase {
                Phase::MakeRoom => self.make_room(table, &mut work),
                Phase::CheckEnds => self.check_ends(table, &mut work),
                Phase::ClearNodes => self.clear_nodes(table, &mut work),
                Phase::Explore => self.explore(table, &mut work),
                Phase::Idle | Phase::Over(_) => break,
            }
            if work >= quota {
                break;
            }
        }
        self.spent.charge(work.0);
        if let Phase::Over(status) = self.phase { status } else { Status::Searching }
    }

    /// Runs a whole search in one call, and returns its [`route`](Self::route).
    pub fn find(&mut self, table: &Table, start: Point, goal: Point) -> Result<&[Point], NoRoute> {
        self.start(start, goal);
        match self.advance(table, Work::UNLIMITED) {
            Status::Failed(reason) => Err(reason),
            Status::Found | Status::Searching => Ok(&self.route),
        }
    }

    /// The start, each bend and the goal: at least two points once found, and none until then.
    /// [`Length::of_route`] measures it.
    pub fn route(&self) -> &[Point] {
        &self.route
    }

    /// The work done since [`start`](Self::start), for sharing one quota among several searches.
    pub fn spent(&self) -> Work {
        self.spent
    }

    /// The corners that the search has expanded so far, each after the point that it was
    /// reached from. This is for showing and counting the work, and reads every corner.
    pub fn visited<'a>(&'a self, table: &'a Table) -> impl Iterator<Item = (Point, Point)> + 'a {
        let is_current: bool =
            self.phase != Phase::MakeRoom && self.table_seen == (table.revision, table.links.len());
        let distances: &[u64] = if is_current { &self.distances } else { &[] };
        let point = |corner: u32| -> Point {
            if corner == START { self.start } else { table.corners.slots[corner as usize].point }
        };
        (0..distances.len())
            .filter(|corner: &usize| distances[*corner] == EXPANDED)
            .map(move |corner: usize| (point(self.parents[corner]), point(corner as u32)))
    }

    #[inline(never)]
    fn check_ends(&mut self, table: &Table, work: &mut Work) {
        let scene: &Scene = table.scene();
        for sweep in &mut self.sweeps {
            sweep.reserve(scene, work);
        }
        #[cfg(feature = "large-scenes")]
        if let Some(tree) = &table.uneven.tree {
            self.outlooks.resize_with(QUARTERS, Outlook::default);
            self.outlooks.iter_mut().for_each(|outlook: &mut Outlook| outlook.reserve(tree));
        }
        self.phase = if !table.is_free(self.start, work) {
            Phase::Over(Status::Failed(NoRoute::StartBlocked))
        } else if !table.is_free(self.goal, work) {
            Phase::Over(Status::Failed(NoRoute::GoalBlocked))
        } else if table.joins(self.start, self.goal, work) {
            self.route.extend([self.start, self.goal]);
            Phase::Over(Status::Found)
        } else {
            Phase::ClearNodes
        };
    }

    #[inline(never)]
    fn make_room(&mut self, table: &Table, work: &mut Work) {
        let corners: usize = table.links.len();
        work.charge(price::START_SEARCH);
        if self.parents.len() < corners {
            work.charge_each(6, price::ALLOCATE);
            self.parents = vec![0; corners];
        }
        self.table_seen = (table.revision, corners);
        self.distances.clear();
        self.distances.reserve(corners);
        self.candidates.reserve(corners);
        self.route.reserve(corners + 2);
        self.frontier.reset(corners);
        self.phase = Phase::CheckEnds;
    }

    #[inline(never)]
    fn clear_nodes(&mut self, table: &Table, work: &mut Work) {
        let count: usize = (table.links.len() - self.distances.len()).min(NODES_PER_STEP);
        work.charge_each(count, price::CLEAR_NODE);
        self.distances.resize(self.distances.len() + count, UNREACHED);
        if self.distances.len() == table.links.len() {
            for quarter in 0..QUARTERS {
                work.charge(price::START_SWEEP);
                self.start_looking(table, quarter);
                self.frontier.insert(Task::Look(quarter as u32), 0, work);
            }
            self.phase = Phase::Explore;
        }
    }

    #[inline(always)]
    fn start_looking(&mut self, table: &Table, quarter: usize) {
        let sweep: &mut Sweep = &mut self.sweeps[quarter];
        #[cfg(feature = "large-scenes")]
        if let (Some(tree), Some(outlook)) = (&table.uneven.tree, self.outlooks.get_mut(quarter)) {
            sweep.start_at_point(tree, self.start, quarter);
            return outlook.start_like(sweep);
        }
        sweep.start_at_point(table.scene(), self.start, quarter);
    }

    fn explore(&mut self, table: &Table, work: &mut Work) {
        work.charge(price::TAKE_TASK);
        match self.frontier.pop(work) {
            Some(Task::Expand(corner)) => self.expand(table, corner as usize, work),
            Some(Task::Sight(corner)) => self.sight(table, corner as usize, work),
            Some(Task::Look(quarter)) => self.look(table, quarter, work),
            None => self.phase = Phase::Over(Status::Failed(NoRoute::Unreachable)),
        }
    }

    #[inline(never)]
    fn look(&mut self, table: &Table, quarter: u32, work: &mut Work) {
        if let Some(detour) = self.look_further(table, quarter as usize, work) {
            work.charge(price::QUEUE_TASK);
            self.frontier.insert(Task::Look(quarter), detour.0, work);
        }
        while let Some(corner) = self.candidates.pop() {
            work.charge(price::QUEUE_TASK);
            let point: Point = table.corners.slots[corner as usize].point;
            let estimate: u64 =
                Length::between(self.start, point).0 + Length::between(point, self.goal).0;
            self.frontier.insert(Task::Sight(corner), estimate, work);
        }
    }

    /// Returns the least length of a way through the rest of the quarter, unless it was finished.
    #[inline(always)]
    fn look_further(&mut self, table: &Table, quarter: usize, work: &mut Work) -> Option<Length> {
        #[cfg(feature = "large-scenes")]
        if let Some(tree) = &table.uneven.tree {
            let outlook: &mut Outlook = self.outlooks.get_mut(quarter)?;
            outlook.step(tree, &table.corners, &mut self.candidates, work)?;
            return Some(outlook.least_detour(self.goal));
        }
        let sweep: &mut Sweep = &mut self.sweeps[quarter];
        if !sweep.step(table.scene(), &table.corners, &mut self.candidates, work) {
            return None;
        }
        Some(sweep.least_detour(self.goal))
    }

    #[inline(never)]
    fn sight(&mut self, table: &Table, corner: usize, work: &mut Work) {
        let point: Point = table.corners.slots[corner].point;
        let distance: u64 = Length::between(self.start, point).0;
        if distance < self.distances[corner]
            && table.trace(point, self.start, Grazing::Refused, work)
        {
            self.reach(table, corner, START, distance, work);
        }
    }

    /// The estimate is exact for a corner that sees the goal, so the first such corner ends the search.
    #[inline(never)]
    fn expand(&mut self, table: &Table, index: usize, work: &mut Work) {
        work.charge(price::EXPAND);
        let corner: &Corner = &table.corners.slots[index];
        let so_far: u64 = core::mem::replace(&mut self.distances[index], EXPANDED);
        if corner.is_tangent_to(self.goal)
            && table.trace(corner.point, self.goal, Grazing::Allowed, work)
        {
            return self.finish(table, index as u32, work);
        }
        work.charge_each(table.links[index].len(), price::FOLLOW_LINK);
        for link in &table.links[index] {
            let distance: u64 = so_far + link.length().0;
            if distance < self.distances[link.corner()] {
                self.reach(table, link.corner(), index as u32, distance, work);
            }
        }
    }

    #[inline(never)]
    fn reach(&mut self, table: &Table, corner: usize, parent: u32, distance: u64, work: &mut Work) {
        work.charge(price::REACH);
        self.parents[corner] = parent;
        match core::mem::replace(&mut self.distances[corner], distance) {
            UNREACHED => {
                let remaining: Length =
                    Length::between(table.corners.slots[corner].point, self.goal);
                self.frontier.insert(Task::Expand(corner as u32), distance + remaining.0, work);
            }
            earlier => self.frontier.improve(corner, earlier - distance, work),
        }
    }

    #[inline(never)]
    fn finish(&mut self, table: &Table, mut corner: u32, work: &mut Work) {
        self.route.push(self.goal);
        while corner != START {
            work.charge(price::ROUTE_POINT);
            self.extend_route(table.corners.slots[corner as usize].point);
            corner = self.parents[corner as usize];
        }
        self.extend_route(self.start);
        self.route.reverse();
        self.phase = Phase::Over(Status::Found);
    }

    /// A corner that the route passes without bending is left out.
    fn extend_route(&mut self, point: Point) {
        if let [.., before, last] = self.route[..]
            && before.to(last).cross(last.to(point)) == 0
        {
            self.route.pop();
        }
        self.route.push(point);
    }
}
