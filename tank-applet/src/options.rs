//! The start arguments.

use crate::level::{LevelNumber, MOST_HUNTERS};

#[derive(Debug, thiserror::Error)]
pub enum BadArgument {
    #[error("bad start argument {0:?}: level=N takes 1 to {last}", last = LevelNumber::LAST)]
    Level(String),
    #[error("bad start argument {0:?}: enemies=N takes 1 to {MOST_HUNTERS}")]
    Enemies(String),
    #[error("bad start argument {0:?}: slicing takes on or off")]
    Slicing(String),
    #[error("bad start argument {0:?}: file=NAME takes the name of a compiled level")]
    File(String),
    #[error(
        "unknown start argument {0:?}: use level=N, file=NAME, enemies=N, autopilot or slicing=off"
    )]
    Unknown(String),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Slicing {
    /// A long job does one slice an event.
    #[default]
    On,
    /// A long job runs to its end in one event, whatever the budget.
    Off,
}

#[derive(Clone, Debug, Default)]
pub struct Options {
    /// A compiled level in the tank's own folder.
    pub file: Option<String>,
    pub level: Option<LevelNumber>,
    /// How many hunters to put in the arena.
    pub enemies: Option<u32>,
    pub autopilot: bool,
    pub slicing: Slicing,
}

impl Options {
    pub fn parse(arguments: &[String]) -> Result<Self, BadArgument> {
        let mut options = Self::default();
        for argument in arguments {
            options.apply(argument)?;
        }
        Ok(options)
    }

    /// Whether play starts at once. Such a run neither reads nor writes the player's save.
    pub fn skip_menus(&self) -> bool {
        self.level.is_some() || self.file.is_some() || self.enemies.is_some() || self.autopilot
    }

    fn apply(&mut self, argument: &str) -> Result<(), BadArgument> {
        let lowered: String = argument.to_ascii_lowercase();
        let (name, value): (&str, &str) = lowered.split_once('=').unwrap_or((&lowered, ""));
        let number: Option<u32> = value.trim().parse().ok();
        match (name.trim(), value.trim()) {
            ("level", _) => {
                let level: Option<LevelNumber> = number.and_then(LevelNumber::new);
                self.level = Some(level.ok_or_else(|| BadArgument::Level(argument.into()))?);
            }
            ("enemies", _) => {
                let count: Option<u32> = number.filter(|count| (1..=MOST_HUNTERS).contains(count));
                self.enemies = Some(count.ok_or_else(|| BadArgument::Enemies(argument.into()))?);
            }
            ("file", "") => return Err(BadArgument::File(argument.into())),
            ("file", _) => self.file = Some(argument[name.len() + 1..].trim().into()),
            ("autopilot", "") => self.autopilot = true,
            ("slicing", "on") => self.slicing = Slicing::On,
            ("slicing", "off") => self.slicing = Slicing::Off,
            ("slicing", _) => return Err(BadArgument::Slicing(argument.into())),
            _ => return Err(BadArgument::Unknown(argument.into())),
        }
        Ok(())
    }
}
