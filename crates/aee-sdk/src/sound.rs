//! Sound and vibration.

use alloc::vec::Vec;

use crate::abi::{Host, raw};
use crate::{Error, Instrument, Millis, Shell};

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

/// A tone of one pitch, or a rest.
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
/// that it starts meanwhile are dropped with a warning, as are any past 64 calls in one event.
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

    /// Plays notes one after another: the first 256, with a warning if there are more.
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
        let mut packed: Vec<[u8; 4]> = notes.iter().take(Self::MAX_NOTES + 1).map(pack).collect();
        if packed.len() > Self::MAX_NOTES {
            // The handset refuses this one, and that gives the warning.
            raw::play_tones(self.host, voice as i32, repeats.into(), packed.as_flattened());
            packed.pop();
        }
        raw::play_tones(self.host, voice as i32, repeats.into(), packed.as_flattened());
    }

    /// Plays a recording: unsigned 8-bit levels, with silence at 128, at `rate` levels a second.
    ///
    /// # Errors
    /// [`Error::BadParameter`] for more than 64 KiB, or a rate outside 1,000 to 48,000.
    pub fn play_sample(&mut self, voice: Voice, levels: &[u8], rate: u16) -> Result<(), Error> {
        Error::check(raw::play_sample(self.host, voice as i32, rate.into(), levels)).map(drop)
    }

    /// As [`Self::play_sample`], but over and over until the voice is stopped.
    ///
    /// # Errors
    /// As [`Self::play_sample`].
    pub fn repeat_sample(&mut self, voice: Voice, levels: &[u8], rate: u16) -> Result<(), Error> {
        Error::check(raw::repeat_sample(self.host, voice as i32, rate.into(), levels)).map(drop)
    }

    /// Plays a WAV or standard MIDI resource, and returns its length. It takes one voice, however
    /// many notes sound at once, and none of the applet's memory.
    ///
    /// If it cannot be played, a warning says why, and the length is zero.
    ///
    /// ```
    /// # use aee_sdk::{Shell, Voice};
    /// # fn start(shell: &mut Shell) {
    /// shell.sound().repeat_resource(Voice::Music, "theme.mid");
    /// shell.sound().play_resource(Voice::Effect, "jump.wav");
    /// # }
    /// ```
    pub fn play_resource(&mut self, voice: Voice, resource: &str) -> Millis {
        Millis(raw::play_resource(self.host, voice as i32, 0, resource.as_bytes()).max(0) as u64)
    }

    /// As [`Self::play_resource`], but over and over until the voice is stopped.
    pub fn repeat_resource(&mut self, voice: Voice, resource: &str) -> Millis {
        Millis(raw::play_resource(self.host, voice as i32, 1, resource.as_bytes()).max(0) as u64)
    }

    /// Chooses how a voice's later notes sound. Each voice starts as a plain square wave.
    pub fn set_instrument(&mut self, voice: Voice, instrument: Instrument) {
        let Instrument { wave, attack_ms, decay_ms, sustain, release_ms } = instrument;
        raw::set_instrument(
            self.host,
            voice as i32,
            wave as i32,
            attack_ms.into(),
            decay_ms.into(),
            sustain.into(),
            release_ms.into(),
        );
    }

    /// Sets one voice's volume, from 0 to 100, at once and for its later sounds.
    pub fn set_voice_volume(&mut self, voice: Voice, percent: u8) {
        raw::set_voice_volume(self.host, voice as i32, percent.into());
    }

    /// Holds a voice's sound where it is, until [`Self::resume`] or a new sound.
    pub fn pause(&mut self, voice: Voice) {
        raw::pause_sound(self.host, voice as i32, 1);
    }

    /// Undoes [`Self::pause`].
    pub fn resume(&mut self, voice: Voice) {
        raw::pause_sound(self.host, voice as i32, 0);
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
