//! What a voice can play.

use std::sync::Arc;

use aee_sdk::{Millis, Note};

use super::midi::Song;
use super::tone::RATE;
use super::wav;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Source {
    Tones(Arc<[Note]>),
    Sample { levels: Arc<[i16]>, rate: u32 },
    Song(Arc<Song>),
}

impl Source {
    pub(crate) const MAX_NOTES: usize = 256;

    /// Whether both came of one decoding, which is quicker to tell than that they are equal.
    pub(crate) fn is_clone_of(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Sample { levels: own, .. }, Self::Sample { levels, .. }) => {
                Arc::ptr_eq(own, levels)
            }
            (Self::Song(own), Self::Song(song)) => Arc::ptr_eq(own, song),
            _ => false,
        }
    }

    /// From unsigned 8-bit levels, with silence at 128.
    pub(crate) fn sample(levels: &[u8], rate: u32) -> Self {
        Self::Sample {
            levels: levels.iter().map(|&level| (i16::from(level) - 128) << 8).collect(),
            rate,
        }
    }

    /// Reads a WAV or a standard MIDI file.
    pub(crate) fn decode(file: &[u8]) -> Result<Self, String> {
        match (file.get(..4), file.get(8..12)) {
            (Some(b"RIFF"), Some(b"WAVE")) => {
                wav::decode(file).map(|(levels, rate)| Self::Sample { levels: levels.into(), rate })
            }
            (Some(b"MThd"), _) | (Some(b"RIFF"), Some(b"RMID")) => {
                Ok(Self::Song(Song::decode(file)?.into()))
            }
            _ => Err("it is neither a WAV nor a standard MIDI file".into()),
        }
    }

    pub(crate) fn length(&self) -> Millis {
        Millis(match self {
            Self::Tones(notes) => notes.iter().map(|note| u64::from(note.millis)).sum(),
            Self::Sample { levels, rate } => levels.len() as u64 * 1000 / u64::from(*rate),
            Self::Song(song) => song.length * 1000 / RATE,
        })
    }
}

/// Says why a handset could not play this WAV or MIDI file, if it could not.
#[doc(hidden)]
pub fn check_sound(file: &[u8]) -> Result<(), String> {
    Source::decode(file).map(drop)
}
