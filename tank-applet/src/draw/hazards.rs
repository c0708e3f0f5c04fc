//! Where harm is about to land: a sniper's line, a rammer's lane and a bomb's circle.

use aee_sdk::{Color, Point};

use super::camera::Camera;
use super::canvas::Canvas;
use super::palette;
use crate::ai::scan::State;
use crate::ai::tactics::Behaviour;
use crate::ai::tuning::CHARGE_TIME;
use crate::enemy_types::Weapon;
use crate::geometry::{PIXEL, Vector};
use crate::physics::Bomb;
use crate::world::{Enemy, World};

/// How high a bomb rises.
const ARC_HEIGHT: i32 = 40 * PIXEL;
/// Of more bombs than an event has time for, those that land first are shown.
pub const MOST_BOMBS: usize = 24;

pub fn draw_bombs(canvas: &mut Canvas, camera: &Camera, world: &World) {
    let whole = Bomb::FLIGHT_TIME.0 as i32;
    for &Bomb { from, to, age } in world.bombs.iter().take(MOST_BOMBS) {
        let flown = age.0 as i32;
        if camera.place(to).is_some() {
            camera.circle(canvas, to, Bomb::RADIUS + PIXEL, palette::INK);
            camera.circle(canvas, to, Bomb::RADIUS, palette::RED);
            camera.circle(canvas, to, Bomb::RADIUS * flown / whole, palette::WHITE);
        }
        let height: i32 = 4 * ARC_HEIGHT * flown * (whole - flown) / (whole * whole);
        if let Some(at) =
            camera.place(from + (to - from).scaled(flown, whole) - Vector::new(0, height))
        {
            canvas.display.fill_circle(at, camera.scale.of(3), palette::INK);
            canvas.display.fill_circle(at.offset(-1, -1), 1, palette::WHITE);
        }
    }
}

/// The line that an enemy is about to fire or charge along, or by which it mends another.
pub fn draw_line_of(canvas: &mut Canvas, camera: &Camera, world: &World, enemy: &Enemy) {
    let position: Vector = enemy.tank.position;
    let mut line = |from: Vector, to: Vector, color: Color| {
        let [from, to]: [Point; 2] = [from, to].map(|offset| camera.project(position + offset));
        canvas.display.line(from, to, color);
    };
    let flashing = |color: Color| if world.now.blinks(3) { palette::WHITE } else { color };
    match (enemy.stats().weapon, enemy.brain.behaviour) {
        (Weapon::Rifle, _) if enemy.scanner.state == State::Fire => {
            let color: Color = if enemy.is_about_to_fire() { palette::WHITE } else { palette::RED };
            line(enemy.aim.with_length(10 * PIXEL), enemy.aim, color);
        }
        (Weapon::Spanner, _) if enemy.aim != Vector::ZERO => {
            for aside in [Vector::ZERO, Vector::pixels(1, 1)] {
                line(aside, enemy.aim + aside, flashing(palette::GREEN));
            }
        }
        (_, Behaviour::WindUp(step)) => {
            let end: Vector = step.scaled(CHARGE_TIME.0 as i32, 1);
            let aside: Vector = step.rightward().with_length(enemy.tank.hit_radius);
            for edge in [aside, -aside] {
                line(edge, end + edge, flashing(palette::RED));
            }
        }
        _ => {}
    }
}
