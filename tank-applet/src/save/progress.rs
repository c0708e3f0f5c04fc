//! What the game remembers: settings, stars, high scores and the game in progress.

use crate::controls::Steering;
use crate::level::LevelNumber;
use crate::text::Language;
use crate::world::{Difficulty, Scoreboard};

pub const HIGH_SCORES: usize = 5;
pub const MOST_STARS: u8 = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Settings {
    pub difficulty: Difficulty,
    pub steering: Steering,
    pub graded_lock: bool,
    pub map: bool,
    pub sound: bool,
    pub vibration: bool,
    /// `None` follows the handset.
    pub language: Option<Language>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            difficulty: Difficulty::Normal,
            steering: Steering::Turn,
            graded_lock: false,
            map: true,
            sound: true,
            vibration: true,
            language: None,
        }
    }
}

/// A game in progress, as it stood when its present level began.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Run {
    pub level: LevelNumber,
    pub score: u32,
    pub lives: u32,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct HighScore {
    pub name: String,
    pub score: u32,
    pub level: LevelNumber,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Save {
    pub settings: Settings,
    /// For each level cleared, in order.
    pub stars: Vec<u8>,
    /// The best first.
    pub scores: Vec<HighScore>,
    /// What the player last signed with.
    pub name: String,
    pub run: Option<Run>,
    /// The digest of the level that [`Self::snapshot`] was taken in.
    pub(super) snapshot_of: u32,
    /// The level in play, as [`super::snapshot`] encodes it, or else empty. Decoding it costs too
    /// much to do before that level loads.
    pub snapshot: Vec<u8>,
}

impl Save {
    pub fn stars_of(&self, level: LevelNumber) -> u8 {
        self.stars.get(level.index()).copied().unwrap_or(0)
    }

    /// The last level that may be played.
    pub fn last_unlocked(&self) -> LevelNumber {
        LevelNumber::from(self.stars.len() as u32 + 1)
    }

    /// Starts a new game. One in progress ends, and its score still counts.
    pub fn begin_run(&mut self, level: LevelNumber) {
        self.end_run(self.run.map_or(0, |run| run.score));
        self.run = Some(Run { level, score: 0, lives: 0 });
    }

    /// Answers the score's place among the high scores, if it has won one.
    pub fn end_run(&mut self, score: u32) -> Option<usize> {
        self.snapshot.clear();
        let level: LevelNumber = self.run.take()?.level;
        let place: usize = self.scores.iter().take_while(|better| better.score >= score).count();
        (score > 0 && place < HIGH_SCORES).then(|| {
            self.scores.insert(place, HighScore { name: self.name.clone(), score, level });
            self.scores.truncate(HIGH_SCORES);
            place
        })
    }

    /// Moves on to the next level. After the last, answers as [`Self::end_run`].
    pub fn clear_level(&mut self, level: LevelNumber, scoreboard: &Scoreboard) -> Option<usize> {
        self.stars.resize(self.stars.len().max(level.index() + 1), 0);
        self.stars[level.index()] = self.stars_of(level).max(stars(scoreboard));
        let Some(level) = level.next() else { return self.end_run(scoreboard.score) };
        self.snapshot.clear();
        self.run = Some(Run { level, score: scoreboard.score, lives: scoreboard.lives });
        None
    }

    pub fn keep_snapshot(&mut self, level: LevelNumber, snapshot: Vec<u8>) {
        self.snapshot_of = level.digest();
        self.snapshot = snapshot;
    }

    /// Play left off in this level, unless the level has since been edited.
    pub fn snapshot_in(&self, level: LevelNumber) -> Option<&[u8]> {
        (!self.snapshot.is_empty() && self.snapshot_of == level.digest()).then_some(&self.snapshot)
    }
}

/// Three for a level cleared with little damage, and two with no life lost.
pub fn stars(scoreboard: &Scoreboard) -> u8 {
    match scoreboard {
        Scoreboard { lives_lost: 0, damage: ..=3, .. } => MOST_STARS,
        Scoreboard { lives_lost: 0, .. } => 2,
        _ => 1,
    }
}
