//! How well a level was played: its bonus and its stars.

use tank_level_format::{Level, Objective};

use crate::clock::Ticks;
use crate::enemy_types::EnemyType;

pub const MOST_STARS: u8 = 3;
/// The accuracy that three stars need, in percent.
pub const GOOD_ACCURACY: u32 = 60;

/// For each point of armour left.
const ARMOUR_POINTS: u32 = 20;
/// For each hundredth of the base that is left.
const BASE_POINTS: u32 = 4;
/// For each second under par.
const TIME_POINTS: u32 = 10;
/// For each tank destroyed, at full accuracy.
const ACCURACY_POINTS: u32 = 50;
const LOST_LIFE_PENALTY: u32 = 200;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Scoreboard {
    /// Of the whole game so far. The rest is of this level.
    pub score: u32,
    /// Counting the one in play.
    pub lives: u32,
    pub lives_lost: u32,
    pub damage: u32,
    /// Those at bricks do not count.
    pub shots: u32,
    pub hits: u32,
    pub destroyed: u32,
}

impl Scoreboard {
    /// In percent. Whoever never fired never missed.
    pub fn accuracy(&self) -> u32 {
        (100 * self.hits).checked_div(self.shots).unwrap_or(100)
    }

    /// The second star is for losing no life, and the third for also being quick and accurate.
    pub fn stars(&self, time: Ticks, par: Ticks) -> u8 {
        match self.lives_lost {
            0 if time.is_within(par) && self.accuracy() >= GOOD_ACCURACY => MOST_STARS,
            0 => 2,
            _ => 1,
        }
    }

    /// What clearing a level is worth, before the difficulty multiplies it. A new tank's armour
    /// was not earned, so it does not count.
    pub(super) fn bonus(&self, time: Ticks, par: Ticks, armour: u32, base_percent: u32) -> u32 {
        let armour: u32 = if self.lives_lost == 0 { armour } else { 0 };
        let earned: u32 = armour * ARMOUR_POINTS
            + base_percent * BASE_POINTS
            + (par - time).whole_seconds() * TIME_POINTS
            + self.destroyed * ACCURACY_POINTS * self.accuracy() / 100;
        earned.saturating_sub(self.lives_lost * LOST_LIFE_PENALTY)
    }
}

/// The time to beat, in fives of seconds. It follows from the map, so that any level has one.
pub fn par(level: &Level) -> Ticks {
    let driving = (level.size.x + level.size.y) as u32 / 25;
    let each = level.enemies.iter().map(|enemy| 2 + EnemyType::of(enemy.kind).armour * 2 / 3);
    let fighting: u32 = each.sum::<u32>() / if level.objective == Objective::Reach { 2 } else { 1 };
    Ticks::seconds((driving + fighting).next_multiple_of(5))
}
