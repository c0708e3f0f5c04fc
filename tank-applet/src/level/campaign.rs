//! The three levels. A gap between walls needs 32 pixels for routes to pass.

use super::Kind::{Guard, Heavy, Hunter};
use super::{Kind, Level, LevelNumber, Spawn, Theme, block, points};
use crate::geometry::Vector;
use crate::heading::Heading;

const LEVELS: [fn() -> Level; LevelNumber::COUNT] = [brick_farm, dry_canyon, ice_fortress];

impl Level {
    /// Every level, in the order of play.
    pub fn campaign() -> impl Iterator<Item = Self> {
        LEVELS.iter().map(|make| make())
    }

    pub(crate) fn numbered(number: LevelNumber) -> Self {
        LEVELS[number.index()]()
    }
}

/// An enemy that starts at the first of its stops, in pixels.
fn enemy(kind: Kind, stops: &[(i32, i32)]) -> Spawn {
    let mut patrol: Vec<Vector> = points(stops);
    let position: Vector = patrol[0];
    patrol.rotate_left(1);
    Spawn { kind, position, heading: Heading::toward(patrol[0] - position), patrol, alerted: false }
}

/// Guards met one at a time, then a pair in the yard.
fn brick_farm() -> Level {
    Level {
        theme: Theme::Meadow,
        size: Vector::pixels(256, 416),
        walls: vec![
            block(72, 336, 32, 16),
            block(152, 336, 32, 16),
            block(0, 256, 72, 16),
            block(184, 256, 72, 16),
            block(112, 224, 32, 32),
            block(40, 168, 16, 48),
            block(200, 168, 16, 48),
            block(40, 112, 64, 16),
            block(152, 112, 64, 16),
            block(40, 40, 16, 72),
            block(200, 40, 16, 72),
            block(104, 48, 48, 16),
        ],
        start: Vector::pixels(128, 384),
        enemies: vec![
            enemy(Guard, &[(48, 296), (208, 296)]),
            enemy(Guard, &[(84, 196), (20, 236), (20, 148)]),
            enemy(Guard, &[(236, 148), (236, 236), (172, 180)]),
            enemy(Guard, &[(80, 88), (176, 88)]),
            enemy(Guard, &[(176, 24), (80, 24), (128, 88)]),
        ],
        repair_kits: points(&[(128, 160)]),
    }
}

/// Slanted rocks, with hunters coming round them.
fn dry_canyon() -> Level {
    Level {
        theme: Theme::Desert,
        size: Vector::pixels(400, 416),
        walls: vec![
            points(&[(0, 288), (56, 304), (64, 328), (0, 344)]),
            points(&[(120, 320), (152, 304), (176, 328), (168, 368), (128, 368)]),
            points(&[(224, 344), (288, 312), (296, 328), (232, 360)]),
            block(336, 344, 24, 32),
            points(&[(72, 224), (104, 208), (136, 240), (104, 264), (80, 256)]),
            points(&[(200, 176), (240, 216), (200, 256), (176, 216)]),
            points(&[(288, 232), (352, 216), (360, 256), (304, 272)]),
            points(&[(40, 128), (112, 144), (108, 164), (36, 148)]),
            points(&[(272, 136), (320, 128), (336, 160), (288, 184)]),
            points(&[(160, 88), (216, 80), (232, 112), (176, 136)]),
            points(&[(56, 48), (104, 40), (112, 72), (72, 88)]),
            block(280, 48, 80, 16),
            block(280, 64, 16, 24),
        ],
        start: Vector::pixels(72, 384),
        enemies: vec![
            enemy(Guard, &[(216, 288), (100, 288)]),
            enemy(Hunter, &[(312, 392), (208, 388)]),
            enemy(Guard, &[(36, 200), (156, 180), (44, 264)]),
            enemy(Guard, &[(380, 296), (380, 192), (264, 204)]),
            enemy(Hunter, &[(24, 100), (136, 108)]),
            enemy(Guard, &[(140, 40), (252, 40), (252, 148)]),
            enemy(Hunter, &[(328, 96), (376, 112)]),
            enemy(Hunter, &[(376, 24), (260, 24)]),
        ],
        repair_kits: points(&[(380, 392), (28, 28)]),
    }
}

/// An outer ring of patrols, and two heavies inside the keep.
fn ice_fortress() -> Level {
    Level {
        theme: Theme::Snow,
        size: Vector::pixels(416, 480),
        walls: vec![
            block(144, 416, 32, 16),
            block(240, 416, 32, 16),
            points(&[(40, 376), (56, 360), (104, 408), (88, 424)]),
            points(&[(360, 360), (376, 376), (328, 424), (312, 408)]),
            points(&[(208, 336), (228, 356), (208, 376), (188, 356)]),
            block(64, 288, 112, 16),
            block(240, 288, 112, 16),
            block(64, 208, 16, 80),
            block(336, 208, 16, 80),
            block(64, 64, 16, 96),
            block(336, 64, 16, 96),
            block(64, 48, 288, 16),
            block(128, 208, 32, 32),
            block(256, 208, 32, 32),
            block(128, 112, 32, 32),
            block(256, 112, 32, 32),
            block(192, 160, 32, 32),
        ],
        start: Vector::pixels(208, 452),
        enemies: vec![
            enemy(Guard, &[(100, 332), (160, 372), (28, 332)]),
            enemy(Guard, &[(388, 332), (256, 372), (316, 332)]),
            enemy(Hunter, &[(32, 280), (32, 120)]),
            enemy(Hunter, &[(384, 120), (384, 280)]),
            enemy(Heavy, &[(104, 264), (312, 264)]),
            enemy(Guard, &[(104, 176), (176, 136)]),
            enemy(Guard, &[(312, 176), (240, 136)]),
            enemy(Heavy, &[(280, 88), (136, 88)]),
            enemy(Hunter, &[(100, 24), (316, 24)]),
            enemy(Hunter, &[(316, 24), (384, 60)]),
        ],
        repair_kits: points(&[(28, 452), (388, 452), (208, 220)]),
    }
}
