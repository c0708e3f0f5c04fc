//! The player's tank, whose turret looks after itself.

use tank_level_format::PowerUpKind;

use super::cannon::{Cannon, Shot};
use super::enemy::Enemy;
use crate::ai::course::Course;
use crate::ai::lock::{Lock, Target};
use crate::ai::navigator::Navigator;
use crate::ai::tuning::{LOCK_RADIUS, Ranks};
use crate::clock::Ticks;
use crate::geometry::{PIXEL, Vector};
use crate::heading::Heading;
use crate::physics::{Face, Gun, Shell, Side, Tank, TankId, Walls};

const SPEED: i32 = PIXEL * 3 / 2;
const BOOSTED_SPEED: i32 = PIXEL * 17 / 8;
pub const GUN: Gun = Gun { side: Side::Player, shell_speed: 4 * PIXEL, damage: 1 };
const POWER_GUN: Gun = Gun { damage: 3, shell_speed: 5 * PIXEL, ..GUN };

pub struct Player {
    pub tank: Tank,
    pub target: Option<Target>,
    /// Whether there is a target, and no wall before it.
    pub has_clear_shot: bool,
    /// Used only when the tank drives itself.
    pub navigator: Navigator,
    pub lock: Lock,
    /// The power-ups at work, and how long each has left.
    pub boosts: Vec<(PowerUpKind, Ticks)>,
    pub cannon: Cannon,
    pub course: Course,
    /// Where it has been waiting, and since when.
    pub(crate) camp: (Vector, Ticks),
}

impl Player {
    pub(super) fn new(position: Vector, hull: Heading, armour: u32, now: Ticks) -> Self {
        Self {
            tank: Tank::new(TankId::PLAYER, position, hull, SPEED, armour),
            target: None,
            has_clear_shot: false,
            navigator: Navigator::default(),
            lock: Lock::default(),
            boosts: Vec::new(),
            cannon: Cannon::default(),
            course: Course::default(),
            camp: (position, now),
        }
    }

    pub fn has(&self, kind: PowerUpKind) -> bool {
        self.boosts.iter().any(|&(boost, _)| boost == kind)
    }

    pub(super) fn boost(&mut self, kind: PowerUpKind, time: Ticks) {
        self.boosts.retain(|&(boost, _)| boost != kind);
        self.boosts.push((kind, time));
    }

    pub(super) fn update_boosts(&mut self) {
        self.boosts.retain_mut(|(_, left)| {
            left.count_down();
            *left > Ticks::ZERO
        });
        self.tank.speed = if self.has(PowerUpKind::Speed) { BOOSTED_SPEED } else { SPEED };
    }

    /// Turns the turret toward the locked target, or else back in line with the hull.
    pub(super) fn aim(&mut self, enemies: &[Enemy], ranks: &Ranks, walls: &Walls) {
        let Tank { position, hull, turret, .. } = self.tank;
        let seen =
            enemies.iter().map(|enemy| &enemy.tank).filter(|tank| !tank.hides_from(position));
        let sighting = |tank: &Tank| Target { id: tank.id, offset: tank.position - position };
        self.target = self.lock.scan(hull, ranks, seen.map(sighting));
        let offset: Option<Vector> = self.target.map(|target| target.offset);
        self.tank.turret = turret.step_toward(offset.map_or(hull, Heading::toward));
        self.has_clear_shot =
            offset.is_some_and(|offset| walls.has_line_of_fire(position, position + offset));
    }

    pub fn next_shot(&self) -> Shot {
        match self.target {
            _ if self.has(PowerUpKind::Rapid) => Shot::Rapid,
            Some(target) if Face::of(self.tank.hull, target.offset) == Face::Front => Shot::Aimed,
            _ => Shot::Wild,
        }
    }

    /// Fires once the gun is ready and the turret has swung onto any target.
    pub(super) fn update_gun(&mut self, trigger: bool, now: Ticks) -> Option<Shell> {
        let target: Option<Vector> = self.target.map(|target| target.offset);
        let is_on_target: bool =
            target.is_none_or(|target| Heading::toward(target) == self.tank.turret);
        if !self.cannon.tick(trigger, is_on_target.then(|| self.next_shot())) {
            return None;
        }
        self.tank.fired_at = Some(now);
        let gun: Gun = if self.has(PowerUpKind::Power) { POWER_GUN } else { GUN };
        Some(Shell::fired(&self.tank, gun, LOCK_RADIUS, target))
    }
}
