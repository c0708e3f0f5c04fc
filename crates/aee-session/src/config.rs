//! What is run, and on what.

use std::path::PathBuf;

use aee_formats::text::printable_path;
use aee_runtime::{Day, Folder, Handset, Manifest, MemoryStorage, Package, Setup, Storage};
use aee_sdk::ClassId;
use anyhow::{Context, Result};

use crate::firmware::{Firmware, LAUNCHER, SHOP};
use crate::{add_ons, preloaded};

/// The handset, what is installed on it, and the applet to start.
#[derive(Clone)]
pub struct RunConfig {
    /// The hardware, the seed, the language and the date.
    pub setup: Setup,
    /// The built-in applets.
    pub firmware: Firmware,
    /// The installed packages, in the order that the launcher shows.
    pub packages: Vec<Package>,
    /// The applet to start.
    pub applet: ClassId,
    /// Its start arguments.
    pub args: Vec<String>,
    /// With the launcher beneath it, the run goes on after the applet closes.
    pub has_launcher: bool,
    /// The package file or project folder that the applet came from.
    pub source: Option<PathBuf>,
}

fn first_applet(manifest: &Manifest) -> Result<ClassId> {
    let first: Option<ClassId> = manifest.applets.first().map(|applet| applet.class);
    let what: &str =
        if manifest.add_on.is_some() { "is an add-on, with" } else { "has only classes, and" };
    first.with_context(|| format!("{} {what} no applet to run", manifest.name))
}

fn has_class(package: &Package, class: ClassId) -> bool {
    package.manifest().class_ids().any(|own| own == class)
}

impl RunConfig {
    /// Runs the package's first applet, with nothing else installed.
    pub fn new(setup: Setup, package: &Package) -> Result<Self> {
        let applet: ClassId = first_applet(package.manifest())?;
        let is_shop: bool = Firmware::V3.shop().is_some_and(|shop| shop.is_same_as(package));
        let firmware = if is_shop { Firmware::V3 } else { Firmware::default() };
        let is_launcher: bool = package.manifest().name == LAUNCHER && applet == firmware.home();
        Ok(Self {
            setup,
            firmware,
            packages: if is_launcher || is_shop { Vec::new() } else { vec![package.clone()] },
            applet,
            args: Vec::new(),
            has_launcher: is_launcher || is_shop,
            source: None,
        })
    }

    /// The applet's package.
    pub fn package(&self) -> Result<Package> {
        match self.packages.iter().find(|package| has_class(package, self.applet)) {
            None if self.applet == self.firmware.home() => self.firmware.launcher(),
            None if self.firmware.has_applet(self.applet) => self.firmware.shop().context(SHOP),
            found => found.cloned().with_context(|| format!("no applet has class {}", self.applet)),
        }
    }

    /// Finds out whether the applet's module loads, with an error that names where it came from.
    pub fn check_module(&self) -> Result<()> {
        let package: Package = self.package()?;
        let path: Option<String> = self.source.as_deref().map(printable_path);
        package.check(self.setup.profile).context(path.unwrap_or(package.manifest().name.clone()))
    }

    /// Puts another build of the applet in place of the one that it has.
    pub fn replace_package(&mut self, new: Package) -> Result<()> {
        let old: Package = self.package()?;
        if !has_class(&new, self.applet) {
            self.applet = first_applet(new.manifest())?;
        }
        let is_old = |package: &&mut Package| package.manifest().name == old.manifest().name;
        if let Some(package) = self.packages.iter_mut().find(is_old) {
            *package = new;
        }
        Ok(())
    }

    /// A handset with all this on it, and nothing running yet.
    pub(crate) fn switch_on(&self, storage: Box<dyn Storage>) -> Result<Handset> {
        let mut handset = Handset::with_storage(self.setup.clone(), storage);
        handset.set_packages(self.with_built_ins(&self.packages)?)?;
        if self.has_launcher {
            self.firmware.make_home_of(&mut handset);
        }
        Ok(handset)
    }

