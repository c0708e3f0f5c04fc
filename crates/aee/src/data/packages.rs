//! Installed packages. Preloaded ones stay inside `aee`, and so follow it when it is upgraded.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use aee_catalogue::Owner;
use aee_formats::text::printable;
use aee_runtime::{Folder, Manifest, Package, Profile};
use aee_session::{Firmware, add_ons, preloaded};
use aee_tools::brew_files;
use aee_tools::disk::{self, At};
use anyhow::{Result, ensure};

use super::owners::Provenance;
use super::{DataFolder, remove_if_present};
use crate::standalone;

/// Each file that says what is installed, with its length and its date.
pub type Stamp = Vec<(PathBuf, u64, Option<SystemTime>)>;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Origin {
    Preloaded,
    /// Preloaded, but it gives way to a user's package of its name or class, and keeps its files apart.
    Standby,
    Downloaded,
}

impl Origin {
    pub fn of_preloaded(name: &str) -> Self {
        if preloaded::is_standby(name) { Self::Standby } else { Self::Preloaded }
    }
}

pub struct Installed {
    pub package: Package,
    pub origin: Origin,
}

impl Installed {
    /// What a new handset has. That of an exported game has only the game.
    pub fn preloaded() -> Result<Vec<Self>> {
        if let Some(game) = standalone::carried() {
            let packages = game.packages.iter().cloned();
            return Ok(packages
                .map(|package| Self { package, origin: Origin::Preloaded })
                .collect());
        }
        preloaded::names()
            .map(|name| {
                Ok(Self { package: preloaded::package(name)?, origin: Origin::of_preloaded(name) })
            })
            .collect()
    }

    /// The one that a command names, in any letter case.
    pub fn named<'a>(installed: &'a [Self], name: &Path) -> Option<&'a Self> {
        let name: String = name.to_string_lossy().to_lowercase();
        installed.iter().find(|one| one.package.manifest().name.to_lowercase() == name)
    }

    /// The one that an add-on is for.
    pub fn reader<'a>(installed: &'a [Self], add_on: &Manifest) -> Result<&'a Self> {
        add_ons::reader(add_on, installed, |one| one.package.manifest())
    }

    pub fn standby_names(installed: &[Self]) -> impl Iterator<Item = String> {
        let standbys = installed.iter().filter(|one| one.origin == Origin::Standby);
        standbys.map(|one| one.package.manifest().name.clone())
    }
}

/// Whether a module is sound does not depend on the handset, so it is tried on the roomiest.
pub fn check_module(package: &Package) -> Result<()> {
    Ok(package.check(Profile::from_toml("memory_kib = 262144")?)?)
}

/// What installing a package has done. `replaced` is the version that was there.
pub fn install_news(manifest: &Manifest, replaced: Option<&str>) -> String {
    let Manifest { name, version, privileges, add_on, .. } = manifest;
    let mut line: String = format!("Installed {name} {version}");
    let kept: &str = if add_on.is_some() { "" } else { ", keeping its files" };
    line.extend(replaced.map(|old| format!(" in place of {old}{kept}")));
    line.extend(add_on.iter().map(|entry| format!(", an add-on for {}", entry.for_package)));
    line.extend(
        (!privileges.is_empty())
            .then(|| format!(", with the privileges {}", privileges.names().join(", "))),
    );
    line
}

impl DataFolder {
    fn removal_mark(&self, name: &str) -> PathBuf {
        self.root.join("removed").join(name.to_lowercase())
    }

    /// It changes with what is installed, and is far quicker to read.
    pub fn stamp(&self) -> Stamp {
        let places = ["packages", "removed", "owners"].map(|name| self.root.join(name).read_dir());
        let described = places.into_iter().flatten().flatten().flatten().filter_map(|entry| {
            let file: std::fs::Metadata = entry.metadata().ok()?;
            Some((entry.path(), file.len(), file.modified().ok()))
        });
        let mut stamp: Stamp = described.collect();
        stamp.sort();
        stamp
    }

