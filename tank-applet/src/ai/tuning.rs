//! The AI's shared constants. The paper gives none, so these are chosen by play.
//!
//! What differs from one kind of enemy to the next is in `enemy_types.rs`.

use tank_level_format::limits;
use vector_path::Work;

use super::scan::Senses;
use crate::clock::Ticks;
use crate::geometry::PIXEL;
use crate::heading::Heading;

// Scanning and firing (section 4.1).

/// A guard's first shot comes on its `AIM_COUNT + 2`th tick on target.
pub const AIM_COUNT: u32 = 20;
pub const GUARD_SENSES: Senses =
    Senses { scan_radius: 70 * PIXEL, firing_radius: 60 * PIXEL, aim_count: AIM_COUNT };
/// How long before a shot an enemy shows its warning.
pub const WARNING_TICKS: u32 = 10;

// The tactics round that machine.

/// An enemy that hunts sees the player, or hears a shot, from this far.
pub const NOTICE_RADIUS: i32 = 112 * PIXEL;
/// A chase is given up this long after the last sighting.
pub const CHASE_PATIENCE: Ticks = Ticks(600);
/// How long an enemy looks about where it lost the player.
pub const SEARCH_TIME: Ticks = Ticks(60);
/// How far from the player a flanker takes its station.
pub const FLANK_RADIUS: i32 = 42 * PIXEL;
/// The longest that an enemy holds its fire to reach a station or a hiding place.
pub const MANOEUVRE_TIME: Ticks = Ticks(75);
/// How far a skirmisher looks for a hiding place.
pub const RETREAT_DISTANCES: [i32; 2] = [36 * PIXEL, 64 * PIXEL];
/// How long it stays there.
pub const HIDE_TIME: Ticks = Ticks(45);
/// How long a rammer shows its line before it moves. A player needs this to get out of the way.
pub const WIND_UP_TIME: Ticks = Ticks(22);
/// The longest that a charge lasts.
pub const CHARGE_TIME: Ticks = Ticks(30);
/// How long a rammer then stands helpless.
pub const RECOVERY_TIME: Ticks = Ticks(66);
/// A mortar cannot drop a bomb this near itself.
pub const BLIND_SPOT: i32 = 40 * PIXEL;
/// A plated hull takes this long over each step toward its target, so the player can get round it.
pub const PIVOT_PERIOD: Ticks = Ticks(36);
/// A mechanic mends a tank from this near.
pub const MENDING_RADIUS: i32 = 40 * PIXEL;
/// It takes this long over each point of armour, which undoes most of what a cool gun can do.
pub const MENDING_PERIOD: Ticks = Ticks(24);
/// A player who hits nothing, and stays this near one place, is waiting.
pub const CAMP_RADIUS: i32 = 48 * PIXEL;

// The turret lock (section 4.2).

/// Each slot's rank, clockwise from straight ahead. Higher wins.
pub type Ranks = [u8; Heading::COUNT];

/// Half the width of the smallest screen.
pub const LOCK_RADIUS: i32 = 60 * PIXEL;
/// The paper's table: straight ahead outranks the other eleven slots, which are equal.
pub const SLOT_RANKS: Ranks = [1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0];
/// The other setting: rank falls with the angle from straight ahead.
pub const GRADED_RANKS: Ranks = [6, 5, 4, 3, 2, 1, 0, 1, 2, 3, 4, 5];

// Vector pathfinding (section 4.3).

/// Routes keep this far from walls, beyond the tank's radius. It is room for [`LANE`].
pub const ROUTE_MARGIN: i32 = limits::ROUTE_MARGIN as i32 * PIXEL;
/// What one event spends on the corner table. A unit is about a cycle.
pub const TABLE_QUOTA: Work = Work(130_000);
/// What one event spends on searches, or on repairing the table.
pub const SEARCH_QUOTA: Work = Work(80_000);
/// With more tanks waiting than any level has enemies, an event spends this instead.
pub const BACKLOG_QUOTA: Work = Work(150_000);
pub const BACKLOG: usize = limits::MOST_ENEMIES + 1;
/// How far from a tank that is too near a wall to look for its route's end. The steps are small,
/// since routes have only a thin strip down the middle of a corridor. The last two are for a
/// strip that the long step has jumped.
pub const PROBE_DISTANCES: [i32; 6] =
    [2 * PIXEL, 4 * PIXEL, 6 * PIXEL, 13 * PIXEL, 8 * PIXEL, 10 * PIXEL];
/// What testing one point for room counts for, toward a search's quota.
pub const PROBE_PRICE: Work = Work(8_000);
/// How long a tank follows a route to a moving goal before it asks for a new one.
pub const REROUTE_PERIOD: Ticks = Ticks(40);
/// How long a tank waits to ask again when there was no way.
pub const RETRY_PERIOD: Ticks = Ticks(20);
/// A patrol that has not reached its stop by then gives it up for the next.
pub const PATROL_PATIENCE: Ticks = Ticks(900);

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

/// Tanks this near a corner take it in turn, the nearest first.
pub const QUEUE_RADIUS: i32 = 36 * PIXEL;
/// Each keeps this far from those that go before it.
pub const QUEUE_GAP: i32 = 24 * PIXEL;
/// It reverses to leave them this much.
pub const ELBOW_ROOM: i32 = 18 * PIXEL;
/// A tank that has got nowhere in this time gives way. Each waits a little longer than the last,
/// so that of two that meet, only one does.
pub const STALL_TIMES: [Ticks; 4] = [Ticks(20), Ticks(29), Ticks(38), Ticks(47)];
/// It has got nowhere if it is still this near.
pub const STALL_RADIUS: i32 = 3 * PIXEL;
/// How long it then reverses.
pub const BACK_OFF_TIME: Ticks = Ticks(14);
