//! The rules for add-ons that every front shares.

use aee_runtime::Manifest;
use anyhow::{Context, Result};

/// The one of `packages` that an add-on is for.
pub fn reader<'a, T>(
    add_on: &Manifest,
    packages: &'a [T],
    manifest_of: impl Fn(&T) -> &Manifest,
) -> Result<&'a T> {
    let mut with_code = packages.iter().filter(|package| manifest_of(package).add_on.is_none());
    with_code.find(|package| add_on.is_add_on_for(manifest_of(package))).with_context(|| {
        let wanted: &str = add_on.add_on.as_ref().map_or("", |entry| &entry.for_package);
        format!("{} is an add-on for {wanted}, and no such applet is installed", add_on.name)
    })
}

/// Whether `new` may take the place of `old`. A level pack that happens to have a game's name is
/// no new version of that game.
pub fn are_alike(new: &Manifest, old: &Manifest) -> bool {
    let reader = |manifest: &Manifest| -> Option<String> {
        manifest.add_on.as_ref().map(|entry| entry.for_package.to_lowercase())
    };
    reader(new) == reader(old)
}

/// Whether a start argument, such as `pack=NAME`, has this add-on's name as its value.
pub fn is_named_in(add_on: &Manifest, args: &[String]) -> bool {
    let mut values = args.iter().filter_map(|arg| Some(arg.split_once('=')?.1.trim()));
    let name: String = add_on.name.to_lowercase();
    add_on.add_on.is_some() && values.any(|value| value.to_lowercase() == name)
}
