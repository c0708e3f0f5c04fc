//! What the page's script reports of the user. Each takes effect in the next frame.

use aee_player::{Gamepad, HostKey, PointerId, Settings, Surface, UserInput};
use aee_sdk::{Point, Size};
use wasm_bindgen::prelude::wasm_bindgen;

use super::Emulator;

/// From a `KeyboardEvent`'s code, which names a place on the keyboard whatever its layout.
fn host_key(code: &str) -> HostKey {
    let plain: Option<&str> =
        ["Key", "Digit", "Arrow"].into_iter().find_map(|kind| code.strip_prefix(kind));
    HostKey::named(&match code {
        "NumpadMultiply" => "NumPadAsterisk".into(),
        "NumpadDivide" => "NumPadSlash".into(),
        _ => plain.unwrap_or(code).replace("Numpad", "NumPad"),
    })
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
        let is_used: bool = typed.is_some() || self.player.settings().uses(&key);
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

    /// Lets every key go.
    #[wasm_bindgen(js_name = loseFocus)]
    pub fn lose_focus(&mut self) {
        self.inputs.push(UserInput::FocusLost);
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

    /// What each key of the handset, or else of the emulator, does, and then its keys, in turn.
    pub fn help(&self, of_handset: bool) -> Vec<String> {
        let [handset, emulator]: [Vec<(String, String)>; 2] =
            Settings::help(self.player.settings());
        let rows = if of_handset { handset } else { emulator }.into_iter();
        rows.filter(|(_, keys)| !keys.is_empty()).flat_map(<[String; 2]>::from).collect()
    }
}
