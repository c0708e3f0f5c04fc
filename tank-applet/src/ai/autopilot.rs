//! Drivers for the player's tank. They give the same [`Controls`] as the keypad.

use fastrand::Rng;

use super::route::Router;
use super::tuning::{
    DODGE_TURN_TIME, DODGE_WIDTH, PATROL_PATIENCE, REPAIR_AT_DAMAGE, REROUTE_PERIOD, STANDOFF,
};
use crate::clock::Ticks;
use crate::controls::{Controls, Throttle};
use crate::geometry::{UNIT, Vector};
use crate::heading::{Heading, Turn};
use crate::world::{Enemy, Player, Shell, Side, Tank, TankId};

/// Plays to win: dodges, shells what it can hit, and makes for a repair kit or an enemy.
pub fn fight(
    player: &mut Player,
    enemies: &[Enemy],
    shells: &[Shell],
    repair_kits: &[Vector],
    router: &mut Router,
    now: Ticks,
) -> Controls {
    let position: Vector = player.tank.position;
    let distance = |place: &Vector| -> i64 { (*place - position).length_squared() };
    let hurt: bool = player.tank.full_armour - player.tank.armour >= REPAIR_AT_DAMAGE;
    let repair_kit: Option<Vector> =
        repair_kits.iter().copied().filter(|_| hurt).min_by_key(distance);
    let goal: Option<Vector> = repair_kit
        .or(player.target.map(|target| position + target.offset))
        .or_else(|| enemies.iter().map(|enemy| enemy.tank.position).min_by_key(distance));
    let Some(goal) = goal else { return Controls::default() };

    player.navigator.goal = goal;
    if player.navigator.needs_route(now, REROUTE_PERIOD) {
        player.navigator.ask(TankId::PLAYER, router, now);
    }
    let fire: bool = player.has_clear_shot;
    if let Some(dodge) = shells.iter().find_map(|shell| dodge(&player.tank, shell, now)) {
        return Controls { fire, ..dodge };
    }
    if fire && player.target.is_some_and(|target| target.offset.within(STANDOFF)) {
        return Controls { fire, ..Controls::default() };
    }
    Controls { fire, ..player.navigator.driver.steer(&player.tank) }
}

/// Drives out of a shell's way, forward or in reverse, if the tank is in it.
fn dodge(tank: &Tank, shell: &Shell, now: Ticks) -> Option<Controls> {
    let (offset, course): (Vector, Vector) =
        (tank.position - shell.position, shell.velocity.with_length(UNIT));
    let miss: i32 = offset.along(course.rightward());
    if shell.gun.side == Side::Player || offset.along(course) < 0 || miss.abs() > DODGE_WIDTH {
        return None;
    }
    let ahead: Vector = tank.hull.vector(UNIT);
    let side: i32 =
        if miss.abs() < DODGE_WIDTH / 4 { ahead.along(course.rightward()) } else { miss };
    let escape: Vector = course.rightward().scaled(if side < 0 { -1 } else { 1 }, 1);
    let (throttle, facing): (Throttle, Vector) = if ahead.dot(escape) > 0 {
        (Throttle::Forward, escape)
    } else {
        (Throttle::Reverse, Vector::ZERO - escape)
    };
    let turn: Option<Turn> = tank.hull.turn_toward(Heading::toward(facing));
    Some(Controls { turn: turn.filter(|_| now.every(DODGE_TURN_TIME)), throttle, fire: false })
}

/// Drives from one of `places` to another, at random, and never fires.
pub fn roam(
    player: &mut Player,
    places: &[Vector],
    random: &mut Rng,
    router: &mut Router,
    now: Ticks,
) -> Controls {
    if !places.is_empty() && player.navigator.needs_route(now, PATROL_PATIENCE) {
        player.navigator.goal = places[random.u32(..places.len() as u32) as usize];
        player.navigator.ask(TankId::PLAYER, router, now);
    }
    player.navigator.driver.steer(&player.tank)
}
