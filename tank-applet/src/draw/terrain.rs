//! The ground, what lies on it, water, walls and cover.

use aee_sdk::{Color, Display, Point, Rect};
use tank_level_format::{PolygonKind, Theme};

use super::art::{Badge, Sheet};
use super::camera::Camera;
use super::canvas::Canvas;
use super::pace::{Pace, Unfinished};
use super::palette;
use super::polygon::{Polygon, Polygons};
use crate::geometry::{PIXEL, Vector};
use crate::physics::{Wall, Walls};
use crate::world::World;

/// Each square of this side holds at most one piece of decor.
const DECOR_PITCH: i32 = 48;
const WALL_HEIGHT: i32 = 3;
const BUSH_PITCH: i32 = 10;
const BRICK_SIDE: Color = Color::hex(0x6C2C20);
/// How far a shadow or a bush reaches from its piece, at either scale.
const SPARE: i32 = 9;
/// Terrain that would take more events than this goes without banks, shadows, sides and bushes.
const MOST_ORNATE_EVENTS: i32 = 3;

/// What a frame pays to pass over a wall, to take one in, and for each of its corners.
const WALL_PRICE: i32 = 100;
const PIECE_PRICE: i32 = 600;
const CORNER_PRICE: i32 = 160;
const BUSH_PRICE: i32 = 600;
/// For each pixel of the view, decor included.
const GROUND_PRICE: i32 = 3;
/// A smaller piece is cheaper to tile in one call than in a call for each tile.
const LEAST_COPIED_PIXELS: i32 = 600;

pub struct ThemeColors {
    pub track: Color,
    pub shadow: Color,
    wall_side: Color,
    bank: Color,
}

pub fn theme_colors(theme: Theme) -> ThemeColors {
    let [track, shadow, wall_side, bank]: [Color; 4] = match theme {
        Theme::Meadow => [0x406834, 0x365C34, 0x444C54, 0xB8A870],
        Theme::Desert => [0xB08850, 0xA07C50, 0x5C5048, 0xF0DCA0],
        Theme::Snow => [0x9CB0D0, 0x90A4C8, 0x323C54, 0xF4F8FF],
        Theme::City => [0x444858, 0x3C4050, 0x687080, 0x9098A4],
        Theme::Volcano => [0x281C24, 0x281C24, 0x342C44, 0x781C10],
    }
    .map(Color::hex);
    ThemeColors { track, shadow, wall_side, bank }
}

struct Piece {
    polygon: Polygon,
    texture: Sheet,
    column: i32,
}

/// The terrain that the camera saw as a frame began.
#[derive(Default)]
pub struct InView {
    polygons: Polygons,
    water: Vec<Piece>,
    solids: Vec<Piece>,
    cover: Vec<Piece>,
    is_ornate: bool,
}

impl InView {
    /// The first layer of a frame.
    #[inline(never)]
    pub fn survey(
        &mut self,
        camera: &Camera,
        world: &World,
        pace: &mut Pace,
    ) -> Result<(), Unfinished> {
        if pace.layer(&[()]).is_empty() {
            return Ok(());
        }
        self.polygons.clear();
        [&mut self.water, &mut self.solids, &mut self.cover].into_iter().for_each(Vec::clear);
        let view: Rect = camera.view;
        let mut price: i32 = WALL_PRICE * world.walls.all().len() as i32;
        let mut ornate_price: i32 = 0;
        for wall in world.walls.all() {
            if camera.sees_box(wall.low, wall.high) && wall.stands() {
                let polygon: Polygon = self.outline_of(wall, camera, &world.walls);
                price += PIECE_PRICE + CORNER_PRICE * polygon.corner_count();
                ornate_price += self.add(polygon, wall.kind, wall.damage, world.theme);
            }
        }
        for side in border(camera, world.walls.size()) {
            let polygon: Polygon = self.polygons.add(corners_of(side).into_iter(), view);
            self.add(polygon, PolygonKind::Wall, 0, world.theme);
        }
        self.is_ornate = ornate_price <= MOST_ORNATE_EVENTS * pace.allowance;
        pace.pay(price)
    }

