//! The words for kinds, themes and objectives, which are the level format's own.

use std::fmt::{self, Display};

use serde::de::value::StrDeserializer;
use serde::de::{self, DeserializeOwned};
use tank_level_format::{EnemyKind, PolygonKind, PowerUpKind};

/// The value that leaves a heading or an objective to follow from the map, as if it were not set.
/// A class in Tiled needs it, since each of its properties must have a default.
pub const AUTO: &str = "auto";

/// What an object's class makes of it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Class {
    Terrain(PolygonKind),
    Enemy(EnemyKind),
    PowerUp(PowerUpKind),
    Player,
    Base,
    Exit,
    Patrol,
}

const OTHER_CLASSES: [(&str, Class); 4] = [
    ("player", Class::Player),
    ("base", Class::Base),
    ("exit", Class::Exit),
    ("patrol", Class::Patrol),
];

impl Class {
    pub fn named(word: &str) -> Result<Self, Choices> {
        let mut choices = Choices::default();
        for (name, class) in OTHER_CLASSES {
            if name.eq_ignore_ascii_case(word) {
                return Ok(class);
            }
            choices.0.push(name);
        }
        let terrain: Result<Self, Choices> = variant(word).map(Self::Terrain);
        for attempt in [terrain, variant(word).map(Self::Enemy), variant(word).map(Self::PowerUp)] {
            match attempt {
                Ok(class) => return Ok(class),
                Err(more) => choices.0.extend(more.0),
            }
        }
        Err(choices)
    }
}

/// The variant of an enum that `word` names, in any letter case.
pub(crate) fn variant<T: DeserializeOwned>(word: &str) -> Result<T, Choices> {
    let exactly = |name: &str| T::deserialize(StrDeserializer::<Choices>::new(name));
    exactly(word).or_else(|choices: Choices| {
        match choices.0.iter().find(|name: &&&str| name.eq_ignore_ascii_case(word)) {
            Some(name) => exactly(name),
            None => Err(choices),
        }
    })
}

/// A map's words for the variants of one of the level format's enums, in their order.
pub fn words<T: DeserializeOwned>() -> Vec<String> {
    let Choices(names) = variant::<T>("").err().unwrap_or_default();
    names.into_iter().map(str::to_lowercase).collect()
}

/// The words that would have been understood.
#[derive(Debug, Default)]
pub(crate) struct Choices(Vec<&'static str>);

impl Display for Choices {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "use one of {}", self.0.join(", ").to_lowercase())
    }
}

impl std::error::Error for Choices {}

impl de::Error for Choices {
    fn custom<T: Display>(_: T) -> Self {
        Self::default()
    }

    fn unknown_variant(_: &str, expected: &'static [&'static str]) -> Self {
        Self(expected.to_vec())
    }
}
