//! Where the keys are in the two wings that hold them, in units from a wing's corner.

use aee_sdk::Key;

/// A box: its left edge, its top, its width and its height.
pub(super) type Place = [f32; 4];

const DIGITS: [Key; 12] = [
    Key::Num1,
    Key::Num2,
    Key::Num3,
    Key::Num4,
    Key::Num5,
    Key::Num6,
    Key::Num7,
    Key::Num8,
    Key::Num9,
    Key::Star,
    Key::Num0,
    Key::Pound,
];

/// No two of its keys overlap.
pub(super) struct Keypad {
    /// The disc that holds the arrows, in the left wing.
    pub pad: Place,
    pub left: &'static [(Key, Place)],
    right: &'static [(Key, Place)],
    first_digit: Place,
    digit_pitch: [f32; 2],
}

/// The keys of the handset's own body.
pub(super) const HANDSET: Keypad = Keypad {
    pad: [14.0, 104.0, 108.0, 108.0],
    left: &[
        (Key::Soft1, [30.0, 50.0, 76.0, 24.0]),
        (Key::Up, [48.0, 106.0, 40.0, 32.0]),
        (Key::Left, [16.0, 138.0, 32.0, 40.0]),
        (Key::Select, [48.0, 138.0, 40.0, 40.0]),
        (Key::Right, [88.0, 138.0, 32.0, 40.0]),
        (Key::Down, [48.0, 178.0, 40.0, 32.0]),
        (Key::Send, [30.0, 242.0, 76.0, 26.0]),
    ],
    right: &[
        (Key::Soft2, [30.0, 50.0, 76.0, 24.0]),
        (Key::Clr, [13.0, 242.0, 52.0, 26.0]),
        (Key::End, [69.0, 242.0, 52.0, 26.0]),
    ],
    first_digit: [13.0, 89.0, 34.0, 31.0],
    digit_pitch: [37.0, 35.5],
};

/// The width and the height of each wing of [`TOUCH`].
pub(super) const TOUCH_WING: [f32; 2] = [180.0, 290.0];

/// One thumb steers and the other fires, so SELECT is not in the pad. END is far from both.
pub(super) const TOUCH: Keypad = Keypad {
    pad: [10.0, 112.0, 162.0, 162.0],
    left: &[
        (Key::Soft1, [8.0, 8.0, 78.0, 36.0]),
        (Key::Send, [94.0, 8.0, 78.0, 36.0]),
        (Key::Clr, [8.0, 54.0, 164.0, 40.0]),
        (Key::Up, [66.0, 119.0, 50.0, 49.0]),
        (Key::Left, [17.0, 168.0, 49.0, 50.0]),
        (Key::Right, [116.0, 168.0, 49.0, 50.0]),
        (Key::Down, [66.0, 218.0, 50.0, 49.0]),
    ],
    right: &[
        (Key::End, [8.0, 8.0, 78.0, 36.0]),
        (Key::Soft2, [94.0, 8.0, 78.0, 36.0]),
        (Key::Select, [8.0, 212.0, 164.0, 68.0]),
    ],
    first_digit: [8.0, 52.0, 52.0, 36.0],
    digit_pitch: [56.0, 39.0],
};

impl Keypad {
    pub(super) fn right(&self) -> impl Iterator<Item = (Key, Place)> {
        let [left, top, width, height]: Place = self.first_digit;
        let [across, down]: [f32; 2] = self.digit_pitch;
        let digits = DIGITS.into_iter().zip(0..).map(move |(key, index): (Key, u8)| {
            let [column, row]: [f32; 2] = [index % 3, index / 3].map(f32::from);
            (key, [left + across * column, top + down * row, width, height])
        });
        self.right.iter().copied().chain(digits)
    }
}
