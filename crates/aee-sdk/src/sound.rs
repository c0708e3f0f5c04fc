//! Sound and vibration.

use alloc::vec::Vec;

use crate::abi::{Host, raw};
use crate::{Error, Millis, Shell};

/// One of the four sounds that can play at once. A new sound cuts off its voice's old one.
///
/// The names are only a convention: each voice can play anything.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Voice {
    /// For a tune.
    Music,
    /// For a second part under the tune.
    Bass,
    /// For effects.
    Effect,
    /// For effects that should not cut off the others.
    Extra,
}

/// A square wave of one pitch, or a rest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Note {
    /// Its frequency, or 0 for a rest.
    pub hertz: u16,
    /// Its length in milliseconds.
    pub millis: u16,
}

impl Note {
    /// A tone of this frequency.
    pub const fn new(hertz: u16, millis: u16) -> Self {
        Self { hertz, millis }
    }

    /// Silence.
    pub const fn rest(millis: u16) -> Self {
        Self::new(0, millis)
    }

    /// The tone with this MIDI number, up to 127: 60 is middle C, and 69 is 440 Hz.
    pub const fn midi(number: u8, millis: u16) -> Self {
        /// The frequencies of notes 120 to 131. Each octave below halves them.
        const TOP_OCTAVE: [u16; 12] =
            [8372, 8870, 9397, 9956, 10548, 11175, 11840, 12544, 13290, 14080, 14917, 15804];
        let octaves_down: u8 = 10u8.saturating_sub(number / 12);
        let twice: u16 = (2 * TOP_OCTAVE[number as usize % 12]) >> octaves_down;
        Self::new(twice.div_ceil(2), millis)
    }
}

/// The speaker and the vibrator (BREW's `ISound`). Every call returns at once.
///
/// An applet is heard only while it is active. Its sounds wait while it is suspended, and those
/// that it starts meanwhile are dropped, as are any past 64 calls in one event.
///
/// ```
/// # use aee_sdk::{Millis, Note, Shell, Voice};
/// # fn cheer(shell: &mut Shell) {
/// shell.sound().play(Voice::Effect, &[Note::midi(72, 80), Note::midi(79, 160)]);
/// shell.sound().vibrate(Millis(100));
/// # }
/// ```
pub struct Sound<'a> {
    host: &'a mut dyn Host,
}

impl Sound<'_> {
    const MAX_NOTES: usize = 256;

    /// Plays one tone on [`Voice::Effect`].
    pub fn tone(&mut self, hertz: u16, millis: u16) {
        self.play(Voice::Effect, &[Note::new(hertz, millis)]);
    }

    /// Plays notes one after another: the first 256, if there are more.
    pub fn play(&mut self, voice: Voice, notes: &[Note]) {
        self.start(voice, notes, false);
    }

    /// As [`Self::play`], but over and over until the voice is stopped.
    pub fn repeat(&mut self, voice: Voice, notes: &[Note]) {
        self.start(voice, notes, true);
    }

    fn start(&mut self, voice: Voice, notes: &[Note], repeats: bool) {
        let pack = |note: &Note| -> [u8; 4] {
            (u32::from(note.hertz) | u32::from(note.millis) << 16).to_le_bytes()
        };
        let packed: Vec<[u8; 4]> = notes.iter().take(Self::MAX_NOTES).map(pack).collect();
        raw::play_tones(self.host, voice as i32, repeats.into(), packed.as_flattened());
    }

    /// Plays a recording: unsigned 8-bit levels, with silence at 128, at `rate` levels a second.
    ///
    /// # Errors
    /// [`Error::BadParameter`] for more than 64 KiB, or a rate outside 1,000 to 48,000.
    pub fn play_sample(&mut self, voice: Voice, levels: &[u8], rate: u16) -> Result<(), Error> {
        Error::check(raw::play_sample(self.host, voice as i32, rate.into(), levels)).map(drop)
    }

    /// Silences a voice.
    pub fn stop(&mut self, voice: Voice) {
        raw::stop_sound(self.host, voice as i32);
    }

    /// Sets this applet's volume, from 0 to 100. It starts at 100, and the user's scales it.
    pub fn set_volume(&mut self, percent: u8) {
        raw::set_volume(self.host, percent.into());
    }

    /// Vibrates for up to 5 seconds. Zero stops it.
    pub fn vibrate(&mut self, time: Millis) {
        raw::vibrate(self.host, time.to_word());
    }
}

impl Shell<'_> {
    /// The speaker and the vibrator.
    pub fn sound(&mut self) -> Sound<'_> {
        Sound { host: self.host }
    }
}
