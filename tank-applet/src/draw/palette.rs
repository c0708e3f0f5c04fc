//! The colours of menus and marks.

use aee_sdk::Color;

pub const INK: Color = Color::hex(0x14121E);
pub const PANEL: Color = Color::hex(0x222640);
pub const EDGE: Color = Color::hex(0x4A5478);
pub const MUTED: Color = Color::hex(0xA4B0D0);
pub const WHITE: Color = Color::hex(0xF4F8FF);
pub const GOLD: Color = Color::hex(0xFFC838);
pub const AMBER: Color = Color::hex(0xD87820);
pub const GREEN: Color = Color::hex(0x68E070);
pub const RED: Color = Color::hex(0xFF5040);
pub const BLUE: Color = Color::hex(0x68C8FF);
pub const PINK: Color = Color::hex(0xFF80E0);
pub const BRICK: Color = Color::hex(0xD06030);
pub const WATER: Color = Color::hex(0x3078C8);
pub const LAVA: Color = Color::hex(0xFF8C10);
pub const LEAF: Color = Color::hex(0x2C8438);
/// The lines of the corner table.
pub const TABLE: Color = Color::hex(0x20A8B8);
