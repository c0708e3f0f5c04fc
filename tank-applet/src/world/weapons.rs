//! What enemies do with their weapons: shells, bombs, charges and repairs.

use super::effect::{Cue, EffectKind};
use super::enemy::Enemy;
use super::state::World;
use crate::ai::tactics::Behaviour;
use crate::ai::tuning::{MENDING_PERIOD, MENDING_RADIUS};
use crate::clock::Ticks;
use crate::enemy_types::Weapon;
use crate::geometry::{PIXEL, Vector};
use crate::heading::Heading;
use crate::physics::{Bomb, Face, Gun, Tank};

/// How far to each side of its line the juggernaut drops a bomb. A short step aside is still safe.
const BOMB_SPREAD: i32 = 50 * PIXEL;
/// How far from the tank that it looks after a mechanic stands.
const ESCORT_GAP: i32 = 24 * PIXEL;
/// Enough to bring any brick wall down.
const CRASH_DAMAGE: u32 = 3;

impl World {
    #[inline(never)] // The sandbox charges a loop for its whole body, taken or not.
    pub(super) fn fire_weapon(&mut self, index: usize) {
        let enemy: &mut Enemy = &mut self.enemies[index];
        let gun: Gun = enemy.gun(self.difficulty);
        let (from, aim): (Vector, Vector) = (enemy.tank.position, enemy.bearing());
        match enemy.stats().weapon {
            Weapon::Plain | Weapon::Cannon | Weapon::Rifle => self.fire_shells(index, gun, 0),
            Weapon::Fan if enemy.is_enraged() => self.fire_shells(index, gun, 2),
            Weapon::Fan => self.fire_shells(index, gun, 1),
            Weapon::Mortar => self.lob(from, aim),
            weapon @ (Weapon::Ram | Weapon::RamAndMortars) => {
                enemy.tank.hull = Heading::toward(aim);
                enemy.brain.begin(Behaviour::WindUp(aim.with_length(gun.shell_speed)), self.now);
                self.cues.push(Cue::WindUp);
                if weapon == Weapon::RamAndMortars && enemy.is_enraged() {
                    let aside: Vector = aim.rightward().with_length(BOMB_SPREAD);
                    self.lob(from, aim + aside);
                    self.lob(from, aim - aside);
                }
            }
            Weapon::Spanner => {}
        }
    }

    fn fire_shells(&mut self, index: usize, gun: Gun, either_side: i32) {
        for place in -either_side..=either_side {
            self.launch(self.enemies[index].shell(gun, place));
        }
    }

    fn lob(&mut self, from: Vector, offset: Vector) {
        self.bombs.push(Bomb { from, to: from + offset, age: Ticks::ZERO });
        self.spawn_effect(EffectKind::MuzzleFlash, from);
        self.cues.push(Cue::BombAway);
    }

    /// One step of a charge, which ends at whatever it meets.
    #[inline(never)]
    pub(super) fn charge(&mut self, index: usize, step: Vector) {
        let enemy: &mut Enemy = &mut self.enemies[index];
        let has_moved: bool = enemy.tank.rush(step, &self.walls, &self.crowd);
        let nose: Vector = enemy.tank.position + step;
        let reach: i32 = enemy.tank.hit_radius + Tank::RADIUS;
        let meets = |tank: &Tank| -> bool {
            tank.is_alive()
                && (tank.position - nose).within(reach)
                && (tank.position - nose).dot(step) > 0
        };
        let [meets_player, meets_base]: [bool; 2] =
            [meets(&self.player.tank), self.base.as_ref().is_some_and(meets)];
        if has_moved && !meets_player && !meets_base {
            return;
        }
        enemy.brain.begin(Behaviour::Recover, self.now);
        let (position, damage): (Vector, u32) = (enemy.tank.position, enemy.stats().gun.damage);
        self.spawn_effect(EffectKind::Spark, position + step.with_length(Tank::RADIUS));
        self.cues.push(Cue::Deflected);
        if meets_player {
            self.hurt_player(damage * Face::of(self.player.tank.hull, -step).weakness());
        } else if meets_base {
            self.hurt_base(damage);
        } else if let Some(wall) = self.walls.rammed(position + step, step) {
            self.damage_wall(wall, CRASH_DAMAGE);
        }
    }

    /// A mechanic keeps beside the nearest tank, or a hurt one if it can, and mends it.
    #[inline(never)]
    pub(super) fn tend(&mut self, index: usize) {
        let Tank { id, position, .. } = self.enemies[index].tank;
        if !(self.now + Ticks(id.0.into())).every(MENDING_PERIOD) {
            return;
        }
        let player: Vector = self.player.tank.position;
        let urgency = |enemy: &&mut Enemy| -> i64 {
            let distance: i64 = (enemy.tank.position - position).length_squared();
            if enemy.tank.armour < enemy.tank.full_armour { distance / 16 } else { distance }
        };
        let patients =
            self.enemies.iter_mut().filter(|enemy| enemy.stats().weapon != Weapon::Spanner);
        let (behaviour, beam): (Behaviour, Vector) = match patients.min_by_key(urgency) {
            None => (Behaviour::Patrol, Vector::ZERO),
            Some(Enemy { tank, .. }) => {
                let offset: Vector = tank.position - position;
                let mends: bool = tank.armour < tank.full_armour && offset.within(MENDING_RADIUS);
                tank.armour += u32::from(mends);
                // Never behind it, where no shell could pick the mechanic out.
                let to_player: Vector = (player - tank.position).with_length(ESCORT_GAP);
                let aside: Vector = to_player.rightward();
                let beside: Vector = tank.position
                    + to_player.scaled(1, 3)
                    + if aside.dot(offset) < 0 { aside } else { -aside };
                (Behaviour::Escort(beside), if mends { offset } else { Vector::ZERO })
            }
        };
        let mechanic: &mut Enemy = &mut self.enemies[index];
        (mechanic.brain.behaviour, mechanic.aim) = (behaviour, beam);
    }
}
