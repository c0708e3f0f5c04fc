//! Where every sound has got to in virtual time, known without making a sample of it.

use aee_sdk::Millis;

use super::mixer::{Mixer, SoundCommand};
use super::tone::RATE;

/// A mixer that is told everything and never heard.
#[derive(Clone, Default)]
pub(crate) struct Playback {
    pub(super) mixer: Mixer,
    pub(super) at: Millis,
}

pub(super) fn samples_by(moment: Millis) -> u64 {
    moment.0.saturating_mul(RATE) / 1000
}

impl Playback {
    pub(crate) fn silent_at(at: Millis) -> Self {
        Self { mixer: Mixer::default(), at }
    }

    pub(crate) fn move_to(&mut self, now: Millis) {
        let samples: u64 = samples_by(now) - samples_by(self.at);
        self.at = now;
        let channels = self.mixer.channels.values_mut().filter(|channel| !channel.is_paused);
        let voices = channels.flat_map(|channel| &mut channel.voices);
        for playing in voices.filter(|voice| !voice.is_paused).flat_map(|voice| &mut voice.playing)
        {
            playing.unheard += samples;
        }
    }

    pub(crate) fn apply(&mut self, command: &SoundCommand, now: Millis) {
        self.move_to(now);
        self.mixer.apply(command);
    }

    /// A mixer that goes on from `now`.
    pub(crate) fn into_mixer(mut self, now: Millis) -> Mixer {
        self.move_to(now);
        let voices = self.mixer.channels.values_mut().flat_map(|channel| &mut channel.voices);
        voices.flat_map(|voice| &mut voice.playing).for_each(|playing| playing.catch_up());
        self.mixer
    }
}
