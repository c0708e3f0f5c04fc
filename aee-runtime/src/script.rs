//! Input, and scripts of timed input.

use std::fmt;
use std::str::FromStr;

use aee_formats::text::{self, TextError};
use aee_sdk::{Key, Millis};

/// Something that the world does to a handset.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Input {
    /// A key goes down. It does nothing if the key is down already.
    Press(Key),
    /// A key comes up.
    Release(Key),
    /// A key goes down and comes up, in the same instant.
    Tap(Key),
    /// A call comes in, and holds the screen until it ends.
    Call,
    /// The caller hangs up.
    Hangup,
    /// A text message arrives.
    Message,
    /// The battery runs low.
    LowBattery,
    /// No write succeeds from now on.
    StorageFull,
    /// Undoes [`Self::StorageFull`].
    StorageFree,
    /// No bitmap or object can be made from now on.
    MemoryTight,
    /// Undoes [`Self::MemoryTight`].
    MemoryFree,
    /// A keyboard types a character, for an applet that is asking for text.
    Char(char),
}

/// No keyboard types a control character, and no line of a script could hold every one.
pub(crate) fn typable(character: char) -> char {
    if character.is_control() { char::REPLACEMENT_CHARACTER } else { character }
}

/// The steps that take no key, as scripts spell them.
const PLAIN_STEPS: [(&str, Input); 8] = [
    ("call", Input::Call),
    ("hangup", Input::Hangup),
    ("message", Input::Message),
    ("battery", Input::LowBattery),
    ("storage full", Input::StorageFull),
    ("storage free", Input::StorageFree),
    ("memory tight", Input::MemoryTight),
    ("memory free", Input::MemoryFree),
];

impl fmt::Display for Input {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Press(key) => write!(formatter, "press {}", key.name()),
            Self::Release(key) => write!(formatter, "release {}", key.name()),
            Self::Tap(key) => write!(formatter, "tap {}", key.name()),
            Self::Char(character) => {
                let text = String::from(typable(*character));
                // A script's lines are trimmed of every kind of space.
                let is_space: bool = character.is_whitespace();
                write!(
                    formatter,
                    "type {}",
                    if is_space { format!("'{text}'").into() } else { shell_words::quote(&text) }
                )
            }
            plain => PLAIN_STEPS
                .iter()
                .filter(|(_, input)| input == plain)
                .try_for_each(|(words, _)| formatter.write_str(words)),
        }
    }
}

fn parse_input(words: &[&str]) -> Result<Input, String> {
    let phrase: String = words.join(" ");
    let with_key: fn(Key) -> Input = match words.first() {
        Some(&"press") => Input::Press,
        Some(&"release") => Input::Release,
        Some(&"tap") => Input::Tap,
        _ => {
            let plain: Option<&(&str, Input)> =
                PLAIN_STEPS.iter().find(|(words, _)| *words == phrase);
            return plain.map(|(_, input)| *input).ok_or_else(|| {
                let known: String = PLAIN_STEPS.map(|(words, _)| words).join(", ");
                format!(
                    "`{phrase:.40}` is not a step; after the time comes tap KEY, press KEY, \
                     release KEY, type TEXT, {known}"
                )
            });
        }
    };
    let name: String = words[1..].join(" ");
    Key::from_name(&name).map(with_key).ok_or_else(|| {
        let known: Vec<&str> = Key::ALL.iter().map(|key| key.name()).collect();
        format!("`{phrase:.40}` does not name one key; the keys are {}", known.join(" "))
    })
}

/// Text is quoted as in a shell.
fn parse_text(line: &str) -> Result<Vec<Input>, String> {
    let after_word = |text: &str| -> String {
        text.trim_start().trim_start_matches(|letter: char| !letter.is_whitespace()).into()
    };
    let words: Vec<String> = shell_words::split(after_word(&after_word(line)).trim())
        .map_err(|_| "the text has an open quote; write it as in `type \"it's\"`")?;
    let text: String = words.join(" ");
    if text.is_empty() || text.contains(char::is_control) {
        return Err("`type` needs text with no control character; quote a space or a #".into());
    }
    Ok(text.chars().map(Input::Char).collect())
}

/// Inputs in order of time. As text, it has one a line: `500ms tap select`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Script {
    steps: Vec<(Millis, Input)>,
}

impl Script {
    /// The latest that a step may come.
    pub const MAX_TIME: Millis = aee_formats::time::MAX;
    /// The most steps that one may have.
    pub const MAX_STEPS: usize = 1_000_000;

    /// Each input and its time.
    pub fn steps(&self) -> &[(Millis, Input)] {
        &self.steps
    }
}

impl FromIterator<(Millis, Input)> for Script {
    /// Sorts the steps by time. Those at one time keep their order.
    fn from_iter<Steps: IntoIterator<Item = (Millis, Input)>>(steps: Steps) -> Self {
        let mut steps: Vec<(Millis, Input)> = steps.into_iter().collect();
        steps.sort_by_key(|(at, _)| *at);
        Self { steps }
    }
}

impl FromStr for Script {
    type Err = TextError;

    fn from_str(text: &str) -> Result<Self, TextError> {
        let mut steps: Vec<(Millis, Input)> = Vec::new();
        // A lone CR ends a line too, or one comment would hide every step after it.
        let lines = text.trim_start_matches('\u{FEFF}').lines().flat_map(|line| line.split('\r'));
        for (line, number) in lines.zip(1..) {
            let step: String = line.split('#').next().unwrap_or_default().to_lowercase();
            let words: Vec<&str> = step.split_whitespace().take(4).collect();
            let Some((time, action)) = words.split_first() else { continue };
            let fail = |cause: String| -> TextError { text::error_on_line(number, cause) };
            let at: Millis =
                aee_formats::time::parse(time).map_err(|error| fail(error.to_string()))?;
            match action.first() {
                Some(&"type") => steps
                    .extend(parse_text(line).map_err(fail)?.into_iter().map(|input| (at, input))),
                _ => steps.push((at, parse_input(action).map_err(fail)?)),
            }
            if steps.len() > Self::MAX_STEPS {
                return Err(fail(format!("a script has at most {} steps", Self::MAX_STEPS)));
            }
        }
        Ok(steps.into_iter().collect())
    }
}

impl fmt::Display for Script {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.steps.iter().try_for_each(|(at, input)| writeln!(formatter, "{}ms {input}", at.0))
    }
}
