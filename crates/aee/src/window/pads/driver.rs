//! What the window needs of the system's gamepads.

use aee_sdk::Millis;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct PadId(pub usize);

/// Buttons have their numbers in the W3C's standard layout, and the left stick is in percent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Change {
    Pressed(u8),
    Released(u8),
    StickRight(i32),
    StickDown(i32),
    Unplugged,
}

pub(super) trait Driver {
    /// The oldest change that is waiting. A new pad is known by its first.
    fn next_change(&mut self) -> Option<(PadId, Change)>;

    /// Ends any rumble, and shakes this pad for `time` if it can.
    fn rumble(&mut self, pad: PadId, time: Millis);
}
