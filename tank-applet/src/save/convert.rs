//! Between the game's types and the stored ones, field by field.
//!
//! Every field and variant is spelled out, so that adding one to the game fails to compile here
//! until someone has decided what a save makes of it.

use tank_level_format::PowerUpKind;

use super::progress::{HighScore, Run, Save, Settings};
use super::v1;
use crate::ai::follower::PathFollower;
use crate::ai::lock::{Lock, Target};
use crate::ai::navigator::{Navigator, RightOfWay};
use crate::ai::scan::{Scanner, State};
use crate::ai::tactics::{Behaviour, Brain};
use crate::clock::Ticks;
use crate::controls::Steering;
use crate::enemy_types::enemy_kinds;
use crate::geometry::Vector;
use crate::heading::{Heading, Turn};
use crate::physics::{Gun, Shell, Side, Tank, TankId};
use crate::text::Language;
use crate::world::pickup::Pickup;
use crate::world::{Difficulty, Enemy, Player, Scoreboard};

/// Converts every item of a list.
pub fn each<Item: Into<Other>, Other>(items: impl IntoIterator<Item = Item>) -> Vec<Other> {
    items.into_iter().map(Into::into).collect()
}

/// Converts both ways between an enum and the stored one of the same name, variant by variant.
macro_rules! same_variants {
    ($name:ident: $($variant:ident),+) => {
        impl From<$name> for v1::$name {
            fn from(live: $name) -> Self {
                match live { $($name::$variant => Self::$variant),+ }
            }
        }

        impl From<v1::$name> for $name {
            fn from(stored: v1::$name) -> Self {
                match stored { $(v1::$name::$variant => Self::$variant),+ }
            }
        }
    };
}

same_variants!(Difficulty: Easy, Normal, Hard);
same_variants!(Steering: Turn, Point);
same_variants!(Language: English, Chinese);
same_variants!(Turn: Left, Right);
same_variants!(RightOfWay: Go, Wait, MakeRoom);
same_variants!(State: Patrol, Aim, Fire);
same_variants!(Side: Player, Enemy);
same_variants!(PowerUpKind: Repair, Shield, Rapid, Power, Speed, Life);

impl From<Behaviour> for v1::Behaviour {
    fn from(live: Behaviour) -> Self {
        match live {
            Behaviour::Patrol => Self::Patrol,
            Behaviour::Raid => Self::Raid,
            Behaviour::Chase => Self::Chase,
            Behaviour::Search => Self::Search,
            Behaviour::Flank(station) => Self::Flank(station.index() as u8),
            Behaviour::Retreat => Self::Retreat,
            Behaviour::Hide => Self::Hide,
        }
    }
}

impl From<v1::Behaviour> for Behaviour {
    fn from(stored: v1::Behaviour) -> Self {
        match stored {
            v1::Behaviour::Patrol => Self::Patrol,
            v1::Behaviour::Raid => Self::Raid,
            v1::Behaviour::Chase => Self::Chase,
            v1::Behaviour::Search => Self::Search,
            v1::Behaviour::Flank(station) => Self::Flank(Heading::new(station)),
            v1::Behaviour::Retreat => Self::Retreat,
            v1::Behaviour::Hide => Self::Hide,
        }
    }
}

impl From<&Save> for v1::Save {
    fn from(live: &Save) -> Self {
        Self {
            settings: live.settings.into(),
            stars: live.stars.clone(),
            scores: each(&live.scores),
            name: live.name.clone(),
            run: live.run.map(Into::into),
            snapshot_of: live.snapshot_of,
        }
    }
}

impl From<v1::Save> for Save {
    fn from(stored: v1::Save) -> Self {
        Self {
            settings: stored.settings.into(),
            stars: stored.stars,
            scores: each(stored.scores),
            name: stored.name,
            run: stored.run.map(Into::into),
            snapshot_of: stored.snapshot_of,
            snapshot: Vec::new(),
        }
    }
}

impl From<Settings> for v1::Settings {
    fn from(live: Settings) -> Self {
        Self {
            difficulty: live.difficulty.into(),
            steering: live.steering.into(),
            graded_lock: live.graded_lock,
            map: live.map,
            sound: live.sound,
            vibration: live.vibration,
            language: live.language.map(Into::into),
        }
    }
}

impl From<v1::Settings> for Settings {
    fn from(stored: v1::Settings) -> Self {
        Self {
            difficulty: stored.difficulty.into(),
            steering: stored.steering.into(),
            graded_lock: stored.graded_lock,
            map: stored.map,
            sound: stored.sound,
            vibration: stored.vibration,
            language: stored.language.map(Into::into),
        }
    }
}

impl From<&HighScore> for v1::HighScore {
    fn from(live: &HighScore) -> Self {
        Self { name: live.name.clone(), score: live.score, level: live.level.into() }
    }
}

impl From<v1::HighScore> for HighScore {
    fn from(stored: v1::HighScore) -> Self {
        Self { name: stored.name, score: stored.score, level: stored.level.into() }
    }
}

