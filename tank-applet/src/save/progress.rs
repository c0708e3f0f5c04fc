//! What the game remembers of one series: records, high scores and the game in progress.

use crate::clock::Ticks;
use crate::level::{Digest, LevelNumber, Mission};
use crate::world::Difficulty;

pub const HIGH_SCORES: usize = 5;

/// A game in progress, as it stood when its present level began. In survival, the level is the
/// wave, and the rest is as it was left.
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
    /// The level or the wave that the game ended in.
    pub level: LevelNumber,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Record {
    pub stars: u8,
    /// Version 1 of the save kept none.
    pub best: Option<Best>,
}

/// The shortest time, the highest score and the hardest difficulty, each from any clearing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Best {
    pub time: Ticks,
    pub score: u32,
    pub difficulty: Difficulty,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Progress {
    /// For each level cleared, in order.
    pub records: Vec<Record>,
    /// The best first.
    pub scores: Vec<HighScore>,
    pub run: Option<Run>,
    /// The level that [`Self::snapshot`] was taken in.
    pub snapshot_of: Digest,
    /// The level in play, as [`super::snapshot`] encodes it, or else empty. Decoding it costs too
    /// much to do before that level loads.
    pub snapshot: Vec<u8>,
}

impl Progress {
    pub fn record(&self, level: LevelNumber) -> Record {
        self.records.get(level.index()).copied().unwrap_or_default()
    }

    pub fn is_open(&self, level: LevelNumber) -> bool {
        level.index() <= self.records.len()
    }

    /// Where to go on, in a pack that ends at `last`: the game in progress, else the first level
    /// not yet cleared, else the beginning.
    pub fn next_level(&self, last: LevelNumber) -> LevelNumber {
        let uncleared = LevelNumber::from(self.records.len() as u32 + 1);
        let levels = self.run.map(|run| run.level).into_iter().chain([uncleared]);
        levels.into_iter().find(|&level| level <= last).unwrap_or(LevelNumber::FIRST)
    }

    /// What choosing a level means: the next carries the game on, and any other stands alone.
    pub fn mission(&self, level: LevelNumber, last: LevelNumber) -> Mission {
        if level == self.next_level(last) { Mission::Level(level) } else { Mission::Replay(level) }
    }

    /// Starts a new game. One in progress ends, and its score still counts.
    pub fn begin_run(&mut self, level: LevelNumber, name: &str) {
        self.end_run(self.run.map_or(0, |run| run.score), name);
        self.run = Some(Run { level, score: 0, lives: 0 });
    }

    /// Moves the game in progress on to the start of a level.
    pub fn advance_run(&mut self, run: Run) {
        self.snapshot.clear();
        self.run = Some(run);
    }

    /// Answers the score's place among the high scores, if it has won one.
    pub fn end_run(&mut self, score: u32, name: &str) -> Option<usize> {
        self.snapshot.clear();
        let level: LevelNumber = self.run.take()?.level;
        let place: usize = self.scores.iter().take_while(|better| better.score >= score).count();
        (score > 0 && place < HIGH_SCORES).then(|| {
            self.scores.insert(place, HighScore { name: name.into(), score, level });
            self.scores.truncate(HIGH_SCORES);
            place
        })
    }

    pub fn note_clearing(&mut self, level: LevelNumber, stars: u8, new: Best) {
        let old: Record = self.record(level);
        let best: Best = old.best.map_or(new, |old| Best {
            time: old.time.min(new.time),
            score: old.score.max(new.score),
            difficulty: old.difficulty.max(new.difficulty),
        });
        self.records.resize(self.records.len().max(level.index() + 1), Record::default());
        self.records[level.index()] = Record { stars: old.stars.max(stars), best: Some(best) };
    }

    /// Play left off in this level, unless the level has since been edited.
    pub fn snapshot_in(&self, level: Digest) -> Option<&[u8]> {
        (!self.snapshot.is_empty() && self.snapshot_of == level).then_some(&self.snapshot)
    }
}
