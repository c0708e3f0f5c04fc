//! The ground, what lies on it, and the walls.

use aee_sdk::{Color, Display, Point, Rect};

use super::art::{Art, Sheet, Sprites};
use super::camera::Camera;
use super::palette;
use crate::geometry::{PIXEL, Vector};
use crate::level::Theme;
use crate::world::{Wall, Walls};

/// Each square of this side holds at most one piece of decor.
const DECOR_PITCH: i32 = 48;
const WALL_HEIGHT: i32 = 3;

pub struct Shades {
    pub track: Color,
    shadow: Color,
    wall_side: Color,
}

pub fn shades(theme: Theme) -> Shades {
    let [track, shadow, wall_side]: [Color; 3] = match theme {
        Theme::Meadow => [0x406834, 0x365C34, 0x5A3430],
        Theme::Desert => [0xB08850, 0xA07C50, 0x5C5048],
        Theme::Snow => [0x9CB0D0, 0x90A4C8, 0x323C54],
    }
    .map(Color::hex);
    Shades { track, shadow, wall_side }
}

pub fn draw_ground(display: &mut Display, art: &Art, camera: &Camera, theme: Theme) {
    if let Some(ground) = art.get(Sheet::Ground(theme)) {
        tile(display, camera, &corners_of(camera.view), ground);
    }
    let Some(decor) = art.get(Sheet::Decor(theme)) else { return };
    let (low, high): (Vector, Vector) = camera.corners();
    let square = |length: i32| -> i32 { length.div_euclid(DECOR_PITCH * PIXEL) };
    for row in square(low.y)..=square(high.y) {
        for column in square(low.x)..=square(high.x) {
            let [_, kind, down, across]: [u8; 4] = scramble(column, row).to_le_bytes();
            let within = |chance: u8| -> i32 { 10 + i32::from(chance) % (DECOR_PITCH - 20) };
            let place: Vector = Vector::pixels(
                column * DECOR_PITCH + within(across),
                row * DECOR_PITCH + within(down),
            );
            // The sheet's first cell is the wreck, which here stands for bare ground.
            if let sprite @ 1.. = i32::from(kind) % 5 {
                decor.draw(display, sprite, 0, camera.project(place));
            }
        }
    }
}

/// Shadows, then sides, then tops, so that walls that touch read as one.
pub fn draw_walls(display: &mut Display, art: &Art, camera: &Camera, theme: Theme, walls: &Walls) {
    let Some(texture) = art.get(Sheet::Wall(theme)) else { return };
    let Shades { shadow, wall_side, .. } = shades(theme);
    let height: i32 = camera.scale.of(WALL_HEIGHT);
    let outline =
        |wall: &Wall| -> Vec<Point> { wall.corners().map(|at| camera.project(at)).collect() };
    let mut outlines: Vec<Vec<Point>> = walls
        .all()
        .iter()
        .filter(|wall| camera.sees_box(wall.low, wall.high))
        .map(outline)
        .collect();
    outlines.extend(border(camera, walls.size()));

    let mut layer = |right: i32, down: i32, paint: &mut dyn FnMut(&[Point])| {
        for outline in &mut outlines {
            for corner in outline.iter_mut() {
                *corner = Point::new(corner.x + right, corner.y + down);
            }
            paint(outline);
        }
    };
    layer(height, height - 1, &mut |outline| display.fill_polygon(outline, shadow));
    layer(1 - height, 1 - height, &mut |outline| display.fill_polygon(outline, palette::INK));
    layer(-1, -1, &mut |outline| display.fill_polygon(outline, wall_side));
    layer(0, 1 - height, &mut |outline| tile(display, camera, outline, texture));
}

/// The parts of the view that lie beyond the map.
fn border(camera: &Camera, size: Vector) -> impl Iterator<Item = Vec<Point>> {
    const FAR: i32 = 4096;
    const SPARE: i32 = 8;
    let (low, high): (Point, Point) = (camera.origin, camera.project(size));
    let Rect { x, y, width, height } = camera.view;
    let near: Rect = Rect::new(x - SPARE, y - SPARE, width + 2 * SPARE, height + 2 * SPARE);
    [
        Rect::new(low.x - FAR, -FAR, FAR, 2 * FAR),
        Rect::new(high.x, -FAR, FAR, 2 * FAR),
        Rect::new(-FAR, low.y - FAR, 2 * FAR, FAR),
        Rect::new(-FAR, high.y, 2 * FAR, FAR),
    ]
    .into_iter()
    .map(move |side| side.intersection(near))
    .filter(|side| !side.is_empty())
    .map(|side| corners_of(side).to_vec())
}

fn tile(display: &mut Display, camera: &Camera, outline: &[Point], texture: &Sprites) {
    display.tile_polygon(outline, &texture.bitmap, texture.bitmap.bounds(), camera.origin);
}

fn corners_of(rect: Rect) -> [Point; 4] {
    let (right, bottom): (i32, i32) = (rect.right(), rect.bottom());
    [(rect.x, rect.y), (right, rect.y), (right, bottom), (rect.x, bottom)]
        .map(|(x, y)| Point::new(x, y))
}

fn scramble(column: i32, row: i32) -> u32 {
    let mixed: u32 = (column.wrapping_mul(7919) ^ row.wrapping_mul(104_729)) as u32;
    (mixed ^ mixed >> 7).wrapping_mul(0x9E37_79B1)
}
