//! Version 1 of the save, as release 0.1 wrote it. Never change these types.
//!
//! The encoding is `postcard`'s, which holds no names: the order of fields and variants is the
//! format. That is why no type of the game's appears here, however alike the two are today.

use serde::{Deserialize, Serialize};

/// Counted from 1.
type Level = u32;

/// The body of the file. A snapshot of the level in play may follow. It is of other rules and
/// other levels, so it is not read.
#[derive(Serialize, Deserialize)]
pub struct Save {
    pub settings: Settings,
    pub stars: Vec<u8>,
    pub scores: Vec<HighScore>,
    pub name: String,
    pub run: Option<Run>,
    /// The xxh32 of the compiled level that the snapshot was taken in.
    pub snapshot_of: u32,
}

#[derive(Serialize, Deserialize)]
pub struct Settings {
    pub difficulty: Difficulty,
    pub steering: Steering,
    pub graded_lock: bool,
    pub map: bool,
    pub sound: bool,
    pub vibration: bool,
    pub language: Option<Language>,
}

#[derive(Serialize, Deserialize)]
pub struct HighScore {
    pub name: String,
    pub score: u32,
    pub level: Level,
}

#[derive(Serialize, Deserialize)]
pub struct Run {
    pub level: Level,
    pub score: u32,
    pub lives: u32,
}

#[derive(Serialize, Deserialize)]
pub enum Difficulty {
    Easy,
    Normal,
    Hard,
}

#[derive(Serialize, Deserialize)]
pub enum Steering {
    Turn,
    Point,
}

#[derive(Serialize, Deserialize)]
pub enum Language {
    English,
    Chinese,
}
