//! Sound and vibration, as commands for whoever has a speaker.

use aee_sdk::abi::{Call, MAX_WORDS};
use aee_sdk::{ClassId, Error, Millis, Note};

use super::{Answer, Turn, count_up_to, narrow};
use crate::mixer::{Action, Source, VOICES};
use crate::{Happening, SoundCommand};

const MAX_NOTES: usize = 256;
const MAX_SAMPLES: usize = 64 * 1024;
const SAMPLE_RATES: std::ops::RangeInclusive<u32> = 1000..=48_000;
const MAX_VIBRATION: Millis = Millis(5000);
const MAX_CALLS_PER_EVENT: usize = 64;

fn voice(word: i32) -> Result<usize, Error> {
    narrow(word).ok().filter(|&voice| voice < VOICES).ok_or(Error::BadParameter)
}

fn tones(bytes: &[u8], repeats: bool) -> Result<Source, Error> {
    if bytes.len() > 4 * MAX_NOTES || !bytes.len().is_multiple_of(4) {
        return Err(Error::BadParameter);
    }
    let note = |&[hertz, millis]: &[[u8; 2]; 2]| -> Note {
        Note::new(u16::from_le_bytes(hertz), u16::from_le_bytes(millis))
    };
    Ok(Source::Tones {
        notes: bytes.as_chunks().0.as_chunks().0.iter().map(note).collect(),
        repeats,
    })
}

fn sample(bytes: &[u8], rate: u32) -> Result<Source, Error> {
    let fits: bool = bytes.len() <= MAX_SAMPLES && SAMPLE_RATES.contains(&rate);
    fits.then(|| Source::Sample { levels: bytes.into(), rate }).ok_or(Error::BadParameter)
}

impl Turn<'_> {
    pub(super) fn serve_sound(
        &mut self,
        call: Call,
        words: [i32; MAX_WORDS],
        input: &[u8],
    ) -> Answer {
        let [first, second, ..]: [i32; MAX_WORDS] = words;
        let applet: ClassId = self.slot().class;
        let command =
            |action: Action| -> Happening { Happening::Sound(SoundCommand { applet, action }) };
        let happening: Happening = match call {
            Call::PlayTones => command(Action::Play(voice(first)?, tones(input, second != 0)?)),
            Call::PlaySample => {
                command(Action::Play(voice(first)?, sample(input, narrow(second)?)?))
            }
            Call::StopSound => command(Action::Stop(voice(first)?)),
            Call::SetVolume => command(Action::Volume(first.clamp(0, 100) as u8)),
            Call::Vibrate => Happening::Vibration(Millis(first.max(0) as u64).min(MAX_VIBRATION)),
            _ => return Err(Error::Unsupported.into()),
        };
        if !self.is_active() && !matches!(call, Call::StopSound | Call::SetVolume) {
            return Err(Error::BadState.into());
        }
        count_up_to(&mut self.state.sound_calls, MAX_CALLS_PER_EVENT)?;
        self.belongings().has_made_sound = true;
        self.system.announce(happening);
        Ok(0)
    }
}
