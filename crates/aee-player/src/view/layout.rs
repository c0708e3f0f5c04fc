//! Where everything is in the window.
//!
//! The screen is scaled by a whole number. The handset around it is measured in units, of which
//! the screen is 320 high, so it looks the same on every profile. A touch keypad takes its unit
//! from the window instead, since fingers do not shrink with the screen.

use aee_sdk::{Key, Point, Rect, Size};

use super::keypad::{self, Keypad, Place, TOUCH_WING};
use super::shapes::centre;
use super::strip;
use crate::controls::Button;
use crate::direction;
use crate::menu::Room;
use crate::settings::{SCALES, Settings};
use crate::surface::Surface;

const SCREEN_UNITS: f32 = 320.0;
/// The body on each side of the screen, above and below it, and the room around the body.
const WING: f32 = 136.0;
const BROW: f32 = 22.0;
const CHIN: f32 = 16.0;
const MARGIN: f32 = 6.0;
/// The height that the screen gets at first, as nearly as a whole number allows.
const FIRST_SCREEN_HEIGHT: i32 = 660;
/// The part of an upright window's height, or a wide one's width, that a touch keypad may insist on.
const TOUCH_SHARE: f32 = 0.42;

/// What surrounds the screen.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Body {
    Bare,
    Handset,
    /// With the corners of its left and its right wing.
    TouchKeypad([Point; 2]),
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Layout {
    pub surface: Surface,
    pub window: Size,
    pub screen: Rect,
    pub scale: i32,
    /// Window pixels to a unit.
    pub unit: f32,
    /// Window pixels to a pixel of text.
    pub text_scale: i32,
    pub body: Body,
}

/// The size for a window that shows a handset's screen as the settings say.
pub fn window_size(screen: Size, settings: &Settings) -> Size {
    let room: Size = settings.room.unwrap_or_default();
    // A monitor with that many pixels has small ones.
    let best_height: i32 = FIRST_SCREEN_HEIGHT.max(room.height / 2);
    let best_scale: i32 = match settings.scale {
        0 => (best_height / screen.height.max(screen.width)).max(1),
        scale => scale.into(),
    };
    let size = |scale: i32, is_bare: bool| -> Size {
        Layout::tight(Surface::Window, screen, scale, is_bare, false).window
    };
    let mut sizes = (1..=best_scale).rev().map(|scale| size(scale, settings.is_bare));
    sizes.find(|&size| fits(size, room)).unwrap_or(size(1, true))
}

fn fits(size: Size, room: Size) -> bool {
    size.width <= room.width && size.height <= room.height
}

fn strip_height(surface: Surface, text_scale: i32) -> i32 {
    if surface == Surface::Window { strip::HEIGHT * text_scale } else { 0 }
}

impl Layout {
    /// The largest scale that fits, up to the user's. A window too small for the handset shows the
    /// bare screen.
    pub(crate) fn fit(window: Size, screen: Size, settings: &Settings) -> Self {
        let most: u8 = if settings.scale == 0 { u8::MAX } else { settings.scale };
        Self::up_to(most.into(), window, screen, settings)
    }

    /// The largest scale that the user could choose.
    pub(crate) fn largest_scale(window: Size, screen: Size, settings: &Settings) -> u8 {
        let room: Size = settings.room.filter(|_| !settings.is_full_screen).unwrap_or(window);
        Self::up_to((*SCALES.end()).into(), room, screen, settings).scale as u8
    }

    fn up_to(most: i32, window: Size, screen: Size, settings: &Settings) -> Self {
        let Settings { surface, is_bare, is_full_screen, .. } = *settings;
        let is_cropped: bool = is_full_screen || surface != Surface::Window;
        if surface == Surface::TouchPage && !is_bare {
            return Self::for_touch(most, window, screen);
        }
        let largest = |is_bare: bool| -> Option<Self> {
            let layouts =
                (1..=most).map(|scale| Self::tight(surface, screen, scale, is_bare, is_cropped));
            layouts.take_while(|tight| fits(tight.window, window)).last()
        };
        let tight: Self = largest(is_bare)
            .or_else(|| largest(true))
            .unwrap_or(Self::tight(surface, screen, 1, true, is_cropped));
        let across: i32 = (window.width - tight.window.width).max(0) / 2;
        let down: i32 = (window.height - tight.window.height).max(0) / 2;
        Self {
            window,
            screen: Rect { x: tight.screen.x + across, y: tight.screen.y + down, ..tight.screen },
            ..tight
        }
    }

    /// The smallest window that has room for this scale, with everything placed in it. A page or a
    /// monitor cannot choose its height, so it crops the handset's top and bottom for a larger screen.
    fn tight(surface: Surface, screen: Size, scale: i32, is_bare: bool, is_cropped: bool) -> Self {
        let shown = Size::new(screen.width * scale, screen.height * scale);
        let unit: f32 = shown.height as f32 / SCREEN_UNITS;
        let text_scale: i32 = (unit.min(shown.width as f32 / 240.0) + 0.25).max(1.0) as i32;
        let around =
            |units: f32| -> i32 { if is_bare { 0 } else { ((units + MARGIN) * unit) as i32 } };
        let [above, below]: [i32; 2] = if is_cropped { [0, 0] } else { [BROW, CHIN].map(around) };
        let window = Size::new(
            shown.width + 2 * around(WING),
            shown.height + above + below + strip_height(surface, text_scale),
        );
        Self {
            surface,
            window,
            screen: Rect::at(Point::new(around(WING), above), shown),
            scale,
            unit,
            text_scale,
            body: if is_bare { Body::Bare } else { Body::Handset },
        }
    }

