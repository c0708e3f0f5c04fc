//! Firing, hits and damage.

use tank_level_format::{PolygonKind, PowerUpKind};

use super::effect::{Cue, EffectKind};
use super::enemy::Enemy;
use super::pickup::Pickup;
use super::state::{Pilot, World};
use crate::clock::Ticks;
use crate::controls::{Controls, Throttle};
use crate::geometry::{PIXEL, Vector};
use crate::physics::{Bomb, Face, Shell, Side, Tank, TankId};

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
        self.scoreboard.shots += u32::from(by_player && self.outcome.is_none());
        self.shells.push(shell);
    }

    /// Answers whether it is still in flight. If not, the next shell takes its place in the list.
    pub(super) fn fly_shell(&mut self, index: usize) -> bool {
        let mut shell: Shell = self.shells[index];
        let Some(ending) = self.fly(&mut shell) else {
            self.shells[index] = shell;
            return true;
        };
        self.shells.remove(index);
        self.spawn_effect(ending, shell.position);
        false
    }

    /// Moves a shell. If that ends its flight, answers what is seen there.
    fn fly(&mut self, shell: &mut Shell) -> Option<EffectKind> {
        let from: Vector = shell.position;
        shell.position = from + shell.velocity;
        shell.age = shell.age.next();
        if let Some(wall) = self.walls.hit_by_shell(from, shell.position) {
            self.strike_wall(wall, shell);
            return Some(EffectKind::Spark);
        }
        let is_spent: bool =
            shell.age >= shell.flight_time || !self.walls.in_bounds(shell.position);
        match shell.gun.side {
            Side::Player => self.strike_enemy(shell),
            Side::Enemy => self.strike_defender(shell).then_some(EffectKind::Spark),
        }
        .or(is_spent.then_some(EffectKind::Dust))
    }

    #[inline(never)] // The sandbox charges a function for its whole body, taken or not.
    fn strike_wall(&mut self, wall: usize, shell: &Shell) {
        // Opening a way is no miss.
        if shell.gun.side == Side::Player && self.walls.all()[wall].kind == PolygonKind::Brick {
            self.scoreboard.shots -= u32::from(self.outcome.is_none());
        }
        self.damage_wall(wall, shell.gun.damage);
    }

    pub(super) fn drop_bombs(&mut self) {
        self.bombs.iter_mut().for_each(|bomb| bomb.age = bomb.age.next());
        // They all fly for as long, so the oldest is first.
        while self.bombs.first().is_some_and(|bomb| bomb.age >= Bomb::FLIGHT_TIME) {
            let bomb: Bomb = self.bombs.remove(0);
            self.explode(bomb.to, Tank::RADIUS);
            if bomb.reaches(self.player.tank.position) {
                self.hurt_player(Bomb::DAMAGE);
            }
        }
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

    fn strike_enemy(&mut self, shell: &Shell) -> Option<EffectKind> {
        let index: usize = self.enemies.iter().position(|enemy| shell.touches(&enemy.tank))?;
        let face = Face::of(self.enemies[index].tank.hull, -shell.velocity);
        let damage: u32 = self.enemies[index].damage_on(face, shell.gun.damage);
        if damage == 0 || self.outcome.is_some() {
            self.cues.push(Cue::Deflected);
            return Some(EffectKind::Dust);
        }
        self.scoreboard.hits += 1;
        self.player.camp.1 = self.now;
        self.cues.push(if face == Face::Front { Cue::Hit } else { Cue::WeakSpotHit });
        if self.enemies[index].tank.take_damage(damage, self.now) {
            let enemy: Enemy = self.enemies.remove(index);
            self.reward(&enemy);
        }
        Some(EffectKind::Spark)
    }

    #[inline(never)]
    fn reward(&mut self, enemy: &Enemy) {
        let position: Vector = enemy.tank.position;
        let points: u32 = self.difficulty.score(enemy.stats().points);
        self.scoreboard.destroyed += 1;
        self.scoreboard.score = self.scoreboard.score.saturating_add(points);
        self.wreck(&enemy.tank);
        self.spawn_effect(EffectKind::Score(points), position);
        if let Some(kind) = enemy.stats().drops {
            self.drop_pickup(Pickup { kind, position });
        }
    }

    /// Answers whether the shell has met the player or the base.
    fn strike_defender(&mut self, shell: &Shell) -> bool {
        if shell.touches(&self.player.tank) {
            let face = Face::of(self.player.tank.hull, -shell.velocity);
            self.hurt_player(shell.gun.damage * face.weakness());
        } else if self.base.as_ref().is_some_and(|base| shell.touches(base)) {
            self.hurt_base(shell.gun.damage);
        } else {
            return false;
        }
        true
    }

    #[inline(never)]
    pub(super) fn hurt_player(&mut self, damage: u32) {
        let is_safe: bool = self.pilot == Pilot::Decoy || self.player.has(PowerUpKind::Shield);
        if !is_safe && self.outcome.is_none() && self.player.tank.is_alive() {
            self.cues.push(Cue::Hurt);
            self.scoreboard.damage += damage.min(self.player.tank.armour);
            if self.player.tank.take_damage(damage, self.now) {
                self.wreck(&self.player.tank.clone());
            }
        }
    }

    #[inline(never)]
    pub(super) fn hurt_base(&mut self, damage: u32) {
        let Some(base) = self.base.as_mut().filter(|_| self.outcome.is_none()) else { return };
        self.cues.push(Cue::BaseHit);
        if base.take_damage(damage, self.now) {
            let position: Vector = base.position;
            self.explode(position, 3 * Tank::RADIUS / 2);
        }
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
