//! The AI view: what the three algorithms hold, drawn over the field.

use aee_sdk::{Color, Point};
use vector_path::Table;

use super::camera::Camera;
use super::canvas::Canvas;
use super::{palette, state_label};
use crate::ai::corners::vector;
use crate::ai::navigator::Navigator;
use crate::ai::scan::Senses;
use crate::ai::tuning::LOCK_RADIUS;
use crate::geometry::{PIXEL, Vector};
use crate::heading::Heading;
use crate::physics::Tank;
use crate::text::{self, Phrase};
use crate::world::{Enemy, Player, World};

// These limits keep each of its two parts inside an event.
const MOST_EDGES: usize = 640;
const MOST_LINES: usize = 80;
/// At the small scale, which the slowest handset uses. It grows with the scale.
const MOST_ENEMIES: i32 = 6;
const MOST_LEGS: usize = 6;

const RING_RADIUS: i32 = 17 * PIXEL;

pub type Edge = (Vector, Vector);

/// Reading the table costs too much to do in every frame.
pub fn edges_of(table: &Table) -> Vec<Edge> {
    let mut edges: Vec<Edge> = Vec::new();
    table.edges().take(MOST_EDGES).for_each(|(from, to)| edges.push((vector(&from), vector(&to))));
    edges
}

/// A little over the cycles of [`draw_table`]: each edge is tested, and some are drawn.
pub fn table_price(edges: &[Edge]) -> i32 {
    (90 * edges.len() + 450 * edges.len().min(MOST_LINES)) as i32
}

/// And of [`draw_overlay`]: the ring, a test of each enemy, and the circles, route and tag of some.
pub fn overlay_price(world: &World) -> i32 {
    let enemies = world.enemies.len() as i32;
    18_000 + 500 * enemies + 8_000 * enemies.min(MOST_ENEMIES)
}

#[inline(never)]
pub fn draw_table(canvas: &mut Canvas, camera: &Camera, edges: &[Edge]) {
    let in_view = |&&(from, to): &&Edge| -> bool {
        let (low, high): (Vector, Vector) = from.box_with(to);
        camera.sees_box(low, high)
    };
    for &(from, to) in edges.iter().filter(in_view).take(MOST_LINES) {
        canvas.display.line(camera.project(from), camera.project(to), palette::TABLE);
    }
}

pub fn draw_overlay(canvas: &mut Canvas, camera: &Camera, world: &World) {
    let is_near = |enemy: &&Enemy| -> bool {
        let reach: i32 = enemy.stats().senses.scan_radius;
        let reach = Vector::new(reach, reach);
        camera.sees_box(enemy.tank.position - reach, enemy.tank.position + reach)
    };
    let in_view = |enemy: &&Enemy| camera.place(enemy.tank.position).is_some();
    let most = camera.scale.of(MOST_ENEMIES) as usize;
    let beyond = world.enemies.iter().filter(|enemy| !in_view(enemy) && is_near(enemy));
    for enemy in world.enemies.iter().filter(in_view).chain(beyond).take(most) {
        let Senses { scan_radius, firing_radius, .. } = enemy.stats().senses;
        if scan_radius > firing_radius {
            camera.circle(canvas, enemy.tank.position, scan_radius, palette::GOLD);
        }
        camera.circle(canvas, enemy.tank.position, firing_radius, palette::RED);
        draw_route(canvas, camera, &enemy.tank, &enemy.navigator, palette::PINK);
    }
    draw_route(canvas, camera, &world.player.tank, &world.player.navigator, palette::WHITE);
    draw_ring(canvas, camera, world);
    for enemy in world.enemies.iter().filter(in_view).take(most) {
        draw_state(canvas, camera, enemy);
    }
    if world.pathfinder.table().is_none() {
        let at = Point::new(camera.view.width / 2 - 12, camera.view.y + 2);
        canvas.tag(&[canvas.translate(text::REPAIRING)], at, palette::WHITE);
    }
}

fn draw_route(
    canvas: &mut Canvas,
    camera: &Camera,
    tank: &Tank,
    navigator: &Navigator,
    color: Color,
) {
    let mut from: Point = camera.project(tank.position);
    for corner in navigator.follower.route().take(MOST_LEGS) {
        let to: Point = camera.project(corner);
        canvas.display.line(from, to, color);
        canvas.display.fill_circle(to, 1, color);
        from = to;
    }
}

/// The twelve slots. A larger one ranks higher, a red one holds a target, and gold is the lock.
fn draw_ring(canvas: &mut Canvas, camera: &Camera, world: &World) {
    let Player { tank, lock, target, .. } = &world.player;
    camera.circle(canvas, tank.position, LOCK_RADIUS, palette::BLUE);
    let highest: i32 = world.ranks[0].into();
    for (slot, &rank) in Heading::all().zip(world.ranks) {
        let at: Point =
            camera.project(tank.position + tank.hull.plus(slot.index() as i32).vector(RING_RADIUS));
        let radius: i32 = 1 + camera.scale.of(2) * i32::from(rank) / highest.max(1);
        let color: Color = match lock.slot(slot) {
            None => palette::WHITE,
            held if held == *target => palette::GOLD,
            Some(_) => palette::RED,
        };
        canvas.display.fill_circle(at, radius + 1, palette::INK);
        canvas.display.fill_circle(at, radius, color);
    }
}

fn draw_state(canvas: &mut Canvas, camera: &Camera, enemy: &Enemy) {
    let (phrase, color): (Phrase, Color) = state_label::of(enemy);
    let below: Point = camera.project(enemy.tank.position + Vector::pixels(0, 15));
    let mut counter = itoa::Buffer::new();
    canvas.tag(
        &[canvas.translate(phrase), counter.format(enemy.scanner.aim_counter)],
        below,
        color,
    );
}
