//! A gamepad's buttons and stick.

use aee_sdk::Point;
use anyhow::{Context, Result};

use crate::direction::{self, ARROWS};
use crate::host_key::HostKey;

/// By their numbers in the W3C's standard layout.
const BUTTONS: [&str; 17] = [
    "A",
    "B",
    "X",
    "Y",
    "LB",
    "RB",
    "LT",
    "RT",
    "Back",
    "Start",
    "LeftStick",
    "RightStick",
    "Up",
    "Down",
    "Left",
    "Right",
    "Guide",
];

/// The state of a gamepad.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Gamepad {
    /// Bit N is set while button N of the W3C's standard layout is down.
    pub buttons: u32,
    /// How far the left stick is pushed right and down, in percent.
    pub stick: Point,
}

/// A button, or one of the stick's four directions.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum PadControl {
    Button(&'static str),
    Stick(aee_sdk::Key),
}

impl Gamepad {
    /// What is down now, given what was. A stick lets go nearer its centre than it takes hold, so
    /// that a trembling thumb is one press.
    pub(crate) fn held(self, before: &[PadControl], dead_zone: u8) -> Vec<PadControl> {
        let is_steering: bool = ARROWS.iter().any(|&key| before.contains(&PadControl::Stick(key)));
        let dead_zone: i32 = i32::from(dead_zone) * if is_steering { 7 } else { 10 } / 10;
        let pressed = BUTTONS.iter().zip(0..).filter(|(_, number)| self.buttons >> number & 1 == 1);
        let pushed = direction::arrows(self.stick, dead_zone).into_iter().map(PadControl::Stick);
        pressed.map(|(name, _)| PadControl::Button(name)).chain(pushed).collect()
    }
}

/// A button's name as a user wrote it.
pub(crate) fn parse_button(name: &str) -> Result<HostKey> {
    let known: Option<&&str> = BUTTONS.iter().find(|known| known.eq_ignore_ascii_case(name));
    known.map(|known| HostKey::named(known)).with_context(|| {
        format!("`{}` is not a button; give one of {}", name.escape_debug(), BUTTONS.join(" "))
    })
}
