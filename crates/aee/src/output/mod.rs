//! What a run prints, and the files that the user asked to have of it.

mod report;
mod reporter;
mod table;
mod trace;

pub use reporter::{Reporter, finish, note_if_unmetered};
