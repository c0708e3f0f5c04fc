//! Where the autopilot wants to go.

use tank_level_format::PowerUpKind;

use crate::geometry::{PIXEL, Vector};
use crate::physics::Tank;
use crate::world::pickup::Pickup;
use crate::world::{Enemy, World};

/// It goes for a repair kit once it has lost this much armour.
const REPAIR_AT_DAMAGE: u32 = 4;
/// It goes this far out of its way for a power-up, and further for a repair kit.
const DETOUR: i32 = 72 * PIXEL;
/// It leaves a fight only for one this near.
const GRAB_RADIUS: i32 = 28 * PIXEL;

pub fn pickup(world: &World, is_fighting: bool) -> Option<Vector> {
    let tank: &Tank = &world.player.tank;
    if world.enemies.iter().any(|enemy| is_shelling_base(world, enemy)) {
        return None;
    }
    let repair_detour: i32 = if world.base.is_some() { DETOUR } else { 3 * DETOUR };
    let wanted = |pickup: &&Pickup| -> bool {
        let offset: Vector = pickup.position - tank.position;
        match pickup.kind {
            PowerUpKind::Repair => {
                tank.full_armour - tank.armour >= REPAIR_AT_DAMAGE && offset.within(repair_detour)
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
    let kept: Option<Vector> = world.pickups.iter().find(chosen).map(|pickup| pickup.position);
    kept.or_else(nearest)
        .filter(|&place| is_routed && (!is_fighting || (place - tank.position).within(GRAB_RADIUS)))
}

pub fn is_shelling_base(world: &World, enemy: &Enemy) -> bool {
    let is_its_aim = |base: &Tank| base.position - enemy.tank.position == enemy.aim;
    world.base.as_ref().is_some_and(is_its_aim) && enemy.is_engaged()
}

/// The exit; else whoever shells the base, or is nearest to it; else its foe, the one that it is after, or the nearest.
pub fn objective(world: &World, foe: Option<&Enemy>) -> Option<Vector> {
    let goal: Vector = world.player.navigator.goal;
    let enemies = || world.mapped_enemies().map(|enemy| enemy.tank.position);
    if world.exit.is_some() {
        return world.objective_position();
    }
    if let Some(base) = &world.base {
        let raiders = world.enemies.iter().filter(|enemy| is_shelling_base(world, enemy));
        return nearest_to(world.player.tank.position, raiders.map(|enemy| enemy.tank.position))
            .or_else(|| nearest_to(base.position, enemies()));
    }
    let pursued =
        || nearest_to(goal, enemies()).filter(|&enemy| (enemy - goal).within(Tank::RADIUS));
    (foe.map(|foe| foe.tank.position))
        .or_else(pursued)
        .or_else(|| nearest_to(world.player.tank.position, enemies()))
}

fn nearest_to(centre: Vector, places: impl Iterator<Item = Vector>) -> Option<Vector> {
    places.min_by_key(|&place| (place - centre).length_squared())
}
