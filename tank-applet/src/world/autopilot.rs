//! Plays the game. It only reads the world, and only what the screen and the map show. It acts
//! through the same [`Controls`] as the keypad.

use tank_level_format::PowerUpKind;

use super::pickup::Pickup;
use super::state::World;
use crate::ai::tuning::{
    DETOUR, DODGE_TURN_TIME, DODGE_WIDTH, REACTION_TIME, REPAIR_AT_DAMAGE, STANDOFF,
};
use crate::clock::Ticks;
use crate::controls::{Controls, Throttle};
use crate::geometry::{PIXEL, Vector};
use crate::heading::{Heading, Turn};
use crate::physics::{Shell, Side, Tank};

/// It weighs no more shells than this at once.
const MOST_THREATS: usize = 5;
/// How far ahead it looks for a wall when it dodges, or for a brick to shoot.
const LOOK_AHEAD: i32 = 12 * PIXEL;

pub struct Intent {
    pub goal: Option<Vector>,
    /// How to drive in place of following the route to the goal.
    pub manoeuvre: Option<Controls>,
    pub fire: bool,
}

pub fn decide(world: &World) -> Intent {
    let tank: &Tank = &world.player.tank;
    let in_reach: bool = world.player.target.is_some_and(|target| target.offset.within(STANDOFF));
    let pickup: Option<Vector> = wanted_pickup(world);
    let holds_ground: bool = world.player.has_clear_shot && in_reach && pickup.is_none();
    let course: Vector = if holds_ground { Vector::ZERO } else { tank.velocity };
    let blocked_by_brick: bool = world.player.target.is_none()
        && world
            .walls
            .rammed(tank.position + tank.hull.vector(LOOK_AHEAD / 2), tank.hull.vector(PIXEL))
            .is_some();
    Intent {
        goal: pickup.or_else(|| objective(world)),
        manoeuvre: dodge(world, course).or(holds_ground.then(Controls::default)),
        fire: world.player.has_clear_shot || blocked_by_brick,
    }
}

fn wanted_pickup(world: &World) -> Option<Vector> {
    let tank: &Tank = &world.player.tank;
    let wanted = |pickup: &&Pickup| -> bool {
        let offset: Vector = pickup.position - tank.position;
        match pickup.kind {
            PowerUpKind::Repair => {
                tank.full_armour - tank.armour >= REPAIR_AT_DAMAGE && offset.within(2 * DETOUR)
            }
            _ => offset.within(DETOUR),
        }
    };
    // It keeps to the one that it has set out for, though the way there may lead further off.
    let chosen =
        |pickup: &&Pickup| pickup.position == world.player.navigator.goal && world.can_use(pickup);
    let nearest = || {
        nearest_to(tank.position, world.pickups.iter().filter(wanted).map(|pickup| pickup.position))
    };
    let is_routed: bool = !world.player.navigator.found_no_way();
    world
        .pickups
        .iter()
        .find(chosen)
        .map(|pickup| pickup.position)
        .or_else(nearest)
        .filter(|_| is_routed)
}

/// The exit; else the enemy nearest the base; else the one that it is after, or the nearest.
fn objective(world: &World) -> Option<Vector> {
    let position: Vector = world.player.tank.position;
    let goal: Vector = world.player.navigator.goal;
    let enemies = || world.mapped_enemies().map(|enemy| enemy.tank.position);
    if world.exit.is_some() {
        return world.objective_position();
    }
    if let Some(base) = &world.base {
        return nearest_to(base.position, enemies());
    }
    let pursued: Option<Vector> =
        nearest_to(goal, enemies()).filter(|&enemy| (enemy - goal).within(Tank::RADIUS));
    let locked: Option<Vector> = world
        .player
        .target
        .filter(|_| world.player.has_clear_shot)
        .map(|target| position + target.offset);
    locked.or(pursued).or_else(|| nearest_to(position, enemies()))
}

fn nearest_to(centre: Vector, places: impl Iterator<Item = Vector>) -> Option<Vector> {
    places.min_by_key(|&place| (place - centre).length_squared())
}

/// If a shell would hit the tank on `course`, the way out that needs the least turning.
fn dodge(world: &World, course: Vector) -> Option<Controls> {
    let tank: &Tank = &world.player.tank;
    let threatens = |shell: &&Shell| -> bool {
        shell.gun.side == Side::Enemy
            && shell.age >= REACTION_TIME
            && (tank.position - shell.position).dot(shell.velocity) > 0
    };
    let threats: Vec<&Shell> = world.shells.iter().filter(threatens).take(MOST_THREATS).collect();
    let gap = |velocity: Vector, wait: i32| -> i64 {
        let gaps =
            threats.iter().map(|shell| closest_approach(shell, tank.position, velocity, wait));
        gaps.min().unwrap_or(i64::MAX).min(i64::from(DODGE_WIDTH).pow(2))
    };
    let safe = i64::from(DODGE_WIDTH).pow(2);
    if gap(course, 0) == safe && (course == Vector::ZERO || gap(Vector::ZERO, 0) == safe) {
        return None;
    }
    let mut best: (i64, Controls) = (gap(Vector::ZERO, 0), Controls::default());
    for hours in [0_i32, 1, -1, 2, -2] {
        for (throttle, speed) in
            [(Throttle::Forward, tank.speed), (Throttle::Reverse, -tank.speed * 3 / 4)]
        {
            let heading: Heading = tank.hull.plus(hours);
            let gap: i64 = gap(heading.vector(speed), hours.abs());
            let is_better: bool = gap > best.0
                || gap == safe
                    && hours == 0
                    && throttle == Throttle::Forward
                    && course != Vector::ZERO;
            if is_better
                && world
                    .walls
                    .has_room_at(tank.position + heading.vector(LOOK_AHEAD * speed.signum() / 2))
            {
                let turn: Option<Turn> =
                    tank.hull.turn_toward(heading).filter(|_| world.now.every(DODGE_TURN_TIME));
                best = (gap, Controls { turn, throttle, fire: false });
            }
        }
    }
    Some(best.1)
}

/// The square of the least distance to a shell, for a tank that sets off after `wait` ticks.
fn closest_approach(shell: &Shell, position: Vector, velocity: Vector, wait: i32) -> i64 {
    let offset: Vector = shell.position + shell.velocity.scaled(wait, 1) - position;
    let closing: Vector = shell.velocity - velocity;
    let Ticks(flight_left) = shell.flight_time - shell.age;
    let ticks: i64 =
        (-offset.dot(closing) / closing.length_squared().max(1)).clamp(0, flight_left.into());
    (offset + closing.scaled(ticks as i32, 1)).length_squared()
}
