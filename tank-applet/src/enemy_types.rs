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
    /// Whether nothing gets through its front.
    pub is_plated: bool,
    pub weapon: Weapon,
    /// Of a ram, the speed and damage of its charge.
    pub gun: Gun,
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

/// What it does when the state machine says to fire.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Weapon {
    /// One shell, at where the target is. The paper's guard does no more.
    Plain,
    /// One shell, ahead of a target whose course it has had time to read.
    Cannon,
    /// One shell, always ahead of the target, along a line that it shows.
    Rifle,
    /// As a cannon, but three shells, or five once half its armour is gone.
    Fan,
    /// A bomb, at where the target is.
    Mortar,
    /// A charge.
    Ram,
    /// A charge, and once half its armour is gone, a bomb to each side of the line.
    RamAndMortars,
    /// It never fires, and mends the tanks near it.
    Spanner,
}

/// What most rows share.
const COMMON: EnemyType = EnemyType {
    kind: EnemyKind::Hunter,
    name: Phrase("", ""),
    description: Phrase("", ""),
    sprites: "",
    armour: 4,
    speed: PIXEL,
    hit_radius: Tank::RADIUS,
    is_plated: false,
    weapon: Weapon::Cannon,
    gun: gun(PIXEL * 5 / 2, 1),
    senses: one_circle(0, 0),
    tactic: Tactic::Hunt,
    bricks: Bricks::Avoid,
    points: 100,
    drops: None,
    is_boss: false,
};

const BOSS: EnemyType = EnemyType {
    hit_radius: 12 * PIXEL,
    bricks: Bricks::Ignore,
    drops: Some(PowerUpKind::Repair),
    is_boss: true,
    ..COMMON
};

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
        speed: PIXEL * 5 / 8,
        weapon: Weapon::Plain,
        gun: gun(PIXEL * 9 / 4, 1),
        senses: GUARD_SENSES,
        tactic: Tactic::Scan,
        points: 50,
        ..COMMON
    },
    EnemyType {
        kind: EnemyKind::Hunter,
        name: Phrase("Hunter", "猎手"),
        description: Phrase("Chases you. Back away as you fire.", "紧追不舍，边退边打。"),
        sprites: "hunter",
        speed: PIXEL * 9 / 8,
        senses: one_circle(46, 16),
        points: 75,
        ..COMMON
    },
    EnemyType {
        kind: EnemyKind::Sniper,
        name: Phrase("Sniper", "狙击手"),
        description: Phrase("Aims where you are going, from far away.", "远程预判你的去向。"),
        sprites: "sniper",
        armour: 3,
        speed: PIXEL / 2,
        weapon: Weapon::Rifle,
        gun: gun(PIXEL * 7 / 2, 2),
        senses: Senses { scan_radius: 112 * PIXEL, firing_radius: 104 * PIXEL, aim_count: 44 },
        tactic: Tactic::Watch,
        ..COMMON
    },
    EnemyType {
        kind: EnemyKind::Flanker,
        name: Phrase("Flanker", "侧袭车"),
        description: Phrase("Races to your side. Turn to face it.", "绕到侧面，转身迎击。"),
        sprites: "flanker",
        armour: 3,
        speed: PIXEL * 3 / 2,
        senses: one_circle(50, 12),
        tactic: Tactic::Flank(2),
        ..COMMON
    },
    EnemyType {
        kind: EnemyKind::Heavy,
        name: Phrase("Heavy", "重型坦克"),
        description: Phrase("Slow and tough. Drives through bricks.", "缓慢坚固，能撞穿砖墙。"),
        sprites: "heavy",
        armour: 9,
        speed: PIXEL / 2,
        gun: gun(PIXEL * 2, 2),
        senses: one_circle(66, 34),
        tactic: Tactic::Siege,
        bricks: Bricks::Ignore,
        points: 150,
        drops: Some(PowerUpKind::Repair),
        ..COMMON
    },
    EnemyType {
        kind: EnemyKind::Skirmisher,
        name: Phrase("Skirmisher", "游击车"),
        description: Phrase("Fires once, then falls back to cover.", "打一炮就退回掩体。"),
        sprites: "skirmisher",
        speed: PIXEL * 5 / 4,
        gun: gun(PIXEL * 3, 1),
        senses: one_circle(58, 14),
        tactic: Tactic::Skirmish,
        points: 125,
        ..COMMON
    },
    EnemyType {
        kind: EnemyKind::Rammer,
        name: Phrase("Rammer", "冲撞车"),
        description: Phrase("Charges. Step aside, then hit its back.", "直线冲撞，闪开打尾。"),
        sprites: "rammer",
        armour: 6,
        speed: PIXEL * 9 / 8,
        weapon: Weapon::Ram,
        gun: gun(PIXEL * 3, 2),
        senses: one_circle(56, 10),
        points: 125,
        ..COMMON
    },
    EnemyType {
        kind: EnemyKind::Bulwark,
        name: Phrase("Bulwark", "盾甲车"),
        description: Phrase("Its front stops every shell. Get round it.", "正面打不穿，绕过去。"),
        sprites: "bulwark",
        speed: PIXEL * 5 / 8,
        is_plated: true,
        gun: gun(PIXEL * 2, 1),
        senses: one_circle(50, 30),
        points: 150,
        ..COMMON
    },
    EnemyType {
        kind: EnemyKind::Mortar,
        name: Phrase("Mortar", "迫击炮"),
        description: Phrase("Bombs where you stand. Close in.", "隔墙轰炸，贴近就安全。"),
        sprites: "mortar",
        armour: 3,
        speed: PIXEL / 2,
        weapon: Weapon::Mortar,
        senses: one_circle(130, 66),
        tactic: Tactic::Bombard,
        ..COMMON
    },
    EnemyType {
        kind: EnemyKind::Mechanic,
        name: Phrase("Mechanic", "维修车"),
        description: Phrase("Mends the others. Pick it off first.", "修理同伴，优先击毁。"),
        sprites: "mechanic",
        armour: 3,
        weapon: Weapon::Spanner,
        tactic: Tactic::Escort,
        drops: Some(PowerUpKind::Repair),
        ..COMMON
    },
    EnemyType {
        kind: EnemyKind::Boss,
        name: Phrase("Warlord", "军阀"),
        description: Phrase("Fires in a fan, and a wider one when hurt.", "扇形齐射，受伤后更猛。"),
        sprites: "boss",
        armour: 42,
        speed: PIXEL * 3 / 4,
        weapon: Weapon::Fan,
        gun: gun(PIXEL * 2, 2),
        senses: one_circle(72, 36),
        tactic: Tactic::Flank(3),
        points: 1000,
        ..BOSS
    },
    EnemyType {
        kind: EnemyKind::Juggernaut,
        name: Phrase("Juggernaut", "巨兽"),
        description: Phrase(
            "Plated. Dodge its charge, and hit its back.",
            "正面无敌，闪开后打尾。",
        ),
        sprites: "juggernaut",
        armour: 60,
        speed: PIXEL * 7 / 8,
        is_plated: true,
        weapon: Weapon::RamAndMortars,
        gun: gun(PIXEL * 3, 3),
        senses: one_circle(64, 12),
        points: 2000,
        ..BOSS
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
