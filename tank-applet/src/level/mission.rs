//! What is played: a level of the open pack, survival, a level from a file, or the arena.

use super::number::LevelNumber;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Mission {
    /// As part of a game that goes on from level to level.
    Level(LevelNumber),
    /// On its own, for its records. It leaves the game in progress alone.
    Replay(LevelNumber),
    Survival,
    File(String),
    Arena {
        hunters: u32,
    },
}

impl Mission {
    pub fn level(&self) -> Option<LevelNumber> {
        match *self {
            Self::Level(number) | Self::Replay(number) => Some(number),
            _ => None,
        }
    }
}

/// As the log names it.
impl std::fmt::Display for Mission {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Level(number) | Self::Replay(number) => write!(formatter, "level {number}"),
            Self::Survival => formatter.write_str("survival"),
            Self::File(name) => write!(formatter, "level {name}"),
            Self::Arena { .. } => formatter.write_str("arena"),
        }
    }
}
