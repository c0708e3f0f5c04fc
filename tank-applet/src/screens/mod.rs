//! The screens.

mod battle;
mod briefing;
mod dialog;
mod ending;
mod help;
mod help_pages;
mod levels;
mod loader;
mod packs;
mod play;
mod results;
mod scores;
mod screen;
mod settings;
mod title;

pub use briefing::Briefing;
pub use dialog::notice;
pub use levels::Levels;
pub use screen::{GameError, SLICE_JOB, Screen, Transition};
pub use title::Title;
