//! Sound and vibration, as commands for whoever has a speaker.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;
use std::sync::Arc;

use aee_sdk::abi::handlers::SoundHandlers;
use aee_sdk::{ClassId, Error, Instrument, Millis, Note, Voice};

use super::call::{Bill, CallError, CallResult, Caller, Quota};
use super::tariff;
use crate::audio::{Action, Playback, SoundCommand, SoundFile, Source, VoiceAction};
use crate::happening::Happening;
use crate::module::ModuleKind;
use crate::package::Package;
use crate::state::journal::Journal;

const MAX_SAMPLES: usize = 64 * 1024;
const SAMPLE_RATES: RangeInclusive<u32> = 1000..=48_000;
const MAX_PARTS: usize = 256;
const MAX_PART_BYTES: usize = 512 * 1024;
const MAX_VIBRATION: Millis = Millis(5000);

/// For each event.
pub(crate) type SoundCallQuota = Quota<64>;

#[derive(Default)]
pub(crate) struct Sound {
    /// The mixer is told of an applet's comings and goings only once it has used sound.
    pub users: BTreeSet<ClassId>,
    pub playback: Playback,
    pub vibrates_until: Millis,
    /// By package and resource. No event pays for decoding, so each file is decoded only once.
    decoded: BTreeMap<(Arc<str>, String), Result<Source, String>>,
}

fn command(applet: ClassId, action: Action) -> Happening {
    Happening::Sound(SoundCommand { applet, action })
}

impl Sound {
    /// Keeps up with the commands that were given, so that a snapshot can hold their effect.
    pub(crate) fn follow(&mut self, happenings: &[Happening], now: Millis) {
        for happening in happenings {
            match happening {
                Happening::Sound(command) => self.playback.apply(command, now),
                Happening::Vibration(time) => self.vibrates_until = now + *time,
                _ => {}
            }
        }
    }

    /// Gives nothing if there is no such resource.
    pub(crate) fn decode(
        &mut self,
        package: &Package,
        name: &str,
    ) -> Option<Result<Source, String>> {
        let file: &[u8] = package
            .resources()
            .get(name)
            .map(Vec::as_slice)
            .or_else(|| self.part(package, name))?;
        let decoded = self.decoded.entry((package.name(), name.into()));
        Some(decoded.or_insert_with(|| Source::decode(file)).clone())
    }

    /// A BREW module may keep many sounds in one file. It names one as `FILE\0START\0LENGTH`.
    fn part<'p>(&self, package: &'p Package, name: &str) -> Option<&'p [u8]> {
        let [file, start, length]: [&str; 3] =
            name.split('\0').collect::<Vec<&str>>().try_into().ok()?;
        let own =
            self.decoded.keys().filter(|(owner, known)| *owner == package.name() && known != name);
        (package.kind() == ModuleKind::Brew && own.count() < MAX_PARTS).then_some(())?;
        let length: usize = length.parse().ok().filter(|length| *length <= MAX_PART_BYTES)?;
        package.resources().get(file)?.get(start.parse().ok()?..)?.get(..length)
    }

    pub(crate) fn file_of(&self, source: &Source) -> Option<SoundFile> {
        let is_it = |known: &Source| known.is_clone_of(source);
        let ((package, name), _) =
            self.decoded.iter().find(|(_, known)| known.iter().any(is_it))?;
        Some((package.to_string(), name.clone()))
    }

    /// For when a package is replaced.
    pub(crate) fn forget_files_of(&mut self, package: &Package) {
        self.decoded.retain(|(owner, _), _| *owner != package.name());
    }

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
    pub bill: Bill<'a>,
    pub journal: &'a mut Journal,
    pub calls: &'a mut SoundCallQuota,
}

fn percent(percent: i32) -> u8 {
    percent.clamp(0, 100) as u8
}

fn sample(levels: &[u8], rate: u32) -> CallResult<Source> {
    if levels.len() > MAX_SAMPLES || !SAMPLE_RATES.contains(&rate) {
        return Err(CallError::because(
            "a sample has at most 64 KiB, at a rate of 1,000 to 48,000",
        ));
    }
    Ok(Source::sample(levels, rate))
}

