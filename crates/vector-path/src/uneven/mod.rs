//! Sight in large scenes whose walls do not spread evenly over a grid: clusters, and long slats.
//!
//! A [`survey`] says whether a scene is one. Its table then sorts the walls into a [`tree`] of
//! convex hulls, which follows them at any scale and slant. An [`outlook`] opens the hulls nearest
//! first, and skips those that its [`horizon`] hides.

pub(crate) mod curve;
mod horizon;
mod hull;
pub(crate) mod outlook;
pub(crate) mod planting;
pub(crate) mod survey;
pub(crate) mod tree;

use alloc::collections::BinaryHeap;

use self::outlook::Outlook;
use self::survey::Survey;
use self::tree::{Sounding, Tree};
use crate::geometry::Point;

/// What a table holds for such a scene.
#[derive(Clone, Debug, Default)]
pub(crate) struct Uneven {
    pub survey: Option<Survey>,
    /// The walls as they were when the repair in hand began. Later changes have repairs queued.
    pub tree: Option<Tree>,
    /// While a large scene's grid is in use: how many more traces may fail before it is given up.
    pub patience: Option<i64>,
    pub outlook: Outlook,
    /// While corners are being found: the vertices still to be tried, and the latest depth.
    pub vertices: BinaryHeap<(u128, Point)>,
    pub sounding: Option<Sounding>,
}
