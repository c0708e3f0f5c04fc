//! What is kept between games.

use aee_sdk::{Shell, log};

use crate::level::LEVELS;

const FILE: &str = "progress";
const VERSION: u16 = 1;

/// For each level that has been cleared: the fewest frames, and the most sparks.
#[derive(Default)]
pub struct Progress([Option<(u32, u8)>; LEVELS]);

impl Progress {
    pub fn load(shell: &mut Shell) -> Self {
        Self(shell.load_prefs(FILE, VERSION).unwrap_or_default())
    }

    pub fn best(&self, level: usize) -> Option<(u32, u8)> {
        self.0[level]
    }

    /// The last level that may be played.
    pub fn furthest(&self) -> usize {
        self.0.iter().rposition(Option::is_some).map_or(0, |level| (level + 1).min(LEVELS - 1))
    }

    /// The sums of the best times and of the sparks.
    pub fn totals(&self) -> (u32, u32) {
        self.0.iter().flatten().fold((0, 0), |(frames, sparks), best| {
            (frames.saturating_add(best.0), sparks + u32::from(best.1))
        })
    }

    /// Saves at once, and answers whether an earlier time was beaten.
    pub fn record(&mut self, shell: &mut Shell, level: usize, frames: u32, sparks: u8) -> bool {
        let (old_frames, old_sparks): (u32, u8) = self.0[level].unwrap_or((frames, sparks));
        self.0[level] = Some((old_frames.min(frames), old_sparks.max(sparks)));
        if let Err(error) = shell.save_prefs(FILE, VERSION, &self.0) {
            log::warn!("progress was not saved: {error}");
        }
        frames < old_frames
    }
}
