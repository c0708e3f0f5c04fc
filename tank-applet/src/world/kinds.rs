//! What sets each kind of enemy apart.

use tank_level_format::EnemyKind;

use crate::ai::corners::Bricks;
use crate::ai::scan::Senses;
use crate::ai::tactics::Tactic;
use crate::ai::tuning::{
    BOSS_SENSES, FLANKER_SENSES, GUARD_SENSES, HEAVY_SENSES, HUNTER_SENSES, SKIRMISHER_SENSES,
    SNIPER_SENSES,
};
use crate::geometry::PIXEL;
use crate::physics::{Gun, Side, Tank};

/// In the order that the campaign brings them in, which is that of `roster.png`.
pub const ROSTER: [EnemyKind; 7] = [
    EnemyKind::Guard,
    EnemyKind::Hunter,
    EnemyKind::Sniper,
    EnemyKind::Flanker,
    EnemyKind::Heavy,
    EnemyKind::Skirmisher,
    EnemyKind::Boss,
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aim {
    /// At where the target is.
    Straight,
    /// At where the target will be, with a turret that keeps up.
    Leading,
    /// Three shells, or five once half its armour is gone.
    Fan,
}

pub struct Traits {
    pub armour: u32,
    /// World units a tick.
    pub speed: i32,
    pub girth: i32,
    pub gun: Gun,
    pub aim: Aim,
    pub senses: Senses,
    pub tactic: Tactic,
    pub bricks: Bricks,
    pub points: u32,
}

const fn gun(shell_speed: i32, damage: u32) -> Gun {
    Gun { side: Side::Enemy, shell_speed, damage }
}

const GUARD: Traits = Traits {
    armour: 3,
    speed: PIXEL * 5 / 8,
    girth: Tank::RADIUS,
    gun: gun(PIXEL * 9 / 4, 1),
    aim: Aim::Straight,
    senses: GUARD_SENSES,
    tactic: Tactic::Scan,
    bricks: Bricks::Avoid,
    points: 50,
};
const HUNTER: Traits = Traits {
    speed: PIXEL * 9 / 8,
    gun: gun(PIXEL * 5 / 2, 1),
    senses: HUNTER_SENSES,
    tactic: Tactic::Hunt,
    points: 75,
    ..GUARD
};
const SNIPER: Traits = Traits {
    armour: 2,
    speed: PIXEL / 2,
    gun: gun(PIXEL * 7 / 2, 2),
    aim: Aim::Leading,
    senses: SNIPER_SENSES,
    tactic: Tactic::Watch,
    points: 100,
    ..GUARD
};
const FLANKER: Traits = Traits {
    armour: 2,
    speed: PIXEL * 3 / 2,
    senses: FLANKER_SENSES,
    tactic: Tactic::Flank(2),
    points: 100,
    ..HUNTER
};
const SKIRMISHER: Traits = Traits {
    speed: PIXEL * 5 / 4,
    gun: gun(PIXEL * 3, 1),
    senses: SKIRMISHER_SENSES,
    tactic: Tactic::Skirmish,
    points: 125,
    ..GUARD
};
const HEAVY: Traits = Traits {
    armour: 7,
    speed: PIXEL / 2,
    gun: gun(PIXEL * 2, 2),
    senses: HEAVY_SENSES,
    tactic: Tactic::Siege,
    bricks: Bricks::Ignore,
    points: 150,
    ..GUARD
};
const BOSS: Traits = Traits {
    armour: 30,
    speed: PIXEL * 3 / 4,
    girth: 12 * PIXEL,
    gun: gun(PIXEL * 2, 2),
    aim: Aim::Fan,
    senses: BOSS_SENSES,
    tactic: Tactic::Flank(3),
    bricks: Bricks::Ignore,
    points: 1000,
};

pub fn traits(kind: EnemyKind) -> &'static Traits {
    match kind {
        EnemyKind::Guard => &GUARD,
        EnemyKind::Hunter => &HUNTER,
        EnemyKind::Sniper => &SNIPER,
        EnemyKind::Flanker => &FLANKER,
        EnemyKind::Skirmisher => &SKIRMISHER,
        EnemyKind::Heavy => &HEAVY,
        EnemyKind::Boss => &BOSS,
    }
}
