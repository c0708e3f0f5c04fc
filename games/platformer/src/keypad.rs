//! Turns keys into a frame's controls.

use aee_sdk::{HeldKeys, Key};

#[derive(Clone, Copy, Default)]
pub struct Controls {
    /// -1 for left, 1 for right, or 0.
    pub run: i32,
    /// A jump key went down since the last frame.
    pub jumps: bool,
    pub holds_jump: bool,
}

/// The digits around 5 stand for the arrows around SELECT.
pub fn as_arrow(key: Key) -> Key {
    match key {
        Key::Num2 => Key::Up,
        Key::Num4 => Key::Left,
        Key::Num5 => Key::Select,
        Key::Num6 => Key::Right,
        Key::Num8 => Key::Down,
        _ => key,
    }
}

impl Controls {
    /// A tap between two frames still counts, and of two directions the later wins.
    pub fn take_from(keys: &mut HeldKeys) -> Self {
        let is_jump = |&key: &Key| matches!(as_arrow(key), Key::Select | Key::Up);
        let presses: Vec<Key> = keys.take_presses();
        let run: Option<i32> =
            presses.iter().chain(keys.down()).rev().find_map(|&key| match as_arrow(key) {
                Key::Left => Some(-1),
                Key::Right => Some(1),
                _ => None,
            });
        Self {
            run: run.unwrap_or(0),
            jumps: presses.iter().any(is_jump),
            holds_jump: keys.down().iter().any(is_jump),
        }
    }
}