    /// In order of name. A damaged package is reported and left out, so the rest still run.
    pub fn installed(&self) -> Result<Vec<Installed>> {
        let mut installed: Vec<Installed> = Installed::preloaded()?;
        installed.retain(|Installed { package, .. }| {
            let name: &str = &package.manifest().name;
            !self.removal_mark(name).exists() && !self.package_path(name).exists()
        });
        let paths = self
            .root
            .join("packages")
            .read_dir()
            .into_iter()
            .flatten()
            .flatten()
            .map(|entry| entry.path());
        for path in paths.filter(|path| path.extension() == Some("aee".as_ref())) {
            match disk::read_package(&path) {
                Ok(package) => installed.push(Installed { package, origin: Origin::Downloaded }),
                Err(error) => log::warn!("{error:#}"),
            }
        }
        let own: Vec<Package> =
            (installed.iter().filter(|other| other.origin == Origin::Downloaded))
                .map(|other| other.package.clone())
                .collect();
        installed.retain(|Installed { package, origin }| {
            let is_apart =
                |other: &Package| package.manifest().check_no_clash(other.manifest()).is_ok();
            *origin != Origin::Standby || own.iter().all(is_apart)
        });
        installed
            .sort_by(|one, other| one.package.manifest().name.cmp(&other.package.manifest().name));
        Ok(installed)
    }

    /// The folder as commands see it. A name is a standby's only if the user has no files by it.
    pub fn for_commands(mut self) -> Result<Self> {
        self.standbys = Installed::standby_names(&self.installed()?)
            .filter(|name| !self.root.join(Folder::Private(name.clone()).path()).exists())
            .collect();
        Ok(self)
    }

    /// Installs a package, a BREW module or the preloaded package of this name, and says so.
    pub fn install_file(&self, file: &Path) -> Result<String> {
        let (package, origin): (Package, Origin) =
            match preloaded::names().find(|name| file == *name && !file.is_file()) {
                Some(name) => (preloaded::package(name)?, Origin::of_preloaded(name)),
                None => (brew_files::read_any_package(file)?, Origin::Downloaded),
            };
        check_module(&package).at(file)?;
        let replaced: Option<String> =
            self.install(&package, origin, &Provenance::USER).at(file)?;
        Ok(install_news(package.manifest(), replaced.as_deref()))
    }

    /// Returns the version that it replaced, if any.
    pub fn install(
        &self,
        package: &Package,
        origin: Origin,
        from: &Provenance,
    ) -> Result<Option<String>> {
        let _lock: File = self.lock()?;
        let manifest: &Manifest = package.manifest();
        let name: &str = &manifest.name;
        // It was looked into before, but another process may have come between.
        let may_claim: bool = self.claimant(name).is_none_or(|owner| owner == from.owner);
        ensure!(may_claim || from.owner == Owner::User, "the name {name} is another owner's");
        let path: PathBuf = self.package_path(name);
        let mut replaced: Option<String> = None;
        manifest.check_no_clash(Firmware::default().launcher()?.manifest())?;
        let installed: Vec<Installed> = self.installed()?;
        if manifest.add_on.is_some() {
            Installed::reader(&installed, manifest)?;
        }
        for Installed { package: other, origin: its_origin } in installed {
            if !add_ons::are_alike(manifest, other.manifest()) {
                manifest.check_no_clash(other.manifest())?;
            } else if its_origin == Origin::Standby {
                continue;
            } else if other.manifest().name == manifest.name && origin != Origin::Standby {
                replaced = Some(other.manifest().version.clone());
            } else {
                manifest.check_no_clash(other.manifest())?;
            }
        }
        match origin {
            Origin::Downloaded => {
                // Whenever this is cut short, the package in the folder has an owner on record.
                if !path.exists() {
                    self.note_provenance(name, from)?;
                }
                self.replace(&path, &package.to_bytes()?).at(&path)?;
                self.note_provenance(name, from)?;
            }
            Origin::Preloaded | Origin::Standby => {
                remove_if_present(&self.removal_mark(name))?;
                remove_if_present(&path)?;
            }
        }
        Ok(replaced)
    }

    /// Answers whether it was installed.
    pub fn uninstall(&self, name: &str) -> Result<bool> {
        ensure!(
            Manifest::is_valid_name(name),
            "{}: that is not a package's name; `aee list` shows them",
            printable(name)
        );
        let _lock: File = self.lock()?;
        let mark: PathBuf = self.removal_mark(name);
        let is_preloaded: bool = preloaded::names()
            .any(|preloaded| preloaded.eq_ignore_ascii_case(name))
            && !mark.exists();
        if is_preloaded {
            self.replace(&mark, &[]).at(&mark)?;
        }
        let was_downloaded: bool = remove_if_present(&self.package_path(name))?;
        self.release_name(name)?;
        Ok(was_downloaded || is_preloaded)
    }
}
