//! What the page's script reports of the user. Each takes effect in the next frame.

use aee_player::{Button, Gamepad, HostKey, PointerId, Surface, UserInput};
use aee_sdk::{Point, Size};
use wasm_bindgen::prelude::wasm_bindgen;

use super::Emulator;

/// The codes that are not spelled as settings name them.
const OTHER_NAMES: [(&str, &str); 15] = [
    ("NumpadMultiply", "NumPadAsterisk"),
    ("NumpadDivide", "NumPadSlash"),
    ("NumpadAdd", "NumPadPlus"),
    ("NumpadSubtract", "NumPadMinus"),
    ("NumpadDecimal", "NumPadDot"),
    ("BracketLeft", "LeftBracket"),
    ("BracketRight", "RightBracket"),
    ("ShiftLeft", "LeftShift"),
    ("ShiftRight", "RightShift"),
    ("ControlLeft", "LeftCtrl"),
    ("ControlRight", "RightCtrl"),
    ("AltLeft", "LeftAlt"),
    ("AltRight", "RightAlt"),
    ("Quote", "Apostrophe"),
    ("ContextMenu", "Menu"),
];

/// From a `KeyboardEvent`'s code, which names a place on the keyboard whatever its layout.
fn host_key(code: &str) -> HostKey {
    let plain: Option<&str> =
        ["Key", "Digit", "Arrow"].into_iter().find_map(|kind| code.strip_prefix(kind));
    let other: Option<&(&str, &str)> = OTHER_NAMES.iter().find(|(known, _)| *known == code);
    let name: &str = other.map(|(_, name)| *name).or(plain).unwrap_or(code);
    HostKey::named(&name.replace("Numpad", "NumPad"))
}

#[wasm_bindgen]
impl Emulator {
    /// Answers whether the key does anything here, so that the browser should leave it alone.
    #[wasm_bindgen(js_name = keyDown)]
    pub fn key_down(&mut self, code: &str, typed: &str) -> bool {
        let key: HostKey = host_key(code);
        // These two are wherever the layout puts them. Every other key goes by its place.
        let counts =
            |typed: &char| -> bool { "*#".contains(*typed) || self.player.types(&key, *typed) };
        let typed: Option<char> = typed.parse().ok().filter(counts);
        let is_used: bool = typed.is_some() || self.player.uses(&key);
        self.inputs.push(UserInput::KeyDown { key, typed });
        is_used
    }

    /// A key came up.
    #[wasm_bindgen(js_name = keyUp)]
    pub fn key_up(&mut self, code: &str) {
        self.inputs.push(UserInput::KeyUp(host_key(code)));
    }

    /// A finger or the mouse is down at this pixel of the skin.
    #[wasm_bindgen(js_name = pointerDown)]
    pub fn pointer_down(&mut self, pointer: i32, x: i32, y: i32) {
        self.inputs.push(UserInput::PointerDown(PointerId(pointer), Point::new(x, y)));
    }

    /// It came up.
    #[wasm_bindgen(js_name = pointerUp)]
    pub fn pointer_up(&mut self, pointer: i32) {
        self.inputs.push(UserInput::PointerUp(PointerId(pointer)));
    }

    /// The gamepad's buttons as bits, and its stick in percent.
    pub fn gamepad(&mut self, buttons: u32, right: i32, down: i32) {
        self.inputs.push(UserInput::Gamepad(Gamepad { buttons, stick: Point::new(right, down) }));
    }

    /// The mouse is at this pixel, with no button down.
    pub fn hover(&mut self, x: i32, y: i32) {
        self.inputs.push(UserInput::Hover(Point::new(x, y)));
    }

    /// The wheel was turned this many notches down.
    pub fn scroll(&mut self, notches: i32) {
        self.inputs.push(UserInput::Scroll(notches));
    }

    /// Opens the menu, or closes it.
    #[wasm_bindgen(js_name = toggleMenu)]
    pub fn toggle_menu(&mut self) {
        self.inputs
            .extend([UserInput::ButtonDown(Button::Menu), UserInput::ButtonUp(Button::Menu)]);
    }

    /// The button that rewinds went down, or came up.
    #[wasm_bindgen(js_name = holdRewind)]
    pub fn hold_rewind(&mut self, is_held: bool) {
        let input = if is_held { UserInput::ButtonDown } else { UserInput::ButtonUp };
        self.inputs.push(input(Button::Rewind));
    }

    /// Losing the focus lets every key go, and may pause the game.
    #[wasm_bindgen(js_name = setFocus)]
    pub fn set_focus(&mut self, has_focus: bool) {
        self.inputs.push(if has_focus { UserInput::FocusGained } else { UserInput::FocusLost });
    }

    /// Suspends the applet as a call would, or resumes it.
    #[wasm_bindgen(js_name = setAway)]
    pub fn set_away(&mut self, is_away: bool) {
        self.inputs.push(if is_away { UserInput::Away } else { UserInput::Back });
    }

    /// The room that it has, in the display's own pixels, and whether it needs a touch keypad.
    pub fn resize(&mut self, width: i32, height: i32, is_touch: bool) {
        self.player.set_surface(if is_touch { Surface::TouchPage } else { Surface::Page });
        self.inputs.push(UserInput::Resized(Size::new(width, height)));
    }

    /// From 0 to 100.
    #[wasm_bindgen(getter)]
    pub fn volume(&self) -> u8 {
        self.player.settings().volume
    }

    /// Whether it is silent, whatever the volume.
    #[wasm_bindgen(getter, js_name = isMuted)]
    pub fn is_muted(&self) -> bool {
        self.player.settings().is_muted
    }

    /// Sets both.
    #[wasm_bindgen(js_name = setSound)]
    pub fn set_sound(&mut self, volume: u8, is_muted: bool) {
        self.player.set_sound(volume, is_muted);
    }

    /// Says whether the browser shows the page full screen.
    #[wasm_bindgen(js_name = noteFullScreen)]
    pub fn note_full_screen(&mut self, is_full: bool) {
        self.player.note_full_screen(is_full);
    }

    /// Whether the menu is open.
    #[wasm_bindgen(getter, js_name = isMenuOpen)]
    pub fn is_menu_open(&self) -> bool {
        self.player.is_menu_open()
    }
}
