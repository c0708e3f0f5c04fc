//! A classic BREW project in C or C++, which clang builds into an ARM `.mod`.

mod bar;
mod class;
mod code;
mod compile;
pub mod kit;

use std::path::{Path, PathBuf};

use aee_brew_files::mif::{self, Mif};
use aee_formats::archive;
use aee_formats::text::printable;
use aee_runtime::{Manifest, Package, Privileges, Resources};
use anyhow::{Context, Result, anyhow, ensure};

pub use class::bid;
use code::Code;

use super::brew_settings::BrewSettings;
use super::settings::Settings;
use super::{Progress, files};
use crate::disk::{self, At};

/// A folder whose `aee.toml` has a `[brew]` table.
pub struct BrewProject {
    pub(super) folder: PathBuf,
    settings: Settings,
    brew: BrewSettings,
}

/// The name of one of a module's files. Early phones took only lower case.
fn file_name(manifest: &Manifest, extension: &str) -> String {
    format!("{}.{extension}", manifest.name.to_lowercase())
}

impl BrewProject {
    pub(super) fn new(folder: &Path, settings: Settings, brew: BrewSettings) -> Result<Self> {
        Ok(Self { folder: dunce::canonicalize(folder).at(folder)?, settings, brew })
    }

    pub(super) fn sources(&self) -> Vec<PathBuf> {
        // The folders are here for the files that they may gain.
        let listed = self.brew.code.iter().flatten().map(|path| self.folder.join(path));
        let code: Vec<PathBuf> =
            Code::find(&self.folder, &self.brew).map(|code| code.files()).unwrap_or_default();
        listed.chain([self.folder.join("src")]).chain(code).chain(self.data()).collect()
    }

    /// The sources that are not code.
    fn data(&self) -> Vec<PathBuf> {
        let images = self.brew.images.values().map(|image| &image.file);
        let named = images.chain(&self.brew.files).map(|path| self.folder.join(path));
        named.chain(self.settings.sources(&self.folder)).collect()
    }

    pub(super) fn build(&self, progress: Progress) -> Result<Package> {
        let settings_file: PathBuf = self.folder.join(Settings::FILE);
        let code: Code = Code::find(&self.folder, &self.brew).at(&settings_file)?;
        let mut manifest: Manifest = self.settings.manifest_of(&self.folder);
        class::follow_bid(&mut manifest, self.settings.has_first_class(), &code.headers)?;
        manifest.check_listed().at(&settings_file)?;
        let sources: Vec<PathBuf> = [code.files(), self.data()].concat();
        manifest.source_digest =
            Some(format!("{:032x}", files::hash_sources(&sources)?.digest128()));
        let mut resources: Resources = self.settings.read_resources(&self.folder)?;
        self.add_files(&manifest, &mut resources).at(&settings_file)?;
        let names: String = bar::names(&self.brew, &manifest.name, &file_name(&manifest, "bar"));
        let header: (&str, &str) = (&format!("{}.brh", manifest.name), &names);
        let module: Vec<u8> =
            compile::module(&self.folder, &self.brew, &code, header, progress).at(&self.folder)?;
        Package::brew(manifest, resources, module).at(&self.folder)
    }

    /// Adds those that `files` lists, the `.bar` and the `.mif`.
    fn add_files(&self, manifest: &Manifest, resources: &mut Resources) -> Result<()> {
        for listed in &self.brew.files {
            let name: Option<&str> = listed.file_name().and_then(|name| name.to_str());
            let bytes: Vec<u8> = disk::read(&self.folder.join(listed), Package::MAX_BYTES)?;
            add(resources, name.unwrap_or_default().into(), bytes, "is listed in `files`")?;
        }
        if let Some(file) = bar::file(&self.brew, &self.folder)? {
            add(resources, file_name(manifest, "bar"), file, "is made of `strings` and `images`")?;
        }
        let mif: Vec<u8> =
            self.mif(manifest, resources).write().map_err(|cause| anyhow!("the .mif: {cause}"))?;
        add(resources, file_name(manifest, "mif"), mif, "is made from these settings")?;
        check_free(resources, &file_name(manifest, "mod"), "is made from the code")
    }

    fn mif(&self, manifest: &Manifest, resources: &Resources) -> Mif {
        let icon: Option<&Vec<u8>> = manifest.icon.as_ref().and_then(|name| resources.get(name));
        let applets = manifest.applets.iter().map(|applet| mif::Applet {
            class: applet.class,
            name: applet.title.clone(),
            icon: icon.cloned(),
            image: None,
            thumbnail: None,
            is_hidden: false,
        });
        let mut privileges: mif::Privileges = mif::Privileges::FILE;
        if manifest.privileges.contains(Privileges::SHARED_FILES) {
            privileges.0 |= mif::Privileges::SHARED_WRITE.0;
        }
        Mif {
            applets: applets.collect(),
            author: manifest.author.clone().unwrap_or_default(),
            copyright: self.brew.copyright.clone(),
            version: manifest.version.clone(),
            privileges,
        }
    }
}

/// A module opens its files in any letter case.
fn check_free(resources: &Resources, name: &str, origin: &str) -> Result<()> {
    ensure!(
        resources.keys().all(|taken| taken.to_lowercase() != name.to_lowercase()),
        "{} {origin}, but the module has another file of that name",
        printable(name)
    );
    Ok(())
}

fn add(resources: &mut Resources, name: String, bytes: Vec<u8>, origin: &str) -> Result<()> {
    check_free(resources, &name, origin)?;
    resources.insert(name, bytes);
    Ok(())
}

/// A zip of a built project's files as they lay on a phone: `NAME.mif` beside the folder `NAME`.
pub fn phone_layout(package: &Package) -> Result<Vec<u8>> {
    let module: &[u8] = package.arm().context("it is not a BREW module")?;
    let manifest: &Manifest = package.manifest();
    let (mif, folder): (String, String) =
        (file_name(manifest, "mif"), manifest.name.to_lowercase());
    let resources = package.resources().iter().map(|(name, bytes)| (name.clone(), &bytes[..]));
    let files = resources
        .chain([(file_name(manifest, "mod"), module)])
        .map(|(name, bytes)| (if name == mif { name } else { format!("{folder}/{name}") }, bytes));
    Ok(archive::zip(files)?)
}
