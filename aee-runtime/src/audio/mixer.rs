//! Obeys applets' sound commands, and adds their voices together.

use std::collections::BTreeMap;

use aee_sdk::{ClassId, Instrument};

use super::playing::Playing;
use super::source::Source;
use super::tone::{FULL, RATE};

pub(super) const VOICES: usize = 4;
/// All voices at once just stay inside 16 bits.
const PEAK: i64 = i16::MAX as i64 / VOICES as i64;
const FULL_VOLUME: u8 = 100;

/// A change to what one applet plays.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SoundCommand {
    pub(crate) applet: ClassId,
    pub(crate) action: Action,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Action {
    Voice(usize, VoiceAction),
    Volume(u8),
    Pause,
    Unpause,
    Forget,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum VoiceAction {
    Play { source: Source, repeats: bool },
    Stop,
    SetPaused(bool),
    Volume(u8),
    Instrument(Instrument),
}

#[derive(Clone, Debug)]
pub(super) struct Voice {
    pub playing: Option<Playing>,
    pub instrument: Instrument,
    pub volume: u8,
    pub is_paused: bool,
}

impl Voice {
    fn new() -> Self {
        Self {
            playing: None,
            instrument: Instrument::default(),
            volume: FULL_VOLUME,
            is_paused: false,
        }
    }

    fn apply(&mut self, action: &VoiceAction) {
        match action {
            VoiceAction::Play { source, repeats } => {
                self.playing = Some(Playing::new(source.clone(), *repeats, self.instrument));
                self.is_paused = false;
            }
            VoiceAction::Stop => self.playing = None,
            VoiceAction::SetPaused(is_paused) => self.is_paused = *is_paused,
            VoiceAction::Volume(percent) => self.volume = *percent,
            VoiceAction::Instrument(instrument) => self.instrument = *instrument,
        }
    }
}

#[derive(Clone, Debug)]
pub(super) struct Channel {
    pub voices: [Voice; VOICES],
    pub volume: u8,
    pub is_paused: bool,
}

/// Mixes the active applet's voices. A suspended applet's wait where they are.
#[derive(Clone, Debug)]
pub struct Mixer {
    pub(super) channels: BTreeMap<ClassId, Channel>,
    volume: u8,
}

impl Default for Mixer {
    fn default() -> Self {
        Self { channels: BTreeMap::new(), volume: FULL_VOLUME }
    }
}

impl Mixer {
    /// Samples a second, in one channel.
    pub const SAMPLE_RATE: u32 = RATE as u32;

    /// Sets the user's volume, from 0 to 100. It scales each applet's own.
    pub fn set_volume(&mut self, percent: u8) {
        self.volume = percent.min(FULL_VOLUME);
    }

    /// Obeys a command from [`Happening::Sound`](crate::Happening::Sound).
    pub fn apply(&mut self, command: &SoundCommand) {
        let channel: &mut Channel =
            self.channels.entry(command.applet).or_insert_with(|| Channel {
                voices: std::array::from_fn(|_| Voice::new()),
                volume: FULL_VOLUME,
                is_paused: false,
            });
        match &command.action {
            Action::Voice(voice, action) => channel.voices[*voice].apply(action),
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
            for voice in channel.voices.iter_mut().filter(|voice| !voice.is_paused) {
                let gain: i64 =
                    [voice.volume, channel.volume, self.volume].map(i64::from).iter().product();
                for sample in samples.iter_mut() {
                    let Some(level) = voice.playing.as_mut().and_then(Playing::next) else {
                        voice.playing = None;
                        break;
                    };
                    let added: i64 = level * PEAK / FULL * gain / i64::from(FULL_VOLUME).pow(3);
                    *sample =
                        (i64::from(*sample) + added).clamp(i16::MIN.into(), i16::MAX.into()) as i16;
                }
            }
        }
    }
}
