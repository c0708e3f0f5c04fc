//! Hub labels for every point of a scene, so that a query is a look-up and not a search.
//!
//! [`hubs`] gives each corner a label: a few hubs, such that any two corners share one that lies on
//! a shortest route between them. [`view`] finds the points that each corner sees. [`tile_builder`] merges
//! the labels of the corners in view of a small square, and keeps only what some point of it needs.

mod file;
mod hubs;
mod meeting;
mod ranking;
mod routes;
mod shadows;
mod spots;
mod taut;
mod tile;
mod tile_builder;
mod view;

use alloc::vec::Vec;
use core::cell::RefCell;

use rayon::prelude::*;

pub use self::file::LoadError;
use self::hubs::Hubs;
use self::meeting::{Endpoint, Meeting};
use self::routes::Routes;
use self::spots::{MOST_COARSENING, Spots};
use self::tile::{Format, Tiles};
use self::tile_builder::TileBuilder;
use self::view::Visibility;
use crate::corner::Corner;
use crate::error::NoRoute;
use crate::geometry::Point;
use crate::links::Links;
use crate::scene::Scene;
use crate::search::Search;
use crate::table::Table;
use crate::work::{Progress, Work};

/// Corners, hubs and the nodes of a hub's tree are all numbered in 16 bits.
const MOST_CORNERS: usize = u16::MAX as usize;
/// Tiles past this are left out, and queries there search the table.
const MOST_TILE_BYTES: usize = 1 << 30;
/// How many labels the tiles of an uneven scene may merge, for each corner and edge of the table.
const LABELS_PER_EDGE: usize = 1500;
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
///
/// let file: Vec<u8> = index.to_bytes();
/// let loaded = Index::from_bytes(Scene::from_grid(10, 10, |x, y| x == 5 && y < 8)?, &file)?;
/// assert_eq!(loaded.find(start, goal), index.find(start, goal));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Index {
    table: Table,
    spots: Spots,
    tiles: Tiles,
    routes: Routes,
}

impl Index {
    /// Builds the index, on the threads of `rayon`'s pool.
    pub fn new(scene: Scene) -> Self {
        Self::from_table(Table::new(scene), |_| {})
    }

