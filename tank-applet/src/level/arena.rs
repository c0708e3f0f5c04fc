//! The stress arena: 42 blocks between streets, and as many hunters as asked for.

use fastrand::Rng;
use tank_level_format::{Enemy, EnemyKind, Heading, Level, Point, Polygon, PolygonKind, Theme};

use crate::text;

pub const MOST_HUNTERS: u32 = 128;

const COLUMNS: i16 = 7;
const ROWS: i16 = 6;
/// From one street to the next, in pixels.
const PITCH: i16 = 80;
const STREET: i16 = 32;
/// The side of the square that each block stands somewhere in.
const PLOT: i16 = PITCH - STREET;
const SMALLEST_SIDE: i16 = 16;

pub fn arena(hunters: u32, theme: Theme, random: &mut Rng) -> Level {
    let start: Point = street_point(COLUMNS, ROWS + 2);
    let mut places: Vec<Point> = street_points();
    places.retain(|&place| place != start);
    let hunter = |_| -> Enemy {
        // A `usize` would draw different numbers in the sandbox.
        let position: Point = places.swap_remove(random.u32(..places.len() as u32) as usize);
        let heading = Heading(if position.y < start.y { 6 } else { 0 });
        Enemy { kind: EnemyKind::Hunter, position, heading, patrol: Vec::new(), delay_seconds: 0 }
    };
    Level {
        name: text::ARENA.into(),
        briefing: text::ARENA_BRIEFING.into(),
        theme,
        size: Point::new(COLUMNS * PITCH + STREET, ROWS * PITCH + STREET),
        start,
        enemies: (0..hunters.min(MOST_HUNTERS)).map(hunter).collect(),
        polygons: (0..COLUMNS * ROWS).map(|plot| random_block(plot, random)).collect(),
        ..Level::default()
    }
}

/// The middle of a street, counted in half pitches.
fn street_point(across: i16, down: i16) -> Point {
    Point::new((STREET + across * PITCH) / 2, (STREET + down * PITCH) / 2)
}

fn street_points() -> Vec<Point> {
    let mut points: Vec<Point> = Vec::with_capacity(4 * (ROWS as usize + 1) * COLUMNS as usize);
    for down in 0..2 * ROWS + 1 {
        // Between two streets that run across, every other place is a plot.
        let stride: i16 = 1 + down % 2;
        points.extend((0..2 * COLUMNS / stride + 1).map(|step| street_point(step * stride, down)));
    }
    points
}

fn random_block(plot: i16, random: &mut Rng) -> Polygon {
    let mut span = |place: i16| -> [i16; 2] {
        let side: i16 = random.i16(SMALLEST_SIDE..=PLOT);
        let from: i16 = STREET + place * PITCH + random.i16(0..=PLOT - side);
        [from, from + side]
    };
    let [[left, right], [top, bottom]]: [[i16; 2]; 2] =
        [span(plot % COLUMNS), span(plot / COLUMNS)];
    let corners: [Point; 4] =
        [(left, top), (right, top), (right, bottom), (left, bottom)].map(|(x, y)| Point::new(x, y));
    Polygon { kind: PolygonKind::Wall, corners: corners.into() }
}
