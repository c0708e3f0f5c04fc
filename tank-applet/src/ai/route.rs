//! Vector pathfinding: the paper's section 4.3, on the `vector-path` crate.
//!
//! Step 1, the [table of corners](super::corners), is built while the level loads. Steps 2 and 3
//! are an A* search over it, since always taking the best next corner can miss the shortest route.
//! Tanks queue for the one search, which advances by a quota in each event.
//!
//! Play does not wait long for a table. While there is none, tanks make straight for their goals.

use std::collections::VecDeque;
use std::ops::Range;

use vector_path::{Point, SceneError, Search, Status, Table, Work};

use super::corners::{Bricks, CornerTable, MOST_BYTES, vector};
use super::obstacles::{Detail, point};
use super::tuning::{BACKLOG, BACKLOG_QUOTA, PROBE_DISTANCES, PROBE_PRICE, SEARCH_QUOTA};
use crate::geometry::Vector;
use crate::physics::{TankId, Walls};

/// Play starts after this many slices of building, which is 3 seconds, whatever is left to do.
const LOADING_SLICES: u32 = 300;
/// Tanks wait this many slices for a table that is being repaired.
const PATIENCE_SLICES: u32 = 100;
/// How many are sent straight to their goals in one event.
const STRAIGHT_ROUTES: usize = 8;

/// The corners to drive through, ending at the goal, or `None` if there is no way.
pub type Route<'a> = Option<&'a [Vector]>;

#[derive(Clone, Copy, Debug)]
pub struct PathRequest {
    pub start: Vector,
    pub goal: Vector,
    pub bricks: Bricks,
}

pub struct Pathfinder {
    round_bricks: CornerTable,
    /// Only a level with bricks has one, and only if there is memory for both.
    through_bricks: Option<CornerTable>,
    has_bricks: bool,
    /// The slices that have gone by since the tables were last ready.
    slices_waited: u32,
    search: Search,
    job: Option<Job>,
    queue: VecDeque<TankId>,
    answers: Answers,
}

impl Pathfinder {
    pub fn new(map_size: Vector, has_bricks: bool) -> Result<Self, SceneError> {
        Ok(Self {
            round_bricks: CornerTable::new(map_size, Bricks::Avoid, Detail::Exact)?,
            through_bricks: has_bricks
                .then(|| CornerTable::new(map_size, Bricks::Ignore, Detail::Exact))
                .transpose()?,
            has_bricks,
            slices_waited: 0,
            search: Search::default(),
            job: None,
            queue: VecDeque::new(),
            answers: Answers::default(),
        })
    }

    /// Step 1, one slice of it. Answers whether play can start.
    #[inline(never)] // The sandbox charges a function for its whole body, taken or not.
    pub fn build_table(&mut self, walls: &Walls) -> Result<bool, SceneError> {
        if !self.is_building() {
            self.slices_waited = 0;
            return Ok(true);
        }
        match &mut self.through_bricks {
            Some(second) if self.round_bricks.ready().is_some() => second.build(walls)?,
            _ => self.round_bricks.build(walls)?,
        }
        self.through_bricks.take_if(|second| {
            second.memory_bytes() + self.round_bricks.memory_bytes() > MOST_BYTES
        });
        self.slices_waited += 1;
        Ok(self.slices_waited >= LOADING_SLICES)
    }

    pub fn percent_built(&self) -> u32 {
        let first: u32 = self.round_bricks.percent_built();
        let built: u32 = self
            .through_bricks
            .as_ref()
            .map_or(first, |second| (2 * first + second.percent_built()) / 3);
        built.max(100 * self.slices_waited / LOADING_SLICES).min(100)
    }

    /// The table, unless it is being built or repaired.
    pub fn table(&self) -> Option<&Table> {
        self.round_bricks.ready()
    }

    /// A brick wall has fallen. Searches wait until the table is repaired.
    pub fn open(&mut self, wall: usize) {
        self.round_bricks.remove(wall);
    }

    pub fn request(&mut self, tank: TankId) {
        self.queue.push_back(tank);
    }

    pub fn is_busy(&self) -> bool {
        self.job.is_some() || !self.queue.is_empty() || self.is_building()
    }

    fn is_building(&self) -> bool {
        self.table().is_none()
            || self.through_bricks.as_ref().is_some_and(|second| second.ready().is_none())
    }

    /// Does one slice of building or repairing if that is due, and else one of [`Self::search`].
    pub fn advance(
        &mut self,
        walls: &Walls,
        mut request_of: impl FnMut(TankId) -> Option<PathRequest>,
    ) {
        if !self.is_building() {
            self.slices_waited = 0;
            return self.search(request_of);
        }
        // Whatever was being searched is changing.
        if let Some(job) = self.job.take() {
            self.queue.push_front(job.tank);
        }
        // A level within the limits has no wall that a scene refuses.
        _ = self.build_table(walls);
        self.answers.clear();
        if self.slices_waited >= PATIENCE_SLICES {
            for tank in self.queue.drain(..self.queue.len().min(STRAIGHT_ROUTES)) {
                if let Some(request) = request_of(tank) {
                    self.answers.add(tank, &[point(request.goal)]);
                }
            }
        }
    }

