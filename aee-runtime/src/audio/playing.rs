//! One sound, and how far it has got.

use aee_sdk::{Instrument, Note};

use super::source::Source;
use super::synthesiser::Synthesiser;
use super::tone::{self, FULL, RATE};

#[derive(Clone, Debug)]
pub(super) struct Playing {
    pub source: Source,
    pub repeats: bool,
    pub instrument: Instrument,
    /// Samples that went by unheard since it began, which [`Self::catch_up`] has yet to skip.
    pub unheard: u64,
    note: usize,
    /// Output samples since the note or the sample began.
    elapsed: u64,
    synthesiser: Synthesiser,
}

impl Playing {
    pub(super) fn new(source: Source, repeats: bool, instrument: Instrument) -> Self {
        Self {
            source,
            repeats,
            instrument,
            unheard: 0,
            note: 0,
            elapsed: 0,
            synthesiser: Synthesiser::default(),
        }
    }

    /// For a sound of which no level has been taken yet.
    pub(super) fn catch_up(&mut self) {
        let samples: u64 = std::mem::take(&mut self.unheard);
        match &self.source {
            Source::Song(song) => self.synthesiser.skip(song, self.repeats, samples),
            Source::Sample { .. } => self.elapsed = samples,
            Source::Tones(notes) => {
                let lengths = notes.iter().map(|note| tone::samples_in(note.millis));
                let round: u64 = lengths.clone().sum();
                self.elapsed = if self.repeats { samples % round.max(1) } else { samples };
                for length in lengths {
                    let Some(later) = self.elapsed.checked_sub(length) else { break };
                    (self.note, self.elapsed) = (self.note + 1, later);
                }
            }
        }
    }

    /// The next level, or nothing once the sound is over.
    pub(super) fn next(&mut self) -> Option<i64> {
        let level: i64 = match &self.source {
            Source::Song(song) => self.synthesiser.next(song, self.repeats)?,
            Source::Sample { levels, rate } => {
                let place: u64 = self.elapsed * u64::from(*rate) / RATE;
                let place: u64 =
                    if self.repeats { place.checked_rem(levels.len() as u64)? } else { place };
                (*levels.get(place as usize)?).into()
            }
            Source::Tones(notes) => {
                let length = |note: &Note| -> u64 { tone::samples_in(note.millis) };
                if self.elapsed >= length(notes.get(self.note)?) {
                    let last: usize =
                        if self.repeats { self.note + notes.len() } else { notes.len() - 1 };
                    let mut later = (self.note + 1..=last).map(|index| index % notes.len());
                    (self.note, self.elapsed) =
                        (later.find(|&index| length(&notes[index]) > 0)?, 0);
                }
                self.level_of(notes[self.note])
            }
        };
        self.elapsed += 1;
        Some(level)
    }

    fn level_of(&self, note: Note) -> i64 {
        if note.hertz == 0 {
            return 0;
        }
        let cycles: u64 = u64::from(note.hertz) * self.elapsed;
        let phase: u64 = ((cycles / RATE) << 32) + ((cycles % RATE) << 32) / RATE;
        // A note that is shorter than its release still sounds for its first half.
        let length: u64 = tone::samples_in(note.millis);
        let instrument: Instrument =
            self.instrument.release(self.instrument.release_ms.min(note.millis / 2));
        let released: u64 = length - tone::samples_in(instrument.release_ms);
        tone::wave_level(instrument.wave, phase)
            * tone::envelope(instrument, self.elapsed, released)
            / FULL
    }
}
