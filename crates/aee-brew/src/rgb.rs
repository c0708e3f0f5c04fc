//! Colours as modules give them.

use serde::{Deserialize, Serialize};

/// BREW's RGBVAL: red, green and blue above a byte that is not used.
#[derive(Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Rgb(pub u32);

impl Rgb {
    /// It stands for a colour that is set elsewhere.
    pub(crate) const NONE: Self = Self(u32::MAX);
    pub(crate) const BLACK: Self = Self::hex(0);
    pub(crate) const WHITE: Self = Self::hex(0xFF_FFFF);
    pub(crate) const MAGENTA: Self = Self::hex(0xFF_00FF);

    /// From 0xRRGGBB, which is also how palettes and deep pixels hold one.
    pub(crate) const fn hex(rgb: u32) -> Self {
        Self(rgb.swap_bytes() & !0xFF)
    }

    pub(crate) const fn to_hex(self) -> u32 {
        self.0.swap_bytes() & 0xFF_FFFF
    }

    pub(crate) const fn of([red, green, blue]: [u8; 3]) -> Self {
        Self(u32::from_le_bytes([0, red, green, blue]))
    }

    pub(crate) const fn parts(self) -> [u8; 3] {
        let [_, red, green, blue] = self.0.to_le_bytes();
        [red, green, blue]
    }

    pub(crate) fn or(self, other: Self) -> Self {
        if self == Self::NONE { other } else { self }
    }
}

/// BREW's AEEClrItem, from 1: the colours that a display keeps.
#[derive(Clone, Copy)]
pub(crate) enum ColorItem {
    Text,
    Background,
    Line,
    Title,
    TitleText,
    Item,
    ItemText,
    Selected,
    SelectedText,
    FrameLight = 10,
    FrameDark,
    ScrollBar = 14,
    ScrollBarFill,
}

/// Their first values, in that order.
pub(crate) const STANDARD_COLORS: [u32; 16] = [
    0x00_0000, 0xFF_FFFF, 0x00_0000, 0x14_284B, 0xFF_FFFF, 0xFF_FFFF, 0x00_0000, 0x2A_62C4,
    0xFF_FFFF, 0xFF_FFFF, 0xE0_E0E0, 0x50_5050, 0xC0_C0C0, 0x80_8080, 0xD0_D0D0, 0x50_5050,
];
