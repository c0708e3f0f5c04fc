//! Shapes land where Tiled draws them.

use std::f64::consts::{PI, TAU};

use super::*;

fn area(corners: &[[f64; 2]]) -> f64 {
    let next = corners.iter().cycle().skip(1);
    corners.iter().zip(next).map(|(a, b)| a[0] * b[1] - a[1] * b[0]).sum::<f64>() / 2.0
}

fn corners(polygon: &Polygon) -> Vec<[f64; 2]> {
    polygon.corners.iter().map(|corner| [corner.x.into(), corner.y.into()]).collect()
}

fn holds(corners: &[[f64; 2]], [x, y]: [f64; 2]) -> bool {
    let edges = corners.iter().zip(corners.iter().cycle().skip(1));
    let crosses = |(a, b): &(&[f64; 2], &[f64; 2])| {
        (a[1] > y) != (b[1] > y) && x < a[0] + (y - a[1]) / (b[1] - a[1]) * (b[0] - a[0])
    };
    edges.filter(crosses).count() % 2 == 1
}

#[test]
fn a_wall_turns_clockwise_about_its_position_inside_nested_offsets() {
    let compilation = compile_text(&map(
        r#"<group offsetx="10" offsety="20"><group offsetx="0.5"><objectgroup offsety="-4">
        <object x="100" y="50" width="40" height="10" rotation="90"/>
        </objectgroup></group></group>"#,
    ));
    assert_eq!(compilation.walls, [[[110.5, 66.0], [110.5, 106.0], [100.5, 106.0], [100.5, 66.0]]]);
}

#[test]
fn a_corner_near_half_a_pixel_rounds_as_it_did_in_the_first_release() {
    let wall = r#"<object x="100.4995" y="50"><polygon points="0,0 20,0 20,40.4995"/></object>"#;
    let corners = corners(&level(with_cast(wall)).polygons[0]);
    assert_eq!(corners, [[100.0, 50.0], [120.0, 50.0], [120.0, 91.0]]);
}

#[test]
fn an_ellipse_is_smooth_as_drawn_and_rough_in_the_level() {
    let compilation = with_cast(
        r#"<object x="140" y="60" width="80" height="40" rotation="90"><ellipse/></object>"#,
    );
    let distance = |[x, y]: [f64; 2]| ((x - 120.0) / 20.0).hypot((y - 100.0) / 40.0);
    let drawn = compilation.walls[0].clone();
    assert_eq!(drawn.len(), 64);
    assert!(drawn.iter().all(|&corner| (distance(corner) - 1.0).abs() < 1e-4));
    assert!((area(&drawn) / (PI * 800.0) - 1.0).abs() < 0.002);
    let rough = corners(&level(compilation).polygons[0]);
    assert_eq!(rough.len(), 12);
    assert!(rough.iter().all(|&corner| (distance(corner) - 1.0).abs() < 0.03));
}

#[test]
fn a_capsule_has_straight_sides_and_round_ends() {
    for (width, height) in [(80, 20), (20, 80)] {
        let compilation = with_cast(&format!(
            r#"<object x="80" y="80" width="{width}" height="{height}"><capsule/></object>"#
        ));
        assert!((area(&compilation.walls[0]) - (60.0 * 20.0 + PI * 100.0)).abs() < 1.0);
        assert_eq!(level(compilation).polygons.len(), 1);
    }
}