    /// The wings go under the screen in an upright window, and beside it in a wide one. The screen
    /// takes what it can of the room, and the wings grow into the rest.
    fn for_touch(most: i32, window: Size, screen: Size) -> Self {
        let [width, height]: [f32; 2] = [window.width as f32, window.height as f32];
        let [wing_width, wing_height]: [f32; 2] = TOUCH_WING;
        let is_upright: bool = height > width;
        let unit_beside = |shown: [f32; 2]| -> f32 {
            let [across, down]: [f32; 2] =
                if is_upright { [width, height - shown[1]] } else { [width - shown[0], height] };
            (across / (2.0 * wing_width)).min(down / wing_height).max(0.1)
        };
        let least_unit: f32 = unit_beside([width, height].map(|side| side * (1.0 - TOUCH_SHARE)));
        let shown = |scale: i32| -> Size { Size::new(screen.width * scale, screen.height * scale) };
        let unit_at = |scale: i32| -> f32 {
            unit_beside([shown(scale).width as f32, shown(scale).height as f32])
        };
        let has_room = |&scale: &i32| fits(shown(scale), window) && unit_at(scale) >= least_unit;
        let scale: i32 = (1..=most).take_while(has_room).last().unwrap_or(1);
        let (shown, unit): (Size, f32) = (shown(scale), unit_at(scale));

        let wing = Size::new((wing_width * unit) as i32, (wing_height * unit) as i32);
        let spare_height: i32 = window.height - wing.height;
        let above_wings: i32 = if is_upright { spare_height } else { window.height };
        let corner =
            Point::new((window.width - shown.width) / 2, (above_wings - shown.height).max(0) / 2);
        let top: i32 = if is_upright { spare_height } else { spare_height / 2 };
        Self {
            surface: Surface::TouchPage,
            window,
            screen: Rect::at(corner, shown),
            scale,
            unit,
            text_scale: (unit * 1.1).round().max(1.0) as i32,
            body: Body::TouchKeypad([0, window.width - wing.width].map(|x| Point::new(x, top))),
        }
    }

    pub(crate) fn pixels(&self, units: f32) -> i32 {
        (units * self.unit).round() as i32
    }

    pub(crate) fn handset(&self) -> Rect {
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
        let height: i32 = strip_height(self.surface, self.text_scale);
        Rect::new(0, self.window.height - height, self.window.width, height)
    }

    pub(crate) fn in_text_pixels(&self, pixels: i32) -> i32 {
        (pixels + self.text_scale - 1).max(1) / self.text_scale
    }

    /// The strip's buttons.
    pub(crate) fn buttons(&self) -> Vec<(Button, Rect)> {
        let (strip, scale): (Rect, i32) = (self.strip(), self.text_scale);
        let buttons = strip::buttons(self.in_text_pixels(strip.width)).map(|(button, rect)| {
            (button, Rect { x: rect.x * scale, width: rect.width * scale, ..strip })
        });
        buttons.into_iter().filter(|_| !strip.is_empty()).collect()
    }

    /// All but the strip, which goes on telling the news.
    pub(crate) fn room_for_menu(&self) -> Room {
        let size = Size::new(self.window.width, self.strip().y);
        Room { size, is_touch: self.surface == Surface::TouchPage }
    }
}

/// The keys.
impl Layout {
    fn wings(&self) -> (&'static Keypad, [Point; 2]) {
        match self.body {
            Body::TouchKeypad(corners) => (&keypad::TOUCH, corners),
            _ => {
                let edges: [i32; 2] = [self.handset().x, self.screen.right()];
                (&keypad::HANDSET, edges.map(|x| Point::new(x, self.screen.y)))
            }
        }
    }

    fn place(&self, wing: Point, place: Place) -> Rect {
        let [x, y, width, height]: [i32; 4] = place.map(|units| self.pixels(units));
        Rect::new(wing.x + x, wing.y + y, width, height)
    }

    /// The disc that holds the arrows.
    pub(crate) fn pad(&self) -> Rect {
        let (keypad, [left, _]) = self.wings();
        self.place(left, keypad.pad)
    }

    pub(crate) fn keys(&self) -> Vec<(Key, Rect)> {
        let (keypad, [left, right]) = self.wings();
        let left = keypad.left.iter().map(|&(key, place)| (key, self.place(left, place)));
        let right = keypad.right().map(|(key, place)| (key, self.place(right, place)));
        left.chain(right).filter(|_| self.body != Body::Bare).collect()
    }

    /// What a pointer holds down here. A thumb that is steering goes on when it slips off the pad,
    /// and one that falls between two keys gets the nearer.
    pub(crate) fn keys_at(&self, point: Point, is_steering: bool) -> Vec<Key> {
        let is_touch: bool = matches!(self.body, Body::TouchKeypad(_));
        let pad: Rect = self.pad();
        if is_touch && (is_steering || pad.contains(point)) {
            let middle: Point = centre(pad);
            return direction::arrows(point.offset(-middle.x, -middle.y), pad.width / 12);
        }
        let distance = |rect: Rect| -> i32 {
            let across: i32 = (rect.x - point.x).max(point.x - rect.right() + 1);
            across.max(rect.y - point.y).max(point.y - rect.bottom() + 1)
        };
        let reach: i32 = if is_touch { self.pixels(6.0) } else { 0 };
        let nearest = self.keys().into_iter().min_by_key(|&(_, rect)| distance(rect));
        nearest
            .into_iter()
            .filter(|&(_, rect)| distance(rect) <= reach)
            .map(|(key, _)| key)
            .collect()
    }
}
