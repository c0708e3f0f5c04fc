//! Survival: waves that never end, each stronger than the last.

use fastrand::Rng;
use tank_level_format::{self as format, EnemyKind, Level, Point, PowerUpKind};

use crate::enemy_types::EnemyType;

/// The rest of a wave waits until there is room.
pub const MOST_ON_THE_FIELD: usize = 8;
const LARGEST_WAVE: usize = 20;
/// The first wave has only the first kind, and each later wave adds the next.
const KINDS: [EnemyKind; 10] = {
    use EnemyKind::{
        Bulwark, Flanker, Guard, Heavy, Hunter, Mechanic, Mortar, Rammer, Skirmisher, Sniper,
    };
    [Hunter, Guard, Flanker, Rammer, Skirmisher, Sniper, Heavy, Mortar, Bulwark, Mechanic]
};
const BOSSES: [EnemyKind; 2] = [EnemyKind::Juggernaut, EnemyKind::Boss];
const BOSS_PERIOD: u32 = 5;
const BOOSTS: [PowerUpKind; 4] =
    [PowerUpKind::Rapid, PowerUpKind::Power, PowerUpKind::Shield, PowerUpKind::Speed];

pub struct Waves {
    /// The one in play, counted from 1.
    pub number: u32,
    /// With a wave's number, it settles what is in that wave.
    pub(crate) seed: u32,
    gates: Vec<Point>,
    depots: Vec<Point>,
}

pub(super) struct Wave {
    pub enemies: Vec<format::Enemy>,
    pub supplies: [format::PowerUp; 2],
    /// Added to each enemy's own, so that waves go on hardening once they can grow no larger.
    pub extra_armour: u32,
}

impl Waves {
    /// The level's enemies mark where waves arrive, and its power-ups where supplies are dropped.
    pub(super) fn new(level: &Level, seed: u32) -> Self {
        let or_start =
            |places: Vec<Point>| if places.is_empty() { vec![level.start] } else { places };
        Self {
            number: 0,
            seed,
            gates: or_start(level.enemies.iter().map(|enemy| enemy.position).collect()),
            depots: or_start(level.power_ups.iter().map(|item| item.position).collect()),
        }
    }

    pub(super) fn next(&mut self) -> Wave {
        self.number += 1;
        let random = &mut Rng::with_seed(u64::from(self.seed) << 32 | u64::from(self.number));
        let met: &[EnemyKind] = &KINDS[..KINDS.len().min(self.number as usize)];
        let has_boss: bool = self.number.is_multiple_of(BOSS_PERIOD);
        let boss: EnemyKind = BOSSES[(self.number / BOSS_PERIOD) as usize % BOSSES.len()];
        let mut kinds: Vec<EnemyKind> = Vec::with_capacity(LARGEST_WAVE);
        kinds.extend(has_boss.then_some(boss).into_iter().chain(met.last().copied()));
        let mut points: u32 = (100 + 70 * self.number) / if has_boss { 2 } else { 1 };
        while points > 0 && kinds.len() < LARGEST_WAVE {
            let kind: EnemyKind = pick(met, random);
            points = points.saturating_sub(EnemyType::of(kind).points);
            kinds.push(kind);
        }
        let arrival = |(order, kind): (u16, EnemyKind)| -> format::Enemy {
            let position: Point = pick(&self.gates, random);
            let patrol: Vec<Point> = vec![pick(&self.depots, random), position];
            let heading = format::Heading(random.u8(..12));
            format::Enemy { kind, position, heading, patrol, delay_seconds: 3 + 3 * order / 2 }
        };
        let enemies: Vec<format::Enemy> = (0..).zip(kinds).map(arrival).collect();
        let boost: PowerUpKind = if has_boss { PowerUpKind::Life } else { pick(&BOOSTS, random) };
        let first_depot = random.u32(..self.depots.len() as u32) as usize;
        let supply = |kind: PowerUpKind, depot: usize| -> format::PowerUp {
            format::PowerUp { kind, position: self.depots[depot % self.depots.len()] }
        };
        Wave {
            enemies,
            supplies: [supply(PowerUpKind::Repair, first_depot), supply(boost, first_depot + 1)],
            extra_armour: self.number / 8,
        }
    }
}

fn pick<Item: Copy>(items: &[Item], random: &mut Rng) -> Item {
    // A `usize` would draw different numbers in the sandbox.
    items[random.u32(..items.len() as u32) as usize]
}
