//! The state of a level in play. The files beside this one set it up and advance it.

use fastrand::Rng;
use tank_level_format::limits::MOST_POWER_UPS;
use tank_level_format::{Polygon, PowerUpKind, Theme};

use super::difficulty::Difficulty;
use super::effect::{Cue, Effect, EffectKind};
use super::enemy::Enemy;
use super::pickup::Pickup;
use super::player::Player;
use super::rating::Scoreboard;
use super::waves::Waves;
use crate::ai::corners::Bricks;
use crate::ai::navigator::Navigator;
use crate::ai::route::{PathRequest, Pathfinder};
use crate::ai::tuning::Ranks;
use crate::clock::Ticks;
use crate::geometry::Vector;
use crate::heading::Heading;
use crate::physics::{Bomb, Crowd, Shell, Tank, TankId, Walls};

/// Who drives the player's tank.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pilot {
    /// The player.
    Keypad,
    /// Plays to win, through the same controls.
    Autopilot,
    /// Drives about without firing, and cannot be hurt, hemmed in or lost sight of.
    Decoy,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Cleared,
    Lost,
}

pub struct World {
    pub pilot: Pilot,
    pub difficulty: Difficulty,
    pub ranks: &'static Ranks,
    pub theme: Theme,
    pub now: Ticks,
    pub walls: Walls,
    pub pathfinder: Pathfinder,
    pub player: Player,
    pub enemies: Vec<Enemy>,
    /// Enemies still to come, the next one last.
    pub reinforcements: Vec<Enemy>,
    /// What the player defends. To shells it is a tank that never moves.
    pub base: Option<Tank>,
    /// The corners of the area that the player must reach.
    pub exit: Option<(Vector, Vector)>,
    /// In survival, what brings the enemies.
    pub waves: Option<Waves>,
    pub shells: Vec<Shell>,
    /// The oldest first.
    pub bombs: Vec<Bomb>,
    pub pickups: Vec<Pickup>,
    pub wrecks: Vec<Vector>,
    pub effects: Vec<Effect>,
    /// What the last tick made heard.
    pub cues: Vec<Cue>,
    pub scoreboard: Scoreboard,
    /// The time to beat.
    pub par: Ticks,
    /// How play ended, and when. The world runs on afterwards, but this stays.
    pub outcome: Option<(Outcome, Ticks)>,
    /// The tanks that are in the way of whichever is moving. Each tick gathers them anew.
    pub(super) crowd: Crowd,
    pub(super) start: (Vector, Heading),
    /// The terrain that is still to load, last first, with the damage that each piece has taken.
    pub(super) unloaded: Vec<(Polygon, u8)>,
    /// Where the decoy drives to.
    pub(super) decoy_waypoints: Vec<Vector>,
    pub(super) random: Rng,
}

impl World {
    pub fn enemies_left(&self) -> usize {
        self.enemies.len() + self.reinforcements.len()
    }

    /// The middle of the exit or the base.
    pub fn objective_position(&self) -> Option<Vector> {
        let exit: Option<Vector> = self.exit.map(|(low, high)| (low + high).scaled(1, 2));
        exit.or(self.base.as_ref().map(|base| base.position))
    }

    /// The enemies that the map and the arrows show. Hidden ones count once no others are left.
    pub fn mapped_enemies(&self) -> impl Iterator<Item = &Enemy> {
        let seen = |enemy: &Enemy| !enemy.tank.hides_from(self.player.tank.position);
        let all_hide: bool = !self.enemies.iter().any(seen);
        self.enemies.iter().filter(move |enemy| all_hide || seen(enemy))
    }

    /// A repair kit stays on the ground until it is needed.
    pub fn can_use(&self, pickup: &Pickup) -> bool {
        pickup.kind != PowerUpKind::Repair || self.player.tank.armour < self.player.tank.full_armour
    }

    pub fn has_searches(&self) -> bool {
        self.pathfinder.is_busy()
    }

    /// Does one event's share of repairing the table, or of the searches that tanks have asked for.
    pub fn search_slice(&mut self) {
        let Self { pathfinder, walls, player, enemies, now, .. } = self;
        let request_of = |id: TankId| -> Option<PathRequest> {
            let (start, navigator, bricks): (Vector, &mut Navigator, Bricks) =
                find(player, enemies, id)?;
            Some(PathRequest { start, goal: navigator.goal, bricks })
        };
        pathfinder.advance(walls, request_of);
        for (id, route) in pathfinder.answers() {
            if let Some((position, navigator, _)) = find(player, enemies, id) {
                navigator.receive(position, route, *now);
            }
        }
    }

    /// What clearing the level at `time` adds to the score.
    pub fn bonus(&self, time: Ticks) -> u32 {
        let base_percent: u32 =
            self.base.as_ref().map_or(0, |base| 100 * base.armour / base.full_armour);
        self.difficulty.score(self.scoreboard.bonus(
            time,
            self.par,
            self.player.tank.armour,
            base_percent,
        ))
    }

    /// Past a limit, the oldest makes way.
    pub(super) fn drop_pickup(&mut self, pickup: Pickup) {
        if self.pickups.len() >= MOST_POWER_UPS + 4 {
            self.pickups.remove(0);
        }
        self.pickups.push(pickup);
    }

    pub(super) fn spawn_effect(&mut self, kind: EffectKind, position: Vector) {
        self.effects.push(Effect::new(kind, position));
    }
}

#[inline(never)] // The sandbox charges a loop for its whole body, taken or not.
fn find<'a>(
    player: &'a mut Player,
    enemies: &'a mut [Enemy],
    id: TankId,
) -> Option<(Vector, &'a mut Navigator, Bricks)> {
    if id == TankId::PLAYER {
        return Some((player.tank.position, &mut player.navigator, Bricks::BreakIfNeeded));
    }
    let enemy: &mut Enemy = enemies.iter_mut().find(|enemy| enemy.tank.id == id)?;
    let bricks: Bricks = enemy.bricks();
    Some((enemy.tank.position, &mut enemy.navigator, bricks))
}
