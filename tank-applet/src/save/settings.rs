//! What one save holds: the player's settings and name, and the progress in one series.

use super::progress::Progress;
use crate::controls::Steering;
use crate::text::Language;
use crate::world::Difficulty;

/// Only the campaign's save has the settings and the name that count.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Save {
    pub settings: Settings,
    /// What the player last signed with.
    pub name: String,
    pub progress: Progress,
}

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
