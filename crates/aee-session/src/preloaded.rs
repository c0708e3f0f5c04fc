//! The packages that a new handset comes with.

use aee_runtime::Package;
use anyhow::{Context, Result};

/// The one that starts when the user names none.
pub const DEFAULT: &str = "tank";

/// The name of each.
pub fn names() -> impl Iterator<Item = &'static str> {
    aee_assets::PRELOADED.iter().map(|preloaded| preloaded.name)
}

/// The package of this name, as it was embedded.
pub fn package(name: &str) -> Result<Package> {
    let found = aee_assets::find(name).with_context(|| format!("{name} is not preloaded"))?;
    Ok(Package::from_bytes(found.bytes)?)
}
