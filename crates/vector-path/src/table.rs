//! The corner table, built and repaired in slices.
//!
//! Building is repairing with the whole scene as the changed region. The corners in the region and
//! the links that touch it are forgotten, then found again.

use alloc::boxed::Box;
use alloc::collections::VecDeque;
use alloc::vec::Vec;

use crate::buckets::Buckets;
use crate::corner::{Corner, Corners};
use crate::geometry::{Point, Rectangle};
use crate::length::Length;
use crate::links::{Link, Links};
use crate::obstacle_id::ObstacleId;
use crate::relayout::Relayout;
use crate::scene::Scene;
use crate::sight::{Grazing, Sight};
use crate::sweep::Sweep;
#[cfg(feature = "large-scenes")]
use crate::uneven::Uneven;
use crate::work::{Progress, Work, price};

#[derive(Clone, Copy, Debug)]
pub(crate) enum Phase {
    Forget {
        corner: usize,
    },
    FindCorners {
        wall: usize,
    },
    ChooseCorner {
        corner: usize,
    },
    LinkCorner {
        corner: usize,
    },
    /// A step that comes before the corners. A program carries the code of only those that it names.
    Call(fn(&mut Table, &mut Work)),
}

/// A scene with the table of which corners reach which in a straight line.
///
/// It holds only the edges that a shortest route can use: those that brush the obstacles at both
/// ends and pass through no other corner.
#[derive(Clone, Debug)]
pub struct Table {
    pub(crate) scene: Scene,
    pub(crate) corners: Corners,
    pub(crate) links: Links,
    /// Counts changes, so that a search under way notices them.
    pub(crate) revision: u32,
    /// The regions still to be worked on. `phase` belongs to the first.
    pub(crate) stale: VecDeque<Rectangle>,
    pub(crate) phase: Phase,
    /// With which each repair begins.
    pub(crate) first_phase: Phase,
    pub(crate) relayout: Option<Box<Relayout>>,
    #[cfg(feature = "large-scenes")]
    pub(crate) uneven: Box<Uneven>,
    sweep: Sweep,
    pub(crate) candidates: Vec<u32>,
    /// How many links one quarter of a sweep may add, and how many the present one has.
    pub(crate) most_links: usize,
    pub(crate) links_added: usize,
    spent: Work,
}

impl Table {
    /// An unbuilt table. This does no work: call [`advance`](Self::advance) until it is complete.
    pub fn new(scene: Scene) -> Self {
        Self::sparse(scene, usize::MAX)
    }

    /// An unbuilt table in which each corner looks no further, in each of two quarters of its view,
    /// than its nearest `links` links (at least one).
    ///
    /// A full table can grow with the square of its corners, and this one only in step with them.
    /// Its routes are clear of obstacles, but a search may miss the shortest, or the only one.
    pub fn sparse(scene: Scene, links: usize) -> Self {
        Self {
            stale: VecDeque::from([scene.bounds()]),
            scene,
            corners: Corners::default(),
            links: Links::default(),
            revision: 0,
            phase: Phase::Call(Self::prepare),
            first_phase: Phase::Forget { corner: 0 },
            relayout: None,
            #[cfg(feature = "large-scenes")]
            uneven: Box::default(),
            sweep: Sweep::default(),
            candidates: Vec::new(),
            most_links: links,
            links_added: 0,
            spent: Work(0),
        }
    }

    /// Goes on building or repairing for about `quota`. The finished table is the same however the
    /// work was sliced.
    pub fn advance(&mut self, quota: Work) -> Progress {
        let mut work: Work = Work(0);
        while let Some(&region) = self.stale.front() {
            work.charge(price::STEP);
            match self.phase {
                Phase::Forget { corner } => self.forget(corner, &region, &mut work),
                Phase::FindCorners { wall } => self.find_corner(wall, &region, &mut work),
                Phase::ChooseCorner { corner } => self.choose_corner(corner, &region, &mut work),
                Phase::LinkCorner { corner } => self.link_corner(corner, &region, quota, &mut work),
                Phase::Call(step) => step(self, &mut work),
            }
            if work >= quota {
                break;
            }
        }
        self.spent.charge(work.0);
        self.progress()
    }

    /// How far the build, or the repair now in hand, has come. It falls back if the table
    /// begins again.
    pub fn progress(&self) -> Progress {
        let corners: usize = self.links.len();
        match self.phase {
            _ if self.is_ready() => Progress::COMPLETE,
            Phase::Call(_) => Progress::within(0, 0, 0, 0),
            Phase::Forget { corner } => Progress::within(0, 20, corner, corners),
            Phase::FindCorners { wall } => Progress::within(20, 120, wall, self.scene.walls.len()),
            Phase::ChooseCorner { corner } | Phase::LinkCorner { corner } => {
                Progress::within(120, 1000, corner, corners)
            }
        }
    }

