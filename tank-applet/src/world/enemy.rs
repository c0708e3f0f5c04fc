//! An enemy: a tank, the scanning state machine, and the brain that feeds it.

use fastrand::Rng;
use tank_level_format::EnemyKind;

use super::difficulty::Difficulty;
use crate::ai::corners::Bricks;
use crate::ai::navigator::{Navigator, RightOfWay};
use crate::ai::route::Pathfinder;
use crate::ai::scan::{Scanner, State};
use crate::ai::tactics::{Behaviour, Brain, Perception, Tactic};
use crate::ai::tuning::{
    ELBOW_ROOM, LATEST_PATROL_START, PIVOT_PERIOD, QUEUE_GAP, QUEUE_RADIUS, WARNING_TICKS,
};
use crate::clock::Ticks;
use crate::controls::Controls;
use crate::enemy_types::{EnemyType, Weapon};
use crate::geometry::{PIXEL, Vector};
use crate::heading::{Heading, Turn};
use crate::physics::{Crowd, Face, Gun, Shell, Tank, TankId, Walls};

/// A reinforcement is late by up to this much, so that no two games are alike.
const LATEST_ARRIVAL: Ticks = Ticks::SECOND;

pub struct Enemy {
    pub kind: EnemyKind,
    pub tank: Tank,
    pub scanner: Scanner,
    pub brain: Brain,
    pub navigator: Navigator,
    /// The offset at which it would fire now, while it is engaged. A mechanic's is to the tank
    /// that it mends, or else zero.
    pub aim: Vector,
    pub spawns_at: Ticks,
}

impl Enemy {
    /// An `omniscient` enemy always knows where the player is.
    pub(super) fn new(
        id: TankId,
        spawn: &tank_level_format::Enemy,
        omniscient: bool,
        random: &mut Rng,
    ) -> Self {
        let EnemyType { speed, armour, hit_radius, .. } = *EnemyType::of(spawn.kind);
        let stops = spawn.patrol.iter().chain(spawn.patrol.is_empty().then_some(&spawn.position));
        let patrol_starts_at = Ticks(random.u32(..=LATEST_PATROL_START.0));
        let delay = Ticks::seconds(spawn.delay_seconds.into());
        let lateness = Ticks(if delay == Ticks::ZERO { 0 } else { random.u32(..LATEST_ARRIVAL.0) });
        Self {
            kind: spawn.kind,
            tank: Tank {
                hit_radius,
                ..Tank::new(id, spawn.position.into(), Heading::new(spawn.heading.0), speed, armour)
            },
            scanner: Scanner::default(),
            brain: Brain::new(
                stops.map(|&stop| stop.into()).collect(),
                patrol_starts_at,
                omniscient,
            ),
            navigator: Navigator::default(),
            aim: Vector::ZERO,
            spawns_at: delay + lateness,
        }
    }

