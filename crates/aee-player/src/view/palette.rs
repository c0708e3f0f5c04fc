//! The colours of the player's own displays.

use aee_sdk::Color;

pub(super) const BACKGROUND: Color = Color::hex(0x181C28);
pub(super) const RAISED: Color = Color::hex(0x303C5A);
pub(super) const SUNKEN: Color = Color::hex(0x0B0E15);
/// For writing on what is lit.
pub(super) const INK: Color = Color::hex(0x201404);
pub(super) const TEXT: Color = Color::hex(0xE4EAF5);
pub(super) const DIM: Color = Color::hex(0x8794B5);
pub(super) const GOOD: Color = Color::hex(0x46BE73);
pub(super) const NEAR: Color = Color::hex(0xF2B632);
pub(super) const OVER: Color = Color::hex(0xF2554A);