    pub(crate) fn with_built_ins(&self, packages: &[Package]) -> Result<Vec<Package>> {
        let launcher: Option<Package> =
            self.has_launcher.then(|| self.firmware.launcher()).transpose()?;
        Ok(launcher
            .into_iter()
            .chain(packages.iter().cloned())
            .chain(self.firmware.shop())
            .collect())
    }

    /// The folders that the installed applets can reach.
    pub fn folders(&self) -> impl Iterator<Item = Folder> {
        folders(&self.packages)
    }

    /// Adds a package, in place of any of the same name and any standby that it clashes with. They stay in order of name.
    pub fn install(&mut self, package: Package) -> Result<()> {
        let manifest: &Manifest = package.manifest();
        let is_other = |other: &Package| -> bool {
            let Manifest { name, .. } = other.manifest();
            let gives_way: bool =
                preloaded::is_standby(name) && manifest.check_no_clash(other.manifest()).is_err();
            let is_replaced: bool = *name == manifest.name || gives_way;
            !(is_replaced && add_ons::are_alike(manifest, other.manifest()))
        };
        manifest.check_no_clash(self.firmware.launcher()?.manifest())?;
        for other in self.packages.iter().filter(|other| is_other(other)) {
            manifest.check_no_clash(other.manifest())?;
        }
        self.packages.retain(is_other);
        self.packages.push(package);
        self.packages.sort_by(|one, other| one.manifest().name.cmp(&other.manifest().name));
        if self.package().is_err() {
            self.applet = self.firmware.home();
        }
        Ok(())
    }

    /// Makes it start an installed package: its first applet, or for an add-on, the applet that
    /// opens it. A package of classes alone changes nothing.
    pub fn open(&mut self, manifest: &Manifest) -> Result<()> {
        if let Some(entry) = &manifest.add_on {
            self.applet = first_applet(
                add_ons::reader(manifest, &self.packages, Package::manifest)?.manifest(),
            )?;
            self.args = entry.args.clone();
        } else if let Some(new) = manifest.applets.first().filter(|new| new.class != self.applet) {
            (self.applet, self.args) = (new.class, Vec::new());
        }
        Ok(())
    }

    /// Tells a handset the user's real date, if any of its packages has terms. Every front does so
    /// for the files that it keeps. One that cannot be written to leaves the handset its own date.
    pub fn tell_date(&self, storage: &mut dyn Storage, local_seconds: i64) {
        if has_terms(&self.packages) {
            aee_runtime::set_today(storage, Day::of(local_seconds)).ok();
        }
    }

    /// A copy of every file that the installed applets can reach, and of the record of their terms.
    pub fn copy_files(&self, from: &dyn Storage) -> Result<MemoryStorage> {
        copy_files(all_folders(&self.packages), from)
    }
}

/// The packages' own folders, and the shared one.
pub(crate) fn folders(packages: &[Package]) -> impl Iterator<Item = Folder> {
    let own = packages.iter().map(|package| Folder::Private(package.manifest().name.clone()));
    own.chain([Folder::Shared])
}

fn has_terms(packages: &[Package]) -> bool {
    packages.iter().any(|package| package.manifest().terms.is_some())
}

/// All that bear on a run.
pub(crate) fn all_folders(packages: &[Package]) -> impl Iterator<Item = Folder> {
    folders(packages).chain(has_terms(packages).then_some(Folder::Licences))
}

pub(crate) fn copy_files(
    folders: impl Iterator<Item = Folder>,
    from: &dyn Storage,
) -> Result<MemoryStorage> {
    let mut copy = MemoryStorage::default();
    for folder in folders {
        // An applet could not read such a folder or file either.
        for (name, _) in from.list(&folder).unwrap_or_default() {
            if let Ok(bytes) = from.read_all(&folder, &name) {
                copy.write(&folder, &name, &bytes)?;
            }
        }
    }
    Ok(copy)
}
