//! Finds where cycles went, by repeating a run with marked-up modules.
//!
//! The engine has no backtraces, so each function is made to pass a marker when it starts and
//! after each call. Markers burn fuel, so that run gives only shares of the real run's cycles.

mod coverage;
mod instrument;
mod run;
mod tally;

pub use coverage::Coverage;
pub(crate) use run::Scope;
pub use run::{CallProfile, Choice};
