//! The six stages of the route, from one morning to the next.

use aee_sdk::Color;

/// Something beside the road. Its number is its frame in `props.png`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Prop {
    Palm,
    Pine,
    Cactus,
    Rock,
    Lamp,
    Tower,
    SnowyPine,
    Blossom,
    Bush,
    Chevron,
}

/// A stage is this many sections, each with one bend and one slope.
pub const SECTIONS: usize = 24;

pub struct Stage {
    pub name: &'static str,
    /// What reaching it adds to the clock.
    pub seconds: i32,
    /// Negative is left. Past 4, a bend cannot be held at top speed.
    pub bends: [i8; SECTIONS],
    /// The altitude at which each section starts, as a digit.
    pub heights: &'static [u8; SECTIONS],
    /// The least distance between cars, in segments.
    pub traffic_gap: i32,
    /// How quickly the steering answers, in sixteenths.
    pub grip: i32,
    /// Three that line the road, and one that stands back from it.
    pub props: [Prop; 4],
    /// Its strip of `skyline.png`.
    pub skyline: i32,
    /// How far the sun or moon is above the horizon.
    pub sun_height: i32,
    pub darkness: i32,
    /// Zenith, haze, sun, skyline, the skyline's highlights, ground, road and kerb.
    pub colors: [Color; 8],
}

const fn colors(rgb: [u32; 8]) -> [Color; 8] {
    let mut colors: [Color; 8] = [Color::BLACK; 8];
    let mut index: usize = 0;
    while index < colors.len() {
        colors[index] = Color::hex(rgb[index]);
        index += 1;
    }
    colors
}

pub static STAGES: [Stage; 6] = [
    Stage {
        name: "Palm Coast",
        seconds: 44,
        bends: [0, 0, 1, 2, 0, -2, -2, 0, 0, 3, 3, 0, -1, -3, 0, 0, 2, -2, 0, -3, -3, 0, 2, 0],
        heights: b"222233211124422134320112",
        traffic_gap: 24,
        grip: 6,
        props: [Prop::Palm, Prop::Palm, Prop::Bush, Prop::Palm],
        skyline: 3,
        sun_height: 40,
        darkness: 0,
        colors: colors([
            0x1870E0, 0xC0ECF8, 0xFFF8C0, 0x309880, 0x2080D8, 0xF0D488, 0x707080, 0xE83030,
        ]),
    },
    Stage {
        name: "Pine Ridge",
        seconds: 38,
        bends: [0, 0, -2, -3, 0, 3, 3, 0, 0, -4, 0, 2, 4, 0, 0, -3, 3, -3, 0, 0, 4, 4, 0, 0],
        heights: b"224744783152589622630252",
        traffic_gap: 20,
        grip: 6,
        props: [Prop::Pine, Prop::Bush, Prop::Pine, Prop::Pine],
        skyline: 0,
        sun_height: 52,
        darkness: 0,
        colors: colors([
            0x2858C0, 0xC8E4E0, 0xFFFFFF, 0x5878A8, 0xF0F8FF, 0x48A838, 0x606468, 0xF0B020,
        ]),
    },
    Stage {
        name: "Red Canyon",
        seconds: 37,
        bends: [0, 0, 3, -3, 0, 5, 0, 0, -4, -4, 0, 0, 0, 6, 0, -2, -5, 0, 3, 4, -4, 0, -3, 0],
        heights: b"221003552214741135663102",
        traffic_gap: 18,
        grip: 6,
        props: [Prop::Cactus, Prop::Rock, Prop::Cactus, Prop::Rock],
        skyline: 1,
        sun_height: 22,
        darkness: 30,
        colors: colors([
            0x582880, 0xFF9848, 0xFFE870, 0x802838, 0xD05838, 0xC86830, 0x604050, 0x882020,
        ]),
    },
    Stage {
        name: "Neon City",
        seconds: 36,
        bends: [0, 0, 0, 5, 0, 0, -5, 0, 2, -2, 2, 0, 0, -6, 0, 0, 4, 4, 0, -4, 0, 5, 0, 0],
        heights: b"222222444422200033331112",
        traffic_gap: 14,
        grip: 6,
        props: [Prop::Lamp, Prop::Lamp, Prop::Lamp, Prop::Tower],
        skyline: 2,
        sun_height: 48,
        darkness: 70,
        colors: colors([
            0x040418, 0x502070, 0xD8E0FF, 0x141030, 0xFFD868, 0x141838, 0x303048, 0xFF30A0,
        ]),
    },
    Stage {
        name: "Frost Pass",
        seconds: 39,
        bends: [0, 0, -3, 3, 0, -4, -4, 0, 5, 0, -3, 4, -4, 0, 0, 6, 0, -5, 0, 3, -3, 4, 0, 0],
        heights: b"223568857996368574125302",
        traffic_gap: 17,
        grip: 3,
        props: [Prop::SnowyPine, Prop::SnowyPine, Prop::SnowyPine, Prop::SnowyPine],
        skyline: 0,
        sun_height: 36,
        darkness: 45,
        colors: colors([
            0x081840, 0x6890B8, 0xE8F0FF, 0x284070, 0xC8E0F8, 0xC8DCF0, 0x486080, 0x2070E0,
        ]),
    },
    Stage {
        name: "Dawn Valley",
        seconds: 36,
        bends: [0, 0, 4, -4, 0, -5, -5, 0, 3, 6, 0, -3, 4, -5, 0, 0, 5, 5, 0, -6, 0, 3, 0, 0],
        heights: b"225841137740266315852222",
        traffic_gap: 13,
        grip: 6,
        props: [Prop::Blossom, Prop::Blossom, Prop::Bush, Prop::Blossom],
        skyline: 0,
        sun_height: 28,
        darkness: 10,
        colors: colors([
            0x5868C8, 0xFFC8B0, 0xFFF8D0, 0x9068A8, 0xFFD8E0, 0x68B060, 0x686078, 0xF05878,
        ]),
    },
];
