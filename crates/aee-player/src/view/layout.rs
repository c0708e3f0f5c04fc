//! Where everything is in the window.
//!
//! The screen is scaled by a whole number. The handset around it is measured in units, of which
//! the screen is 320 high, so it looks the same on every profile.

use aee_sdk::{Key, Point, Rect, Size};

const SCREEN_UNITS: f32 = 320.0;
/// The body on each side of the screen, above and below it, and the room around the body.
const WING: f32 = 136.0;
const BROW: f32 = 22.0;
const CHIN: f32 = 16.0;
const MARGIN: f32 = 6.0;
/// The strip with the budget bar, in pixels of text.
pub(crate) const STRIP_HEIGHT: i32 = 28;
/// The height that the screen gets at first, as nearly as a whole number allows.
const FIRST_SCREEN_HEIGHT: i32 = 660;

#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Layout {
    pub window: Size,
    pub screen: Rect,
    pub scale: i32,
    /// Window pixels to a unit.
    pub unit: f32,
    /// Window pixels to a pixel of text.
    pub text_scale: i32,
    pub is_bare: bool,
}

/// A box in units: its left edge from the wing's, its top from the screen's, its width and height.
type Place = [f32; 4];

const PAD: Place = [14.0, 104.0, 108.0, 108.0];
const LEFT_KEYS: [(Key, Place); 7] = [
    (Key::Soft1, [30.0, 50.0, 76.0, 24.0]),
    (Key::Up, [48.0, 106.0, 40.0, 32.0]),
    (Key::Left, [16.0, 138.0, 32.0, 40.0]),
    (Key::Select, [48.0, 138.0, 40.0, 40.0]),
    (Key::Right, [88.0, 138.0, 32.0, 40.0]),
    (Key::Down, [48.0, 178.0, 40.0, 32.0]),
    (Key::Send, [30.0, 242.0, 76.0, 26.0]),
];
const RIGHT_KEYS: [(Key, Place); 3] = [
    (Key::Soft2, [30.0, 50.0, 76.0, 24.0]),
    (Key::Clr, [13.0, 242.0, 52.0, 26.0]),
    (Key::End, [69.0, 242.0, 52.0, 26.0]),
];
const DIGIT_KEYS: [Key; 12] = [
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

/// The size that a window opens at, for a handset's screen, where the desktop has this much room.
pub fn first_window_size(screen: Size, is_bare: bool, room: Size) -> Size {
    // A monitor with that many pixels has small ones.
    let best_height: i32 = FIRST_SCREEN_HEIGHT.max(room.height / 2);
    let best_scale: i32 = (best_height / screen.height.max(screen.width)).max(1);
    let mut sizes =
        (1..=best_scale).rev().map(|scale| Layout::tight(screen, scale, is_bare).window);
    let fitting: Option<Size> = sizes.find(|&size| fits(size, room));
    fitting.unwrap_or(Layout::tight(screen, 1, true).window)
}

fn fits(size: Size, room: Size) -> bool {
    size.width <= room.width && size.height <= room.height
}

impl Layout {
    /// The smallest window that has room for this scale, with everything placed in it.
    fn tight(screen: Size, scale: i32, is_bare: bool) -> Self {
        let shown = Size::new(screen.width * scale, screen.height * scale);
        let unit: f32 = shown.height as f32 / SCREEN_UNITS;
        let text_scale: i32 = (unit.min(shown.width as f32 / 240.0) + 0.25).max(1.0) as i32;
        let around =
            |units: f32| -> i32 { if is_bare { 0 } else { ((units + MARGIN) * unit) as i32 } };
        let window = Size::new(
            shown.width + 2 * around(WING),
            shown.height + around(BROW) + around(CHIN) + STRIP_HEIGHT * text_scale,
        );
        Self {
            window,
            screen: Rect::at(Point::new(around(WING), around(BROW)), shown),
            scale,
            unit,
            text_scale,
            is_bare,
        }
    }

    /// The largest scale that fits. A window too small for the handset shows the bare screen.
    pub(crate) fn fit(window: Size, screen: Size, is_bare: bool) -> Self {
        let layouts = (1..).map(|scale| Self::tight(screen, scale, is_bare));
        let largest: Option<Self> = layouts.take_while(|tight| fits(tight.window, window)).last();
        let tight: Self = largest.unwrap_or(Self::tight(screen, 1, true));
        let across: i32 = (window.width - tight.window.width).max(0) / 2;
        let down: i32 = (window.height - tight.window.height).max(0) / 2;
        Self {
            window,
            screen: Rect { x: tight.screen.x + across, y: tight.screen.y + down, ..tight.screen },
            ..tight
        }
    }

    pub(crate) fn pixels(&self, units: f32) -> i32 {
        (units * self.unit).round() as i32
    }

    pub(crate) fn body(&self) -> Rect {
        let wing: i32 = self.pixels(WING);
        let brow: i32 = self.pixels(BROW);
        Rect::new(
            self.screen.x - wing,
            self.screen.y - brow,
            self.screen.width + 2 * wing,
            self.screen.height + brow + self.pixels(CHIN),
        )
    }

    pub(crate) fn strip(&self) -> Rect {
        let height: i32 = STRIP_HEIGHT * self.text_scale;
        Rect::new(0, self.window.height - height, self.window.width, height)
    }

    fn place(&self, wing_left: i32, [x, y, width, height]: Place) -> Rect {
        Rect::new(
            wing_left + self.pixels(x),
            self.screen.y + self.pixels(y),
            self.pixels(width),
            self.pixels(height),
        )
    }

    /// The disc that holds the arrows.
    pub(crate) fn pad(&self) -> Rect {
        self.place(self.body().x, PAD)
    }

    /// No two of the rectangles overlap.
    pub(crate) fn keys(&self) -> Vec<(Key, Rect)> {
        let digits = DIGIT_KEYS.into_iter().zip(0..).map(|(key, index): (Key, u8)| {
            let left: f32 = 13.0 + 37.0 * f32::from(index % 3);
            let top: f32 = 89.0 + 35.5 * f32::from(index / 3);
            (key, [left, top, 34.0, 31.0])
        });
        let right = RIGHT_KEYS
            .into_iter()
            .chain(digits)
            .map(|(key, place)| (key, self.place(self.screen.right(), place)));
        let left =
            LEFT_KEYS.into_iter().map(|(key, place)| (key, self.place(self.body().x, place)));
        left.chain(right).filter(|_| !self.is_bare).collect()
    }
}
