//! The ground, what lies on it, water, walls and cover.

use std::ops::Range;

use aee_sdk::{Color, Point, Rect};
use tank_level_format::{PolygonKind, Theme};

use super::art::{Badge, Sheet};
use super::camera::Camera;
use super::canvas::Canvas;
use super::palette;
use crate::geometry::{PIXEL, Vector};
use crate::world::World;

/// Each square of this side holds at most one piece of decor.
const DECOR_PITCH: i32 = 48;
const WALL_HEIGHT: i32 = 3;
const BUSH_PITCH: i32 = 10;
const BRICK_SIDE: Color = Color::hex(0x6C2C20);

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
    kind: PolygonKind,
    damage: u8,
    corners: Range<usize>,
}

/// The terrain that the camera sees.
pub struct InView<'a> {
    camera: &'a Camera,
    world: &'a World,
    pieces: Vec<Piece>,
    /// Those of every piece, since a list for each would spend much of a frame on allocation.
    corners: Vec<Point>,
}

impl<'a> InView<'a> {
    pub fn of(camera: &'a Camera, world: &'a World) -> Self {
        let pieces: Vec<Piece> = Vec::with_capacity(32);
        let corners: Vec<Point> = Vec::with_capacity(128);
        let mut in_view = Self { camera, world, pieces, corners };
        for wall in world.walls.all() {
            if camera.sees_box(wall.low, wall.high) && wall.stands() {
                in_view.add(wall.kind, wall.damage, wall.corners().map(|at| camera.project(at)));
            }
        }
        for side in border(camera, world.walls.size()) {
            in_view.add(PolygonKind::Wall, 0, corners_of(side).into_iter());
        }
        in_view
    }

    #[inline(never)] // The sandbox charges a loop for its whole body, taken or not.
    fn add(&mut self, kind: PolygonKind, damage: u8, outline: impl Iterator<Item = Point>) {
        let first: usize = self.corners.len();
        self.corners.extend(outline);
        self.pieces.push(Piece { kind, damage, corners: first..self.corners.len() });
    }

    /// Moves every piece of some kinds, and paints each.
    fn layer(
        &mut self,
        kinds: &[PolygonKind],
        (right, down): (i32, i32),
        paint: &mut dyn FnMut(&Piece, &[Point]),
    ) {
        for piece in self.pieces.iter().filter(|piece| kinds.contains(&piece.kind)) {
            let outline: &mut [Point] = &mut self.corners[piece.corners.clone()];
            for corner in outline.iter_mut() {
                *corner = Point::new(corner.x + right, corner.y + down);
            }
            paint(piece, outline);
        }
    }

    pub fn draw_ground(&mut self, canvas: &mut Canvas) {
        let origin: Point = self.camera.origin;
        let theme: Theme = self.world.theme;
        tile(canvas, &corners_of(self.camera.view), Sheet::Ground(theme), 0, origin);
        self.draw_decor(canvas);
        self.draw_exit(canvas);

        const WATER: &[PolygonKind] = &[PolygonKind::Water];
        let bank: Color = theme_colors(theme).bank;
        let rim: i32 = self.camera.scale.of(2);
        for shift in [(-1, -rim), (2, rim + 1)] {
            self.layer(WATER, shift, &mut |_, outline| canvas.display.fill_polygon(outline, bank));
        }
        let flow: Point = origin.offset((self.world.now.0 / 5 % 96) as i32, 0);
        self.layer(WATER, (-1, -1), &mut |_, outline| {
            tile(canvas, outline, Sheet::Terrain(theme), 0, flow)
        });
    }

