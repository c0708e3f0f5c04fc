//! Angles, with sines that are the same in every kind of module.

/// A clockwise turn, in 65,536ths of a circle.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Angle(pub u16);

impl Angle {
    /// What [`Self::sin`] and [`Self::cos`] answer for 1.
    pub const ONE: i32 = 1 << 16;
    const QUARTER: u16 = 1 << 14;

    /// The angle of this many degrees, which may be negative or above 360.
    pub const fn degrees(degrees: i32) -> Self {
        Self(((degrees.rem_euclid(360) * 65_536 + 180) / 360) as u16)
    }

    /// Its sine, times [`Self::ONE`].
    pub const fn sin(self) -> i32 {
        let in_half: u16 = self.0 % (2 * Self::QUARTER);
        let x: i64 = (Self::QUARTER - in_half.abs_diff(Self::QUARTER)) as i64;
        // An odd polynomial over the first quarter, with 30 bits after the point.
        let square: i64 = x * x;
        let mut sum: i64 = 85_291_930 - ((4_652_631 * square) >> 28);
        sum = 693_522_113 - ((sum * square) >> 28);
        sum = 1_686_623_993 - ((sum * square) >> 28);
        let sine: i32 = ((sum * x + (1 << 27)) >> 28) as i32;
        if self.0 == in_half { sine } else { -sine }
    }

    /// Its cosine, times [`Self::ONE`].
    pub const fn cos(self) -> i32 {
        Self(self.0.wrapping_add(Self::QUARTER)).sin()
    }
}
