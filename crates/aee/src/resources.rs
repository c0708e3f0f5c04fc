//! Mistakes in a package's resources that loading it would not show.

use aee_formats::text::printable;
use aee_runtime::{Package, Picture};
use aee_tools::disk;
use anyhow::{Context, Result, anyhow};

pub fn check(package: &Package) -> Result<()> {
    for (name, bytes) in package.resources() {
        if disk::has_extension(name.as_ref(), &["wav", "mid", "midi"]) {
            aee_runtime::check_sound(bytes).map_err(|cause| {
                anyhow!("the resource {}: {cause}. If the applet reads it itself, give it another ending", printable(name))
            })?;
        }
    }
    for name in &package.manifest().screenshots {
        let png: Result<&Vec<u8>> = package.resources().get(name).context("it is not a resource");
        png.and_then(|png| Ok(Picture::from_png(png)?))
            .with_context(|| format!("the screenshot {:.80}", printable(name)))?;
    }
    Ok(())
}
