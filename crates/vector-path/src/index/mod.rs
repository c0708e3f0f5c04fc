//! Hub labels for every point of a scene, so that a query is a look-up and not a search.
//!
//! [`hubs`] gives each corner a label: a few hubs, such that any two corners share one that lies on
//! a shortest route between them. [`view`] finds the points that each corner sees. [`tile`] merges
//! the labels of the corners in view of a small square, and keeps only what some point of it needs.

mod hubs;
mod ranking;
mod shadows;
mod spots;
mod taut;
mod tile;
mod tile_builder;
mod view;

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::cell::RefCell;

use rayon::prelude::*;

use self::hubs::{Hubs, TreeNode};
use self::spots::Spots;
use self::tile::{Endpoint, Meeting, Tile};
use self::tile_builder::TileBuilder;
use self::view::Visibility;
use crate::corner::Corner;
use crate::error::NoRoute;
use crate::geometry::Point;
use crate::scene::Scene;
use crate::search::Search;
use crate::table::Table;
use crate::sight::Sight;
use crate::work::{Progress, Work};

/// Corners, hubs and the nodes of a hub's tree are all numbered in 16 bits.
const MOST_CORNERS: usize = u16::MAX as usize;
/// Tiles past this are left out, and queries there search the table.
const MOST_TILE_BYTES: usize = 1 << 30;
const TABLE_SLICE: Work = Work(50_000_000);
const TILES_PER_BATCH: usize = 256;
/// Where each phase of the build ends, in thousandths.
const TABLE_DONE: u32 = 100;
const HUBS_DONE: u32 = 500;
const VIEWS_DONE: u32 = 600;

std::thread_local! {
    static SEARCH: RefCell<Search> = RefCell::default();
}

/// A scene prepared for the fastest queries, at the price of megabytes and seconds.
///
/// Queries take `&self`, so threads can share one index. Routes whose lengths differ by less than
/// a part in three million tie. Where the index would outgrow its limits, it searches its
/// [`Table`] instead, which is slower and as exact.
///
/// ```
/// use vector_path::{Index, Point, Scene};
///
/// let index = Index::new(Scene::from_grid(10, 10, |x, y| x == 5 && y < 8)?);
/// let (start, goal) = (Point::new(1, 1), Point::new(9, 1));
/// assert_eq!(index.find(start, goal)?, [start, Point::new(5, 8), Point::new(6, 8), goal]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Index {
    table: Table,
    spots: Spots,
    /// May stop short of the last tile.
    tiles: Vec<Tile>,
    /// For each hub, the routes to it.
    trees: Vec<Box<[TreeNode]>>,
    corners: Vec<Point>,
}

impl Index {
    /// Builds the index, on the threads of `rayon`'s pool.
    pub fn new(scene: Scene) -> Self {
        Self::from_table(Table::new(scene), |_| {})
    }

    /// Builds the index over a table, finished or not, and calls `report` now and then on the
    /// calling thread.
    pub fn from_table(mut table: Table, mut report: impl FnMut(Progress)) -> Self {
        while !table.is_ready() {
            let done: u32 = table.advance(TABLE_SLICE).out_of(1000);
            report(Progress::within(0, TABLE_DONE, done as usize, 1000));
        }
        table.drop_removed_corners();
        let mut index = Self {
            spots: Spots::over(table.scene().bounds()),
            tiles: Vec::new(),
            trees: Vec::new(),
            corners: table.corners.slots.iter().map(|corner: &Corner| corner.point).collect(),
            table,
        };
        if index.corners.len() <= MOST_CORNERS {
            index.label(&mut report);
        }
        report(Progress::COMPLETE);
        index
    }

    /// A shortest route: the start, each bend and the goal.
    pub fn find(&self, start: Point, goal: Point) -> Result<Vec<Point>, NoRoute> {
        let mut route: Vec<Point> = Vec::with_capacity(32);
        self.find_into(start, goal, &mut route).map(|()| route)
    }

