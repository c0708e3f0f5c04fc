//! Seeded levels with as much of everything as the format allows, laid out to cost the most.

use std::f64::consts::TAU;

use fastrand::Rng;
use tank_applet::internals::{EnemyType, Vector, Walls, enemy_kinds};
use tank_level_format::PolygonKind::{Brick, Cover, Wall, Water};
use tank_level_format::limits::*;
use tank_level_format::{
    Enemy, EnemyKind, Heading, Level, Objective, Point, Polygon, PolygonKind, PowerUp, PowerUpKind,
    Text, Theme,
};

const MIDDLE: i16 = LARGEST_SIDE / 2;
const TRIANGLES: i16 = MOST_CORNERS as i16 / 3;
const RECTANGLES: i16 = MOST_CORNERS as i16 / 4;

#[derive(Clone, Copy, Debug)]
pub enum Terrain {
    /// Triangles that all see each other, for the most links.
    Ring,
    /// Triangles all over the map, a few of brick, for two large tables.
    Scattered,
    /// Triangles of every kind, all on one screen.
    Thicket,
    /// Triangles the size of the screen, on top of one another.
    Overlapping,
    /// Triangles in one cell of every grid.
    Heap,
    /// Triangles from one overhang to the other, that cross in the middle.
    Slivers,
    /// Rectangles the size of the screen, on top of one another.
    Slabs,
    /// One polygon with all the corners.
    Disc,
    /// Strips of cover, with the longest edges.
    Hedges,
    /// Water all round a small island.
    Lake,
    /// A block of bricks that fills the screen.
    Brickyard,
    /// Bricks in two lines, so that a route along them grazes every one.
    Parapets,
    /// Pillars and bricks in ranks all over the map.
    Pillars,
    /// Bricks of five corners, which are the most polygons that each need memory of their own.
    Pentagons,
}

