//! Every constant of the AI. The paper gives none, so these are chosen by play.

use vector_path::Work;

use super::lock::Ranks;
use super::scan::Senses;
use crate::clock::Ticks;
use crate::geometry::PIXEL;

// Scanning and firing (section 4.1).

/// A guard's first shot comes on its `AIM_COUNT + 2`th tick on target.
pub const AIM_COUNT: u32 = 20;
pub const GUARD_SENSES: Senses =
    Senses { scan_radius: 70 * PIXEL, firing_radius: 60 * PIXEL, aim_count: AIM_COUNT };
/// Both circles are one, so a hunter never halts where it cannot shoot.
pub const HUNTER_SENSES: Senses =
    Senses { scan_radius: 46 * PIXEL, firing_radius: 46 * PIXEL, aim_count: 16 };
pub const HEAVY_SENSES: Senses =
    Senses { scan_radius: 72 * PIXEL, firing_radius: 68 * PIXEL, aim_count: 28 };
/// A hunter leaves its patrol for good once the player comes this near.
pub const HUNT_RADIUS: i32 = 130 * PIXEL;

/// How often a hunter checks for a clear shot. Hunters take turns, to spread the cost.
pub const SIGHT_PERIOD: Ticks = Ticks(4);

// The turret lock (section 4.2).

/// Half the width of the smallest screen.
pub const LOCK_RADIUS: i32 = 60 * PIXEL;
/// The paper's table: straight ahead outranks the other eleven slots, which are equal.
pub const SLOT_RANKS: Ranks = [1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0];

// Vector pathfinding (section 4.3).

/// Routes keep this far from walls, beyond the tank's radius. It is room for [`LANE`].
pub const ROUTE_MARGIN: i32 = 5 * PIXEL;
/// What one event spends on the corner table. A unit is about a cycle.
pub const TABLE_QUOTA: Work = Work(100_000);
/// What one event spends on searches.
pub const SEARCH_QUOTA: Work = Work(80_000);
/// What testing one point for room counts for, toward that quota.
pub const PROBE_PRICE: Work = Work(2_000);
/// How long a tank follows a route to a moving goal before it asks for a new one.
pub const REROUTE_PERIOD: Ticks = Ticks(40);
/// A patrol that has not reached its stop by then gives it up for the next.
pub const PATROL_PATIENCE: Ticks = Ticks(450);

/// Each patrol sets off at a random moment before this, so that no two games are alike.
pub const LATEST_PATROL_START: Ticks = Ticks(120);

// Driving a route with twelve headings.

/// How far a tank may drift to either side of its route before it turns back.
pub const LANE: i32 = 3 * PIXEL;
/// A corner counts as reached from this near.
pub const ARRIVAL_RADIUS: i32 = 3 * PIXEL / 2;
/// The least time between two steps of the hull.
pub const TURN_TIME: Ticks = Ticks(2);
/// The least time before the hull turns back the other way. Any less looks like jitter.
pub const TURN_BACK_TIME: Ticks = Ticks(8);

// The autopilot.

/// It goes for a repair kit once it has lost this much armour.
pub const REPAIR_AT_DAMAGE: u32 = 3;
/// It holds its ground from this near a target that it can hit.
pub const STANDOFF: i32 = 54 * PIXEL;
/// It dodges a shell that would pass this near its centre.
pub const DODGE_WIDTH: i32 = 10 * PIXEL;
/// It dodges with steps of the hull this far apart, as a held key would make.
pub const DODGE_TURN_TIME: Ticks = Ticks(3);
