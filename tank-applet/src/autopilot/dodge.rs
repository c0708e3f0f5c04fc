//! How the autopilot gets out of the way, or turns its front to what it cannot escape.

use crate::ai::tactics::Behaviour;
use crate::ai::tuning::{CHARGE_TIME, WIND_UP_TIME};
use crate::clock::Ticks;
use crate::controls::{TURN_REPEAT, Throttle};
use crate::geometry::{PIXEL, Vector};
use crate::heading::Heading;
use crate::physics::{Bomb, Face, Side, Tank};
use crate::world::{Enemy, World};

/// It weighs no more threats than this at once.
const MOST_THREATS: usize = 4;
/// It leaves this much between itself and what it dodges.
const MARGIN: i32 = 3 * PIXEL / 2;
/// Past this distance, nothing is a threat yet.
const HORIZON: i32 = 110 * PIXEL;
/// What a point of damage counts for, against 2 for each step of the hull.
const DIRECT_HIT: i32 = 32;
const GRAZE_DISCOUNT: i64 = 20;

/// A way to face, and how to drive meanwhile.
#[derive(Clone, Copy)]
pub struct Manoeuvre {
    pub heading: Heading,
    pub throttle: Throttle,
}

/// A shell, a charge or a bomb: a circle that moves in a line, and hurts for a span of ticks.
#[derive(Clone, Copy, Default)]
struct Threat {
    /// From the player, as if it had always been moving.
    offset: Vector,
    velocity: Vector,
    radius: i32,
    from: i32,
    until: i32,
    damage: u32,
}

/// `wanted`, unless something else would cost less armour.
pub fn safest(world: &World, reaction: Ticks, wanted: Manoeuvre) -> Manoeuvre {
    let mut room = [Threat::default(); MOST_THREATS];
    let threats: &[Threat] = threats(world, reaction, &mut room);
    let tank: &Tank = &world.player.tank;
    let mut best: (i32, Manoeuvre) = (harm(threats, tank, wanted), wanted);
    // A base cannot wait while its defender dances round every shell. A last life is risked only
    // for a base that is in danger too.
    let is_sound = |tank: &Tank| 2 * tank.armour > tank.full_armour;
    let is_worth_it = |base: &Tank| world.scoreboard.lives > 1 || !is_sound(base);
    let can_bear_it: bool = world.base.as_ref().is_some_and(is_worth_it) && is_sound(tank);
    if best.0 <= if can_bear_it { 2 * DIRECT_HIT } else { 0 } {
        return wanted;
    }
    for hours in [0_i32, 1, -1, 2, -2, 3, -3] {
        for throttle in [Throttle::Stop, Throttle::Forward, Throttle::Reverse] {
            let manoeuvre = Manoeuvre { heading: tank.hull.plus(hours), throttle };
            let cost: i32 = harm(threats, tank, manoeuvre) + 1 + 2 * hours.abs();
            let way: Vector = manoeuvre.heading.vector(tank.speed_at(throttle) * 7);
            if cost < best.0 && has_room(world, way) {
                best = (cost, manoeuvre);
            }
        }
    }
    best.1
}

/// Whether the player's tank fits at this offset from where it is.
pub fn has_room(world: &World, offset: Vector) -> bool {
    let place: Vector = world.player.tank.position + offset;
    (world.walls.fit_tank(place) - place).within(2 * PIXEL)
}

#[inline(never)] // The sandbox charges a function for its whole body, taken or not.
fn threats<'a>(world: &World, reaction: Ticks, room: &'a mut [Threat]) -> &'a [Threat] {
    let position: Vector = world.player.tank.position;
    let ticks = |time: Ticks| time.0 as i32;
    let charges = world.enemies.iter().filter_map(|enemy: &Enemy| {
        let spent: Ticks = world.now - enemy.brain.behaviour_began;
        let (velocity, from, until): (Vector, Ticks, Ticks) = match enemy.brain.behaviour {
            Behaviour::WindUp(step) if spent >= reaction => {
                (step, WIND_UP_TIME - spent, WIND_UP_TIME + CHARGE_TIME - spent)
            }
            Behaviour::Charge(step) => (step, Ticks::ZERO, CHARGE_TIME - spent),
            _ => return None,
        };
        Some(Threat {
            offset: enemy.tank.position - position - velocity.scaled(ticks(from), 1),
            velocity,
            radius: enemy.tank.hit_radius + Tank::RADIUS + MARGIN,
            from: ticks(from),
            until: ticks(until),
            damage: enemy.stats().gun.damage,
        })
    });
    let bombs = world.bombs.iter().filter(|bomb| bomb.age >= reaction).map(|bomb| Threat {
        offset: bomb.to - position,
        velocity: Vector::ZERO,
        radius: Bomb::RADIUS + Tank::RADIUS + MARGIN,
        from: ticks(Bomb::FLIGHT_TIME - bomb.age),
        until: ticks(Bomb::FLIGHT_TIME - bomb.age),
        damage: Bomb::DAMAGE,
    });
    let noticed =
        world.shells.iter().filter(|shell| shell.gun.side == Side::Enemy && shell.age >= reaction);
    let shells = noticed.map(|shell| Threat {
        offset: shell.position - position,
        velocity: shell.velocity,
        radius: Tank::RADIUS,
        from: 0,
        until: ticks(shell.flight_time - shell.age),
        damage: shell.gun.damage,
    });
    let is_coming = |threat: &Threat| threat.offset.dot(threat.velocity) <= 0;
    let is_near = |threat: &Threat| threat.from > 0 || threat.offset.within(HORIZON);
    let threats = charges.chain(bombs).chain(shells).filter(is_coming).filter(is_near);
    let mut count: usize = 0;
    for (place, threat) in room.iter_mut().zip(threats) {
        *place = threat;
        count += 1;
    }
    &room[..count]
}

/// The damage that a manoeuvre would meet, with a graze counting for less.
fn harm(threats: &[Threat], tank: &Tank, manoeuvre: Manoeuvre) -> i32 {
    let turning = (u32::from(tank.hull.steps_to(manoeuvre.heading)) * TURN_REPEAT.0) as i32;
    let speed: i32 = tank.speed_at(manoeuvre.throttle);
    let velocity: Vector = manoeuvre.heading.vector(speed);
    // For half of the turn, it is as if it still drove the old way.
    let lag: Vector = (tank.hull.vector(speed) - velocity).scaled(turning, 2);
    let harm_of = |threat: &Threat| -> i32 {
        let (offset, closing): (Vector, Vector) = (threat.offset - lag, threat.velocity - velocity);
        let nearest_at: i64 = -offset.dot(closing) / closing.length_squared().max(1);
        let time = nearest_at.clamp(threat.from.into(), threat.until.into()) as i32;
        let gap: i64 = (offset + closing.scaled(time, 1)).length_squared();
        let room: i64 = i64::from(threat.radius + MARGIN).pow(2);
        if gap >= room {
            return 0;
        }
        let hull: Heading = if turning <= time { manoeuvre.heading } else { tank.hull };
        let falls: bool = threat.velocity == Vector::ZERO;
        let weakness: u32 = if falls { 1 } else { Face::of(hull, -threat.velocity).weakness() };
        (threat.damage * weakness) as i32 * (DIRECT_HIT - (GRAZE_DISCOUNT * gap / room) as i32)
    };
    threats.iter().map(harm_of).sum()
}