    #[inline(never)]
    fn outline_of(&mut self, wall: &Wall, camera: &Camera, walls: &Walls) -> Polygon {
        self.polygons.add(walls.corners(wall).map(|at| camera.project(at)), camera.view)
    }

    /// Answers the price of the piece with all its ornament.
    #[inline(never)] // The sandbox charges a loop for its whole body, taken or not.
    fn add(&mut self, polygon: Polygon, kind: PolygonKind, damage: u8, theme: Theme) -> i32 {
        let (pieces, texture, column): (&mut Vec<Piece>, Sheet, i32) = match kind {
            PolygonKind::Wall => (&mut self.solids, Sheet::Wall(theme), 0),
            PolygonKind::Brick => (&mut self.solids, Sheet::Brick, damage.into()),
            PolygonKind::Water => (&mut self.water, Sheet::Terrain(theme), 0),
            PolygonKind::Cover => (&mut self.cover, Sheet::Terrain(theme), 1),
        };
        let ornament: i32 = if kind == PolygonKind::Cover {
            bushes_price(&polygon)
        } else {
            3 * polygon.fill_price()
        };
        let price: i32 = polygon.tile_price() + ornament;
        pieces.push(Piece { polygon, texture, column });
        price
    }

    pub fn has_cover(&self) -> bool {
        !self.cover.is_empty()
    }

    pub fn draw_ground(
        &mut self,
        canvas: &mut Canvas,
        camera: &Camera,
        world: &World,
        pace: &mut Pace,
    ) -> Result<(), Unfinished> {
        let pixels: i32 = camera.view.width * camera.view.height;
        if pace.single(pixels * (GROUND_PRICE + i32::from(world.exit.is_some())))? {
            draw_soil(canvas, camera, world.theme);
            draw_decor(canvas, camera, world);
            draw_exit(canvas, camera, world);
        }
        let bank: Color = theme_colors(world.theme).bank;
        let banked: &[Piece] = if self.is_ornate { &self.water } else { &[] };
        for shift in [Point::new(-1, -camera.scale.of(2)), Point::new(1, 1)] {
            fill_layer(
                canvas,
                &mut self.polygons,
                banked,
                [shift, Point::ORIGIN],
                [bank; 2],
                pace,
            )?;
        }
        let flow: Point = camera.origin.offset((world.now.0 / 5 % 96) as i32, 0);
        for piece in pace.layer(&self.water) {
            pace.pay(piece.polygon.tile_price())?;
            piece.tile(canvas, camera, &mut self.polygons, Point::ORIGIN, flow);
        }
        Ok(())
    }

    /// Shadows, then sides, then tops, so that walls that touch read as one.
    pub fn draw_walls(
        &mut self,
        canvas: &mut Canvas,
        camera: &Camera,
        theme: Theme,
        pace: &mut Pace,
    ) -> Result<(), Unfinished> {
        let ThemeColors { shadow, wall_side, .. } = theme_colors(theme);
        let height: i32 = camera.scale.of(WALL_HEIGHT);
        let top = Point::new(0, -height);
        let raised: &[Piece] = if self.is_ornate { &self.solids } else { &[] };
        for (shift, colors) in [
            (Point::new(height, height - 1), [shadow; 2]),
            (Point::new(1, 0), [palette::INK; 2]),
            (Point::new(0, -1), [wall_side, BRICK_SIDE]),
        ] {
            fill_layer(canvas, &mut self.polygons, raised, [shift, top], colors, pace)?;
        }
        for piece in pace.layer(&self.solids) {
            pace.pay(piece.polygon.tile_price())?;
            piece.tile(canvas, camera, &mut self.polygons, top, camera.origin);
        }
        Ok(())
    }

