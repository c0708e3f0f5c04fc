//! Firing, hits and damage.

use super::{Effect, EffectKind, Pilot, Shell, Side, Tank, World};
use crate::clock::Ticks;
use crate::geometry::Vector;

impl World {
    pub(super) fn launch(&mut self, shell: Shell) {
        let muzzle: Vector =
            shell.position + shell.velocity.scaled(Tank::RADIUS, shell.gun.shell_speed);
        self.effects.push(Effect::new(EffectKind::MuzzleFlash, muzzle));
        self.tally.shots += u32::from(shell.gun.side == Side::Player);
        self.shells.push(shell);
    }

    pub(super) fn fly_shells(&mut self) {
        let mut shells: Vec<Shell> = std::mem::take(&mut self.shells);
        shells.retain_mut(|shell| {
            let ending: Option<EffectKind> = self.fly(shell);
            self.effects.extend(ending.map(|kind| Effect::new(kind, shell.position)));
            ending.is_none()
        });
        self.shells = shells;
        self.enemies.retain(|enemy| enemy.tank.is_alive());
    }

    /// Moves a shell. If that ends its flight, answers what is seen there.
    fn fly(&mut self, shell: &mut Shell) -> Option<EffectKind> {
        shell.position += shell.velocity;
        shell.flight_left.count_down();
        if self.strike_tank(shell) || self.walls.stop_shell_at(shell.position) {
            return Some(EffectKind::Spark);
        }
        (shell.flight_left == Ticks::ZERO).then_some(EffectKind::Dust)
    }

    fn strike_tank(&mut self, shell: &Shell) -> bool {
        let by_player: bool = shell.gun.side == Side::Player;
        let struck: Option<&mut Tank> = if by_player {
            self.enemies.iter_mut().map(|enemy| &mut enemy.tank).find(|tank| shell.touches(tank))
        } else {
            Some(&mut self.player.tank).filter(|tank| shell.touches(tank))
        };
        let Some(tank) = struck else { return false };
        if self.pilot == Pilot::Decoy || self.outcome.is_some() {
            return true;
        }
        tank.armour = tank.armour.saturating_sub(shell.gun.damage);
        tank.hit_at = Some(self.now);
        self.tally.hits += u32::from(by_player);
        if !tank.is_alive() {
            self.tally.destroyed += u32::from(by_player);
            self.wrecks.push(tank.position);
            self.effects.push(Effect::new(EffectKind::Blast, tank.position));
        }
        true
    }
}
