//! The player's tank, whose turret looks after itself.

use super::shell::{Gun, Shell, Side};
use super::{Enemy, Tank, TankId, Walls};
use crate::ai::lock::{Lock, Target};
use crate::ai::navigator::Navigator;
use crate::ai::tuning::{LOCK_RADIUS, SLOT_RANKS};
use crate::clock::Ticks;
use crate::geometry::{PIXEL, Vector};
use crate::heading::Heading;

const ARMOUR: u32 = 8;
const SPEED: i32 = PIXEL * 3 / 2;
const RELOAD: Ticks = Ticks(14);
const GUN: Gun = Gun { side: Side::Player, shell_speed: 4 * PIXEL, damage: 1 };

pub struct Player {
    pub tank: Tank,
    pub target: Option<Target>,
    /// Whether there is a target, and no wall before it.
    pub has_clear_shot: bool,
    /// Used only when the tank drives itself.
    pub navigator: Navigator,
    lock: Lock,
    reload_left: Ticks,
    trigger_held: bool,
    /// A press that came during the reload, kept so that it is not lost.
    shot_owed: bool,
}

impl Player {
    pub(super) fn new(position: Vector) -> Self {
        Self {
            tank: Tank::new(TankId::PLAYER, position, Heading::default(), SPEED, ARMOUR),
            target: None,
            has_clear_shot: false,
            navigator: Navigator::default(),
            lock: Lock::default(),
            reload_left: Ticks::ZERO,
            trigger_held: false,
            shot_owed: false,
        }
    }

    /// Turns the turret toward the locked target, or else back in line with the hull.
    pub(super) fn aim(&mut self, enemies: &[Enemy], walls: &Walls) {
        let Tank { position, hull, turret, .. } = self.tank;
        let sighting =
            |enemy: &Enemy| Target { id: enemy.tank.id, offset: enemy.tank.position - position };
        self.target = self.lock.scan(hull, &SLOT_RANKS, enemies.iter().map(sighting));
        let offset: Option<Vector> = self.target.map(|target| target.offset);
        self.tank.turret = turret.step_toward(offset.map_or(hull, Heading::toward));
        self.has_clear_shot =
            offset.is_some_and(|offset| walls.allow_shot(position, position + offset));
    }

    /// Fires once the gun is loaded and the turret has swung onto any target.
    pub(super) fn work_gun(&mut self, trigger: bool) -> Option<Shell> {
        self.shot_owed |= trigger && !self.trigger_held;
        self.trigger_held = trigger;
        self.reload_left.count_down();
        let target: Option<Vector> = self.target.map(|target| target.offset);
        let swinging: bool =
            target.is_some_and(|target| Heading::toward(target) != self.tank.turret);
        if !(trigger || self.shot_owed) || swinging || self.reload_left > Ticks::ZERO {
            return None;
        }
        (self.reload_left, self.shot_owed) = (RELOAD, false);
        Some(Shell::fired(&self.tank, GUN, LOCK_RADIUS, target))
    }
}
