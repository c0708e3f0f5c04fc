//! Vector pathfinding: the paper's section 4.3, on the `vector-path` crate.
//!
//! Step 1, the table of corners, is built while the level loads. Steps 2 and 3 are an A* search
//! over it, since always taking the best next corner can miss the shortest route. Tanks queue for
//! the one search, which advances by a fixed quota in each event.

use std::collections::VecDeque;

use vector_path::{Point, Rectangle, Scene, SceneError, Search, Status, Table, Work};

use super::tuning::{PROBE_PRICE, ROUTE_MARGIN, SEARCH_QUOTA, TABLE_QUOTA};
use crate::geometry::{PIXEL, Vector};

use crate::world::{Tank, TankId};

/// The corners to drive through, ending at the goal, or `None` if there is no way.
pub type Route = Option<Vec<Vector>>;

pub struct Router {
    /// The walls, grown by a tank's radius and a margin, until the table takes them over.
    scene: Option<Scene>,
    table: Option<Table>,
    search: Search,
    searching_for: Option<TankId>,
    queue: VecDeque<TankId>,
}

impl Router {
    pub fn new(map_size: Vector) -> Result<Self, SceneError> {
        let bounds: Rectangle = Rectangle::new(Point::new(0, 0), point(map_size));
        let scene: Scene = Scene::with_radius(bounds, (Tank::RADIUS + ROUTE_MARGIN) as u32)?;
        let (search, queue): (Search, VecDeque<TankId>) = Default::default();
        Ok(Self { scene: Some(scene), table: None, search, searching_for: None, queue })
    }

    /// Walls come before the first [`Self::build_table`].
    pub fn add_wall(&mut self, corners: &[Vector]) -> Result<(), SceneError> {
        let Some(scene) = &mut self.scene else { return Ok(()) };
        let corners: Vec<Point> = corners.iter().copied().map(point).collect();
        match corners[..] {
            // An upright rectangle grows into 4 edges; any other polygon into several times more.
            [low, right, high, left]
                if [right, left] == [Point::new(high.x, low.y), Point::new(low.x, high.y)] =>
            {
                scene.add_rectangle(Rectangle::new(low, high))
            }
            _ => scene.add_polygon(&corners),
        }
        .map(drop)
    }

    /// Step 1, one slice of it. Answers whether the table is complete.
    pub fn build_table(&mut self) -> bool {
        if let Some(scene) = self.scene.take() {
            self.table = Some(Table::new(scene));
        }
        self.table.as_mut().is_some_and(|table| table.advance(TABLE_QUOTA).is_complete())
    }

    pub fn percent_built(&self) -> u32 {
        self.table.as_ref().map_or(0, |table| table.progress().out_of(100))
    }

    pub fn request(&mut self, tank: TankId) {
        self.queue.push_back(tank);
    }

    pub fn is_busy(&self) -> bool {
        self.searching_for.is_some() || !self.queue.is_empty()
    }

    /// Steps 2 and 3, one slice of them. Answers the searches that ended.
    ///
    /// `ends` tells where a tank is now and where it wants to be, or `None` if it is gone.
    pub fn search(
        &mut self,
        mut ends: impl FnMut(TankId) -> Option<(Vector, Vector)>,
    ) -> Vec<(TankId, Route)> {
        let mut answers: Vec<(TankId, Route)> = Vec::new();
        let Some(table) = &self.table else { return answers };
        let mut spent: u64 = 0;
        while spent < SEARCH_QUOTA.0 {
            let Some(tank) = self.searching_for else {
                let Some(tank) = self.queue.pop_front() else { break };
                if let Some((start, goal)) = ends(tank) {
                    let [start, goal]: [Point; 2] =
                        [start, goal].map(|end| free_point(table, end, &mut spent));
                    self.search.start(start, goal);
                    self.searching_for = Some(tank);
                }

                continue;
            };
            let before: Work = self.search.spent();
            let route: Route = match self.search.advance(table, Work(SEARCH_QUOTA.0 - spent)) {
                Status::Searching => break,
                Status::Found => Some(self.search.route()[1..].iter().map(vector).collect()),
                Status::Failed(_) => None,
            };
            spent += self.search.spent().0 - before.0;
            answers.push((tank, route));
            self.searching_for = None;
        }
        answers
    }
}

/// A tank may stand nearer a wall than routes go. This is a place close by where they do.
fn free_point(table: &Table, position: Vector, spent: &mut u64) -> Point {
    const DIRECTIONS: [(i32, i32); 8] =
        [(1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (-1, -1), (1, -1), (-1, 1)];
    let ring = |reach: i32| DIRECTIONS.map(|(x, y)| position + Vector::new(x * reach, y * reach));
    let nearby = [ROUTE_MARGIN + PIXEL, ROUTE_MARGIN + Tank::RADIUS].into_iter().flat_map(ring);
    let is_free = |place: &Point| -> bool {
        *spent += PROBE_PRICE.0;
        table.scene().is_free(*place)
    };
    [position].into_iter().chain(nearby).map(point).find(is_free).unwrap_or(point(position))
}

fn point(vector: Vector) -> Point {
    Point::new(vector.x, vector.y)
}

fn vector(point: &Point) -> Vector {
    Vector::new(point.x, point.y)
}
