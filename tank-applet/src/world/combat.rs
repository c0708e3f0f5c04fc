//! Firing, hits and damage.

use tank_level_format::PowerUpKind;

use super::effect::{Cue, EffectKind};
use super::enemy::Enemy;
use super::pickup::Pickup;
use super::state::{Pilot, World};
use crate::clock::Ticks;
use crate::controls::{Controls, Throttle};
use crate::geometry::{PIXEL, Vector};
use crate::physics::{Shell, Side, Tank, TankId};

/// A tank that pushes at a brick wall damages it this often.
const RAM_PERIOD: Ticks = Ticks(10);
/// The oldest wrecks are cleared away past this many.
const MOST_WRECKS: usize = 16;

impl World {
    pub(super) fn launch(&mut self, shell: Shell) {
        let by_player: bool = shell.gun.side == Side::Player;
        let muzzle: Vector =
            shell.position + shell.velocity.scaled(Tank::RADIUS, shell.gun.shell_speed);
        self.spawn_effect(EffectKind::MuzzleFlash, muzzle);
        self.cues.push(if by_player { Cue::Shot } else { Cue::EnemyShot });
        self.scoreboard.shots += u32::from(by_player);
        self.shells.push(shell);
    }

    pub(super) fn fly_shells(&mut self) {
        let mut shells: Vec<Shell> = std::mem::take(&mut self.shells);
        shells.retain_mut(|shell| {
            self.fly(shell).map(|ending| self.spawn_effect(ending, shell.position)).is_none()
        });
        self.shells = shells;
    }

    /// Moves a shell. If that ends its flight, answers what is seen there.
    fn fly(&mut self, shell: &mut Shell) -> Option<EffectKind> {
        let from: Vector = shell.position;
        shell.position = from + shell.velocity;
        shell.age = shell.age.next();
        if let Some(wall) = self.walls.hit_by_shell(from, shell.position) {
            self.damage_wall(wall, shell.gun.damage);
            return Some(EffectKind::Spark);
        }
        let struck: bool = match shell.gun.side {
            Side::Player => self.strike_enemy(shell),
            Side::Enemy => self.strike_player(shell) || self.strike_base(shell),
        };
        if struck || !self.walls.in_bounds(shell.position) {
            return Some(EffectKind::Spark);
        }
        (shell.age >= shell.flight_time).then_some(EffectKind::Dust)
    }

    /// The brick wall that a tank has worn in this tick by driving at it, if any.
    pub(super) fn rammed_by(&self, tank: &Tank, controls: Controls) -> Option<usize> {
        let pushes: bool = self.now.every(RAM_PERIOD)
            && controls.throttle == Throttle::Forward
            && tank.velocity.within(tank.speed * 3 / 4);
        pushes.then(|| self.walls.rammed(tank.position, tank.hull.vector(PIXEL)))?
    }

    #[inline(never)] // The sandbox charges a function for its whole body, taken or not.
    pub(super) fn damage_wall(&mut self, wall: usize, damage: u32) {
        if self.walls.apply_damage(wall, damage) {
            self.pathfinder.open(wall);
            self.spawn_effect(EffectKind::Rubble, self.walls.all()[wall].centre());
            self.cues.push(Cue::Crumble);
        }
    }

    fn strike_enemy(&mut self, shell: &Shell) -> bool {
        let Some(index) = self.enemies.iter().position(|enemy| shell.touches(&enemy.tank)) else {
            return false;
        };
        if self.outcome.is_none() {
            self.scoreboard.hits += 1;
            self.cues.push(Cue::Hit);
            if damage(&mut self.enemies[index].tank, shell, self.now) {
                let enemy: Enemy = self.enemies.remove(index);
                self.reward(&enemy);
            }
        }
        true
    }

    #[inline(never)]
    fn reward(&mut self, enemy: &Enemy) {
        let position: Vector = enemy.tank.position;
        let points: u32 = self.difficulty.score(enemy.stats().points);
        self.scoreboard.destroyed += 1;
        self.scoreboard.score += points;
        self.wreck(&enemy.tank);
        self.spawn_effect(EffectKind::Score(points), position);
        if let Some(kind) = enemy.stats().drops {
            self.pickups.push(Pickup { kind, position });
        }
    }

    fn strike_player(&mut self, shell: &Shell) -> bool {
        if !shell.touches(&self.player.tank) {
            return false;
        }
        if self.pilot != Pilot::Decoy
            && self.outcome.is_none()
            && !self.player.has(PowerUpKind::Shield)
        {
            self.cues.push(Cue::Hurt);
            self.scoreboard.damage += shell.gun.damage;
            if damage(&mut self.player.tank, shell, self.now) {
                self.wreck(&self.player.tank.clone());
            }
        }
        true
    }

    fn strike_base(&mut self, shell: &Shell) -> bool {
        let Some(base) = self.base.as_mut().filter(|base| shell.touches(base)) else {
            return false;
        };
        if self.outcome.is_none() {
            self.cues.push(Cue::BaseHit);
            if damage(base, shell, self.now) {
                let position: Vector = base.position;
                self.explode(position, 3 * Tank::RADIUS / 2);
            }
        }
        true
    }

    fn wreck(&mut self, tank: &Tank) {
        if self.wrecks.len() == MOST_WRECKS {
            self.wrecks.remove(0);
        }
        self.wrecks.push(tank.position);
        self.explode(tank.position, tank.hit_radius);
        if tank.id == TankId::PLAYER {
            self.scoreboard.lives -= 1;
            self.scoreboard.lives_lost += 1;
            self.player.target = None;
            self.cues.push(Cue::LifeLost);
        }
    }

    fn explode(&mut self, position: Vector, hit_radius: i32) {
        if hit_radius > Tank::RADIUS {
            for (x, y) in [(-10, -6), (9, -8), (-7, 9), (10, 7)] {
                self.spawn_effect(EffectKind::Blast, position + Vector::pixels(x, y));
            }
        }
        self.spawn_effect(EffectKind::Blast, position);
        self.cues.push(Cue::Blast);
    }
}

/// Answers whether that destroyed the tank.
fn damage(tank: &mut Tank, shell: &Shell, now: Ticks) -> bool {
    tank.armour = tank.armour.saturating_sub(shell.gun.damage);
    tank.hit_at = Some(now);
    !tank.is_alive()
}
