//! From a BREW module's files, as they lay on a phone, to a package.

mod belongings;
mod description;
mod icon;
mod layout;
mod tree;
mod zipped;

use std::path::Path;

use aee_brew_files::mif::{self, Mif};
use aee_formats::archive;
use aee_runtime::{Package, Resources};
use anyhow::{Context, Result, anyhow, bail, ensure};

use belongings::Belongings;
use layout::Module;
pub use layout::{EXTENSIONS, is_in};
pub use tree::{Entry, Tree};
use zipped::Zipped;

/// A package, and what did not go into it.
pub struct Gathered {
    /// The module, with its files as resources.
    pub package: Package,
    /// How many things beside the module were taken to be no files of its own.
    pub strangers: usize,
}

/// The package of a `.mod` or a `.mif` and the files that go with it.
pub fn from_file(tree: &dyn Tree, file: &Path) -> Result<Gathered> {
    let module: Module = layout::of_file(tree, file)?;
    let is_alone: bool = module.has_own_folder();
    gather(tree, module, is_alone)
}

/// The package of the one module that is somewhere in a folder.
pub fn from_folder(tree: &dyn Tree, folder: &Path) -> Result<Package> {
    Ok(gather(tree, layout::of_folder(tree, folder)?, true)?.package)
}

/// The package of an `.aee` file, or of a zip of a BREW module's files.
pub fn from_zip(bytes: &[u8]) -> Result<Package> {
    let refusal: anyhow::Error = match Package::from_bytes(bytes) {
        Ok(package) => return Ok(package),
        Err(error) => error.into(),
    };
    if layout::check_code(bytes).is_ok() {
        bail!("it is a BREW module without its .mif; zip it with that and its other files");
    }
    let zipped = archive::entries(bytes, "a zip", Package::MAX_BYTES).map(Zipped::new);
    let top: &Path = Path::new("");
    match zipped.ok().filter(|zipped| !zipped.has_manifest() && is_in(zipped, top)) {
        None => Err(refusal),
        // The check is known when this is built, so a build without the engine has none of the rest.
        Some(zipped) => Ok(Package::check_runs_brew()?).and_then(|()| from_folder(&zipped, top)),
    }
}

fn gather(tree: &dyn Tree, module: Module, is_alone: bool) -> Result<Gathered> {
    let mif_name: String = tree::shown(&module.mif);
    let mif_file: Vec<u8> = tree.read(&module.mif, mif::MAX_BYTES)?;
    let mut mif: Mif =
        Mif::read(&mif_file).map_err(|cause| anyhow!("{mif_name} is damaged: {cause}"))?;
    ensure!(
        !mif.applets.is_empty(),
        "{mif_name} lists no applet: the module is an extension, which only serves other modules"
    );
    if mif.applets.iter().any(|applet| !applet.is_hidden) {
        mif.applets.retain(|applet| !applet.is_hidden);
    }
    let Belongings { files, strangers } = Belongings::of(tree, &module, is_alone)?;
    let mut resources: Resources = files;
    let mut manifest = description::manifest(&mif, &tree::stem(&module.path));
    resources.insert(format!("{}.mif", manifest.name), mif_file);
    if let Some(png) = icon::png_of(&mif.applets[0]) {
        resources.insert(icon::NAME.into(), png);
        manifest.icon = Some(icon::NAME.into());
    }
    let package = Package::brew(manifest, resources, module.code).context(mif_name)?;
    Ok(Gathered { package, strangers })
}