    pub fn stats(&self) -> &'static EnemyType {
        EnemyType::of(self.kind)
    }

    pub fn is_engaged(&self) -> bool {
        self.scanner.state != State::Patrol
    }

    pub fn is_about_to_fire(&self) -> bool {
        self.scanner.state == State::Fire
            && self.scanner.aim_counter + WARNING_TICKS > self.stats().senses.aim_count
    }

    pub fn hunts(&self) -> bool {
        self.stats().tactic.hunts()
    }

    /// Any tank breaks through to the base.
    pub(super) fn bricks(&self) -> Bricks {
        match self.stats().bricks {
            Bricks::Avoid if self.brain.behaviour == Behaviour::Raid => Bricks::BreakIfNeeded,
            bricks => bricks,
        }
    }

    /// What a blow of `damage` on this face takes from its armour.
    pub fn damage_on(&self, face: Face, damage: u32) -> u32 {
        if face == Face::Front && self.stats().is_plated { 0 } else { damage * face.weakness() }
    }

    /// Whether half its armour is gone.
    pub(super) fn is_enraged(&self) -> bool {
        2 * self.tank.armour <= self.tank.full_armour
    }

    /// Scans and plans. Answers whether it fires.
    pub(super) fn think(
        &mut self,
        perception: &Perception,
        difficulty: Difficulty,
        pathfinder: &mut Pathfinder,
    ) -> bool {
        let stats: &EnemyType = self.stats();
        let tactic: Tactic = match (stats.tactic, stats.weapon) {
            (Tactic::Hunt, Weapon::Cannon)
                if difficulty.wits().hunters_flank && !stats.is_plated =>
            {
                Tactic::Flank(3)
            }
            (tactic, _) => tactic,
        };
        let target: Option<Vector> = self.brain.look(tactic, &stats.senses, &self.tank, perception);
        let fire: bool = match target {
            Some(target) => self.engage(target, perception, difficulty),
            None => self.scanner.tick(&stats.senses, &mut self.tank.turret, None),
        };
        self.brain.plan(tactic, &self.tank, &mut self.navigator, pathfinder, perception);
        fire
    }

    /// Shows the state machine a target. Answers whether it fires.
    #[inline(never)] // The sandbox charges a function for its whole body, taken or not.
    fn engage(&mut self, target: Vector, perception: &Perception, difficulty: Difficulty) -> bool {
        let stats: &EnemyType = self.stats();
        let offset: Vector = target - self.tank.position;
        if self.scanner.state == State::Fire && stats.weapon != Weapon::Plain {
            // Else its count would start again at each sector that a moving target enters.
            self.tank.turret = self.tank.turret.step_toward(Heading::toward(offset));
        }
        let fire: bool = self.scanner.tick(&stats.senses, &mut self.tank.turret, Some(offset));
        if self.is_engaged() {
            self.take_aim(target, fire, perception, difficulty);
        }
        fire
    }

    #[inline(never)]
    fn take_aim(&mut self, target: Vector, fire: bool, seen: &Perception, difficulty: Difficulty) {
        let stats: &EnemyType = self.stats();
        let has_read_course: bool =
            difficulty.wits().reading_time.is_some_and(|time| seen.course.held >= time);
        let leads: bool = match stats.weapon {
            Weapon::Rifle => true,
            Weapon::Cannon | Weapon::Fan => fire && has_read_course,
            _ => false,
        };
        match seen.player.filter(|player| leads && player.position == target) {
            None => self.aim = target - self.tank.position,
            // Working it out in every tick would cost too much.
            Some(_)
                if !(fire || self.scanner.aim_counter < 2 || self.tank.is_sight_tick(seen.now)) => {
            }
            Some(player) => {
                let shell_speed: i32 = self.gun(difficulty).shell_speed;
                self.aim = seen.course.intercept(player, self.tank.position, shell_speed);
            }
        }
        if fire {
            self.tank.fired_at = Some(seen.now);
        }
        let rams: bool = matches!(stats.weapon, Weapon::Ram | Weapon::RamAndMortars);
        if rams || stats.is_plated && seen.now.every(PIVOT_PERIOD) {
            self.tank.hull = self.tank.hull.step_toward(self.tank.turret);
        }
    }

    pub(super) fn gun(&self, difficulty: Difficulty) -> Gun {
        let gun: Gun = self.stats().gun;
        Gun { shell_speed: difficulty.enemy_shell_speed(gun.shell_speed), ..gun }
    }

    /// Its aim, unless the target is so exactly on top of it that only the barrel points anywhere.
    pub(super) fn bearing(&self) -> Vector {
        if self.aim == Vector::ZERO { self.tank.turret.vector(PIXEL) } else { self.aim }
    }

    /// The shell that flies `place` steps to the right of its bearing.
    pub(super) fn shell(&self, gun: Gun, place: i32) -> Shell {
        let range: i32 = self.stats().senses.firing_radius.max(self.aim.length());
        let aim: Vector = self.bearing();
        let bearing: Vector = aim + aim.rightward().scaled(place, 2);
        Shell::along(&self.tank, gun, range, bearing.with_length(gun.shell_speed))
    }

    /// The tank nearest a corner goes first. Tanks that all press on to it wedge each other.
    #[inline(never)] // The sandbox charges a loop for its whole body, taken or not.
    pub(super) fn right_of_way(&self, others: &[Self], crowd: &Crowd) -> RightOfWay {
        let Some((corner, place)) = self.place_in_queue() else { return RightOfWay::Go };
        let goes_first = |other: &Self| -> bool {
            other.place_in_queue().is_some_and(|(its_corner, its_place)| {
                its_place < place && (its_corner - corner).within(Tank::WIDTH)
            })
        };
        let ahead: Vector = self.tank.hull.vector(PIXEL);
        let mut duty = RightOfWay::Go;
        crowd.find_near(self.tank.position, QUEUE_GAP, |index, position| {
            let offset: Vector = position - self.tank.position;
            if offset.within(QUEUE_GAP) && others.get(index).is_some_and(goes_first) {
                let crowds: bool = offset.within(ELBOW_ROOM) && offset.dot(ahead) > 0;
                duty = if crowds { RightOfWay::MakeRoom } else { RightOfWay::Wait };
            }
            duty == RightOfWay::MakeRoom
        });
        duty
    }

    /// The corner that it is about to take, and the square of the distance to it.
    #[inline(never)]
    fn place_in_queue(&self) -> Option<(Vector, i64)> {
        let corner: Vector =
            self.navigator.follower.next_corner().filter(|_| !self.is_engaged())?;
        let offset: Vector = corner - self.tank.position;
        offset.within(QUEUE_RADIUS).then(|| (corner, offset.length_squared()))
    }

    /// Follows its route, unless it has halted to aim. Answers what it tried.
    pub(super) fn drive(&mut self, walls: &Walls, others: &Crowd, now: Ticks) -> Controls {
        if self.is_engaged() || self.brain.behaviour.is_committed() {
            self.tank.hidden = false;
            self.tank.velocity = Vector::ZERO;
            return Controls::default();
        }
        let controls: Controls = self.navigator.steer(&self.tank);
        self.tank.drive(controls, walls, others);
        if self.tank.is_sight_tick(now) {
            self.tank.take_cover(walls, now);
            if self.brain.behaviour == Behaviour::Search {
                self.tank.turret = self.tank.turret.turned(Turn::Right);
            }
        }
        if self.brain.behaviour != Behaviour::Search {
            self.tank.turret = self.tank.turret.step_toward(self.tank.hull);
        }
        controls
    }
}
