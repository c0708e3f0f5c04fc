//! The marks that explain the field: the lock, what each enemy is about to do, and arrows.

use aee_sdk::{Color, Point, Rect};

use super::art::Item;
use super::camera::Camera;
use super::canvas::Canvas;
use super::{hazards, hud, palette};
use crate::ai::tactics::Behaviour;
use crate::enemy_types::Weapon;
use crate::geometry::{PIXEL, Vector};
use crate::heading::Heading;
use crate::text;
use crate::world::{Cannon, Enemy, SPAWN_WARNING, World};

/// Reinforcements that come together are marked a few at a time, so that the marks fit an event.
const MOST_ARRIVALS: usize = 8;

/// A little over the cycles of [`draw`], with each enemy's dot on the map.
pub fn price(world: &World) -> i32 {
    let bombs: usize = world.bombs.len().min(hazards::MOST_BOMBS);
    (3_000 * world.enemies.len() + 3_500 * bombs + 10_000 * arrivals(world).count()) as i32
}

pub fn draw(canvas: &mut Canvas, camera: &Camera, world: &World) {
    if world.outcome.is_some() {
        return;
    }
    hazards::draw_bombs(canvas, camera, world);
    draw_heat(canvas, camera, world);
    let player: Vector = world.player.tank.position;
    let positions = world.mapped_enemies().map(|enemy| enemy.tank.position);
    let nearest: Option<Vector> = positions.min_by_key(|&enemy| (enemy - player).length_squared());
    for (place, color) in [(nearest, palette::RED), (world.objective_position(), palette::GREEN)] {
        if let Some(place) = place {
            draw_pointer(canvas, camera, world, place, color);
        }
    }
    for reinforcement in arrivals(world) {
        let radius: i32 = (14 - (world.now.0 % 12) as i32) * PIXEL;
        camera.circle(canvas, reinforcement.tank.position, radius, palette::WHITE);
        camera.circle(canvas, reinforcement.tank.position, radius + PIXEL, palette::RED);
        draw_pointer(canvas, camera, world, reinforcement.tank.position, palette::WHITE);
    }
    if let Some(target) = world.player.target {
        let color: Color = if world.player.has_clear_shot { palette::GOLD } else { palette::MUTED };
        let reach: i32 = camera.scale.of(11) + i32::from(world.now.blinks(6));
        canvas.brackets(camera.project(player + target.offset), reach, color);
    }
    for enemy in &world.enemies {
        if enemy.is_engaged()
            || matches!(
                enemy.brain.behaviour,
                Behaviour::Search | Behaviour::WindUp(_) | Behaviour::Recover
            )
        {
            draw_intent(canvas, camera, world, enemy);
        } else if enemy.stats().weapon == Weapon::Spanner {
            hazards::draw_line_of(canvas, camera, world, enemy);
        }
    }
}

/// A gun that grows hot shows it under the tank, where the player is looking.
fn draw_heat(canvas: &mut Canvas, camera: &Camera, world: &World) {
    let Cannon { heat, is_jammed, .. } = world.player.cannon;
    if (is_jammed || 2 * heat.0 > Cannon::HEAT_LIMIT.0) && world.player.tank.is_alive() {
        let below: Point = camera.project(world.player.tank.position + Vector::pixels(0, 12));
        let width: i32 = camera.scale.of(18);
        hud::draw_heat(canvas, Rect::new(below.x - width / 2, below.y, width, 4), world);
        if is_jammed {
            canvas.tag(&[canvas.translate(text::OVERHEATED)], below.offset(0, 5), palette::RED);
        }
    }
}

/// The reinforcements whose places are marked.
fn arrivals(world: &World) -> impl Iterator<Item = &Enemy> {
    let is_due = |reinforcement: &&Enemy| reinforcement.spawns_at - world.now <= SPAWN_WARNING;
    world.reinforcements.iter().rev().take_while(is_due).take(MOST_ARRIVALS)
}

/// The mark of an enemy that has halted to aim stays on the screen, even if the enemy does not.
#[inline(never)] // The sandbox charges a loop for its whole body, taken or not.
fn draw_intent(canvas: &mut Canvas, camera: &Camera, world: &World, enemy: &Enemy) {
    let position: Vector = enemy.tank.position;
    let above: Point = camera.project(position - Vector::new(0, enemy.tank.hit_radius + 7 * PIXEL));
    let is_winding_up: bool = matches!(enemy.brain.behaviour, Behaviour::WindUp(_));
    if !enemy.is_engaged() && !is_winding_up {
        return canvas.item(Item::Puzzled, above);
    }
    hazards::draw_line_of(canvas, camera, world, enemy);
    let item: Item =
        if enemy.is_about_to_fire() || is_winding_up { Item::Warning } else { Item::Spotted };
    canvas.item(item, in_the_clear(camera, world, above));
}

/// The nearest point at which a mark is wholly in view, and beside any power-ups at work.
fn in_the_clear(camera: &Camera, world: &World, point: Point) -> Point {
    let point: Point = camera.kept_in_view(point);
    let boosts: Rect = hud::boosts_area(camera.scale, camera.view, world);
    let reach: i32 = camera.scale.of(7);
    if boosts.is_empty() || point.y + reach <= boosts.y {
        return point;
    }
    Point::new(point.x.max(boosts.right() + reach), point.y)
}

/// An arrow at the edge of the view, toward a place beyond it.
fn draw_pointer(canvas: &mut Canvas, camera: &Camera, world: &World, place: Vector, color: Color) {
    let at: Point = camera.project(place);
    if camera.view.contains(at) {
        return;
    }
    let centre: Point = in_the_clear(camera, world, at);
    let bearing = Heading::toward(place - world.player.tank.position);
    for (size, color) in [(7, palette::INK), (4, color)] {
        let corner = |hours: i32| -> Point {
            let offset: Vector = bearing.plus(hours).vector(camera.scale.of(size) * PIXEL);
            let round = |length: i32| -> i32 { (length + PIXEL / 2).div_euclid(PIXEL) };
            centre.offset(round(offset.x), round(offset.y))
        };
        canvas.display.fill_polygon(&[corner(0), corner(5), corner(7)], color);
    }
}
