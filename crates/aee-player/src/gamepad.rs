//! What a gamepad's buttons and stick do.

use aee_sdk::{Key, Point};

use crate::direction;

/// By their numbers in the W3C's standard layout.
const BUTTONS: [(u8, Key); 14] = [
    (0, Key::Select),
    (1, Key::Clr),
    (2, Key::Star),
    (3, Key::Pound),
    (4, Key::Soft1),
    (5, Key::Soft2),
    (6, Key::Send),
    (7, Key::Select),
    (8, Key::End),
    (9, Key::Clr),
    (12, Key::Up),
    (13, Key::Down),
    (14, Key::Left),
    (15, Key::Right),
];
/// A stick lets go nearer its centre than it takes hold, so that a trembling thumb is one press.
const TAKES_HOLD_PERCENT: i32 = 50;
const LETS_GO_PERCENT: i32 = 35;

/// The state of a gamepad.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Gamepad {
    /// Bit N is set while button N of the W3C's standard layout is down.
    pub buttons: u32,
    /// How far the left stick is pushed right and down, in percent.
    pub stick: Point,
}

impl Gamepad {
    pub(crate) fn keys(self, is_steering: bool) -> Vec<Key> {
        let dead_zone: i32 = if is_steering { LETS_GO_PERCENT } else { TAKES_HOLD_PERCENT };
        let pressed = BUTTONS.into_iter().filter(|(number, _)| self.buttons >> number & 1 == 1);
        pressed.map(|(_, key)| key).chain(direction::arrows(self.stick, dead_zone)).collect()
    }
}
