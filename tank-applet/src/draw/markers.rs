//! The marks that explain the field: the lock, what each enemy is about to do, and arrows.

use aee_sdk::{Color, Point};

use super::art::Item;
use super::camera::Camera;
use super::canvas::Canvas;
use super::palette;
use crate::ai::scan::State;
use crate::ai::tactics::Behaviour;
use crate::enemy_types::Aim;
use crate::geometry::{PIXEL, Vector};
use crate::heading::Heading;
use crate::world::{Enemy, SPAWN_WARNING, World};

pub fn draw(canvas: &mut Canvas, camera: &Camera, world: &World) {
    if world.outcome.is_some() {
        return;
    }
    let player: Vector = world.player.tank.position;
    let positions = world.mapped_enemies().map(|enemy| enemy.tank.position);
    let nearest: Option<Vector> = positions.min_by_key(|&enemy| (enemy - player).length_squared());
    for (place, color) in [(nearest, palette::RED), (world.objective_position(), palette::GREEN)] {
        if let Some(place) = place {
            draw_pointer(canvas, camera, player, place, color);
        }
    }
    let is_due = |reinforcement: &&Enemy| reinforcement.spawns_at - world.now <= SPAWN_WARNING;
    for reinforcement in world.reinforcements.iter().rev().take_while(is_due) {
        let radius: i32 = (14 - (world.now.0 % 12) as i32) * PIXEL;
        camera.circle(canvas, reinforcement.tank.position, radius, palette::WHITE);
        camera.circle(canvas, reinforcement.tank.position, radius + PIXEL, palette::RED);
        draw_pointer(canvas, camera, player, reinforcement.tank.position, palette::WHITE);
    }
    if let Some(target) = world.player.target {
        let color: Color = if world.player.has_clear_shot { palette::GOLD } else { palette::MUTED };
        let reach: i32 = camera.scale.of(11) + i32::from(world.now.blinks(6));
        canvas.brackets(camera.project(player + target.offset), reach, color);
    }
    for enemy in &world.enemies {
        if enemy.is_engaged() || enemy.brain.behaviour == Behaviour::Search {
            draw_intent(canvas, camera, enemy);
        }
    }
}

/// The mark of an enemy that has halted to aim stays on the screen, even if the enemy does not.
#[inline(never)] // The sandbox charges a loop for its whole body, taken or not.
fn draw_intent(canvas: &mut Canvas, camera: &Camera, enemy: &Enemy) {
    let position: Vector = enemy.tank.position;
    let above: Point = camera.project(position - Vector::new(0, enemy.tank.hit_radius + 7 * PIXEL));
    if !enemy.is_engaged() {
        return canvas.item(Item::Puzzled, above);
    }
    if enemy.stats().aim == Aim::Leading && enemy.scanner.state == State::Fire {
        let color: Color = if enemy.is_about_to_fire() { palette::WHITE } else { palette::RED };
        let muzzle: Vector = position + enemy.aim.with_length(10 * PIXEL);
        canvas.display.line(camera.project(muzzle), camera.project(position + enemy.aim), color);
    }
    let item: Item = if enemy.is_about_to_fire() { Item::Warning } else { Item::Spotted };
    canvas.item(item, camera.kept_in_view(above));
}

/// An arrow at the edge of the view, toward a place beyond it.
fn draw_pointer(canvas: &mut Canvas, camera: &Camera, player: Vector, place: Vector, color: Color) {
    let at: Point = camera.project(place);
    if camera.view.contains(at) {
        return;
    }
    let centre: Point = camera.kept_in_view(at);
    let bearing = Heading::toward(place - player);
    for (size, color) in [(7, palette::INK), (4, color)] {
        let corner = |hours: i32| -> Point {
            let offset: Vector = bearing.plus(hours).vector(camera.scale.of(size) * PIXEL);
            let round = |length: i32| -> i32 { (length + PIXEL / 2).div_euclid(PIXEL) };
            centre.offset(round(offset.x), round(offset.y))
        };
        canvas.display.fill_polygon(&[corner(0), corner(5), corner(7)], color);
    }
}