    /// Builds the index over a table, finished or not, and calls `report` now and then on the
    /// calling thread.
    pub fn from_table(mut table: Table, mut report: impl FnMut(Progress)) -> Self {
        let mut done: u32 = 0;
        while !table.is_ready() {
            done = done.max(table.advance(TABLE_SLICE).out_of(1000));
            report(Progress::within(0, TABLE_DONE, done as usize, 1000));
        }
        table.drop_removed_corners();
        let lists = (0..table.links.len()).map(|corner: usize| &table.links[corner]);
        table.links = Links::packed(lists.clone().map(<[_]>::len), lists.flatten().copied());
        let spots: Spots = Spots::over(table.scene().bounds());
        let format: Format = Format::new(table.links.len(), spots.are_points());
        let mut index =
            Self { table, spots, tiles: Tiles::none(format), routes: Routes::default() };
        if index.table.links.len() <= MOST_CORNERS {
            index.label(format, &mut report);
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
        if self.table.joins(start, goal, &mut Work(0)) {
            route.extend([start, goal]);
            return Ok(());
        }
        let meeting: Meeting =
            meeting::meet(&self.table, &self.routes, &from, &to).ok_or(NoRoute::Unreachable)?;
        route.push(start);
        self.routes.climb(meeting.hub, meeting.nodes[0], route);
        route.pop();
        let hub_place: usize = route.len();
        route.push(goal);
        self.routes.climb(meeting.hub, meeting.nodes[1], route);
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
        let mut hubs: usize = 0;
        if !self.table.joins(start, goal, &mut Work(0)) {
            from.tile.share(&to.tile, |_, _| hubs += 1);
        }
        Some(hubs)
    }

    /// The corner table that the index was made from, and through it the scene.
    pub fn table(&self) -> &Table {
        &self.table
    }

    /// About how much memory the index holds, its table included.
    pub fn memory_bytes(&self) -> usize {
        self.table.memory_bytes() + self.tiles.heap_bytes() + self.routes.heap_bytes()
    }

    /// The index as a file, without its scene. Any machine can load it.
    pub fn to_bytes(&self) -> Vec<u8> {
        file::write(&self.table, &self.spots, &self.routes, &self.tiles)
    }

    /// Loads what [`to_bytes`](Self::to_bytes) gave, for a scene with the same bounds and outlines.
    ///
    /// A checksum finds damage. A file that was forged to pass it may give wrong routes, but cannot
    /// make a query panic or hang.
    pub fn from_bytes(scene: Scene, bytes: &[u8]) -> Result<Self, LoadError> {
        let (table, spots, routes, tiles): (Table, Spots, Routes, Tiles) =
            file::read(scene, bytes)?;
        Ok(Self { table, spots, routes, tiles })
    }

    /// Leaves the index without tiles if a phase gives up.
    fn label(&mut self, format: Format, report: &mut impl FnMut(Progress)) -> Option<()> {
        let hubs: Hubs = ranking::choose_hubs(&self.table, |done: usize, total: usize| {
            report(Progress::within(TABLE_DONE, HUBS_DONE, done, total))
        })?;
        let mut visibilities: Vec<Vec<Visibility>> = self.choose_tiles(&hubs, report)?;
        let corners: &[Corner] = &self.table.corners.slots;
        let (routes, numbers): (Routes, Vec<u16>) =
            Routes::of(&hubs, corners.iter().map(|corner: &Corner| corner.point).collect());
        let total: usize = visibilities.len();
        let (mut count, mut bytes): (usize, Vec<u8>) = (0, Vec::new());
        for batch in visibilities.chunks_mut(TILES_PER_BATCH) {
            let tiles: Vec<Vec<u8>> = (batch.par_iter_mut().enumerate())
                .map_init(
                    || TileBuilder::new(corners, &hubs, &numbers, &self.spots),
                    |builder: &mut TileBuilder, (offset, seen): (usize, &mut Vec<Visibility>)| {
                        builder.build(count + offset, &core::mem::take(seen))
                    },
                )
                .collect();
            count += tiles.len();
            tiles.iter().for_each(|tile: &Vec<u8>| bytes.extend_from_slice(tile));
            report(Progress::within(VIEWS_DONE, 1000, count, total));
            if bytes.len() > MOST_TILE_BYTES {
                break;
            }
        }
        (self.tiles, self.routes) = (Tiles::new(format, count, bytes)?, routes);
        Some(())
    }

    /// Returns what each tile sees. Around a cluster, fine tiles would be mostly empty ground that
    /// sees the same corners, so an uneven scene's are only as fine as its table warrants.
    fn choose_tiles(
        &mut self,
        hubs: &Hubs,
        report: &mut impl FnMut(Progress),
    ) -> Option<Vec<Vec<Visibility>>> {
        let finest: Spots = self.spots;
        let mut power: u32 = if self.table.uneven.tree.is_none() || finest.are_points() {
            0
        } else {
            MOST_COARSENING
        };
        let budget: usize = LABELS_PER_EDGE * (self.table.links.len() + self.table.edges().count());
        loop {
            self.spots = finest.coarser(self.table.scene().bounds(), power);
            let visibilities: Vec<Vec<Visibility>> =
                view::by_tile(&self.table, &self.spots, |done: usize, total: usize| {
                    let done: usize = if power == 0 { done } else { 0 };
                    report(Progress::within(HUBS_DONE, VIEWS_DONE, done, total))
                })?;
            let labels = visibilities
                .iter()
                .flatten()
                .map(|seen| hubs.labels[usize::from(seen.corner)].len());
            if power == 0 || 4 * labels.sum::<usize>() > budget {
                return Some(visibilities);
            }
            power -= 1;
        }
    }

    /// `None` unless the point has a label, which also proves it free.
    #[inline(always)]
    fn end(&self, point: Point) -> Option<Endpoint<'_>> {
        let (tile, spot): (usize, u64) =
            self.table.scene().bounds().contains(point).then(|| self.spots.locate(point))?;
        Some(Endpoint { tile: self.tiles.serving(tile, spot)?, point, spot })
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