impl From<Run> for v1::Run {
    fn from(live: Run) -> Self {
        Self { level: live.level.into(), score: live.score, lives: live.lives }
    }
}

impl From<v1::Run> for Run {
    fn from(stored: v1::Run) -> Self {
        Self { level: stored.level.into(), score: stored.score, lives: stored.lives }
    }
}

impl From<Scoreboard> for v1::Scoreboard {
    fn from(live: Scoreboard) -> Self {
        Self {
            score: live.score,
            lives: live.lives,
            lives_lost: live.lives_lost,
            damage: live.damage,
            shots: live.shots,
            hits: live.hits,
            destroyed: live.destroyed,
        }
    }
}

impl From<v1::Scoreboard> for Scoreboard {
    fn from(stored: v1::Scoreboard) -> Self {
        Self {
            score: stored.score,
            lives: stored.lives,
            lives_lost: stored.lives_lost,
            damage: stored.damage,
            shots: stored.shots,
            hits: stored.hits,
            destroyed: stored.destroyed,
        }
    }
}

impl From<&Player> for v1::Player {
    fn from(live: &Player) -> Self {
        Self {
            tank: (&live.tank).into(),
            target: live.target.map(Into::into),
            has_clear_shot: live.has_clear_shot,
            navigator: (&live.navigator).into(),
            lock: (&live.lock).into(),
            boosts: live.boosts.iter().map(|&(kind, left)| (kind.into(), left.0)).collect(),
            reload_left: live.reload_left.0,
            trigger_held: live.trigger_held,
            shot_buffered: live.shot_buffered,
        }
    }
}

impl From<v1::Player> for Player {
    fn from(stored: v1::Player) -> Self {
        Self {
            tank: stored.tank.into(),
            target: stored.target.map(Into::into),
            has_clear_shot: stored.has_clear_shot,
            navigator: stored.navigator.into(),
            lock: stored.lock.into(),
            boosts: stored
                .boosts
                .into_iter()
                .map(|(kind, left)| (kind.into(), Ticks(left)))
                .collect(),
            reload_left: Ticks(stored.reload_left),
            trigger_held: stored.trigger_held,
            shot_buffered: stored.shot_buffered,
        }
    }
}

impl From<&Enemy> for v1::Enemy {
    fn from(live: &Enemy) -> Self {
        Self {
            kind: live.kind as u32,
            tank: (&live.tank).into(),
            scanner: live.scanner.into(),
            brain: (&live.brain).into(),
            navigator: (&live.navigator).into(),
            aim: live.aim.into(),
            spawns_at: live.spawns_at.0,
        }
    }
}

/// Fails for a kind that only a later game knows.
impl TryFrom<v1::Enemy> for Enemy {
    type Error = postcard::Error;

    fn try_from(stored: v1::Enemy) -> Result<Self, Self::Error> {
        let kind = enemy_kinds().find(|&kind| kind as u32 == stored.kind);
        Ok(Self {
            kind: kind.ok_or(postcard::Error::SerdeDeCustom)?,
            tank: stored.tank.into(),
            scanner: stored.scanner.into(),
            brain: stored.brain.into(),
            navigator: stored.navigator.into(),
            aim: stored.aim.into(),
            spawns_at: Ticks(stored.spawns_at),
        })
    }
}

impl From<&Tank> for v1::Tank {
    fn from(live: &Tank) -> Self {
        Self {
            id: live.id.0,
            position: live.position.into(),
            hull: live.hull.index() as u8,
            turret: live.turret.index() as u8,
            speed: live.speed,
            armour: live.armour,
            full_armour: live.full_armour,
            hit_at: live.hit_at.map(|ticks| ticks.0),
            fired_at: live.fired_at.map(|ticks| ticks.0),
            hit_radius: live.hit_radius,
            velocity: live.velocity.into(),
            hidden: live.hidden,
        }
    }
}

impl From<v1::Tank> for Tank {
    fn from(stored: v1::Tank) -> Self {
        Self {
            id: TankId(stored.id),
            position: stored.position.into(),
            hull: Heading::new(stored.hull),
            turret: Heading::new(stored.turret),
            speed: stored.speed,
            armour: stored.armour,
            full_armour: stored.full_armour,
            hit_at: stored.hit_at.map(Ticks),
            fired_at: stored.fired_at.map(Ticks),
            hit_radius: stored.hit_radius,
            velocity: stored.velocity.into(),
            hidden: stored.hidden,
        }
    }
}

impl From<Target> for v1::Target {
    fn from(live: Target) -> Self {
        Self { id: live.id.0, offset: live.offset.into() }
    }
}

impl From<v1::Target> for Target {
    fn from(stored: v1::Target) -> Self {
        Self { id: TankId(stored.id), offset: stored.offset.into() }
    }
}

impl From<&Lock> for v1::Lock {
    fn from(live: &Lock) -> Self {
        Self { found: each(live.found.iter().copied()), slots: live.slots }
    }
}

impl From<v1::Lock> for Lock {
    fn from(stored: v1::Lock) -> Self {
        Self { found: each(stored.found), slots: stored.slots }
    }
}

