//! The steps of a table that differ when its scene is uneven.

use alloc::collections::{BTreeMap, BinaryHeap};

use crate::buckets::Buckets;
use crate::corner::{Corner, Corners};
use crate::geometry::{Rectangle, Vector};
use crate::links::Links;
use crate::sight::Sight;
use crate::table::{Phase, Table};
use crate::uneven::curve::curve_place;
use crate::uneven::survey::{FEW_WALLS, Finding, Survey};
use crate::uneven::tree::Sounding;
use crate::wall::Wall;
use crate::work::{Work, price, tree_price};

/// How many traces may fail for each wall and each link. Corners in a row all seem to see each
/// other through a grid, and no survey of its cells shows that.
const MOST_MISSES: i64 = 24;

impl Table {
    /// Puts a survey before the phase that is due, if the scene may need a tree.
    pub(crate) fn survey_if_large(&mut self) {
        self.uneven.survey = match self.uneven.tree {
            Some(_) => Some(Survey::planting(&self.scene)),
            None if self.scene.walls.len() > FEW_WALLS => Some(Survey::START),
            None => return,
        };
        self.first_phase = Phase::Call(Self::keep_up);
        self.phase = Phase::Call(Self::survey);
    }

    fn survey(&mut self, work: &mut Work) {
        let survey: &mut Survey = self.uneven.survey.get_or_insert(Survey::START);
        let Some(finding) = survey.step(&self.scene, work) else { return };
        self.uneven.survey = None;
        self.phase = Phase::Forget { corner: 0 };
        let Finding::Uneven(tree) = finding else {
            self.uneven.patience = Some(MOST_MISSES * self.scene.walls.len() as i64);
            return;
        };
        self.uneven.patience = None;
        if self.uneven.tree.replace(tree).is_none() {
            // The repairs that are queued stay, since the tree may have missed their changes.
            let cells = Buckets::new(&self.scene.layout);
            self.corners = Corners { cells, by_point: Some(BTreeMap::new()), ..Corners::default() };
            self.links = Links::default();
            if let Some(region) = self.stale.front_mut() {
                *region = self.scene.bounds();
            }
        }
        self.uneven.sounding = None;
    }

    pub(crate) fn count_trace(&mut self, is_clear: bool) {
        if let Some(patience) = &mut self.uneven.patience {
            *patience += if is_clear { MOST_MISSES } else { -1 };
        }
    }

    /// Begins again with a tree if the grid has wasted too many traces, and says whether it has.
    pub(crate) fn give_up_grid(&mut self) -> bool {
        let is_spent: bool = self.uneven.patience.take_if(|patience| *patience < 0).is_some();
        if is_spent {
            self.uneven.survey = Some(Survey::planting(&self.scene));
            self.phase = Phase::Call(Self::survey);
        }
        is_spent
    }

    /// Queues the walls' starts, then takes them along a curve: each depth follows from one close by.
    pub(crate) fn find_corner_in_tree(&mut self, wall: usize, region: &Rectangle, work: &mut Work) {
        let Some(tree) = &self.uneven.tree else { return };
        work.charge(tree_price::LOOK_UP_CORNER);
        if let Some(&Wall { from, .. }) = tree.walls.get(wall) {
            if region.contains(from) && tree.bounds.contains(from) {
                self.uneven.vertices.push((curve_place(from), from));
            }
            return;
        }
        let Some((place, point)) = self.uneven.vertices.pop() else {
            self.uneven.vertices = BinaryHeap::new();
            self.phase = Phase::ChooseCorner { corner: 0 };
            return;
        };
        self.phase = Phase::FindCorners { wall };
        if self.uneven.vertices.peek() == Some(&(place, point)) || self.corners.at(point).is_some()
        {
            return;
        }
        let Some(solid) = tree.convex_solid_at(point, work) else { return };
        let known: Sounding = self.uneven.sounding.unwrap_or(Sounding::far_west(point.y));
        let depth: i32 = self.uneven.sounding.insert(tree.sound(known, point, work)).depth;
        // A convex solid leaves an opening, so the point is free unless some other solid covers it.
        if depth == tree.cover_left_of(point, Vector::EAST) {
            work.charge(price::ADD_CORNER);
            self.corners.insert(&self.scene.layout, Corner { point, solid });
            self.links.add_corner();
        }
    }

    pub(crate) fn link_corner_in_tree(
        &mut self,
        corner: usize,
        region: &Rectangle,
        quota: Work,
        work: &mut Work,
    ) {
        while let Some(tree) = &self.uneven.tree {
            if let Some(other) = self.candidates.pop() {
                self.try_link(corner, other as usize, region, work);
                if self.links_added >= self.most_links {
                    self.uneven.outlook.end_quarter();
                }
            } else {
                if self.uneven.outlook.is_between_quarters() {
                    self.links_added = 0;
                }
                if self
                    .uneven
                    .outlook
                    .step(tree, &self.corners, &mut self.candidates, work)
                    .is_none()
                {
                    self.phase = Phase::ChooseCorner { corner: corner + 1 };
                    return;
                }
            }
            if *work >= quota {
                return;
            }
        }
    }
}
