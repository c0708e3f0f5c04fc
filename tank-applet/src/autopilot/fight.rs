//! Which enemy the autopilot fights, how it stands to it, and when it fires.

use super::dodge::{Manoeuvre, has_room};
use super::goal::is_shelling_base;
use crate::ai::tactics::Behaviour;
use crate::ai::tuning::LOCK_RADIUS;
use crate::clock::Ticks;
use crate::controls::Throttle;
use crate::enemy_types::Weapon;
use crate::geometry::{PIXEL, UNIT, Vector};
use crate::heading::Heading;
use crate::physics::{Face, Tank, TankId};
use crate::world::{Enemy, GUN, Player, World};

/// It takes up a fight with a tank this near.
const NOTICE_RADIUS: i32 = 84 * PIXEL;
/// It stops closing in here, just inside the turret's range.
const STANDOFF: i32 = LOCK_RADIUS - 4 * PIXEL;
/// It circles a plated tank at about this distance.
const ORBIT: i32 = 30 * PIXEL;
/// It looks for a line of fire to no more tanks than this at once.
const MOST_CANDIDATES: usize = 3;

#[derive(Default)]
pub struct Attention {
    /// The tank that it has chosen, and when.
    foe: Option<(TankId, Ticks)>,
    /// Since when the turret has had clear shots, and when it last had one. A short break in
    /// them is no surprise to react to.
    clear_since: Option<Ticks>,
    clear_at: Ticks,
}

impl Attention {
    pub fn update(&mut self, world: &World) {
        if world.player.has_clear_shot {
            self.clear_since.get_or_insert(world.now);
            self.clear_at = world.now;
        } else if world.now - self.clear_at > Ticks::SECOND {
            self.clear_since = None;
        }
        if world.player.tank.is_sight_tick(world.now) {
            let chosen: Option<TankId> = self.choose_foe(world);
            if chosen != self.foe.map(|(id, _)| id) {
                self.foe = chosen.map(|id| (id, world.now));
            }
        }
    }

    #[inline(never)] // The sandbox charges a function for its whole body, taken or not.
    fn choose_foe(&self, world: &World) -> Option<TankId> {
        let position: Vector = world.player.tank.position;
        let mut best: [Option<(i32, &Tank)>; MOST_CANDIDATES] = [None; _];
        for enemy in &world.enemies {
            let offset: Vector = enemy.tank.position - position;
            if offset.within(NOTICE_RADIUS) && !enemy.tank.hides_from(position) {
                let mut entry: Option<(i32, &Tank)> =
                    Some((self.cost(world, enemy, offset), &enemy.tank));
                for place in &mut best {
                    if place.is_none_or(|(cost, _)| entry.is_some_and(|(new, _)| new < cost)) {
                        std::mem::swap(place, &mut entry);
                    }
                }
            }
        }
        let in_sight = |tank: &&Tank| world.walls.has_line_of_fire(position, tank.position);
        best.into_iter().flatten().map(|(_, tank)| tank).find(in_sight).map(|tank| tank.id)
    }

    /// Lower is more pressing. It is a distance, less what speaks for this tank.
    fn cost(&self, world: &World, enemy: &Enemy, offset: Vector) -> i32 {
        let is_foe: bool = self.foe.is_some_and(|(id, _)| id == enemy.tank.id);
        let is_mending: bool = enemy.stats().weapon == Weapon::Spanner && enemy.aim != Vector::ZERO;
        let pixels: i32 = 40 * i32::from(is_shelling_base(world, enemy))
            + 16 * i32::from(is_foe)
            + 20 * i32::from(enemy.is_engaged())
            + 70 * i32::from(is_mending)
            - 24 * i32::from(enemy.stats().is_plated || enemy.stats().is_boss);
        offset.length() - pixels * PIXEL
    }

