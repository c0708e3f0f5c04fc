//! The two sizes of art, and which a screen gets.

use aee_sdk::Size;

/// Which set of art is in use. Its number is its size, in halves of the small art's.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Scale {
    #[default]
    Small = 2,
    /// Half as large again.
    Large = 3,
}

impl Scale {
    /// The large art, if the screen then still shows the whole of the turret's range.
    pub fn of_field(screen: Size) -> Self {
        if screen.width >= 200 && screen.height >= 220 { Self::Large } else { Self::Small }
    }

    pub fn of_menus(screen: Size) -> Self {
        if screen.width >= 172 && screen.height >= 220 { Self::Large } else { Self::Small }
    }

    /// A length of the small art, in screen pixels.
    pub const fn of(self, length: i32) -> i32 {
        length * self as i32 / 2
    }
}
