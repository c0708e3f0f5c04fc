//! The light of the moment: one stage's colours fading into the next one's, as palettes.

use aee_sdk::{Bitmap, Color, Display};

use crate::stages::{STAGES, Stage};
use crate::track::{self, STAGE_SEGMENTS};

/// The palette has a row of materials for each level of haze, and then the sky's bands.
pub const HAZE_LEVELS: u8 = 16;
pub const MATERIALS: u8 = 8;
/// The materials are pairs, for light and dark stripes. A dark stripe has no lane marks.
pub const GROUND: u8 = 0;
pub const ROAD: u8 = 2;
pub const KERB: u8 = 4;
pub const MARK: u8 = 6;
pub const SKY: u8 = HAZE_LEVELS * MATERIALS;
pub const SKY_BANDS: u8 = 24;

const FADE_SEGMENTS: i32 = 64;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Look {
    colors: [Color; 8],
    pub skyline: i32,
    /// How far the skyline has sunk, out of 255. One sets, and then the next rises.
    pub sunk: i32,
    pub sun_height: i32,
    pub darkness: i32,
}

impl Look {
    pub fn at(segment: i32) -> Self {
        let number: usize = track::stage_number(segment);
        let (from, to): (&Stage, &Stage) = (&STAGES[number.saturating_sub(1)], &STAGES[number]);
        let along: i32 = (segment - number as i32 * STAGE_SEGMENTS).min(FADE_SEGMENTS);
        let fade: i32 = if number == 0 { 255 } else { along * 255 / FADE_SEGMENTS };
        let between = |from: i32, to: i32| -> i32 { from + (to - from) * fade / 255 };
        Self {
            colors: std::array::from_fn(|at| from.colors[at].mix(to.colors[at], fade as u8)),
            skyline: if fade < 128 { from.skyline } else { to.skyline },
            sunk: 2 * fade.min(255 - fade),
            sun_height: between(from.sun_height, to.sun_height),
            darkness: between(from.darkness, to.darkness),
        }
    }

    pub fn haze(&self) -> Color {
        self.colors[1]
    }

    pub fn sun(&self) -> Color {
        self.colors[2]
    }

    /// Sets the applet's palette, and the skyline's own.
    pub fn apply(&self, display: &mut Display, skyline_image: &Bitmap) {
        let [zenith, haze, _, skyline, highlight, ground, road, kerb] = self.colors;
        let paint: Color = Color::WHITE.mix(haze, self.darkness as u8);
        let (dark_ground, dark_road): (Color, Color) =
            (ground.mix(Color::BLACK, 22), road.mix(Color::BLACK, 16));
        let mut palette: Vec<Color> = Vec::with_capacity((SKY + SKY_BANDS).into());
        for level in 0..HAZE_LEVELS {
            for material in [ground, dark_ground, road, dark_road, paint, kerb, paint, dark_road] {
                palette.push(material.mix(haze, level * 13));
            }
        }
        for band in 0..SKY_BANDS {
            palette.push(zenith.mix(haze, band * 5 + (u16::from(band).pow(2) / 4) as u8));
        }
        display.set_palette(0, &palette);
        let layers: [Color; 4] = [
            skyline.mix(haze, 40),
            skyline.mix(haze, 100),
            highlight.mix(haze, 50),
            ground.mix(skyline, 130).mix(haze, 90),
        ];
        display.set_bitmap_palette(skyline_image, 1, &layers);
    }
}
