//! The binary form, on sound levels and on damaged ones.

use tank_level_format::limits::*;
use tank_level_format::*;

fn polygon(corners: &[(i16, i16)]) -> Polygon {
    let corners = corners.iter().map(|&(x, y)| Point::new(x, y)).collect();
    Polygon { kind: PolygonKind::Brick, corners }
}

/// At every limit, in the values that take the most bytes.
fn largest() -> Level {
    let far = Point::new(LARGEST_SIDE, LARGEST_SIDE);
    let text = |length| Text { english: "𠀀".repeat(length), chinese: "𠀀".repeat(length) };
    let enemy = Enemy {
        kind: EnemyKind::Boss,
        position: far,
        heading: Heading(11),
        patrol: vec![far; MOST_PATROL_STOPS],
        delay_seconds: LONGEST_DELAY_SECONDS,
    };
    Level {
        size: far,
        name: text(LONGEST_NAME),
        briefing: text(LONGEST_BRIEFING),
        polygons: vec![polygon(&[(900, 900), (1280, 900), (900, 1280)]); MOST_CORNERS / 3],
        start: far,
        enemies: vec![enemy; MOST_ENEMIES],
        power_ups: vec![PowerUp { kind: PowerUpKind::Life, position: far }; MOST_POWER_UPS],
        base: Some(far),
        exit: Some(Area { min: Point::new(900, 900), max: far }),
        ..Level::default()
    }
}

#[test]
fn the_largest_level_comes_back_as_it_was() {
    assert_eq!(Level::from_bytes(&largest().to_bytes()), Ok(largest()));
}

#[test]
fn other_files_and_versions_are_told_apart_from_damage() {
    assert_eq!(Level::from_bytes(b"<?xml"), Err(FormatError::NotALevel));
    assert_eq!(Level::from_bytes(b"TANK\xff"), Err(FormatError::Version(255)));
    let bytes = largest().to_bytes();
    assert_eq!(Level::from_bytes(&[&bytes[..], &[0]].concat()), Err(FormatError::Damaged));
    for length in 5..bytes.len() {
        assert_eq!(Level::from_bytes(&bytes[..length]), Err(FormatError::Damaged));
    }
}

#[test]
fn a_level_that_breaks_a_rule_is_refused() {
    let refused = |change: &dyn Fn(&mut Level), part| {
        let mut level = largest();
        change(&mut level);
        assert_eq!(Level::from_bytes(&level.to_bytes()), Err(FormatError::Invalid(part)));
    };
    refused(&|level| level.size.x += 1, "size");
    refused(&|level| level.name.english.push('a'), "name");
    refused(&|level| level.start.x = -1, "start");
    refused(&|level| level.enemies[3].heading = Heading(12), "enemy");
    refused(&|level| level.enemies.push(level.enemies[0].clone()), "number of enemies");
    refused(&|level| level.polygons.push(level.polygons[0].clone()), "number of corners");
    refused(&|level| (level.objective, level.base) = (Objective::Defend, None), "base");
    refused(&|level| (level.objective, level.exit) = (Objective::Reach, None), "exit");

    let anticlockwise = [(0, 0), (0, 9), (9, 0)];
    let concave = [(0, 0), (9, 0), (2, 2), (0, 9)];
    let star = [(50, 0), (80, 90), (0, 35), (100, 35), (20, 90)];
    for corners in [&[][..], &[(0, 0), (9, 9)], &anticlockwise, &concave, &star] {
        refused(&|level| level.polygons = vec![polygon(corners)], "polygon");
    }
}

#[test]
fn changed_bytes_are_an_error_or_another_sound_level() {
    let sound = largest().to_bytes();
    let mut random = fastrand::Rng::with_seed(1);
    let mut refusals = 0;
    for _ in 0..5000 {
        let mut bytes = sound.clone();
        for _ in 0..random.u8(1..4) {
            bytes[random.usize(..sound.len())] = random.u8(..);
        }
        match Level::from_bytes(&bytes) {
            Ok(level) => assert_eq!(Level::from_bytes(&level.to_bytes()), Ok(level)),
            Err(_) => refusals += 1,
        }
    }
    assert!((1..5000).contains(&refusals));
}
