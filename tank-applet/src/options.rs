//! The start arguments.

use crate::level::{LevelNumber, MOST_HUNTERS};
use crate::world::Difficulty;

#[derive(Debug, thiserror::Error)]
pub enum BadArgument {
    #[error("bad start argument {0:?}: {1}")]
    Value(String, String),
    #[error(
        "unknown start argument {0:?}: use level=N, file=NAME, enemies=N, autopilot or \
         slicing=off; or difficulty=D, mode=survival, pack=NAME, menu=NAME, settings=saved or \
         briefing=wait"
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
    pub difficulty: Option<Difficulty>,
    pub is_survival: bool,
    pub autopilot: bool,
    pub slicing: Slicing,
    /// Whether play starts at once. Such a run never writes the player's save.
    pub skips_menus: bool,
    /// Whether the game opens at a pack's list of levels.
    pub opens_pack: bool,
    pub uses_saved_settings: bool,
    pub briefing_waits: bool,
}

/// The pack that the arguments name. It is needed first, since `level=N` counts in it.
pub fn pack_name(arguments: &[String]) -> Option<&str> {
    let named = arguments.iter().map(|argument| split(argument));
    named
        .rev()
        .find(|(name, value)| matches!(&**name, "pack" | "menu") && !value.is_empty())
        .map(|(_, value)| value)
}

fn split(argument: &str) -> (String, &str) {
    let (name, value): (&str, &str) = argument.split_once('=').unwrap_or((argument, ""));
    (name.trim().to_ascii_lowercase(), value.trim())
}

impl Options {
    pub fn parse(arguments: &[String], last_level: LevelNumber) -> Result<Self, BadArgument> {
        let mut options = Self::default();
        for argument in arguments {
            options.apply(argument, last_level)?;
        }
        Ok(options)
    }

    fn apply(&mut self, argument: &str, last_level: LevelNumber) -> Result<(), BadArgument> {
        let (name, value): (String, &str) = split(argument);
        let takes = |usage: &str, what: &str| {
            BadArgument::Value(argument.into(), format!("{usage} takes {what}"))
        };
        let number = |most: u32| -> Result<u32, BadArgument> {
            let number: Option<u32> =
                value.parse().ok().filter(|number| (1..=most).contains(number));
            number.ok_or_else(|| takes(&format!("{name}=N"), &format!("1 to {most}")))
        };
        match (&*name, &*value.to_ascii_lowercase()) {
            ("level", _) => self.level = Some(number(last_level.into())?.into()),
            ("enemies", _) => self.enemies = Some(number(MOST_HUNTERS)?),
            ("file", "") => return Err(takes("file=NAME", "the name of a compiled level")),
            ("file", _) => self.file = Some(value.into()),
            ("pack" | "menu", "") => return Err(takes(&name, "the name of an installed pack")),
            ("pack", _) => {}
            ("menu", _) => self.opens_pack = true,
            ("difficulty", "easy") => self.difficulty = Some(Difficulty::Easy),
            ("difficulty", "normal") => self.difficulty = Some(Difficulty::Normal),
            ("difficulty", "hard") => self.difficulty = Some(Difficulty::Hard),
            ("difficulty", _) => return Err(takes(&name, "easy, normal or hard")),
            ("mode", "survival") => self.is_survival = true,
            ("mode", _) => return Err(takes(&name, "survival")),
            ("autopilot", "") => self.autopilot = true,
            ("slicing", "on") => self.slicing = Slicing::On,
            ("slicing", "off") => self.slicing = Slicing::Off,
            ("slicing", _) => return Err(takes(&name, "on or off")),
            ("settings", "saved") => self.uses_saved_settings = true,
            ("briefing", "wait") => self.briefing_waits = true,
            _ => return Err(BadArgument::Unknown(argument.into())),
        }
        self.skips_menus |= !matches!(&*name, "menu" | "slicing" | "settings" | "briefing");
        Ok(())
    }
}