    pub fn foe<'a>(&self, world: &'a World) -> Option<&'a Enemy> {
        find(world, self.foe?.0)
    }

    /// How to drive in place of following the route, if there is a fight.
    pub fn manoeuvre(&self, world: &World, reaction: Ticks) -> Option<Manoeuvre> {
        let (id, since): (TankId, Ticks) = self.foe?;
        let foe: &Enemy = find(world, id)?;
        let tank: &Tank = &world.player.tank;
        if world.now - since < reaction && self.clear_since.is_none_or(|at| at >= since) {
            return None;
        }
        if !is_shelling_base(world, foe)
            && world.enemies.iter().any(|other| is_shelling_base(world, other))
        {
            return None;
        }
        let offset: Vector = foe.tank.position - tank.position;
        let heading = Heading::toward(offset);
        if is_plate_toward(foe, tank) {
            return Some(circle(world, foe, offset));
        }
        let range: i32 = foe.stats().senses.firing_radius;
        let is_outranged: bool = foe.hunts() && range < STANDOFF && !foe.stats().is_plated;
        let comes_closer: bool = foe.hunts() && foe.tank.velocity.dot(offset) < 0;
        let throttle: Throttle = if !offset.within(STANDOFF) && !comes_closer {
            return None;
        } else if is_outranged && offset.within(STANDOFF) && tank.hull.steps_to(heading) <= 1 {
            Throttle::Reverse
        } else {
            Throttle::Stop
        };
        Some(Manoeuvre { heading, throttle })
    }

    pub fn should_fire(&self, world: &World, reaction: Ticks) -> bool {
        let Player { tank, target, cannon, .. } = &world.player;
        if cannon.would_jam(world.player.next_shot()) {
            return false;
        }
        let Some(target) = target else {
            let ahead: Vector = tank.hull.vector(PIXEL);
            return world.walls.rammed(tank.position + ahead.scaled(6, 1), ahead).is_some();
        };
        let can_hurt = |enemy: &Enemy| -> bool {
            let across: Vector = target.offset.with_length(UNIT).rightward();
            let flight_ticks: i32 = target.offset.length() / GUN.shell_speed;
            let drift: i32 = enemy.tank.velocity.along(across).abs() * flight_ticks;
            drift < enemy.tank.hit_radius && !is_plate_toward(enemy, tank)
        };
        world.player.has_clear_shot
            && self.clear_since.is_some_and(|since| world.now - since >= reaction)
            && find(world, target.id).is_some_and(can_hurt)
    }
}

fn find(world: &World, id: TankId) -> Option<&Enemy> {
    world.enemies.iter().find(|enemy| enemy.tank.id == id)
}

fn is_plate_toward(enemy: &Enemy, tank: &Tank) -> bool {
    enemy.stats().is_plated && enemy.tank.face_toward(tank.position) == Face::Front
}

/// Round a plated tank, to get at its side.
fn circle(world: &World, foe: &Enemy, offset: Vector) -> Manoeuvre {
    let tank: &Tank = &world.player.tank;
    let is_helpless: bool = foe.brain.behaviour == Behaviour::Recover;
    let radius: i32 = if foe.stats().is_boss && !is_helpless { STANDOFF } else { ORBIT };
    let hours: i32 = if offset.within(radius - 6 * PIXEL) {
        4
    } else if offset.within(radius + 6 * PIXEL) {
        3
    } else {
        2
    };
    let bearing = Heading::toward(offset);
    // It keeps going the way that it already faces, since turning about takes longest.
    let side: i32 = if offset.cross(tank.hull.vector(UNIT)) >= 0 { 1 } else { -1 };
    let ways =
        [side * hours, side * 2, side * 3, side, -side * hours].map(|hours| bearing.plus(hours));
    let heading: Heading =
        (ways.into_iter().find(|&way| has_room(world, way.vector(2 * Tank::RADIUS))))
            .unwrap_or(ways[0]);
    let throttle: Throttle =
        if tank.hull.steps_to(heading) <= 2 { Throttle::Forward } else { Throttle::Stop };
    Manoeuvre { heading, throttle }
}
