//! An applet's voices, as a snapshot holds them.

use aee_sdk::{ClassId, Instrument, Note, Wave};
use serde::{Deserialize, Serialize};

use super::mixer::{Channel, VOICES, Voice};
use super::playback::{Playback, samples_by};
use super::playing::Playing;
use super::source::Source;
use crate::bounded::AtMost;
use crate::pages::{PagePool, Pages};

/// A package's name, and the name of one of its resources.
pub(crate) type SoundFile = (String, String);

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct SavedChannel {
    voices: [SavedVoice; VOICES],
    volume: u8,
    is_paused: bool,
}

#[derive(Clone, Serialize, Deserialize)]
struct SavedVoice {
    sound: Option<SavedSound>,
    instrument: SavedInstrument,
    volume: u8,
    is_paused: bool,
}

#[derive(Clone, Serialize, Deserialize)]
struct SavedSound {
    source: SavedSource,
    repeats: bool,
    instrument: SavedInstrument,
    samples_played: u64,
}

#[derive(Clone, Serialize, Deserialize)]
enum SavedSource {
    File(SoundFile),
    /// Each one's hertz and milliseconds.
    Tones(AtMost<(u16, u16), { Source::MAX_NOTES }>),
    Sample {
        levels: Pages,
        rate: u16,
    },
}

/// Its wave, attack, decay, sustain and release.
#[derive(Clone, Copy, Serialize, Deserialize)]
struct SavedInstrument(u8, u16, u16, u8, u16);

impl SavedInstrument {
    fn of(instrument: Instrument) -> Self {
        let Instrument { wave, attack_ms, decay_ms, sustain, release_ms, .. } = instrument;
        Self(wave as u8, attack_ms, decay_ms, sustain, release_ms)
    }

    fn restore(self) -> Option<Instrument> {
        const WAVES: [Wave; 6] =
            [Wave::Square, Wave::Pulse, Wave::ThinPulse, Wave::Triangle, Wave::Saw, Wave::Noise];
        let Self(wave, attack_ms, decay_ms, sustain, release_ms) = self;
        let plain = Instrument::new(*WAVES.get(usize::from(wave))?);
        Some(plain.attack(attack_ms).decay(decay_ms, sustain).release(release_ms))
    }
}

impl SavedSound {
    fn of(playing: &Playing, file: Option<SoundFile>, pool: &mut PagePool) -> Option<Self> {
        let source: SavedSource = match (file, &playing.source) {
            (Some(file), _) => SavedSource::File(file),
            (None, Source::Tones(notes)) => {
                SavedSource::Tones(notes.iter().map(|note| (note.hertz, note.millis)).collect())
            }
            (None, Source::Sample { levels, rate }) => SavedSource::Sample {
                levels: pool.store(bytemuck::cast_slice(levels)),
                rate: u16::try_from(*rate).ok()?,
            },
            // Its package has been uninstalled.
            (None, Source::Song(_)) => return None,
        };
        let instrument = SavedInstrument::of(playing.instrument);
        Some(Self { source, repeats: playing.repeats, instrument, samples_played: playing.unheard })
    }

    fn restore(&self, open: impl FnOnce(&SoundFile) -> Option<Source>) -> Option<Playing> {
        let source: Source = match &self.source {
            SavedSource::File(file) => open(file)?,
            SavedSource::Tones(notes) => Source::Tones(
                notes.0.iter().map(|&(hertz, millis)| Note::new(hertz, millis)).collect(),
            ),
            SavedSource::Sample { levels, rate } => Source::Sample {
                levels: levels.to_words().into_iter().map(|level| level as i16).collect(),
                rate: (*rate).into(),
            },
        };
        let mut playing = Playing::new(source, self.repeats, self.instrument.restore()?);
        playing.unheard = self.samples_played;
        Some(playing)
    }
}

impl Playback {
    pub(crate) fn save(
        &self,
        applet: ClassId,
        file_of: impl Fn(&Source) -> Option<SoundFile>,
        pool: &mut PagePool,
    ) -> Option<SavedChannel> {
        let Channel { voices, volume, is_paused } = self.mixer.channels.get(&applet)?;
        let save = |voice: &Voice| SavedVoice {
            sound: (voice.playing.as_ref())
                .and_then(|playing| SavedSound::of(playing, file_of(&playing.source), pool)),
            instrument: SavedInstrument::of(voice.instrument),
            volume: voice.volume,
            is_paused: voice.is_paused,
        };
        let voices: [SavedVoice; VOICES] = voices.each_ref().map(save);
        Some(SavedChannel { voices, volume: *volume, is_paused: *is_paused })
    }

    /// Gives nothing if the applet cannot have been playing that.
    pub(crate) fn restore(
        &mut self,
        applet: ClassId,
        saved: &SavedChannel,
        mut open: impl FnMut(&SoundFile) -> Option<Source>,
    ) -> Option<()> {
        let restore = |voice: &SavedVoice| -> Option<Voice> {
            let playing: Option<Playing> = match &voice.sound {
                Some(sound) if sound.samples_played > samples_by(self.at) => return None,
                Some(sound) => Some(sound.restore(&mut open)?),
                None => None,
            };
            let SavedVoice { instrument, volume, is_paused, .. } = *voice;
            Some(Voice { playing, instrument: instrument.restore()?, volume, is_paused })
        };
        let voices: Vec<Voice> = saved.voices.iter().map(restore).collect::<Option<_>>()?;
        let SavedChannel { volume, is_paused, .. } = *saved;
        let channel = Channel { voices: voices.try_into().ok()?, volume, is_paused };
        self.mixer.channels.insert(applet, channel);
        Some(())
    }
}
