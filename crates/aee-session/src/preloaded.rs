//! The packages that a new handset comes with.

use aee_runtime::Package;
use anyhow::{Context, Result};

/// The one that starts when the user names none.
pub const DEFAULT: &str = "tank";

/// Release 0.1 had only these, so a user may own a package with any other's name or class.
pub(crate) const FIRST: [&str; 2] = ["tank", "path-lab"];

/// Whether the preloaded package of this name gives way to a user's own that clashes with it.
pub fn is_standby(name: &str) -> bool {
    aee_assets::NAMES.contains(&name) && !FIRST.contains(&name)
}

/// The name of each.
pub fn names() -> impl Iterator<Item = &'static str> {
    aee_assets::PRELOADED.iter().map(|preloaded| preloaded.name)
}

/// The package of this name, as it was embedded.
pub fn package(name: &str) -> Result<Package> {
    let found = aee_assets::find(name).with_context(|| format!("{name} is not preloaded"))?;
    Ok(Package::from_bytes(found.bytes)?)
}

/// The built-in catalogue's packages that are not preloaded.
pub fn extras() -> Result<Vec<Package>> {
    let extras = aee_assets::EXTRAS.iter().chain([&aee_assets::LEVEL_PACK]);
    extras.map(|extra| Package::from_bytes(extra.bytes).context(extra.name)).collect()
}
