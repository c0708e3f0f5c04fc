//! From sound commands and sound files to samples, with integers only. Nothing here knows of cycles.

mod midi;
mod mixer;
mod playback;
mod playing;
mod saved;
mod source;
mod synthesiser;
mod tone;
mod wav;

pub(crate) use mixer::{Action, VoiceAction};
pub use mixer::{Mixer, SoundCommand};
pub(crate) use playback::Playback;
pub(crate) use saved::{SavedChannel, SoundFile};
pub(crate) use source::Source;
pub use source::check_sound;
