//! Every kind of enemy, as one row of data. The rules, the art, the briefing and the help all read
//! this table, and none of them names a kind.

use tank_level_format::{EnemyKind, PowerUpKind};

use crate::ai::corners::Bricks;
use crate::ai::scan::Senses;
use crate::ai::tactics::Tactic;
use crate::ai::tuning::GUARD_SENSES;
use crate::geometry::PIXEL;
use crate::physics::{Gun, Side, Tank};
use crate::text::Phrase;

pub struct EnemyType {
    /// What levels and saves call it.
    pub kind: EnemyKind,
    pub name: Phrase,
    /// One or two short sentences, for the help.
    pub description: Phrase,
    /// Its sprite sheet in `assets/tank/small` and `assets/tank/large`, without `.png`.
    pub sprites: &'static str,
    pub armour: u32,
    /// World units a tick.
    pub speed: i32,
    /// How near its centre a shell must come.
    pub hit_radius: i32,
    pub gun: Gun,
    pub aim: Aim,
    pub senses: Senses,
    pub tactic: Tactic,
    pub bricks: Bricks,
    /// The score for destroying it, before the difficulty multiplies that.
    pub points: u32,
    /// What it leaves behind when destroyed.
    pub drops: Option<PowerUpKind>,
    /// A boss has its armour shown at the foot of the screen.
    pub is_boss: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aim {
    /// At where the target is.
    Straight,
    /// At where the target will be, with a turret that keeps up.
    Leading,
    /// Three shells, or five once half its armour is gone.
    Fan,
}

/// In the order of the portraits in `roster.png`. Briefings and the help keep the same order.
pub const ENEMY_TYPES: &[EnemyType] = &[
    EnemyType {
        kind: EnemyKind::Guard,
        name: Phrase("Guard", "卫兵"),
        description: Phrase(
            "Patrols. Senses you through walls and bushes.",
            "巡逻，隔墙也能发现你。",
        ),
        sprites: "guard",
        armour: 3,
        speed: PIXEL * 5 / 8,
        hit_radius: Tank::RADIUS,
        gun: gun(PIXEL * 9 / 4, 1),
        aim: Aim::Straight,
        senses: GUARD_SENSES,
        tactic: Tactic::Scan,
        bricks: Bricks::Avoid,
        points: 50,
        drops: None,
        is_boss: false,
    },
    EnemyType {
        kind: EnemyKind::Hunter,
        name: Phrase("Hunter", "猎手"),
        description: Phrase("Drives to where it last saw or heard you.", "赶往最后发现你的地点。"),
        sprites: "hunter",
        armour: 3,
        speed: PIXEL * 9 / 8,
        hit_radius: Tank::RADIUS,
        gun: gun(PIXEL * 5 / 2, 1),
        aim: Aim::Straight,
        senses: one_circle(46, 16),
        tactic: Tactic::Hunt,
        bricks: Bricks::Avoid,
        points: 75,
        drops: None,
        is_boss: false,
    },
    EnemyType {
        kind: EnemyKind::Sniper,
        name: Phrase("Sniper", "狙击手"),
        description: Phrase("Aims where you are going, from far away.", "远程预判你的去向。"),
        sprites: "sniper",
        armour: 2,
        speed: PIXEL / 2,
        hit_radius: Tank::RADIUS,
        gun: gun(PIXEL * 7 / 2, 2),
        aim: Aim::Leading,
        senses: Senses { scan_radius: 112 * PIXEL, firing_radius: 104 * PIXEL, aim_count: 44 },
        tactic: Tactic::Watch,
        bricks: Bricks::Avoid,
        points: 100,
        drops: None,
        is_boss: false,
    },
    EnemyType {
        kind: EnemyKind::Flanker,
        name: Phrase("Flanker", "侧袭车"),
        description: Phrase("Races round to your side, then fires.", "绕到你的侧面再开火。"),
        sprites: "flanker",
        armour: 2,
        speed: PIXEL * 3 / 2,
        hit_radius: Tank::RADIUS,
        gun: gun(PIXEL * 5 / 2, 1),
        aim: Aim::Straight,
        senses: one_circle(50, 12),
        tactic: Tactic::Flank(2),
        bricks: Bricks::Avoid,
        points: 100,
        drops: None,
        is_boss: false,
    },
    EnemyType {
        kind: EnemyKind::Heavy,
        name: Phrase("Heavy", "重型坦克"),
        description: Phrase("Slow and tough. Drives through bricks.", "缓慢坚固，能撞穿砖墙。"),
        sprites: "heavy",
        armour: 7,
        speed: PIXEL / 2,
        hit_radius: Tank::RADIUS,
        gun: gun(PIXEL * 2, 2),
        aim: Aim::Straight,
        senses: one_circle(66, 28),
        tactic: Tactic::Siege,
        bricks: Bricks::Ignore,
        points: 150,
        drops: Some(PowerUpKind::Repair),
        is_boss: false,
    },
    EnemyType {
        kind: EnemyKind::Skirmisher,
        name: Phrase("Skirmisher", "游击车"),
        description: Phrase("Fires once, then falls back to cover.", "打一炮就退回掩体。"),
        sprites: "skirmisher",
        armour: 3,
        speed: PIXEL * 5 / 4,
        hit_radius: Tank::RADIUS,
        gun: gun(PIXEL * 3, 1),
        aim: Aim::Straight,
        senses: one_circle(58, 14),
        tactic: Tactic::Skirmish,
        bricks: Bricks::Avoid,
        points: 125,
        drops: None,
        is_boss: false,
    },
    EnemyType {
        kind: EnemyKind::Boss,
        name: Phrase("Boss", "首领"),
        description: Phrase("Fires in a fan, and a wider one when hurt.", "扇形齐射，受伤后更猛。"),
        sprites: "boss",
        armour: 30,
        speed: PIXEL * 3 / 4,
        hit_radius: 12 * PIXEL,
        gun: gun(PIXEL * 2, 2),
        aim: Aim::Fan,
        senses: one_circle(72, 30),
        tactic: Tactic::Flank(3),
        bricks: Bricks::Ignore,
        points: 1000,
        drops: Some(PowerUpKind::Repair),
        is_boss: true,
    },
];

const fn gun(shell_speed: i32, damage: u32) -> Gun {
    Gun { side: Side::Enemy, shell_speed, damage }
}

/// With both circles as one, an enemy never halts where it cannot shoot.
const fn one_circle(pixels: i32, aim_count: u32) -> Senses {
    Senses { scan_radius: pixels * PIXEL, firing_radius: pixels * PIXEL, aim_count }
}

/// The rows by their kind's number, since every enemy looks its own up several times a tick.
static BY_KIND: [&EnemyType; ENEMY_TYPES.len()] = {
    let mut by_kind = [&ENEMY_TYPES[0]; ENEMY_TYPES.len()];
    let mut row: usize = 0;
    while row < ENEMY_TYPES.len() {
        by_kind[ENEMY_TYPES[row].kind as usize] = &ENEMY_TYPES[row];
        row += 1;
    }
    by_kind
};

impl EnemyType {
    pub fn of(kind: EnemyKind) -> &'static Self {
        BY_KIND[kind as usize]
    }
}

/// Every kind, in the table's order.
pub fn enemy_kinds() -> impl Iterator<Item = EnemyKind> {
    ENEMY_TYPES.iter().map(|row| row.kind)
}
