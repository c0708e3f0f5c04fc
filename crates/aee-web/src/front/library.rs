//! The packages that the visitor has installed, and what that has changed since the run began.

use aee_catalogue::{Holding, Owner};
use aee_runtime::{Manifest, Package};
use aee_session::RunConfig;
use anyhow::Result;

const BUILT_IN: &str = "built-in";

enum Change {
    Install(Package),
    Remove(String),
}

#[derive(Default)]
pub struct Library {
    pub holdings: Vec<Holding>,
    /// Those that the running handset has yet to take.
    changes: Vec<Change>,
}

/// Where a package came from, as it is stored beside it. One from a file has no origin.
pub fn origin(holding: &Holding) -> String {
    match holding.owner {
        Owner::User => String::new(),
        Owner::BuiltIn => BUILT_IN.into(),
        Owner::Catalogue(key) => format!("{key} {}", holding.sha256.as_deref().unwrap_or_default()),
    }
}

/// Reads what [`origin`] wrote.
pub fn holding(manifest: &Manifest, origin: &str) -> Holding {
    let published = origin.split_once(' ').and_then(|(key, hash)| Some((key.parse().ok()?, hash)));
    let (owner, sha256): (Owner, Option<String>) = match published {
        Some((key, hash)) => (Owner::Catalogue(key), Some(hash.into())),
        None if origin == BUILT_IN => (Owner::BuiltIn, None),
        None => (Owner::User, None),
    };
    Holding { manifest: manifest.clone(), owner, sha256 }
}

pub fn is_named(manifest: &Manifest, name: &str) -> bool {
    manifest.name.to_lowercase() == name.to_lowercase()
}

/// Puts a package on a handset, in place of any that it clashes with.
pub fn force(config: &mut RunConfig, package: &Package) -> Result<()> {
    config.packages.retain(|other| package.manifest().check_no_clash(other.manifest()).is_ok());
    config.install(package.clone())
}

impl Library {
    /// Notes one that the handset has already.
    pub fn hold(&mut self, holding: Holding) {
        self.holdings.retain(|held| !is_named(&held.manifest, &holding.manifest.name));
        self.holdings.push(holding);
    }

    pub fn install(&mut self, package: &Package, holding: Holding) {
        self.hold(holding);
        self.changes.push(Change::Install(package.clone()));
    }

    pub fn remove(&mut self, name: &str) {
        self.holdings.retain(|held| !is_named(&held.manifest, name));
        self.changes.push(Change::Remove(name.into()));
    }

    pub fn has_changes(&self) -> bool {
        !self.changes.is_empty()
    }

    /// Making them twice does no more than making them once.
    pub fn make_changes(&self, config: &mut RunConfig) -> Result<()> {
        for change in &self.changes {
            match change {
                Change::Install(package) => force(config, package)?,
                Change::Remove(name) => config.packages.retain(|it| !is_named(it.manifest(), name)),
            }
        }
        Ok(())
    }

    pub fn forget_changes(&mut self) {
        self.changes.clear();
    }
}
