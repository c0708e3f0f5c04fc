//! The AEE: a BREW-style handset runtime with one thread, one event loop and a budget per event.
//!
//! A [`Handset`] touches no window, clock, disk or sound card. Its caller hands it packages, input
//! and virtual time, and hears what [happened](Happening), so every run can be repeated exactly.
//!
//! ```
//! use aee_runtime::{Handset, Input, Manifest, Package, Profile, Resources, Setup};
//! use aee_sdk::{Applet, Event, Key, Millis, Shell, log};
//!
//! #[derive(Default)]
//! struct Echo;
//!
//! impl Applet for Echo {
//!     fn handle_event(&mut self, _: &mut Shell, event: Event) -> bool {
//!         log::info!("{}", event.name());
//!         true
//!     }
//! }
//!
//! aee_sdk::export!(Echo);
//!
//! # fn main() -> Result<(), aee_runtime::PackageError> {
//! let package = Package::linked(Manifest::new("echo"), Resources::new(), MODULE)?;
//! let class = package.manifest().applets[0].class;
//! let mut handset = Handset::new(Setup::new(Profile::BASIC, 0));
//! handset.add(package)?;
//! handset.start(class, &[])?;
//! handset.run_until(Millis(500));
//! handset.input(Input::Press(Key::Up));
//!
//! let log: Vec<&str> = handset.report().log.iter().map(|line| line.text.as_str()).collect();
//! assert_eq!(log, ["EVT_APP_START", "EVT_KEY_PRESS", "EVT_KEY"]);
//! # Ok(())
//! # }
//! ```

mod audio;
mod bounded;
mod cause;
mod digest;
mod engines;
mod graphics;
mod handset;
mod happening;
mod heartbeat;
mod image;
mod ledger;
mod meter;
mod module;
mod notices;
mod package;
mod pages;
mod paint;
mod profile;
mod report;
mod script;
mod services;
mod setup;
mod snapshot;
mod state;
mod storage;
mod system;

pub use aee_formats::text::TextError;
pub use audio::{Mixer, SoundCommand, check_sound};
pub use cause::Cause;
pub use engines::{BuiltIn, PROBE_IMPORT, Probe};
pub use graphics::{ImageError, Picture};
pub use handset::{Handset, Role};
pub use happening::{CallRecord, EventRecord, Fault, FrameRecord, Happening, LogLine, Refusal};
pub use heartbeat::{Heartbeat, RunningHandler};
pub use ledger::{Account, Day, Purchase, set_today};
pub use meter::{Cost, Cycles, Service};
pub use module::ModuleKind;
pub use package::{
    AddOnEntry, AppletEntry, Demo, Manifest, Package, PackageError, Privileges, Resources, Terms,
};
pub use pages::PagePool;
pub use profile::Profile;
pub use report::{Outcome, Report};
pub use script::{Input, Script};
pub use setup::Setup;
pub use snapshot::{Snapshot, SnapshotError};
pub use storage::{FileName, Folder, MemoryStorage, Storage, free_space};

/// The notice that must go with every copy of the fonts.
#[doc(hidden)]
pub const FONT_LICENCE: &str = include_str!("../fonts/OFL.txt");
