//! What is played: a level of the campaign, a level from a file, or the arena.

use super::number::LevelNumber;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Mission {
    Level(LevelNumber),
    File(String),
    Arena { hunters: u32 },
}

/// As the log names it.
impl std::fmt::Display for Mission {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Level(number) => write!(formatter, "level {number}"),
            Self::File(name) => write!(formatter, "level {name}"),
            Self::Arena { .. } => formatter.write_str("arena"),
        }
    }
}
