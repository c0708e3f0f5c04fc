//! The keypad.

macro_rules! keys {
    ($($(#[$doc:meta])* $key:ident = $code:literal $name:literal,)*) => {
        /// A key of the handset. Its number is BREW's `AVK_` code.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[repr(u16)]
        #[non_exhaustive]
        pub enum Key {
            $($(#[$doc])* $key = $code,)*
        }

        impl Key {
            /// Every key.
            pub const ALL: &[Self] = &[$(Self::$key),*];

            /// The key with this `AVK_` code.
            pub const fn from_code(code: u16) -> Option<Self> {
                match code {
                    $($code => Some(Self::$key),)*
                    _ => None,
                }
            }

            /// What scripts and settings call it.
            pub const fn name(self) -> &'static str {
                match self {
                    $(Self::$key => $name,)*
                }
            }
        }
    };
}

keys! {
    /// The digit 0.
    Num0 = 0xE021 "0",
    /// The digit 1.
    Num1 = 0xE022 "1",
    /// The digit 2.
    Num2 = 0xE023 "2",
    /// The digit 3.
    Num3 = 0xE024 "3",
    /// The digit 4.
    Num4 = 0xE025 "4",
    /// The digit 5.
    Num5 = 0xE026 "5",
    /// The digit 6.
    Num6 = 0xE027 "6",
    /// The digit 7.
    Num7 = 0xE028 "7",
    /// The digit 8.
    Num8 = 0xE029 "8",
    /// The digit 9.
    Num9 = 0xE02A "9",
    /// The `*` key.
    Star = 0xE02B "star",
    /// The `#` key.
    Pound = 0xE02C "pound",
    /// The red key. It closes every applet, and none receives it.
    End = 0xE02E "end",
    /// The green key.
    Send = 0xE02F "send",
    /// Back, or backspace. An applet that leaves it unhandled is closed.
    Clr = 0xE030 "clr",
    /// The up arrow.
    Up = 0xE031 "up",
    /// The down arrow.
    Down = 0xE032 "down",
    /// The left arrow.
    Left = 0xE033 "left",
    /// The right arrow.
    Right = 0xE034 "right",
    /// The key between the arrows.
    Select = 0xE035 "select",
    /// The left key under the screen.
    Soft1 = 0xE036 "soft1",
    /// The right key under the screen.
    Soft2 = 0xE037 "soft2",
}

impl Key {
    /// The key with this [name](Self::name), in any letter case.
    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|key| key.name().eq_ignore_ascii_case(name))
    }

    /// The number on a digit key.
    pub const fn digit(self) -> Option<u8> {
        match self as u16 - Self::Num0 as u16 {
            digit @ 0..=9 => Some(digit as u8),
            _ => None,
        }
    }
}

bitflags::bitflags! {
    /// What else is known about a keystroke.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct KeyFlags: u32 {
        /// The key is being held, and this is a repeat (`KB_AUTOREPEAT`).
        const REPEAT = 0x40;
    }
}
