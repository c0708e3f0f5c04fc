//! What each difficulty changes: the player's tank, and how enemies think.

use crate::clock::Ticks;
use crate::geometry::PIXEL;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Difficulty {
    Easy,
    #[default]
    Normal,
    Hard,
}

/// How cleverly enemies fight. None of it changes the guard.
pub struct Wits {
    /// They aim ahead of a player who has kept to one course for this long.
    pub reading_time: Option<Ticks>,
    /// They come for a player who has waited this long.
    pub patience: Ticks,
    /// How many come each time.
    pub search_party: usize,
    /// One that spots the player calls those within this distance.
    pub call_radius: i32,
    /// Whether hunters move round to the player's side, as flankers do.
    pub hunters_flank: bool,
}

const WITS: [Wits; 3] = [
    Wits {
        reading_time: None,
        patience: Ticks::seconds(25),
        search_party: 1,
        call_radius: 0,
        hunters_flank: false,
    },
    Wits {
        reading_time: Some(Ticks(20)),
        patience: Ticks::seconds(10),
        search_party: 2,
        call_radius: 80 * PIXEL,
        hunters_flank: false,
    },
    Wits {
        reading_time: Some(Ticks(8)),
        patience: Ticks::seconds(6),
        search_party: 3,
        call_radius: 160 * PIXEL,
        hunters_flank: true,
    },
];

impl Difficulty {
    pub const ALL: [Self; 3] = [Self::Easy, Self::Normal, Self::Hard];

    /// The least lives that a level starts with.
    pub fn lives(self) -> u32 {
        [5, 3, 2][self as usize]
    }

    pub fn armour(self) -> u32 {
        [16, 10, 8][self as usize]
    }

    pub fn base_armour(self) -> u32 {
        [120, 60, 40][self as usize]
    }

    pub fn wits(self) -> &'static Wits {
        &WITS[self as usize]
    }

    pub fn enemy_shell_speed(self, normal: i32) -> i32 {
        normal * [6, 8, 10][self as usize] / 8
    }

    pub fn score(self, points: u32) -> u32 {
        points * [1, 2, 3][self as usize]
    }
}
