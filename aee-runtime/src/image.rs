//! What a snapshot holds of a module's own: all that only its engine understands.

use serde::{Deserialize, Serialize};

use crate::bounded::AtMost;
use crate::pages::Pages;

/// The most globals, functions or segments that a module may need saved.
pub(crate) const MAX_PARTS: usize = 50_000;
pub(crate) const MAX_TABLES: usize = 4;
pub(crate) const MAX_TABLE_ENTRIES: usize = 65_536;

#[derive(Clone, Serialize, Deserialize)]
pub(crate) enum ModuleImage {
    Wasm(WasmImage),
    /// By handle: each applet's class, and what it says of itself.
    BuiltIn(AtMost<Option<(u32, Pages)>, 16>),
    /// Its memory, and the rest as its engine spells it.
    Brew(Pages, Pages),
}

/// A function is its index plus one, and a null reference is zero.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct WasmImage {
    pub memory: Pages,
    /// The bits of each mutable global.
    pub globals: AtMost<u64, MAX_PARTS>,
    /// It is empty unless the module's code can change a table.
    pub tables: AtMost<AtMost<u32, MAX_TABLE_ENTRIES>, MAX_TABLES>,
    /// For each segment that its code both uses and drops, whether it has been dropped.
    pub dropped: AtMost<bool, MAX_PARTS>,
}