    pub fn draw_cover(
        &mut self,
        canvas: &mut Canvas,
        camera: &Camera,
        theme: Theme,
        pace: &mut Pace,
    ) -> Result<(), Unfinished> {
        for piece in pace.layer(&self.cover) {
            let bushes: i32 = if self.is_ornate { bushes_price(&piece.polygon) } else { 0 };
            pace.pay(piece.polygon.tile_price() + bushes)?;
            piece.tile(canvas, camera, &mut self.polygons, Point::ORIGIN, camera.origin);
            if self.is_ornate {
                line_with_bushes(canvas, camera, theme, self.polygons.corners(&piece.polygon));
            }
        }
        Ok(())
    }
}

impl Piece {
    #[inline(never)]
    fn tile(
        &self,
        canvas: &mut Canvas,
        camera: &Camera,
        polygons: &mut Polygons,
        shift: Point,
        origin: Point,
    ) {
        let Some(texture) = canvas.art.get(self.texture) else { return };
        let display: &mut Display = &mut canvas.display;
        match (texture.tiles.get(self.column as usize), self.polygon.as_rect(shift)) {
            (Some(tile), Some(rect)) if self.polygon.pixels >= LEAST_COPIED_PIXELS => {
                tile.tile(display, rect.intersection(camera.view), origin);
                display.set_clip(Some(camera.view));
            }
            _ => polygons.in_calls(&self.polygon, shift, &mut |corners| {
                display.tile_polygon(corners, &texture.bitmap, texture.part(self.column, 0), origin)
            }),
        }
    }
}

/// The pieces are shifted by the first of `shifts`, and their tops will be by the second. Bricks
/// take the second colour.
fn fill_layer(
    canvas: &mut Canvas,
    polygons: &mut Polygons,
    pieces: &[Piece],
    shifts: [Point; 2],
    colors: [Color; 2],
    pace: &mut Pace,
) -> Result<(), Unfinished> {
    for Piece { polygon, texture, .. } in pace.layer(pieces) {
        pace.pay(polygon.fill_price())?;
        let color: Color = colors[usize::from(matches!(texture, Sheet::Brick))];
        polygons.fill_under(&mut canvas.display, polygon, shifts, color);
    }
    Ok(())
}

fn draw_soil(canvas: &mut Canvas, camera: &Camera, theme: Theme) {
    let Some(soil) = canvas.art.get(Sheet::Ground(theme)) else { return };
    let Camera { view, origin, .. } = *camera;
    match soil.tiles.first() {
        Some(tile) => tile.tile(&mut canvas.display, view, origin),
        None => {
            canvas.display.tile_polygon(&corners_of(view), &soil.bitmap, soil.part(0, 0), origin)
        }
    }
}

#[inline(never)]
fn draw_decor(canvas: &mut Canvas, camera: &Camera, world: &World) {
    let Some(decor) = canvas.art.get(Sheet::Decor(world.theme)) else { return };
    let (low, high): (Vector, Vector) = camera.corners();
    let square = |length: i32| -> i32 { length.div_euclid(DECOR_PITCH * PIXEL) };
    for row in square(low.y)..=square(high.y) {
        for column in square(low.x)..=square(high.x) {
            let [_, kind, down, across]: [u8; 4] = hash(column, row).to_le_bytes();
            let within = |chance: u8| -> i32 { 10 + i32::from(chance) % (DECOR_PITCH - 20) };
            let place = Vector::pixels(
                column * DECOR_PITCH + within(across),
                row * DECOR_PITCH + within(down),
            );
            // The sheet's first cell is the wreck, which here stands for bare ground.
            if let sprite @ 1.. = i32::from(kind) % 5 {
                decor.draw_trimmed(&mut canvas.display, sprite, camera.project(place));
            }
        }
    }
}

