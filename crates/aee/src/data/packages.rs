//! Installed packages. Preloaded ones stay inside `aee`, and so follow it when it is upgraded.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use aee_formats::text::printable;
use aee_runtime::{Folder, Manifest, Package, Profile};
use aee_session::{Firmware, add_ons, preloaded};
use aee_tools::disk::{self, At};
use anyhow::{Result, ensure};

use super::DataFolder;
use crate::standalone;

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

fn remove_if_present(path: &Path) -> Result<bool> {
    let is_present: bool = path.exists();
    if is_present {
        fs::remove_file(path).at(path)?;
    }
    Ok(is_present)
}

impl DataFolder {
    fn package_path(&self, name: &str) -> PathBuf {
        self.root.join("packages").join(format!("{}.aee", name.to_lowercase()))
    }

    fn removal_mark(&self, name: &str) -> PathBuf {
        self.root.join("removed").join(name.to_lowercase())
    }

    /// The folders whose files say what is installed.
    pub fn package_folders(&self) -> [PathBuf; 2] {
        ["packages", "removed"].map(|name| self.root.join(name))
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

    /// Holds off other installers until the file is dropped.
    fn lock(&self) -> Result<File> {
        let path: PathBuf = self.root.join("lock");
        let file: File = fs::create_dir_all(&self.root)
            .and_then(|()| File::options().append(true).read(true).create(true).open(&path))
            .at(&self.root)?;
        file.lock().at(&path)?;
        Ok(file)
    }

    /// Installs an `.aee` file, or the preloaded package of this name, and says what that did.
    pub fn install_file(&self, file: &Path) -> Result<String> {
        let (package, origin): (Package, Origin) =
            match preloaded::names().find(|name| file == *name && !file.is_file()) {
                Some(name) => (preloaded::package(name)?, Origin::of_preloaded(name)),
                None => (disk::read_package(file)?, Origin::Downloaded),
            };
        check_module(&package).at(file)?;
        let replaced: Option<String> = self.install(&package, origin).at(file)?;
        let Manifest { name, version, privileges, add_on, .. } = package.manifest();
        let mut line: String = format!("Installed {name} {version}");
        let kept: &str = if add_on.is_some() { "" } else { ", keeping its files" };
        line.extend(replaced.map(|old| format!(" in place of {old}{kept}")));
        line.extend(add_on.iter().map(|entry| format!(", an add-on for {}", entry.for_package)));
        line.extend(
            (!privileges.is_empty())
                .then(|| format!(", with the privileges {}", privileges.names().join(", "))),
        );
        Ok(line)
    }

    /// Returns the version that it replaced, if any.
    fn install(&self, package: &Package, origin: Origin) -> Result<Option<String>> {
        let _lock: File = self.lock()?;
        let manifest: &Manifest = package.manifest();
        let path: PathBuf = self.package_path(&manifest.name);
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
            Origin::Downloaded => self.replace(&path, &package.to_bytes()?).at(&path)?,
            Origin::Preloaded | Origin::Standby => {
                remove_if_present(&self.removal_mark(&manifest.name))?;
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
        Ok(remove_if_present(&self.package_path(name))? || is_preloaded)
    }
}
