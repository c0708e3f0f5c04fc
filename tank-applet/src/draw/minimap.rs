//! The map in the corner. Its terrain is drawn once, and again when a wall falls.

use aee_sdk::{Blit, Color, Display, Point, Rect, Size};
use tank_level_format::PolygonKind;

use super::art::Art;
use super::camera::Camera;
use super::{Canvas, Scale, palette};
use crate::geometry::Vector;
use crate::world::World;

/// Maps world units to the map's pixels.
struct Fit {
    size: Size,
    units: i32,
}

impl Fit {
    fn of(world: &World, scale: Scale) -> Self {
        let (extent, most): (Vector, i32) =
            (world.walls.size(), if scale == Scale::Large { 48 } else { 24 });
        let units: i32 = (extent.x / most).max(extent.y / (most * 3 / 2)).max(1);
        Self { size: Size::new((extent.x / units).max(1), (extent.y / units).max(1)), units }
    }

    fn point(&self, position: Vector) -> Point {
        Point::new(position.x / self.units, position.y / self.units)
    }
}

/// Without the memory for it, there is no map.
pub fn redraw(display: &mut Display, art: &mut Art, world: &World) {
    let fit: Fit = Fit::of(world, art.field_scale);
    art.free_map(display);
    let Ok(mut map) = display.create_bitmap(fit.size) else { return };
    display.draw_on(&mut map, |display| {
        display.clear(palette::PANEL);
        for wall in world.walls.all().iter().filter(|wall| wall.stands()) {
            let color: Color = match wall.kind {
                PolygonKind::Wall => palette::MUTED,
                PolygonKind::Brick => palette::BRICK,
                PolygonKind::Water => palette::WATER,
                PolygonKind::Cover => palette::LEAF,
            };
            let corners: Vec<Point> = wall.corners().map(|corner| fit.point(corner)).collect();
            display.fill_polygon(&corners, color);
        }
    });
    art.map = Some(map);
}

pub fn draw(canvas: &mut Canvas, camera: &Camera, world: &World) {
    let Some(map) = &canvas.art.map else { return };
    let fit: Fit = Fit::of(world, camera.scale);
    let corner: Point = Point::new(camera.view.right() - fit.size.width - 2, camera.view.y + 2);
    let frame: Rect =
        Rect::new(corner.x - 1, corner.y - 1, fit.size.width + 2, fit.size.height + 2);
    canvas.display.outline_rect(frame, palette::INK);
    canvas.display.blit(map, map.bounds(), corner, Blit::empty());

    let side: i32 = camera.scale.of(2);
    let mut dot = |position: Vector, color: Color| {
        let at: Point = fit.point(position);
        canvas
            .display
            .fill_rect(Rect::new(corner.x + at.x - 1, corner.y + at.y - 1, side, side), color);
    };
    for pickup in &world.pickups {
        dot(pickup.position, palette::GOLD);
    }
    if let Some(objective) = world.landmark() {
        dot(objective, palette::GREEN);
    }
    for enemy in world.mapped_enemies() {
        dot(enemy.tank.position, palette::RED);
    }
    dot(
        world.player.tank.position,
        if world.now.blinks(8) { palette::WHITE } else { palette::BLUE },
    );
}
