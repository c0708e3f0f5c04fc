//! The handset's random numbers.

use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;

/// Its seed and its count of draws are all that there is to save.
pub(crate) struct Random {
    generator: Pcg32,
    draws: u64,
}

impl Random {
    pub(crate) fn after(seed: u64, draws: u64) -> Self {
        let mut generator = Pcg32::new(seed, 0);
        generator.advance(draws);
        Self { generator, draws }
    }

    pub(crate) fn draws(&self) -> u64 {
        self.draws
    }

    pub(crate) fn draw(&mut self) -> u32 {
        self.draws = self.draws.wrapping_add(1);
        self.generator.next_u32()
    }
}