    /// Steps 2 and 3, one slice of them.
    ///
    /// `request_of` tells where a tank is now and where it wants to be, or `None` if it is gone.
    pub fn search(&mut self, mut request_of: impl FnMut(TankId) -> Option<PathRequest>) {
        self.answers.clear();
        let Some(round) = self.round_bricks.ready() else { return };
        let through: Option<&Table> = self.through_bricks.as_ref().and_then(CornerTable::ready);
        let Work(quota) = if self.queue.len() > BACKLOG { BACKLOG_QUOTA } else { SEARCH_QUOTA };
        let mut spent: u64 = 0;
        while spent < quota {
            let Some(job) = &mut self.job else {
                let Some(tank) = self.queue.pop_front() else { break };
                self.job = request_of(tank).map(|request| Job::new(tank, request));
                continue;
            };
            let Job { tank, request, .. } = *job;
            let table: &Table =
                through.filter(|_| request.bricks == Bricks::Ignore).unwrap_or(round);
            if job.goal.is_none() {
                spent += job.probe(table).max(PROBE_PRICE).0;
                if let (Some(start), Some(goal)) = (job.start, job.goal) {
                    self.search.start(start, goal);
                }
                continue;
            }
            let before: Work = self.search.spent();
            let route: &[Point] = match self.search.advance(table, Work(quota - spent)) {
                Status::Searching => break,
                Status::Found => &self.search.route()[1..],
                Status::Failed(_) => &[],
            };
            spent += self.search.spent().0 - before.0;
            if route.is_empty() && request.bricks == Bricks::BreakIfNeeded && through.is_some() {
                *job = Job::new(tank, PathRequest { bricks: Bricks::Ignore, ..request });
            } else {
                let may_have_missed: bool = self.round_bricks.is_rough()
                    || request.bricks != Bricks::Avoid && self.has_bricks && through.is_none();
                let straight: &[Point] = &[point(request.goal)];
                self.answers
                    .add(tank, if route.is_empty() && may_have_missed { straight } else { route });
                self.job = None;
            }
        }
        self.round_bricks.count_searches(self.answers.routes.len());
    }

    /// The requests that the last slice answered.
    pub fn answers(&self) -> impl Iterator<Item = (TankId, Route<'_>)> {
        self.answers.routes.iter().map(|(tank, corners)| {
            (*tank, self.answers.corners.get(corners.clone()).filter(|route| !route.is_empty()))
        })
    }
}

/// The routes of one slice. They share a list of corners, so that a search allocates nothing.
#[derive(Default)]
struct Answers {
    routes: Vec<(TankId, Range<usize>)>,
    corners: Vec<Vector>,
}

impl Answers {
    fn clear(&mut self) {
        self.routes.clear();
        self.corners.clear();
    }

    /// An empty `route` means that there is no way.
    #[inline(never)] // The sandbox charges a loop for its whole body, taken or not.
    fn add(&mut self, tank: TankId, route: &[Point]) {
        self.routes.push((tank, self.corners.len()..self.corners.len() + route.len()));
        self.corners.extend(route.iter().map(vector));
    }
}

/// The request that is being searched for.
struct Job {
    tank: TankId,
    request: PathRequest,
    /// Where the route starts and then where it ends, as each is found.
    start: Option<Point>,
    goal: Option<Point>,
    /// How many places have been tried for the next of those.
    probes: usize,
}

impl Job {
    fn new(tank: TankId, request: PathRequest) -> Self {
        Self { tank, request, start: None, goal: None, probes: 0 }
    }

    /// A tank may stand nearer a wall than routes go. This tries one more place close by.
    #[inline(never)]
    fn probe(&mut self, table: &Table) -> Work {
        const DIRECTIONS: [(i32, i32); 8] =
            [(1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (-1, -1), (1, -1), (-1, 1)];
        let (end, found): (Vector, &mut Option<Point>) = match self.start {
            None => (self.request.start, &mut self.start),
            Some(_) => (self.request.goal, &mut self.goal),
        };
        let place: Option<Vector> = self.probes.checked_sub(1).map_or(Some(end), |turn| {
            let reach: i32 = *PROBE_DISTANCES.get(turn / DIRECTIONS.len())?;
            let (x, y): (i32, i32) = DIRECTIONS[turn % DIRECTIONS.len()];
            Some(end + Vector::new(x * reach, y * reach))
        });
        self.probes += 1;
        let (is_end, work): (bool, Work) =
            place.map_or((true, Work(0)), |place| table.scene().probe(point(place)));
        if is_end {
            *found = Some(point(place.unwrap_or(end)));
            self.probes = 0;
        }
        work
    }
}
