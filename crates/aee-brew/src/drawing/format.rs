//! How a bitmap's bits stand for colours, and how two pixels combine.

use aee_brew_files::bmp::channel;

use crate::rgb::Rgb;

#[derive(Clone, PartialEq, Eq)]
pub(crate) struct Format {
    pub depth: u8,
    /// Of red, green and blue. For grey, all three are the same.
    masks: [u32; 3],
    /// If it has any colours, the masks are not used.
    pub palette: Vec<Rgb>,
}

const RGB_565: [u32; 3] = [0xF800, 0x07E0, 0x001F];

impl Format {
    pub(crate) const DEPTHS: [u8; 7] = [1, 2, 4, 8, 16, 24, 32];

    /// `scheme` is an IDIB's nColorScheme.
    pub(crate) fn new(depth: u8, scheme: u8, palette: Vec<Rgb>) -> Self {
        let masks: [u32; 3] = match (depth, scheme) {
            (..8, _) => [(1 << depth) - 1; 3],
            (8, _) => [0xE0, 0x1C, 0x03],
            (_, 12) => [0xF00, 0x0F0, 0x00F],
            (_, 15) => [0x7C00, 0x03E0, 0x001F],
            (16, _) => RGB_565,
            (_, 18) => [0x3_F000, 0xFC0, 0x3F],
            _ => [0xFF_0000, 0xFF00, 0xFF],
        };
        Self { depth, masks, palette }
    }

    pub(crate) fn is_rgb565(&self) -> bool {
        self.depth == 16 && self.masks == RGB_565
    }

    pub(crate) fn to_rgb(&self, pixel: u32) -> Rgb {
        if self.palette.is_empty() {
            return Rgb::of(self.masks.map(|mask| channel(pixel, mask)));
        }
        self.palette.get(pixel as usize).copied().unwrap_or(Rgb::BLACK)
    }

    /// The nearest pixel to a colour.
    pub(crate) fn to_native(&self, color: Rgb) -> u32 {
        let parts: [u32; 3] = color.parts().map(u32::from);
        let distance = |place: &usize| -> u32 {
            let others = self.palette[*place].parts().into_iter().zip(parts);
            others.map(|(other, part)| part.abs_diff(other.into()).pow(2)).sum()
        };
        if let Some(place) = (0..self.palette.len()).min_by_key(distance) {
            return place as u32;
        }
        if self.depth < 8 {
            return (parts.iter().sum::<u32>() / 3) >> (8 - self.depth);
        }
        let bits =
            |(mask, part): (u32, u32)| part >> (8 - mask.count_ones()) << mask.trailing_zeros();
        self.masks.into_iter().zip(parts).map(bits).sum()
    }

    #[inline]
    pub(crate) fn get(&self, row: &[u8], x: usize) -> u32 {
        let depth = usize::from(self.depth);
        match depth {
            16 => u16::from_le_bytes([row[2 * x], row[2 * x + 1]]).into(),
            ..=8 => (row[x * depth / 8] << (x * depth % 8) >> (8 - depth)).into(),
            _ => row[x * depth / 8..][..depth / 8]
                .iter()
                .rev()
                .fold(0, |all, byte| all << 8 | u32::from(*byte)),
        }
    }

    #[inline]
    pub(crate) fn set(&self, row: &mut [u8], x: usize, pixel: u32) {
        let depth = usize::from(self.depth);
        match depth {
            16 => row[2 * x..][..2].copy_from_slice(&(pixel as u16).to_le_bytes()),
            ..=8 => {
                let shift: usize = 8 - depth - x * depth % 8;
                let mask: u8 = u8::MAX >> (8 - depth) << shift;
                let byte: &mut u8 = &mut row[x * depth / 8];
                *byte = *byte & !mask | (pixel as u8) << shift & mask;
            }
            _ => {
                row[x * depth / 8..][..depth / 8].copy_from_slice(&pixel.to_le_bytes()[..depth / 8])
            }
        }
    }
}

/// BREW's AEERasterOp.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Operation(pub u8);

impl Operation {
    pub(crate) const XOR: Self = Self(1);
    pub(crate) const COPY: Self = Self(2);

    /// Whether it leaves out a source's transparent pixels.
    pub(crate) fn is_masked(self) -> bool {
        matches!(self.0, 4 | 7)
    }

    #[inline]
    pub(crate) fn apply(self, source: u32, target: u32) -> u32 {
        match self.0 {
            0 => target | source,
            1 => target ^ source,
            3 => !source,
            5 => target | !source,
            6 => target & !source,
            8 => target & source,
            _ => source,
        }
    }
}
