//! RGB565 colours.

/// A colour with 5 bits of red, 6 of green and 5 of blue, red highest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[repr(transparent)]
pub struct Color(pub u16);

impl Color {
    /// Black.
    pub const BLACK: Self = Self::hex(0x000000);
    /// White.
    pub const WHITE: Self = Self::hex(0xFFFFFF);
    /// Middle grey.
    pub const GREY: Self = Self::hex(0x808080);
    /// Pure red.
    pub const RED: Self = Self::hex(0xFF0000);
    /// Pure green.
    pub const GREEN: Self = Self::hex(0x00FF00);
    /// Pure blue.
    pub const BLUE: Self = Self::hex(0x0000FF);
    /// Pure yellow.
    pub const YELLOW: Self = Self::hex(0xFFFF00);
    /// Magenta, the colour that a transparent blit leaves out.
    pub const TRANSPARENT: Self = Self::hex(0xFF00FF);

    /// The colour with these 8-bit channels, less their lowest bits.
    pub const fn rgb(red: u8, green: u8, blue: u8) -> Self {
        Self((red as u16 >> 3) << 11 | (green as u16 >> 2) << 5 | blue as u16 >> 3)
    }

    /// The colour written as `0xRRGGBB`.
    pub const fn hex(rgb: u32) -> Self {
        Self::rgb((rgb >> 16) as u8, (rgb >> 8) as u8, rgb as u8)
    }

    /// A colour between this one, at an `amount` of 0, and `other`, at 255.
    #[must_use]
    #[cfg_attr(feature = "host", inline)]
    pub fn mix(self, other: Self, amount: u8) -> Self {
        let channel = |mask: u32| -> u16 {
            let (from, to): (u32, u32) = (u32::from(self.0) & mask, u32::from(other.0) & mask);
            let half_step: u32 = 127 << mask.trailing_zeros();
            (((from * u32::from(255 - amount) + to * u32::from(amount) + half_step) / 255) & mask)
                as u16
        };
        Self(channel(0xF800) | channel(0x07E0) | channel(0x001F))
    }

    /// Red, green and blue, each stretched over 0 to 255.
    pub const fn to_rgb(self) -> [u8; 3] {
        let red = (self.0 >> 11) as u8;
        let green = (self.0 >> 5 & 0x3F) as u8;
        let blue = (self.0 & 0x1F) as u8;
        [red << 3 | red >> 2, green << 2 | green >> 4, blue << 3 | blue >> 2]
    }
}