fn draw_exit(canvas: &mut Canvas, camera: &Camera, world: &World) {
    let Some((low, high)) = world.exit else { return };
    let from: Point = camera.project(low);
    let to: Point = camera.project(high);
    let pad = |inset: i32| {
        Rect::new(
            from.x + inset,
            from.y + inset,
            to.x - from.x - 2 * inset,
            to.y - from.y - 2 * inset,
        )
    };
    canvas.display.fill_rect(pad(0), palette::PANEL);
    for inset in [0, 1, 3 + (world.now.0 / 3 % 8) as i32] {
        canvas.display.outline_rect(pad(inset), palette::GREEN);
    }
    canvas.badge(Badge::Flag, Point::new((from.x + to.x) / 2, (from.y + to.y) / 2));
}

/// One bush for each corner, and as many as go round what the largest view shows of its box.
fn bushes_price(polygon: &Polygon) -> i32 {
    const LONGEST_SIDE: i32 = 180;
    let Rect { width, height, .. } = polygon.bounds;
    let round: i32 = 2 * (width.min(LONGEST_SIDE) + height.min(LONGEST_SIDE));
    BUSH_PRICE * (polygon.corner_count() + round / BUSH_PITCH)
}

#[inline(never)]
fn line_with_bushes(canvas: &mut Canvas, camera: &Camera, theme: Theme, outline: &[Point]) {
    let Some(bush) = canvas.art.get(Sheet::Bush(theme)) else { return };
    let near: Rect = surroundings(camera);
    let pitch: i32 = camera.scale.of(BUSH_PITCH);
    for (&from, &to) in outline.iter().zip(outline[1..].iter().chain(outline)) {
        let across: i32 = to.x - from.x;
        let down: i32 = to.y - from.y;
        let count: i32 = 1 + across.abs().max(down.abs()) / pitch;
        let (first, last): (i32, i32) = bushes_within(near.x - from.x, near.width, across, count);
        let (top, bottom): (i32, i32) = bushes_within(near.y - from.y, near.height, down, count);
        for index in first.max(top).max(0)..=last.min(bottom).min(count - 1) {
            let at = Point::new(from.x + across * index / count, from.y + down * index / count);
            bush.draw(&mut canvas.display, 0, 0, at);
        }
    }
}

/// Along one axis, the first and last of `count` bushes over `run` that can fall in a stretch.
#[inline(always)]
fn bushes_within(start: i32, length: i32, run: i32, count: i32) -> (i32, i32) {
    let index = |place: i32| -> i32 { place * count / run };
    match run {
        0 if start <= 0 && 0 <= start + length => (0, count),
        0 => (count, 0),
        1.. => (index(start), index(start + length)),
        _ => (index(start + length), index(start)),
    }
}

/// The view, and as far round it as anything is drawn that may reach in.
fn surroundings(camera: &Camera) -> Rect {
    let Rect { x, y, width, height } = camera.view;
    Rect::new(x - SPARE, y - SPARE, width + 2 * SPARE, height + 2 * SPARE)
}

/// The parts of the view that lie beyond the map.
fn border(camera: &Camera, size: Vector) -> impl Iterator<Item = Rect> {
    const FAR: i32 = 4096;
    let low: Point = camera.origin;
    let high: Point = camera.project(size);
    let near: Rect = surroundings(camera);
    [
        Rect::new(low.x - FAR, -FAR, FAR, 2 * FAR),
        Rect::new(high.x, -FAR, FAR, 2 * FAR),
        Rect::new(-FAR, low.y - FAR, 2 * FAR, FAR),
        Rect::new(-FAR, high.y, 2 * FAR, FAR),
    ]
    .into_iter()
    .map(move |side| side.intersection(near))
    .filter(|side| !side.is_empty())
}

fn corners_of(rect: Rect) -> [Point; 4] {
    let right: i32 = rect.right();
    let bottom: i32 = rect.bottom();
    [(rect.x, rect.y), (right, rect.y), (right, bottom), (rect.x, bottom)]
        .map(|(x, y)| Point::new(x, y))
}

fn hash(column: i32, row: i32) -> u32 {
    let mixed = (column.wrapping_mul(7919) ^ row.wrapping_mul(104_729)) as u32;
    (mixed ^ mixed >> 7).wrapping_mul(0x9E37_79B1)
}