    /// Whether the table is built and repaired, so that searches can use it.
    pub fn is_ready(&self) -> bool {
        self.stale.is_empty()
    }

    /// The work done on this table so far.
    pub fn spent(&self) -> Work {
        self.spent
    }

    /// The scene, whose queries are right even while the table is not ready.
    pub fn scene(&self) -> &Scene {
        &self.scene
    }

    /// Removes an obstacle from the scene at once, and says whether it was there. The table is then
    /// not ready until [`advance`](Self::advance) has repaired it. May be called at any time.
    ///
    /// The call costs in step with the obstacle. [`apply`](Self::apply) slices that too.
    pub fn remove_obstacle(&mut self, obstacle: ObstacleId) -> bool {
        let Some(region) = self.scene.take_obstacle(obstacle) else {
            return false;
        };
        self.stale.push_back(region);
        self.revision += 1;
        true
    }

    /// The corners found so far, in no particular order.
    pub fn corners(&self) -> impl Iterator<Item = Point> + '_ {
        self.corners.live().map(|index: u32| self.corners.slots[index as usize].point)
    }

    /// The edges found so far, each once, in no particular order.
    pub fn edges(&self) -> impl Iterator<Item = (Point, Point)> + '_ {
        let point = |corner: usize| -> Point { self.corners.slots[corner].point };
        (0..self.links.len()).flat_map(move |corner: usize| {
            self.links[corner]
                .iter()
                .filter(move |link: &&Link| corner < link.corner())
                .map(move |link: &Link| (point(corner), point(link.corner())))
        })
    }

    /// About how much memory the table and its scene hold.
    pub fn memory_bytes(&self) -> usize {
        let mut bytes: usize = 0;
        #[cfg(feature = "large-scenes")]
        if let Some(tree) = &self.uneven.tree {
            bytes += tree.heap_bytes() + self.links.len() * 2 * size_of::<(Point, u32)>();
        }
        bytes += self.scene.heap_bytes()
            + self.corners.cells.heap_bytes()
            + self.links.len() * size_of::<Corner>()
            + self.links.heap_bytes();
        bytes
    }

    #[inline(always)]
    pub(crate) fn is_free(&self, point: Point, work: &mut Work) -> bool {
        #[cfg(feature = "large-scenes")]
        if let Some(tree) = &self.uneven.tree {
            return tree.is_free_charged(point, work);
        }
        self.scene.is_free_charged(point, work)
    }

    #[inline(always)]
    pub(crate) fn joins(&self, from: Point, to: Point, work: &mut Work) -> bool {
        #[cfg(feature = "large-scenes")]
        if let Some(tree) = &self.uneven.tree {
            return tree.joins(from, to, work);
        }
        self.scene.joins(from, to, work)
    }

    #[inline(always)]
    pub(crate) fn trace(&self, from: Point, to: Point, grazing: Grazing, work: &mut Work) -> bool {
        #[cfg(feature = "large-scenes")]
        if let Some(tree) = &self.uneven.tree {
            return tree.trace(from, to, grazing, work);
        }
        self.scene.trace(from, to, grazing, work)
    }

    /// Rebuilds a table that has been repaired, so that every corner number is in use.
    #[cfg(feature = "std")]
    pub(crate) fn drop_removed_corners(&mut self) {
        if self.revision > 0 {
            *self = Self::sparse(self.scene.clone(), self.most_links);
            self.advance(Work::UNLIMITED);
        }
    }

    /// A finished table, from the corners and links of one that was built for the same scene.
    #[cfg(feature = "std")]
    pub(crate) fn restored(scene: Scene, corners: &[Corner], links: Links) -> Self {
        let mut table: Self = Self::new(scene);
        while let Phase::Call(_) = table.phase {
            table.advance(Work(0));
        }
        table.corners.slots.reserve_exact(corners.len());
        for corner in corners {
            table.corners.insert(&table.scene.layout, *corner);
        }
        table.stale.clear();
        Self { links, phase: table.first_phase, ..table }
    }

    #[inline(never)]
    pub(crate) fn prepare(&mut self, work: &mut Work) {
        work.charge_each(2, price::ALLOCATE);
        self.corners.cells = Buckets::new(&self.scene.layout);
        self.phase = Phase::FindCorners { wall: 0 };
        #[cfg(feature = "large-scenes")]
        self.survey_if_large();
    }

    #[inline(never)]
    fn forget(&mut self, corner: usize, region: &Rectangle, work: &mut Work) {
        if corner == self.links.len() {
            self.phase = Phase::FindCorners { wall: 0 };
            return;
        }
        work.charge_each(self.links[corner].len() + 1, price::REVIEW_LINK);
        let slots: &[Corner] = &self.corners.slots;
        let point: Point = slots[corner].point;
        if region.contains(point) {
            self.links.clear(corner);
            self.corners.remove(&self.scene.layout, corner);
        } else {
            self.links.retain(corner, |link: Link| {
                !region.touches_segment(point, slots[link.corner()].point)
            });
        }
        self.phase = Phase::Forget { corner: corner + 1 };
    }

    #[inline(never)]
    fn find_corner(&mut self, wall: usize, region: &Rectangle, work: &mut Work) {
        self.phase = Phase::FindCorners { wall: wall + 1 };
        #[cfg(feature = "large-scenes")]
        if self.uneven.tree.is_some() {
            return self.find_corner_in_tree(wall, region, work);
        }
        match self.scene.walls.get(wall) {
            Some(wall) if region.contains(wall.from) => self.add_corner(wall.from, work),
            Some(_) => {}
            None => self.phase = Phase::ChooseCorner { corner: 0 },
        }
    }

    #[inline(never)]
    fn add_corner(&mut self, point: Point, work: &mut Work) {
        if let Some(solid) = self.scene.corner_at(point, work)
            && !self.corners.contains(&self.scene.layout, point)
        {
            self.corners.insert(&self.scene.layout, Corner { point, solid });
            work.charge(price::ADD_CORNER);
            self.links.add_corner();
        }
    }

    #[inline(never)]
    fn choose_corner(&mut self, corner: usize, region: &Rectangle, work: &mut Work) {
        work.charge(price::START_SWEEP);
        #[cfg(feature = "large-scenes")]
        if self.give_up_grid() {
            return;
        }
        if corner == self.links.len() {
            self.end_repair();
        } else if self.corners.is_live(&self.scene.layout, corner) {
            self.sweep.start_at_corner(&self.corners.slots[corner]);
            self.sweep.look_only_toward(*region);
            #[cfg(feature = "large-scenes")]
            if self.uneven.tree.is_some() {
                self.uneven.outlook.start_like(&self.sweep);
            }
            self.phase = Phase::LinkCorner { corner };
        } else {
            self.phase = Phase::ChooseCorner { corner: corner + 1 };
        }
    }

    #[inline(never)]
    fn end_repair(&mut self) {
        self.stale.pop_front();
        self.phase = self.first_phase;
    }

    #[inline(never)]
    fn link_corner(&mut self, corner: usize, region: &Rectangle, quota: Work, work: &mut Work) {
        #[cfg(feature = "large-scenes")]
        if self.uneven.tree.is_some() {
            return self.link_corner_in_tree(corner, region, quota, work);
        }
        loop {
            if let Some(other) = self.candidates.pop() {
                self.try_link(corner, other as usize, region, work);
            } else {
                if self.sweep.is_between_quarters() {
                    self.links_added = 0;
                }
                if !self.sweep.step(&self.scene, &self.corners, &mut self.candidates, work) {
                    self.phase = Phase::ChooseCorner { corner: corner + 1 };
                    return;
                }
            }
            if *work >= quota {
                return;
            }
        }
    }

    #[inline(always)]
    fn may_link(&mut self, from: Point, to: Point, work: &mut Work) -> bool {
        let is_clear: bool = self.trace(from, to, Grazing::Refused, work);
        #[cfg(feature = "large-scenes")]
        self.count_trace(is_clear);
        is_clear
    }

    #[inline(never)]
    pub(crate) fn try_link(
        &mut self,
        corner: usize,
        other: usize,
        region: &Rectangle,
        work: &mut Work,
    ) {
        work.charge(price::CANDIDATE);
        let near: &Corner = &self.corners.slots[corner];
        let point: Point = near.point;
        let far: Point = self.corners.slots[other].point;
        // Whatever the sweep missed is near the far end, so the trace starts there.
        if near.is_tangent_to(far)
            && region.touches_segment(point, far)
            && self.may_link(far, point, work)
        {
            work.charge(price::ADD_LINK);
            let length: Length = Length::between(point, far);
            self.links.push(corner, Link::new(other, length));
            self.links.push(other, Link::new(corner, length));
            self.links_added += 1;
            if self.links_added >= self.most_links {
                self.candidates.clear();
                self.sweep.end_quarter();
            }
        }
    }
}
