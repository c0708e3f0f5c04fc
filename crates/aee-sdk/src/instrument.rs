//! What a voice's notes sound like.

/// The shape of a tone.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Wave {
    /// Hollow: high for half of the time.
    #[default]
    Square = 0,
    /// Reedy: high for a quarter of the time.
    Pulse = 1,
    /// Nasal: high for an eighth of the time.
    ThinPulse = 2,
    /// Soft, as for a bass or a flute.
    Triangle = 3,
    /// Bright, as for brass or an engine.
    Saw = 4,
    /// A hiss at high notes, and a rumble at low ones.
    Noise = 5,
}

/// A wave, and the envelope that each note's loudness follows. Times are in milliseconds.
///
/// ```
/// # use aee_sdk::{Instrument, Note, Shell, Voice, Wave};
/// const BLAST: Instrument = Instrument::new(Wave::Noise).decay(300, 0);
/// # fn explode(shell: &mut Shell) {
/// shell.sound().set_instrument(Voice::Effect, BLAST);
/// shell.sound().play(Voice::Effect, &[Note::new(200, 300)]);
/// # }
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[must_use]
pub struct Instrument {
    /// The shape of its tone.
    pub wave: Wave,
    /// How long a note takes to rise from silence.
    pub attack_ms: u16,
    /// How long it then takes to fall to its sustain.
    pub decay_ms: u16,
    /// The loudness at which it stays, from 0 to 100.
    pub sustain: u8,
    /// How long it takes to die away. That is the last part of the note's own length.
    pub release_ms: u16,
}

impl Default for Instrument {
    fn default() -> Self {
        Self::new(Wave::Square)
    }
}

impl Instrument {
    /// Its notes are at full loudness from start to end.
    pub const fn new(wave: Wave) -> Self {
        Self { wave, attack_ms: 0, decay_ms: 0, sustain: 100, release_ms: 0 }
    }

    /// Sets [`Self::attack_ms`].
    pub const fn attack(self, attack_ms: u16) -> Self {
        Self { attack_ms, ..self }
    }

    /// Sets [`Self::decay_ms`] and [`Self::sustain`].
    pub const fn decay(self, decay_ms: u16, sustain: u8) -> Self {
        Self { decay_ms, sustain, ..self }
    }

    /// Sets [`Self::release_ms`].
    pub const fn release(self, release_ms: u16) -> Self {
        Self { release_ms, ..self }
    }
}
