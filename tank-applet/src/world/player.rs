//! The player's tank, whose turret looks after itself.

use tank_level_format::PowerUpKind;

use super::enemy::Enemy;
use crate::ai::lock::{Lock, Target};
use crate::ai::navigator::Navigator;
use crate::ai::tuning::{LOCK_RADIUS, Ranks};
use crate::clock::Ticks;
use crate::geometry::{PIXEL, Vector};
use crate::heading::Heading;
use crate::physics::{Gun, Shell, Side, Tank, TankId, Walls};

const SPEED: i32 = PIXEL * 3 / 2;
const BOOSTED_SPEED: i32 = PIXEL * 17 / 8;
const RELOAD: Ticks = Ticks(14);
const RAPID_RELOAD: Ticks = Ticks(7);
const GUN: Gun = Gun { side: Side::Player, shell_speed: 4 * PIXEL, damage: 1 };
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
    pub(crate) reload_left: Ticks,
    pub(crate) trigger_held: bool,
    /// A press that came during the reload, kept so that it is not lost.
    pub(crate) shot_buffered: bool,
}

impl Player {
    pub(super) fn new(position: Vector, hull: Heading, armour: u32) -> Self {
        Self {
            tank: Tank::new(TankId::PLAYER, position, hull, SPEED, armour),
            target: None,
            has_clear_shot: false,
            navigator: Navigator::default(),
            lock: Lock::default(),
            boosts: Vec::new(),
            reload_left: Ticks::ZERO,
            trigger_held: false,
            shot_buffered: false,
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

    /// Fires once the gun is loaded and the turret has swung onto any target.
    pub(super) fn update_gun(&mut self, trigger: bool, now: Ticks) -> Option<Shell> {
        self.shot_buffered |= trigger && !self.trigger_held;
        self.trigger_held = trigger;
        self.reload_left.count_down();
        let target: Option<Vector> = self.target.map(|target| target.offset);
        let swinging: bool =
            target.is_some_and(|target| Heading::toward(target) != self.tank.turret);
        if !(trigger || self.shot_buffered) || swinging || self.reload_left > Ticks::ZERO {
            return None;
        }
        self.reload_left = if self.has(PowerUpKind::Rapid) { RAPID_RELOAD } else { RELOAD };
        self.shot_buffered = false;
        self.tank.fired_at = Some(now);
        let gun: Gun = if self.has(PowerUpKind::Power) { POWER_GUN } else { GUN };
        Some(Shell::fired(&self.tank, gun, LOCK_RADIUS, target))
    }
}