    /// As [`find`](Self::find), into a vector that can be reused. It is left empty if there is no
    /// route.
    pub fn find_into(
        &self,
        start: Point,
        goal: Point,
        route: &mut Vec<Point>,
    ) -> Result<(), NoRoute> {
        route.clear();
        let (Some(from), Some(to)): (Option<Endpoint>, Option<Endpoint>) =
            (self.end(start), self.end(goal))
        else {
            return SEARCH.with_borrow_mut(|search: &mut Search| {
                route.extend_from_slice(search.find(&self.table, start, goal)?);
                Ok(())
            });
        };
        if self.table.scene().joins(start, goal, &mut Work(0)) {
            route.extend([start, goal]);
            return Ok(());
        }
        let meeting: Meeting = from.meet(&to).ok_or(NoRoute::Unreachable)?;
        route.push(start);
        self.climb(meeting.hub, meeting.nodes[0], route);
        route.pop();
        let hub_place: usize = route.len();
        route.push(goal);
        self.climb(meeting.hub, meeting.nodes[1], route);
        route[hub_place..].reverse();
        keep_bends(route);
        Ok(())
    }

    /// How many hubs a query between these points weighs: none if they see each other, and `None`
    /// if it searches the table.
    #[doc(hidden)]
    pub fn hubs_weighed(&self, start: Point, goal: Point) -> Option<usize> {
        let from: Endpoint = self.end(start)?;
        let to: Endpoint = self.end(goal)?;
        let is_straight: bool = self.table.scene().line_of_sight(start, goal);
        Some(if is_straight { 0 } else { from.shared_hubs(&to) })
    }

    /// The corner table that the index was made from, and through it the scene.
    pub fn table(&self) -> &Table {
        &self.table
    }

    /// About how much memory the index holds, its table included.
    pub fn memory_bytes(&self) -> usize {
        self.table.memory_bytes()
            + self.tiles.iter().map(Tile::memory_bytes).sum::<usize>()
            + self.trees.iter().map(|tree| size_of_val(&tree[..])).sum::<usize>()
            + size_of_val(&self.trees[..])
            + size_of_val(&self.corners[..])
    }

    /// Leaves the index without tiles if a phase gives up.
    fn label(&mut self, report: &mut impl FnMut(Progress)) -> Option<()> {
        let hubs: Hubs = ranking::choose_hubs(&self.table, |done: usize, total: usize| {
            report(Progress::within(TABLE_DONE, HUBS_DONE, done, total))
        })?;
        let mut visibilities: Vec<Vec<Visibility>> =
            view::by_tile(&self.table, &self.spots, |done: usize, total: usize| {
                report(Progress::within(HUBS_DONE, VIEWS_DONE, done, total))
            })?;
        let total: usize = visibilities.len();
        let mut bytes: usize = 0;
        self.tiles.reserve_exact(total);
        for batch in visibilities.chunks_mut(TILES_PER_BATCH) {
            let first: usize = self.tiles.len();
            self.tiles.par_extend(batch.par_iter_mut().enumerate().map_init(
                || TileBuilder::new(&self.table.corners.slots, &hubs, &self.spots),
                |builder: &mut TileBuilder, (offset, seen): (usize, &mut Vec<Visibility>)| {
                    builder.build(first + offset, &core::mem::take(seen))
                },
            ));
            report(Progress::within(VIEWS_DONE, 1000, self.tiles.len(), total));
            bytes += self.tiles[first..].iter().map(Tile::memory_bytes).sum::<usize>();
            if bytes > MOST_TILE_BYTES {
                break;
            }
        }
        self.trees = hubs.trees;
        Some(())
    }

    /// `None` unless the point has a label, which also proves it free.
    #[inline]
    fn end(&self, point: Point) -> Option<Endpoint<'_>> {
        let scene: &Scene = self.table.scene();
        let (tile, spot): (usize, u64) =
            scene.bounds().contains(point).then(|| self.spots.locate(point))?;
        self.tiles.get(tile)?.end(scene, point, spot)
    }

    /// Appends the corners from a node of a hub's tree up to the hub.
    fn climb(&self, hub: usize, mut node: u16, route: &mut Vec<Point>) {
        let tree: &[TreeNode] = &self.trees[hub];
        loop {
            let TreeNode { corner, parent } = tree[usize::from(node)];
            route.push(self.corners[usize::from(corner)]);
            if node == 0 {
                return;
            }
            node = parent;
        }
    }
}

/// Leaves out the corners that the route passes without bending.
fn keep_bends(route: &mut Vec<Point>) {
    let mut last: usize = 1;
    for place in 2..route.len() {
        let next: Point = route[place];
        last += usize::from(route[last - 1].to(route[last]).cross(route[last].to(next)) != 0);
        route[last] = next;
    }
    route.truncate(last + 1);
}
