//! Sound and vibration, as commands for whoever has a speaker.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use aee_sdk::abi::handlers::SoundHandlers;
use aee_sdk::{ClassId, Error, Millis, Note, Voice};

use super::call::{CallError, CallResult, Caller, Quota};
use crate::happening::Happening;
use crate::mixer::{Action, SoundCommand, Source};
use crate::state::journal::Journal;

const MAX_NOTES: usize = 256;
const MAX_SAMPLES: usize = 64 * 1024;
const SAMPLE_RATES: RangeInclusive<u32> = 1000..=48_000;
const MAX_VIBRATION: Millis = Millis(5000);

/// For each event.
pub(crate) type SoundCallQuota = Quota<64>;

/// The mixer is told of an applet's comings and goings only once it has used sound.
#[derive(Default)]
pub(crate) struct Sound {
    users: BTreeSet<ClassId>,
}

fn command(applet: ClassId, action: Action) -> Happening {
    Happening::Sound(SoundCommand { applet, action })
}

impl Sound {
    /// Only the active applet is heard.
    pub(crate) fn set_audible(&self, applet: ClassId, is_audible: bool, journal: &mut Journal) {
        if self.users.contains(&applet) {
            journal
                .record(command(applet, if is_audible { Action::Unpause } else { Action::Pause }));
            journal.record(Happening::Vibration(Millis(0)));
        }
    }

    pub(crate) fn forget(&mut self, applet: ClassId, journal: &mut Journal) {
        if self.users.remove(&applet) {
            journal.record(command(applet, Action::Forget));
        }
    }
}

pub(crate) struct SoundService<'a> {
    pub sound: &'a mut Sound,
    pub caller: Caller<'a>,
    pub journal: &'a mut Journal,
    pub calls: &'a mut SoundCallQuota,
}

impl SoundHandlers<CallError> for SoundService<'_> {
    fn play_tones(&mut self, voice: Voice, repeats: bool, notes: &[u8]) -> CallResult<()> {
        if notes.len() > 4 * MAX_NOTES || !notes.len().is_multiple_of(4) {
            return Err(Error::BadParameter.into());
        }
        let note = |&[hertz, millis]: &[[u8; 2]; 2]| -> Note {
            Note::new(u16::from_le_bytes(hertz), u16::from_le_bytes(millis))
        };
        let notes = notes.as_chunks().0.as_chunks().0.iter().map(note);
        self.play(voice, Source::Tones { notes: notes.collect(), repeats })
    }

    fn play_sample(&mut self, voice: Voice, rate: u32, levels: &[u8]) -> CallResult<()> {
        if levels.len() > MAX_SAMPLES || !SAMPLE_RATES.contains(&rate) {
            return Err(Error::BadParameter.into());
        }
        self.play(voice, Source::Sample { levels: levels.into(), rate })
    }

    fn stop_sound(&mut self, voice: Voice) -> CallResult<()> {
        self.send(command(self.caller.applet, Action::Stop(voice as usize)))
    }

    fn set_volume(&mut self, percent: i32) -> CallResult<()> {
        self.send(command(self.caller.applet, Action::Volume(percent.clamp(0, 100) as u8)))
    }

    fn vibrate(&mut self, time: Millis) -> CallResult<()> {
        self.send_if_active(Happening::Vibration(time.min(MAX_VIBRATION)))
    }
}

impl SoundService<'_> {
    fn play(&mut self, voice: Voice, source: Source) -> CallResult<()> {
        self.send_if_active(command(self.caller.applet, Action::Play(voice as usize, source)))
    }

    fn send_if_active(&mut self, happening: Happening) -> CallResult<()> {
        if self.caller.is_active { self.send(happening) } else { Err(Error::BadState.into()) }
    }

    fn send(&mut self, happening: Happening) -> CallResult<()> {
        self.calls.take()?;
        self.sound.users.insert(self.caller.applet);
        self.journal.record(happening);
        Ok(())
    }
}
