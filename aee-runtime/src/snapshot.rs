//! A handset between two events, without its setup, its packages or its files.
//!
//! These types, and the `Saved…` ones that they hold, are version 1 of a state's `handset.bin`, in
//! the postcard encoding. It has no names, so a change to any field needs a new version.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::audio::SavedChannel;
use crate::bounded::AtMost;
use crate::graphics::SavedBitmap;
use crate::image::ModuleImage;
use crate::pages::Pages;
use crate::services::display::MAX_BITMAPS;
use crate::services::objects::MAX_OBJECTS;

/// With the notices, and well above what the handset allows, as is the next.
const MAX_APPLETS: usize = 32;
const MAX_TASKS: usize = 8192;

/// Why a snapshot cannot be taken or restored.
#[doc(hidden)]
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct SnapshotError(pub(crate) String);

/// See [`Handset::snapshot`](crate::Handset::snapshot).
#[doc(hidden)]
#[derive(Clone, Serialize, Deserialize)]
pub struct Snapshot {
    pub(crate) now_ms: u64,
    pub(crate) busy_until: Duration,
    pub(crate) totals: Totals,
    pub(crate) random_draws: u64,
    pub(crate) is_storage_full: bool,
    pub(crate) is_memory_tight: bool,
    pub(crate) vibrates_until_ms: u64,
    pub(crate) held_keys: AtMost<u16, 64>,
    pub(crate) last_used: Option<u32>,
    /// Applets and objects name a module by its place here.
    pub(crate) modules: AtMost<SavedModule, { MAX_APPLETS * MAX_OBJECTS }>,
    /// Bottom first. The last one is active.
    pub(crate) applets: AtMost<SavedApplet, MAX_APPLETS>,
    /// In the order that they will run, each with its due time.
    pub(crate) queue: AtMost<(u64, SavedTask), MAX_TASKS>,
    pub(crate) back_buffer: SavedBitmap,
    pub(crate) shown: SavedBitmap,
}

/// The report's counts, which go on from where they were.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Totals {
    pub events: u64,
    pub frames: u64,
    pub frames_hash: u64,
    pub cycles: u64,
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct SavedModule {
    pub package: String,
    pub memory_used: u64,
    pub startup_cycles: u64,
    /// A module that has had a fault has none.
    pub image: Option<ModuleImage>,
}

/// BREW's code, `wParam` and `dwParam`.
pub(crate) type RawEvent = (u16, u16, u32);

/// Start arguments, which take at most 4 KiB.
pub(crate) type SavedArgs = AtMost<String, 4096>;

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct SavedApplet {
    pub class: u32,
    pub args: SavedArgs,
    /// It has none while it waits to be started.
    pub running: Option<RunningApplet>,
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct RunningApplet {
    pub module: u16,
    pub handle: u32,
    pub last_id: i32,
    pub last_event: Option<RawEvent>,
    pub wants_text: bool,
    pub screen: (u16, u16),
    pub palette: Pages,
    pub bitmaps: AtMost<(i32, SavedBitmap), MAX_BITMAPS>,
    pub objects: AtMost<SavedObject, MAX_OBJECTS>,
    pub uses_sound: bool,
    pub voices: Option<SavedChannel>,
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct SavedObject {
    pub id: i32,
    pub module: u16,
    pub handle: u32,
    pub user: String,
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) enum SavedTask {
    Deliver(u32, RawEvent),
    Repeat(u16),
    Launch(u32, SavedArgs),
}

impl Snapshot {
    /// The handset's clock.
    pub fn now(&self) -> aee_sdk::Millis {
        aee_sdk::Millis(self.now_ms)
    }

    /// The names of the packages whose modules are in memory.
    pub fn loaded(&self) -> impl Iterator<Item = &str> {
        self.modules.0.iter().map(|module| module.package.as_str())
    }

    /// # Errors
    /// If memory runs out.
    pub fn to_bytes(&self) -> Result<Vec<u8>, SnapshotError> {
        postcard::to_allocvec(self).map_err(|error| SnapshotError(error.to_string()))
    }

    /// Whether it describes a handset that could be is found out when it is restored.
    ///
    /// # Errors
    /// If the bytes are not a snapshot's.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, SnapshotError> {
        let cause: &str = match postcard::take_from_bytes(bytes) {
            Ok((snapshot, [])) => return Ok(snapshot),
            Ok(_) => "it goes on after its end",
            Err(postcard::Error::DeserializeUnexpectedEnd) => "it is cut short",
            Err(_) => "it has a value or a list that no handset has",
        };
        Err(SnapshotError(cause.into()))
    }
}