pub const TERRAINS: [Terrain; 14] = {
    use Terrain::*;
    [
        Ring,
        Scattered,
        Thicket,
        Overlapping,
        Heap,
        Slivers,
        Slabs,
        Disc,
        Hedges,
        Lake,
        Brickyard,
        Parapets,
        Pillars,
        Pentagons,
    ]
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Army {
    /// Every kind, as near the player as there is room.
    Mixed,
    /// Only bosses, as near.
    Bosses,
    /// Every kind, all over the map. Half arrive together, soon after the start.
    Spread,
}

pub fn generate(terrain: Terrain, army: Army, seed: u64) -> Level {
    let random = &mut Rng::with_seed(seed);
    let polygons: Vec<Polygon> = polygons(terrain, random);
    let mut places: Vec<Point> = free_places(&polygons);
    let start: Point = places.remove(0);
    if army == Army::Spread {
        random.shuffle(&mut places);
    }
    let anywhere = |random: &mut Rng| places[random.usize(..places.len())];
    let is_drafted = |&kind: &EnemyKind| army != Army::Bosses || EnemyType::of(kind).is_boss;
    let kinds: Vec<EnemyKind> = enemy_kinds().filter(is_drafted).collect();
    let enemy = |index: usize| Enemy {
        kind: kinds[index % kinds.len()],
        position: places[index],
        heading: Heading(random.u8(..12)),
        patrol: (0..MOST_PATROL_STOPS).map(|_| anywhere(random)).collect(),
        delay_seconds: if army == Army::Spread && index % 2 == 1 { 2 } else { 0 },
    };
    let enemies: Vec<Enemy> = (0..MOST_ENEMIES).map(enemy).collect();
    // Shields keep the player alive, so that the fight goes on.
    let power_up = |index: usize| PowerUp {
        kind: [PowerUpKind::Shield, PowerUpKind::Power, PowerUpKind::Rapid][index % 3],
        position: if index < 3 { start } else { places[index] },
    };
    // A short briefing leaves room for the map, and a long one has the most to wrap.
    let briefing: usize = if seed % 3 == 1 { 8 } else { LONGEST_BRIEFING };
    let defends: bool = random.bool();
    let level = Level {
        size: Point::new(LARGEST_SIDE, LARGEST_SIDE),
        name: text(LONGEST_NAME, seed),
        briefing: text(briefing, seed),
        theme: [Theme::Meadow, Theme::Desert, Theme::Snow, Theme::City, Theme::Volcano]
            [random.usize(..5)],
        objective: if defends { Objective::Defend } else { Objective::Destroy },
        polygons,
        start,
        enemies,
        power_ups: (0..MOST_POWER_UPS).map(power_up).collect(),
        base: defends.then(|| anywhere(random)),
        ..Level::default()
    };
    let corners: usize = level.polygons.iter().map(|polygon| polygon.corners.len()).sum();
    assert_eq!(corners, MOST_CORNERS);
    Level::from_bytes(&level.to_bytes()).expect("it keeps to the limits")
}

/// Some have Chinese in place of the English too, which costs the most to read.
fn text(length: usize, seed: u64) -> Text {
    let repeat = |words: &str| words.chars().cycle().take(length).collect();
    let chinese: String = repeat("消灭所有敌方坦克。");
    Text { english: if seed % 3 == 2 { repeat("We mow a way ") } else { chinese.clone() }, chinese }
}

/// Where tanks fit side by side, from the middle of the map outward.
fn free_places(polygons: &[Polygon]) -> Vec<Point> {
    let mut walls = Walls::new(Point::new(LARGEST_SIDE, LARGEST_SIDE).into());
    for polygon in polygons {
        let corners: Vec<Vector> = polygon.corners.iter().map(|&corner| corner.into()).collect();
        walls.add(polygon.kind, 0, &corners);
    }
    let line = || (8..LARGEST_SIDE).step_by(18);
    let mut places: Vec<Point> = line()
        .flat_map(|y| line().map(move |x| Point::new(x, y)))
        .filter(|&place| walls.has_room_at(place.into()))
        .collect();
    let middle: Vector = Point::new(MIDDLE, MIDDLE).into();
    places.sort_by_key(|&place| (Vector::from(place) - middle).length_squared());
    places
}

fn polygons(terrain: Terrain, random: &mut Rng) -> Vec<Polygon> {
    let solid: PolygonKind = [Wall, Brick][random.usize(..2)];
    let any = |index: i16| [Wall, Brick, Water, Cover][index as usize % 4];
    let few_bricks = |index: i16| if index % 8 == 0 { Brick } else { Wall };
    let mut within = |reach: i16| MIDDLE + random.i16(-reach..=reach);
    let triangles = |each: &mut dyn FnMut(i16) -> Polygon| (0..TRIANGLES).map(each).collect();
    let rectangles = |each: &mut dyn FnMut(i16) -> Polygon| (0..RECTANGLES).map(each).collect();
    match terrain {
        Terrain::Ring => triangles(&mut |index| {
            let centre: Point = towards(Point::new(MIDDLE, MIDDLE), index.into(), 490);
            triangle(few_bricks(index), centre, 3, within(50))
        }),
        Terrain::Scattered => triangles(&mut |index| {
            let centre = Point::new(within(500), within(500));
            triangle(few_bricks(index), centre, 6 + index % 40, within(50))
        }),
        Terrain::Thicket => triangles(&mut |index| {
            triangle(any(index), Point::new(within(70), within(90)), 4, within(50))
        }),
        Terrain::Overlapping => {
            triangles(&mut |_| triangle(solid, Point::new(within(10), within(10)), 130, within(6)))
        }
        Terrain::Heap => triangles(&mut |_| {
            triangle(solid, Point::new(within(6) + 20, within(6) + 20), 6, within(50))
        }),
        Terrain::Slivers => triangles(&mut |index| {
            let centre = Point::new(within(8), within(8));
            let turn: f64 = f64::from(index) / 5.0;
            let corners = [0.0, 0.1, 50.0].map(|more| towards(centre, turn + more, 750));
            polygon(few_bricks(index), &corners)
        }),
        Terrain::Slabs => rectangles(&mut |index| {
            rectangle(
                if index % 2 == 0 { solid } else { Cover },
                within(3) - 120 * (index % 2),
                within(3) - 90,
                200,
                200,
            )
        }),
        Terrain::Disc => vec![disc([solid, solid, Water, Cover][random.usize(..4)])],
        Terrain::Hedges => rectangles(&mut |index| {
            let length: i16 = LARGEST_SIDE + 2 * OVERHANG;
            match index % 2 {
                0 => rectangle(Cover, -OVERHANG, within(70), length, 6),
                _ => rectangle(Cover, within(60), -OVERHANG, 6, length),
            }
        }),
        Terrain::Lake => rectangles(&mut |index| {
            let (far, long): (i16, i16) = (MIDDLE + 60 + index / 4, LARGEST_SIDE + 2 * OVERHANG);
            let deep: i16 = LARGEST_SIDE + OVERHANG - far;
            match index % 4 {
                0 => rectangle(Water, -OVERHANG, -OVERHANG, long, deep),
                1 => rectangle(Water, -OVERHANG, -OVERHANG, deep, long),
                2 => rectangle(Water, -OVERHANG, far, long, deep),
                _ => rectangle(Water, far, -OVERHANG, deep, long),
            }
        }),
        Terrain::Brickyard => rectangles(&mut |index| {
            // The player starts in a hole in the middle.
            let place: i16 =
                (0..).filter(|at| ![39, 40, 48, 49].contains(at)).nth(index as usize).unwrap();
            rectangle(Brick, MIDDLE - 64 + place % 9 * 16, MIDDLE - 80 + place / 9 * 16, 16, 16)
        }),
        Terrain::Pentagons => {
            let pentagon = |_| {
                let centre = Point::new(within(300), within(300));
                polygon(Brick, &[0.0, 20.0, 40.0, 60.0, 80.0].map(|turn| towards(centre, turn, 14)))
            };
            (0..MOST_CORNERS / 5).map(pentagon).collect()
        }
        Terrain::Parapets => rectangles(&mut |index| {
            rectangle(Brick, 30 + index / 2 * 25, MIDDLE - 150 + index % 2 * 180, 16, 16)
        }),
        Terrain::Pillars => rectangles(&mut |index| {
            let kind: PolygonKind = if index % 3 == 0 { Wall } else { solid };
            let (x, y): (i16, i16) = (index % 9 * 110 + within(20), index / 9 * 110 + within(20));
            rectangle(kind, x - MIDDLE + 60, y - MIDDLE + 60, 8, 8)
        }),
    }
}

/// `turn` is in hundredths of a circle.
fn towards(centre: Point, turn: f64, distance: i16) -> Point {
    let (down, across): (f64, f64) = (turn * TAU / 100.0).sin_cos();
    let part = |share: f64| (share * f64::from(distance)).round() as i16;
    Point::new(centre.x + part(across), centre.y + part(down))
}

fn polygon(kind: PolygonKind, corners: &[Point]) -> Polygon {
    Polygon { kind, corners: corners.into() }
}

fn triangle(kind: PolygonKind, centre: Point, radius: i16, turn: i16) -> Polygon {
    polygon(kind, &[0, 33, 67].map(|third| towards(centre, (turn + third).into(), radius)))
}

fn rectangle(kind: PolygonKind, x: i16, y: i16, width: i16, height: i16) -> Polygon {
    let corners = [(x, y), (x + width, y), (x + width, y + height), (x, y + height)];
    polygon(kind, &corners.map(|(x, y)| Point::new(x, y)))
}

/// Its edges are the shortest steps of whole pixels that all differ in direction.
fn disc(kind: PolygonKind) -> Polygon {
    let is_lowest = |&(x, y): &(i16, i16)| (2..=x.max(y)).all(|by| x % by != 0 || y % by != 0);
    let mut steps: Vec<(i16, i16)> =
        (1..16).flat_map(|x| (0..16).map(move |y| (x, y))).filter(is_lowest).collect();
    steps.sort_by_key(|&(x, y)| x + y);
    steps.truncate(MOST_CORNERS / 4);
    steps.sort_by(|a, b| (a.1 * b.0).cmp(&(b.1 * a.0)));
    let mut at = Point::new(MIDDLE, MIDDLE - 200);
    let mut corners: Vec<Point> = Vec::new();
    for _ in 0..4 {
        for (x, y) in &mut steps {
            corners.push(at);
            at = Point::new(at.x + *x, at.y + *y);
            (*x, *y) = (-*y, *x);
        }
    }
    polygon(kind, &corners)
}