impl SoundHandlers<CallError> for SoundService<'_> {
    fn play_tones(&mut self, voice: Voice, repeats: bool, notes: &[u8]) -> CallResult<()> {
        if notes.len() > 4 * Source::MAX_NOTES || !notes.len().is_multiple_of(4) {
            return Err(CallError::because(
                "a tune has at most 256 notes, of 4 bytes each; make a longer one a MIDI resource",
            ));
        }
        let note = |&[hertz, millis]: &[[u8; 2]; 2]| -> Note {
            Note::new(u16::from_le_bytes(hertz), u16::from_le_bytes(millis))
        };
        let notes = notes.as_chunks().0.as_chunks().0.iter().map(note);
        self.play(voice, Source::Tones(notes.collect()), repeats)
    }

    fn play_sample(&mut self, voice: Voice, rate: u32, levels: &[u8]) -> CallResult<()> {
        self.play(voice, sample(levels, rate)?, false)
    }

    fn repeat_sample(&mut self, voice: Voice, rate: u32, levels: &[u8]) -> CallResult<()> {
        self.play(voice, sample(levels, rate)?, true)
    }

    fn play_resource(&mut self, voice: Voice, repeats: bool, name: &str) -> CallResult<Millis> {
        let dropped = |error: Error, cause: &str| {
            CallError::Dropped(error, format!("{name:.255}: {cause}").into())
        };
        let decoded: Result<Source, String> = (self.sound.decode(self.caller.package, name))
            .ok_or_else(|| dropped(Error::ResourceNotFound, "there is no such resource"))?;
        self.bill.charge(tariff::OPEN_OR_COMMIT)?;
        let source: Source = decoded.map_err(|cause| dropped(Error::InvalidFormat, &cause))?;
        let length: Millis = source.length();
        self.play(voice, source, repeats).map(|()| length)
    }

    fn stop_sound(&mut self, voice: Voice) -> CallResult<()> {
        self.tell(voice, VoiceAction::Stop)
    }

    fn pause_sound(&mut self, voice: Voice, is_paused: bool) -> CallResult<()> {
        self.tell(voice, VoiceAction::SetPaused(is_paused))
    }

    fn set_instrument(&mut self, voice: Voice, instrument: Instrument) -> CallResult<()> {
        self.tell(voice, VoiceAction::Instrument(instrument))
    }

    fn set_voice_volume(&mut self, voice: Voice, volume: i32) -> CallResult<()> {
        self.tell(voice, VoiceAction::Volume(percent(volume)))
    }

    fn set_volume(&mut self, volume: i32) -> CallResult<()> {
        self.send(command(self.caller.applet, Action::Volume(percent(volume))))
    }

    fn vibrate(&mut self, time: Millis) -> CallResult<()> {
        self.require_active()?;
        self.send(Happening::Vibration(time.min(MAX_VIBRATION)))
    }
}

impl SoundService<'_> {
    fn play(&mut self, voice: Voice, source: Source, repeats: bool) -> CallResult<()> {
        self.require_active()?;
        self.tell(voice, VoiceAction::Play { source, repeats })
    }

    fn require_active(&self) -> CallResult<()> {
        let cause: &str = "a suspended applet cannot start a sound or a vibration";
        self.caller.is_active.then_some(()).ok_or(CallError::Dropped(Error::BadState, cause.into()))
    }

    fn tell(&mut self, voice: Voice, action: VoiceAction) -> CallResult<()> {
        self.send(command(self.caller.applet, Action::Voice(voice as usize, action)))
    }

    fn send(&mut self, happening: Happening) -> CallResult<()> {
        let cause: &str = "one event makes at most 64 sound calls, and the rest are dropped";
        self.calls.take().map_err(|error| CallError::Dropped(error, cause.into()))?;
        self.sound.users.insert(self.caller.applet);
        self.journal.record(happening);
        Ok(())
    }
}
