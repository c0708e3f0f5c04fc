//! What a front does for catalogues: it keeps the user's, fetches from them, and installs.

use aee_runtime::{Manifest, Package};
use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};

use crate::index::Index;
use crate::key::PublicKey;

/// A catalogue that the user has added.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Subscription {
    /// Its address or its folder, as the front understands it.
    pub location: String,
    /// What it last called itself.
    pub name: String,
    /// The key that it had when it was added.
    pub key: PublicKey,
    /// That of the latest index that was seen.
    pub sequence: u64,
}

impl Subscription {
    /// Pins the key of an index.
    pub fn to(location: &str, index: &Index) -> Self {
        let Index { name, key, sequence, .. } = index;
        Self { location: location.into(), name: name.clone(), key: *key, sequence: *sequence }
    }

    /// Finds out whether an index is this catalogue's, and no older than one that was seen.
    pub fn check(&self, index: &Index) -> Result<()> {
        ensure!(
            index.key == self.key,
            "its key has changed from {} to {}; if its publisher says so too, remove it and add it again",
            self.key.fingerprint(),
            index.key.fingerprint()
        );
        ensure!(
            index.sequence >= self.sequence,
            "its index is number {}, which is older than number {}, seen before",
            index.sequence,
            self.sequence
        );
        Ok(())
    }
}

/// Who may replace a package, and so reach its saves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Owner {
    /// It is preloaded, or from the built-in catalogue.
    BuiltIn,
    /// The catalogue with this key.
    Catalogue(PublicKey),
    /// The user installed it from a file, or ran it.
    User,
}

/// An installed package.
#[derive(Clone)]
pub struct Holding {
    /// What it says about itself.
    pub manifest: Manifest,
    /// Where it came from.
    pub owner: Owner,
    /// The SHA-256 of the file that a catalogue gave, by which another build is known.
    pub sha256: Option<String>,
}

/// How far a [`Transfer`] has got.
pub enum Progress<T> {
    /// So many bytes have come.
    Received(usize),
    /// It is over.
    Done(T),
}

/// One file on its way. Dropping it cancels it.
pub trait Transfer {
    /// Never waits. It is not called again after an error, or once it is done.
    fn poll(&mut self) -> Result<Progress<Vec<u8>>>;
}

/// The user's catalogues and packages, and the way to the network.
pub trait Depot {
    /// In the order that they were added.
    fn subscriptions(&self) -> Result<Vec<Subscription>>;

    /// Keeps the name and sequence of a catalogue that is still subscribed to.
    fn note_index(&mut self, subscription: &Subscription) -> Result<()>;

    /// Begins to fetch a file of a catalogue. It stops after `limit` bytes and one more.
    fn fetch(&mut self, location: &str, path: &str, limit: usize) -> Box<dyn Transfer>;

    /// What the built-in catalogue offers.
    fn built_in(&self) -> Result<Vec<Package>>;

    /// The installed packages.
    fn holdings(&self) -> Result<Vec<Holding>>;

    /// Who has a claim to a name that is not installed: it is preloaded, or its saves were kept.
    fn claimant(&self, name: &str) -> Result<Option<Owner>>;

    /// Installs a package in one step, in place of any of its name.
    fn install(&mut self, package: &Package, holding: &Holding) -> Result<()>;

    /// Uninstalls one, and keeps its saves.
    fn remove(&mut self, name: &str) -> Result<()>;
}
