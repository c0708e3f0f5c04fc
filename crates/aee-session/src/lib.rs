//! One run of a handset: what is on it, what was done to it, and how to repeat that.
//!
//! Every front runs applets through a [`Session`]. Like the runtime, it touches no clock or disk.
//! Only AEE's own crates use this one, so it may change between releases.
//!
//! ```
//! use aee_runtime::{MemoryStorage, Profile, Setup};
//! use aee_sdk::Millis;
//! use aee_session::{RunConfig, Session, preloaded};
//!
//! # fn main() -> anyhow::Result<()> {
//! let config = RunConfig::new(Setup::new(Profile::BASIC, 0), &preloaded::package("tank")?)?;
//! let mut session = Session::new(config, Box::new(MemoryStorage::default()), ())?;
//! session.schedule(&"500ms tap select".parse()?);
//! session.start()?;
//! session.run_until(Millis::seconds(1));
//!
//! let again = session.replay().run(())?;
//! assert!(again.handset().screen() == session.handset().screen());
//! # Ok(())
//! # }
//! ```

pub mod add_ons;
pub mod brew;
mod config;
mod counter;
mod firmware;
mod frames;
mod history;
mod loading;
mod observer;
pub mod preloaded;
mod recorder;
mod recording;
mod replay;
mod rewinding;
mod run_files;
mod saves;
mod session;
mod state;
mod zips;

pub use config::RunConfig;
pub use counter::Counter;
pub use firmware::{Firmware, LAUNCHER, SHOP};
pub use frames::FrameCheck;
pub use observer::{Jump, Observer};
pub use recording::{RecordedSource, Recording};
pub use replay::{Load, Replay};
pub use saves::Saves;
pub use session::Session;
pub use state::{NewerFiles, State, StateLabel};
