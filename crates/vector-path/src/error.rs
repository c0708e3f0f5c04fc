//! Why a scene is refused, and why a search finds nothing.

use thiserror::Error;

use crate::geometry::{COORDINATE_LIMIT, Point};
use crate::obstacle_id::ObstacleId;
use crate::wall::WALL_LIMIT;

/// Why a scene or an obstacle was refused. A refused obstacle leaves the scene as it was, and is
/// named by the ID that it would have had.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Error)]
#[non_exhaustive]
pub enum SceneError {
    /// The bounds have no area, or none is left once the agent's radius is taken off.
    #[error("the bounds leave no room to move in")]
    NoRoom,
    /// The bounds reach past [`COORDINATE_LIMIT`].
    #[error("the bounds reach past the coordinate limit of {COORDINATE_LIMIT}")]
    BoundsTooLarge,
    /// The obstacle, once grown, reaches past [`COORDINATE_LIMIT`].
    #[error("{0} reaches past the coordinate limit of {COORDINATE_LIMIT}")]
    ObstacleTooLarge(ObstacleId),
    /// The obstacle is a point or a line.
    #[error("{0} has no area")]
    NoArea(ObstacleId),
    /// The polygon is not simple.
    #[error(
        "{obstacle} crosses or touches itself, on the edges from {first_edge} \
         and from {second_edge}"
    )]
    SelfCrossing {
        /// The polygon.
        obstacle: ObstacleId,
        /// Where one of the two edges begins.
        first_edge: Point,
        /// Where the other begins.
        second_edge: Point,
    },
    /// The scene would have more than [`Scene::EDGE_LIMIT`](crate::Scene::EDGE_LIMIT) edges.
    #[error("{0} takes the scene past its limit of {WALL_LIMIT} edges")]
    TooManyEdges(ObstacleId),
    /// The polygon is not as [`Scene::add_convex`](crate::Scene::add_convex) needs it.
    #[error("{0} does not turn left at every vertex and go round once")]
    NotConvex(ObstacleId),
}

/// Why a search has no route.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Error)]
#[non_exhaustive]
pub enum NoRoute {
    /// The start is not free.
    #[error("the start is inside an obstacle or outside the bounds")]
    StartBlocked,
    /// The goal is not free.
    #[error("the goal is inside an obstacle or outside the bounds")]
    GoalBlocked,
    /// Both ends are free, but nothing joins them.
    #[error("obstacles cut the goal off from the start")]
    Unreachable,
    /// The table is being built or repaired. The search is kept: advance it again afterwards.
    #[error("the corner table is still being built or repaired")]
    TableNotReady,
    /// [`Search::start`](crate::Search::start) has not been called.
    #[error("the search has not been started")]
    NotStarted,
}