    fn draw_decor(&self, canvas: &mut Canvas) {
        let Some(decor) = canvas.art.get(Sheet::Decor(self.world.theme)) else { return };
        let (low, high): (Vector, Vector) = self.camera.corners();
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
                    decor.draw(&mut canvas.display, sprite, 0, self.camera.project(place));
                }
            }
        }
    }

    fn draw_exit(&self, canvas: &mut Canvas) {
        let Some((low, high)) = self.world.exit else { return };
        let from: Point = self.camera.project(low);
        let to: Point = self.camera.project(high);
        let pad = |inset: i32| {
            Rect::new(
                from.x + inset,
                from.y + inset,
                to.x - from.x - 2 * inset,
                to.y - from.y - 2 * inset,
            )
        };
        canvas.display.fill_rect(pad(0), palette::PANEL);
        for inset in [0, 1, 3 + (self.world.now.0 / 3 % 8) as i32] {
            canvas.display.outline_rect(pad(inset), palette::GREEN);
        }
        canvas.badge(Badge::Flag, Point::new((from.x + to.x) / 2, (from.y + to.y) / 2));
    }

    /// Shadows, then sides, then tops, so that walls that touch read as one.
    pub fn draw_walls(&mut self, canvas: &mut Canvas) {
        const SOLID: &[PolygonKind] = &[PolygonKind::Wall, PolygonKind::Brick];
        let origin: Point = self.camera.origin;
        let theme: Theme = self.world.theme;
        let ThemeColors { shadow, wall_side, .. } = theme_colors(theme);
        let height: i32 = self.camera.scale.of(WALL_HEIGHT);
        let is_brick = |piece: &Piece| piece.kind == PolygonKind::Brick;
        self.layer(SOLID, (height, height - 1), &mut |_, outline| {
            canvas.display.fill_polygon(outline, shadow)
        });
        self.layer(SOLID, (1 - height, 1 - height), &mut |_, outline| {
            canvas.display.fill_polygon(outline, palette::INK)
        });
        self.layer(SOLID, (-1, -1), &mut |piece, outline| {
            canvas
                .display
                .fill_polygon(outline, if is_brick(piece) { BRICK_SIDE } else { wall_side });
        });
        self.layer(SOLID, (0, 1 - height), &mut |piece, outline| {
            let sheet: Sheet = if is_brick(piece) { Sheet::Brick } else { Sheet::Wall(theme) };
            tile(canvas, outline, sheet, piece.damage.into(), origin);
        });
    }

    /// Answers whether there is any in view.
    pub fn draw_cover(&self, canvas: &mut Canvas) -> bool {
        let origin: Point = self.camera.origin;
        let theme: Theme = self.world.theme;
        let covers = || self.pieces.iter().filter(|piece| piece.kind == PolygonKind::Cover);
        for outline in covers().map(|piece| &self.corners[piece.corners.clone()]) {
            tile(canvas, outline, Sheet::Terrain(theme), 1, origin);
            for (&from, &to) in outline.iter().zip(outline.iter().cycle().skip(1)) {
                self.line_with_bushes(canvas, from, to);
            }
        }
        covers().next().is_some()
    }

    fn line_with_bushes(&self, canvas: &mut Canvas, from: Point, to: Point) {
        let Some(bush) = canvas.art.get(Sheet::Bush(self.world.theme)) else { return };
        let across: i32 = to.x - from.x;
        let down: i32 = to.y - from.y;
        let count: i32 = 1 + across.abs().max(down.abs()) / self.camera.scale.of(BUSH_PITCH);
        for index in 0..count {
            let at = Point::new(from.x + across * index / count, from.y + down * index / count);
            bush.draw(&mut canvas.display, 0, 0, at);
        }
    }
}

/// The parts of the view that lie beyond the map.
fn border(camera: &Camera, size: Vector) -> impl Iterator<Item = Rect> {
    const FAR: i32 = 4096;
    const SPARE: i32 = 8;
    let low: Point = camera.origin;
    let high: Point = camera.project(size);
    let Rect { x, y, width, height } = camera.view;
    let near = Rect::new(x - SPARE, y - SPARE, width + 2 * SPARE, height + 2 * SPARE);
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

fn tile(canvas: &mut Canvas, outline: &[Point], sheet: Sheet, column: i32, origin: Point) {
    if let Some(texture) = canvas.art.get(sheet) {
        canvas.display.tile_polygon(outline, &texture.bitmap, texture.part(column, 0), origin);
    }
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
