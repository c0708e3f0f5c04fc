//! Turns applets' sound commands into samples, with integers only.

use std::collections::BTreeMap;
use std::sync::Arc;

use aee_sdk::{ClassId, Note};

const VOICES: usize = 4;
/// All voices at once just stay inside 16 bits.
const PEAK: i32 = i16::MAX as i32 / VOICES as i32;
const FULL_VOLUME: u8 = 100;

/// A change to what one applet plays.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SoundCommand {
    pub(crate) applet: ClassId,
    pub(crate) action: Action,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Action {
    Play(usize, Source),
    Stop(usize),
    Volume(u8),
    Pause,
    Unpause,
    Forget,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Source {
    Tones {
        notes: Arc<[Note]>,
        repeats: bool,
    },
    /// Unsigned 8-bit levels, with silence at 128.
    Sample {
        levels: Arc<[u8]>,
        rate: u32,
    },
}

#[derive(Debug)]
struct Playing {
    source: Source,
    note: usize,
    /// Output samples since the note or the sample began.
    elapsed: u64,
}

impl Playing {
    /// The next level, or nothing once the sound is over.
    fn next(&mut self) -> Option<i32> {
        const RATE: u64 = Mixer::SAMPLE_RATE as u64;
        let level: i32 = match &self.source {
            Source::Sample { levels, rate } => {
                (i32::from(*levels.get((self.elapsed * u64::from(*rate) / RATE) as usize)?) - 128)
                    * PEAK
                    / 128
            }
            Source::Tones { notes, repeats } => {
                let length = |note: &Note| -> u64 { u64::from(note.millis) * RATE / 1000 };
                if self.elapsed >= length(notes.get(self.note)?) {
                    let last: usize =
                        if *repeats { self.note + notes.len() } else { notes.len() - 1 };
                    let mut later = (self.note + 1..=last).map(|index| index % notes.len());
                    (self.note, self.elapsed) =
                        (later.find(|&index| length(&notes[index]) > 0)?, 0);
                }
                let hertz: u64 = notes[self.note].hertz.into();
                let is_high: bool = (2 * hertz * self.elapsed / RATE).is_multiple_of(2);
                if hertz == 0 {
                    0
                } else if is_high {
                    PEAK
                } else {
                    -PEAK
                }
            }
        };
        self.elapsed += 1;
        Some(level)
    }
}

#[derive(Debug)]
struct Channel {
    voices: [Option<Playing>; VOICES],
    volume: u8,
    is_paused: bool,
}

/// Mixes the active applet's voices. A suspended applet's wait where they are.
#[derive(Debug)]
pub struct Mixer {
    channels: BTreeMap<ClassId, Channel>,
    volume: u8,
}

impl Default for Mixer {
    fn default() -> Self {
        Self { channels: BTreeMap::new(), volume: FULL_VOLUME }
    }
}

impl Mixer {
    /// Samples a second, in one channel.
    pub const SAMPLE_RATE: u32 = 44_100;

    /// Sets the user's volume, from 0 to 100. It scales each applet's own.
    pub fn set_volume(&mut self, percent: u8) {
        self.volume = percent.min(FULL_VOLUME);
    }

    /// Obeys a command from [`Happening::Sound`](crate::Happening::Sound).
    pub fn apply(&mut self, command: &SoundCommand) {
        let fresh = Channel { voices: Default::default(), volume: FULL_VOLUME, is_paused: false };
        let channel: &mut Channel = self.channels.entry(command.applet).or_insert(fresh);
        match &command.action {
            Action::Play(voice, source) => {
                channel.voices[*voice] =
                    Some(Playing { source: source.clone(), note: 0, elapsed: 0 });
            }
            Action::Stop(voice) => channel.voices[*voice] = None,
            Action::Volume(percent) => channel.volume = *percent,
            Action::Pause => channel.is_paused = true,
            Action::Unpause => channel.is_paused = false,
            Action::Forget => drop(self.channels.remove(&command.applet)),
        }
    }

    /// Writes the next samples.
    pub fn render(&mut self, samples: &mut [i16]) {
        samples.fill(0);
        for channel in self.channels.values_mut().filter(|channel| !channel.is_paused) {
            let gain = i32::from(channel.volume) * i32::from(self.volume);
            for voice in &mut channel.voices {
                for sample in samples.iter_mut() {
                    let Some(level) = voice.as_mut().and_then(Playing::next) else {
                        *voice = None;
                        break;
                    };
                    *sample = sample
                        .saturating_add((level * gain / i32::from(FULL_VOLUME).pow(2)) as i16);
                }
            }
        }
    }
}
