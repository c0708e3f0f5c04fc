//! Small maps: the one in the corner of the field, and a level's preview in the menus.

use aee_sdk::{Blit, Color, Display, Point, Rect, Size};
use tank_level_format::{Level, PolygonKind, Theme};

use super::art::Art;
use super::camera::Camera;
use super::canvas::Canvas;
use super::polygon::{Polygon, Polygons};
use super::scale::Scale;
use super::{pace, palette};
use crate::geometry::Vector;
use crate::world::World;

/// A map spends one part in this many of an event on filling pieces. Any more are only outlined.
const FILLING_SHARE: i32 = 4;

/// Where a map is drawn.
struct MapTransform {
    area: Rect,
    /// World units to one of its pixels.
    units: i32,
}

impl MapTransform {
    fn new(extent: Vector, most: Size) -> Self {
        let units: i32 = (extent.x / most.width).max(extent.y / most.height).max(1);
        Self { area: Rect::new(0, 0, (extent.x / units).max(1), (extent.y / units).max(1)), units }
    }

    fn in_corner(world: &World, scale: Scale) -> Self {
        let most: Size = if scale == Scale::Large { Size::new(48, 72) } else { Size::new(24, 36) };
        Self::new(world.walls.size(), most)
    }

    fn point(&self, position: Vector) -> Point {
        Point::new(self.area.x + position.x / self.units, self.area.y + position.y / self.units)
    }

    fn draw_terrain<Corners: Iterator<Item = Vector>>(
        &self,
        display: &mut Display,
        theme: Theme,
        pieces: impl Iterator<Item = (PolygonKind, Corners)>,
    ) {
        display.set_clip(Some(self.area));
        display.clear(palette::PANEL);
        let mut polygons = Polygons::default();
        let mut allowance: i32 = pace::allowance(display.size()) / FILLING_SHARE;
        for (kind, corners) in pieces {
            let color: Color = match kind {
                PolygonKind::Wall => palette::MUTED,
                PolygonKind::Brick => palette::BRICK,
                PolygonKind::Water if theme == Theme::Volcano => palette::LAVA,
                PolygonKind::Water => palette::WATER,
                PolygonKind::Cover => palette::LEAF,
            };
            polygons.clear();
            let polygon: Polygon = polygons.add(corners.map(|at| self.point(at)), self.area);
            if polygon.fill_price() <= allowance {
                allowance -= polygon.fill_price();
                polygons.fill(display, &polygon, Point::ORIGIN, color);
            } else {
                polygons.trace(display, &polygon, color);
            }
        }
        display.set_clip(None);
    }

    fn draw_frame(&self, display: &mut Display) {
        let Rect { x, y, width, height } = self.area;
        display.outline_rect(Rect::new(x - 1, y - 1, width + 2, height + 2), palette::INK);
    }

    fn draw_dot(&self, canvas: &mut Canvas, position: Vector, color: Color) {
        let at: Point = self.point(position);
        let side: i32 = canvas.art.field_scale.of(2);
        canvas.display.fill_rect(Rect::new(at.x - 1, at.y - 1, side, side), color);
    }
}

/// A level as it starts, in the middle of `area`.
pub fn draw_preview(canvas: &mut Canvas, level: &Level, area: Rect) {
    let mut transform = MapTransform::new(level.size.into(), Size::new(area.width, area.height));
    transform.area.x = area.x + (area.width - transform.area.width) / 2;
    transform.area.y = area.y + (area.height - transform.area.height) / 2;
    let pieces = level
        .polygons
        .iter()
        .map(|piece| (piece.kind, piece.corners.iter().map(|&corner| corner.into())));
    transform.draw_terrain(&mut canvas.display, level.theme, pieces);
    transform.draw_frame(&mut canvas.display);
    for enemy in level.enemies.iter().filter(|enemy| enemy.delay_seconds == 0) {
        transform.draw_dot(canvas, enemy.position.into(), palette::RED);
    }
    let exit: Option<Vector> =
        level.exit.map(|exit| (Vector::from(exit.min) + exit.max.into()).scaled(1, 2));
    if let Some(objective_position) = exit.or(level.base.map(Vector::from)) {
        transform.draw_dot(canvas, objective_position, palette::GREEN);
    }
    transform.draw_dot(canvas, level.start.into(), palette::WHITE);
}

/// Draws the terrain for [`draw`] to copy. Without the memory for it, there is no map.
pub fn redraw(display: &mut Display, art: &mut Art, world: &World) {
    let transform = MapTransform::in_corner(world, art.field_scale);
    art.free_map(display);
    let Ok(mut map) = display.create_bitmap(Size::new(transform.area.width, transform.area.height))
    else {
        return;
    };
    let standing = world.walls.all().iter().filter(|wall| wall.stands());
    let pieces = standing.map(|wall| (wall.kind, world.walls.corners(wall)));
    display.draw_on(&mut map, |display| transform.draw_terrain(display, world.theme, pieces));
    art.map = Some(map);
}

/// In the top right corner, unless the player has driven there. Over an enemy it is see-through.
#[inline(never)]
pub fn draw(canvas: &mut Canvas, camera: &Camera, world: &World) {
    let Some(map) = &canvas.art.map else { return };
    let mut transform = MapTransform::in_corner(world, camera.scale);
    transform.area.x = camera.view.right() - transform.area.width - 2;
    transform.area.y = camera.view.y + 2;
    let player: Point = camera.project(world.player.tank.position);
    let room: i32 = camera.scale.of(10);
    if player.x + room > transform.area.x && player.y - room < transform.area.bottom() {
        transform.area.x = camera.view.x + 2;
    }
    transform.draw_frame(&mut canvas.display);
    let Rect { x, y, width, height } = transform.area;
    let covered = Rect::new(x - room / 2, y - room / 2, width + room, height + room);
    if !world.mapped_enemies().any(|enemy| covered.contains(camera.project(enemy.tank.position))) {
        canvas.display.blit(map, map.bounds(), Point::new(x, y), Blit::empty());
    }

    for pickup in &world.pickups {
        transform.draw_dot(canvas, pickup.position, palette::GOLD);
    }
    if let Some(objective) = world.objective_position() {
        transform.draw_dot(canvas, objective, palette::GREEN);
    }
    for enemy in world.mapped_enemies() {
        transform.draw_dot(canvas, enemy.tank.position, palette::RED);
    }
    let color: Color = if world.now.blinks(8) { palette::WHITE } else { palette::BLUE };
    transform.draw_dot(canvas, world.player.tank.position, color);
}