#[test]
fn convex_pieces_cover_exactly_a_concave_polygon() {
    let mut random = fastrand::Rng::with_seed(6);
    let mut cut = 0;
    for _ in 0..400 {
        // A coarse grid makes many corners fall in line.
        let (count, pitch) = (random.u32(4..24), [1.0, 8.0, 16.0][random.usize(..3)]);
        let mut ring: Vec<[f64; 2]> = (0..count)
            .map(|index| {
                let (sine, cosine) = (TAU * f64::from(index) / f64::from(count)).sin_cos();
                let radius = 20.0 + 60.0 * random.f64();
                [cosine, sine].map(|part| 128.0 + (part * radius / pitch).round() * pitch)
            })
            .collect();
        if random.bool() {
            ring.reverse();
        }
        let points: Vec<_> = ring.iter().map(|[x, y]| format!("{x},{y}")).collect();
        let compilation =
            with_cast(&format!(r#"<object><polygon points="{}"/></object>"#, points.join(" ")));
        if problems(&compilation).iter().any(|problem| problem.contains("touches itself")) {
            continue;
        }
        let pieces: Vec<_> = level(compilation).polygons.iter().map(corners).collect();
        assert_eq!(pieces.iter().map(|piece| area(piece)).sum::<f64>(), area(&ring).abs());
        for _ in 0..100 {
            let point = [random.f64() * 256.0, random.f64() * 256.0];
            let holders = pieces.iter().filter(|piece| holds(piece, point)).count();
            assert_eq!(holders, usize::from(holds(&ring, point)), "{ring:?}");
        }
        cut += usize::from(pieces.len() > 1);
    }
    assert!(cut > 200, "only {cut} were concave");
}

#[test]
fn a_template_gives_what_its_instance_does_not() {
    // Tiled ignores an empty class, and a width with no height.
    let objects = r#"<object template="brick.tx" type="" x="60" y="60" width="99"/>
        <object template="brick.tx" class="water" x="100" y="60" width="32" height="8"/>
        <object template="sniper.tx" x="200" y="200" rotation="-90"/>"#;
    let compilation = compile_files(&[
        ("map.tmx", &map(&layer(&format!("{CAST}{objects}")))),
        ("brick.tx", r#"<template><object type="brick" width="16" height="8"/></template>"#),
        (
            "sniper.tx",
            r#"<template><object class="sniper"><properties><property name="delay" type="int"
            value="7"/></properties><point/></object></template>"#,
        ),
    ]);
    assert_eq!(compilation.sources.len(), 3);
    let level = level(compilation);
    let shapes: Vec<_> = level.polygons.iter().map(|one| (one.kind, one.corners[2])).collect();
    assert_eq!(
        shapes,
        [(PolygonKind::Brick, Point::new(76, 68)), (PolygonKind::Water, Point::new(132, 68))]
    );
    let sniper = &level.enemies[1];
    assert_eq!((sniper.kind, sniper.heading), (EnemyKind::Sniper, Heading(9)));
    assert_eq!(sniper.delay_seconds, 7);
}

#[test]
fn a_tile_object_takes_its_tiles_class_and_hangs_from_its_bottom_left() {
    let tileset = r#"<tileset firstgid="1" name="art" tilewidth="16" tileheight="16" tilecount="2"
        columns="0"><tile id="0" type="heavy"/><tile id="1"/></tileset>"#;
    let objects = r#"<object gid="1" x="100" y="100" width="16" height="16"/>
        <object gid="2" x="50" y="50" width="16" height="16"/>"#;
    let level =
        level(compile_text(&map(&(tileset.to_owned() + &layer(&(CAST.to_owned() + objects))))));
    let heavy = &level.enemies[1];
    assert_eq!((heavy.kind, heavy.position), (EnemyKind::Heavy, Point::new(108, 92)));
    assert_eq!(level.polygons, []);
}

#[test]
fn only_visible_shapes_with_no_other_class_are_walls() {
    let compilation = compile_text(&map(&format!(
        r#"<group name="Draft" visible="0"><objectgroup><object width="9" height="9"/>
        </objectgroup></group>
        <objectgroup>{CAST}<object id="7" visible="0" width="9" height="9"/>
        <object width="9" height="9"><text>Hello</text></object>
        <object><polyline points="0,0 9,0 9,9"/></object>
        <object type="brick" width="9" height="9"/>
        <object type="Wall" x="50" width="9" height="9"/></objectgroup>"#
    )));
    assert_eq!(compilation.walls, [[[50.0, 0.0], [59.0, 0.0], [59.0, 9.0], [50.0, 9.0]]]);
    let notes: Vec<_> = compilation.notes.iter().map(ToString::to_string).collect();
    assert_eq!(
        notes,
        [r#"layer "Draft": left out, as it is hidden"#, "object 7: left out, as it is hidden"]
    );
    assert_eq!(level(compilation).polygons.len(), 2);
}