impl From<Scanner> for v1::Scanner {
    fn from(live: Scanner) -> Self {
        Self { state: live.state.into(), aim_counter: live.aim_counter }
    }
}

impl From<v1::Scanner> for Scanner {
    fn from(stored: v1::Scanner) -> Self {
        Self { state: stored.state.into(), aim_counter: stored.aim_counter }
    }
}

impl From<&Brain> for v1::Brain {
    fn from(live: &Brain) -> Self {
        Self {
            behaviour: live.behaviour.into(),
            last_seen: (live.last_seen.0.into(), live.last_seen.1.0),
            behaviour_began: live.behaviour_began.0,
            behaviour_is_new: live.behaviour_is_new,
            shots: live.shots,
            sees_player: live.sees_player,
            sees_base: live.sees_base,
            omniscient: live.omniscient,
            patrol: each(live.patrol.iter().copied()),
            patrol_starts_at: live.patrol_starts_at.0,
        }
    }
}

impl From<v1::Brain> for Brain {
    fn from(stored: v1::Brain) -> Self {
        Self {
            behaviour: stored.behaviour.into(),
            last_seen: (stored.last_seen.0.into(), Ticks(stored.last_seen.1)),
            behaviour_began: Ticks(stored.behaviour_began),
            behaviour_is_new: stored.behaviour_is_new,
            shots: stored.shots,
            sees_player: stored.sees_player,
            sees_base: stored.sees_base,
            omniscient: stored.omniscient,
            patrol: each(stored.patrol),
            patrol_starts_at: Ticks(stored.patrol_starts_at),
        }
    }
}

impl From<&Navigator> for v1::Navigator {
    fn from(live: &Navigator) -> Self {
        Self {
            follower: (&live.follower).into(),
            goal: live.goal.into(),
            routes_served: live.routes_served,
            queued: live.queued,
            waiting_since: live.waiting_since.map(|ticks| ticks.0),
            answered_at: live.answered_at.0,
            longest_wait: live.longest_wait.0,
            progress: (live.progress.0.into(), live.progress.1.0),
            backing_off: live.backing_off.0,
            gave_way: live.gave_way,
            right_of_way: live.right_of_way.into(),
        }
    }
}

impl From<v1::Navigator> for Navigator {
    fn from(stored: v1::Navigator) -> Self {
        Self {
            follower: stored.follower.into(),
            goal: stored.goal.into(),
            routes_served: stored.routes_served,
            queued: stored.queued,
            waiting_since: stored.waiting_since.map(Ticks),
            answered_at: Ticks(stored.answered_at),
            longest_wait: Ticks(stored.longest_wait),
            progress: (stored.progress.0.into(), Ticks(stored.progress.1)),
            backing_off: Ticks(stored.backing_off),
            gave_way: stored.gave_way,
            right_of_way: stored.right_of_way.into(),
        }
    }
}

impl From<&PathFollower> for v1::PathFollower {
    fn from(live: &PathFollower) -> Self {
        Self {
            corners: each(live.corners.iter().copied()),
            leg: live.leg.into(),
            last_turn: live.last_turn.map(Into::into),
            since_turn: live.since_turn.0,
        }
    }
}

impl From<v1::PathFollower> for PathFollower {
    fn from(stored: v1::PathFollower) -> Self {
        Self {
            corners: each(stored.corners),
            leg: stored.leg.into(),
            last_turn: stored.last_turn.map(Into::into),
            since_turn: Ticks(stored.since_turn),
        }
    }
}

impl From<Shell> for v1::Shell {
    fn from(live: Shell) -> Self {
        Self {
            gun: live.gun.into(),
            position: live.position.into(),
            velocity: live.velocity.into(),
            age: live.age.0,
            flight_time: live.flight_time.0,
        }
    }
}

impl From<v1::Shell> for Shell {
    fn from(stored: v1::Shell) -> Self {
        Self {
            gun: stored.gun.into(),
            position: stored.position.into(),
            velocity: stored.velocity.into(),
            age: Ticks(stored.age),
            flight_time: Ticks(stored.flight_time),
        }
    }
}

impl From<Gun> for v1::Gun {
    fn from(live: Gun) -> Self {
        Self { side: live.side.into(), shell_speed: live.shell_speed, damage: live.damage }
    }
}

impl From<v1::Gun> for Gun {
    fn from(stored: v1::Gun) -> Self {
        Self { side: stored.side.into(), shell_speed: stored.shell_speed, damage: stored.damage }
    }
}

impl From<Pickup> for v1::Pickup {
    fn from(live: Pickup) -> Self {
        Self { kind: live.kind.into(), position: live.position.into() }
    }
}

impl From<v1::Pickup> for Pickup {
    fn from(stored: v1::Pickup) -> Self {
        Self { kind: stored.kind.into(), position: stored.position.into() }
    }
}

impl From<Vector> for v1::Vector {
    fn from(live: Vector) -> Self {
        Self { x: live.x, y: live.y }
    }
}

impl From<v1::Vector> for Vector {
    fn from(stored: v1::Vector) -> Self {
        Self { x: stored.x, y: stored.y }
    }
}
