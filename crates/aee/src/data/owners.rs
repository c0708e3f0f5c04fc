//! Who may replace each package. That lasts for as long as the package or its saves do.

use std::path::{Path, PathBuf};

use aee_catalogue::{Owner, PublicKey};
use aee_formats::versioned;
use aee_runtime::Folder;
use aee_session::{LAUNCHER, preloaded};
use aee_tools::disk::{self, At};
use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::{DataFolder, remove_if_present};

const FORMAT: u32 = 1;

/// Where a package came from.
#[derive(Clone)]
pub struct Provenance {
    pub owner: Owner,
    /// Of the file that a catalogue gave.
    pub sha256: Option<String>,
}

impl Provenance {
    pub const USER: Self = Self { owner: Owner::User, sha256: None };
}

/// A package of the user's own has none, as in release 0.1.
#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct OwnerFile {
    format: u32,
    built_in: bool,
    key: Option<PublicKey>,
    sha256: Option<String>,
}

fn read(path: &Path) -> Result<Provenance> {
    let OwnerFile { built_in, key, sha256, .. } =
        versioned::parse(&disk::read_text(path, versioned::MAX_BYTES)?, FORMAT).at(path)?;
    let keyless: Owner = if built_in { Owner::BuiltIn } else { Owner::User };
    Ok(Provenance { owner: key.map_or(keyless, Owner::Catalogue), sha256 })
}

impl DataFolder {
    fn owner_path(&self, name: &str) -> PathBuf {
        self.root.join("owners").join(format!("{}.toml", name.to_lowercase()))
    }

    /// That of a package which is not preloaded. A damaged record lets no catalogue in.
    pub fn provenance(&self, name: &str) -> Provenance {
        let path: PathBuf = self.owner_path(name);
        if !path.exists() {
            return Provenance::USER;
        }
        read(&path).inspect_err(|error| log::warn!("{error:#}")).unwrap_or(Provenance::USER)
    }

    pub(super) fn note_provenance(&self, name: &str, provenance: &Provenance) -> Result<()> {
        let path: PathBuf = self.owner_path(name);
        let key: Option<PublicKey> = match provenance.owner {
            Owner::User => return remove_if_present(&path).map(drop),
            Owner::BuiltIn => None,
            Owner::Catalogue(key) => Some(key),
        };
        let sha256: Option<String> = provenance.sha256.clone();
        let file = OwnerFile { format: FORMAT, built_in: key.is_none(), key, sha256 };
        self.replace(&path, toml::to_string(&file)?.as_bytes()).at(&path)
    }

    fn is_name_in_use(&self, name: &str) -> bool {
        let saves: PathBuf = self.root.join(Folder::Private(name.into()).path());
        self.package_path(name).exists() || saves.read_dir().is_ok_and(|mut it| it.next().is_some())
    }

    /// Who has a claim to a name, whether or not its package is installed.
    pub fn claimant(&self, name: &str) -> Option<Owner> {
        if preloaded::names().chain([LAUNCHER]).any(|own| own == name.to_lowercase()) {
            return Some(Owner::BuiltIn);
        }
        self.is_name_in_use(name).then(|| self.provenance(name).owner)
    }

    /// Frees a name that has neither a package nor saves.
    pub fn release_name(&self, name: &str) -> Result<()> {
        if self.is_name_in_use(name) {
            Ok(())
        } else {
            self.note_provenance(name, &Provenance::USER)
        }
    }
}
