//! Adding obstacles to a table, and what a table then has to do between its repairs.
//!
//! A table reaches this code only through [`Phase::Call`], so a program that adds nothing and has
//! no large scenes does not carry it.

use alloc::collections::VecDeque;

use crate::buckets::Layout;
use crate::corner::Corners;
use crate::edit::Edit;
use crate::error::SceneError;
use crate::geometry::{Point, Rectangle};
use crate::links::Links;
use crate::obstacle_id::ObstacleId;
use crate::relayout::Difference;
use crate::scene::{Obstacle, Scene};
use crate::table::{Phase, Table};
use crate::work::{Work, price};

/// This many repairs cost more than a new build.
const MOST_REPAIRS: usize = 16;
/// The table is built again once it holds this many more forgotten corners than real ones.
const SPARE_CORNERS: usize = 64;
/// How much of the work on new buckets makes one step of the table.
const RELAYOUT_STEP: u64 = 5000;

impl Table {
    /// Adds a rectangle to the scene at once. The table is then not ready until
    /// [`advance`](Self::advance) has repaired it. May be called at any time.
    ///
    /// The call costs in step with the obstacle alone. [`apply`](Self::apply) slices that too.
    pub fn add_rectangle(&mut self, rectangle: Rectangle) -> Result<ObstacleId, SceneError> {
        self.add(|scene: &mut Scene| scene.add_rectangle(rectangle))
    }

    /// As [`add_rectangle`](Self::add_rectangle), for what [`Scene::add_polygon`] takes.
    pub fn add_polygon(&mut self, vertices: &[Point]) -> Result<ObstacleId, SceneError> {
        self.add(|scene: &mut Scene| scene.add_polygon(vertices))
    }

    /// As [`add_rectangle`](Self::add_rectangle), for what [`Scene::add_convex`] takes.
    pub fn add_convex(&mut self, vertices: &[Point]) -> Result<ObstacleId, SceneError> {
        self.add(|scene: &mut Scene| scene.add_convex(vertices))
    }

    /// As [`Scene::apply`]. The table serves searches as before until the edit is done, and is then
    /// not ready until [`advance`](Self::advance) has repaired it.
    pub fn apply(
        &mut self,
        edit: &mut Edit,
        quota: Work,
    ) -> Result<Option<ObstacleId>, SceneError> {
        let layout: Layout = self.scene.layout;
        if let Some(region) = edit.advance(&mut self.scene, quota) {
            if self.scene.layout != layout {
                self.start_over();
            } else if let Phase::FindCorners { wall } = &mut self.phase {
                // The walls may have moved up.
                *wall = 0;
            }
            self.note_change(region);
        }
        edit.outcome()
    }

    fn add(
        &mut self,
        add: impl FnOnce(&mut Scene) -> Result<ObstacleId, SceneError>,
    ) -> Result<ObstacleId, SceneError> {
        let id: ObstacleId = self.scene.in_present_buckets(add)?;
        if let Some(Obstacle { extent, .. }) = self.scene.obstacles[id.index()] {
            self.note_change(extent);
        }
        Ok(id)
    }

    fn note_change(&mut self, region: Rectangle) {
        self.revision = self.revision.wrapping_add(1);
        self.first_phase = Phase::Call(Self::keep_up);
        if self.stale.len() >= MOST_REPAIRS {
            self.start_over();
        }
        if self.is_ready() || !self.corners.cells.is_laid_out() {
            self.phase = self.first_phase;
        }
        if self.corners.cells.is_laid_out() {
            self.stale.push_back(region);
        }
    }

    /// One step of what comes before a repair.
    pub(crate) fn keep_up(&mut self, work: &mut Work) {
        if self.scene.is_outgrown_with(0) {
            let relayout = self.relayout.get_or_insert_default();
            let quota: Work = Work(work.0 + RELAYOUT_STEP);
            if let Some(copy) = relayout.advance(&self.scene, Difference::None, quota, work)
                && core::mem::replace(&mut self.scene, copy).layout != self.scene.layout
            {
                self.start_over();
            }
            return;
        }
        self.relayout = None;
        if 2 * self.corners.forgotten > self.corners.slots.len() + SPARE_CORNERS {
            work.charge_each(6, price::ALLOCATE);
            self.start_over();
        }
        self.phase = if self.corners.cells.is_laid_out() {
            Phase::Forget { corner: 0 }
        } else {
            Phase::Call(Self::prepare)
        };
        #[cfg(feature = "large-scenes")]
        if self.corners.cells.is_laid_out() {
            self.survey_if_large();
        }
    }

    /// Forgets the table, to build it again.
    pub(crate) fn start_over(&mut self) {
        (self.corners, self.links) = (Corners::default(), Links::default());
        self.stale = VecDeque::from([self.scene.bounds()]);
        self.candidates.clear();
        self.phase = Phase::Call(Self::keep_up);
        #[cfg(feature = "large-scenes")]
        {
            *self.uneven = Default::default();
        }
    }
}
