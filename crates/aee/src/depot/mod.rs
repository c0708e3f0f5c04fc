//! The desktop's side of catalogues: the data folder, other folders and the web.

mod location;
mod transfer;
mod web;

use std::cell::Cell;
use std::rc::Rc;

use aee_catalogue::{Depot, Holding, Owner, Refresh, Stock, Subscription, Transfer};
use aee_runtime::Package;
use aee_session::preloaded;
use anyhow::Result;

use crate::data::{DataFolder, Installed, Origin, Provenance, Stamp};
pub use location::Location;
pub use transfer::{Pace, fetch_now};

pub struct DesktopDepot {
    folder: DataFolder,
    pace: Pace,
    /// The Shop asks at each page, and reading them unpacks every package.
    last_holdings: Cell<Option<(Stamp, Vec<Holding>)>>,
    /// The location of the one catalogue to read, if the user has named one.
    pub only: Option<String>,
    /// Is set by each install and removal.
    pub has_changed: Rc<Cell<bool>>,
}

/// What the built-in catalogue offers.
pub fn built_in() -> Result<Vec<Package>> {
    let extras = preloaded::extras()?.into_iter().map(Ok);
    extras.chain(preloaded::names().map(preloaded::package)).collect()
}

impl DesktopDepot {
    pub fn new(folder: &DataFolder, pace: Pace) -> Self {
        Self {
            folder: folder.clone(),
            pace,
            last_holdings: Cell::new(None),
            only: None,
            has_changed: Rc::default(),
        }
    }

    fn read_holdings(&self) -> Result<Vec<Holding>> {
        let holding = |Installed { package, origin }: Installed| -> Holding {
            let Provenance { owner, sha256 } = match origin {
                Origin::Downloaded => self.folder.provenance(&package.manifest().name),
                _ => Provenance { owner: Owner::BuiltIn, sha256: None },
            };
            Holding { manifest: package.manifest().clone(), owner, sha256 }
        };
        Ok(self.folder.installed()?.into_iter().map(holding).collect())
    }

    fn note_change(&self) {
        self.last_holdings.set(None);
        self.has_changed.set(true);
    }

    /// Reads every catalogue.
    pub fn stock(&mut self) -> Result<Stock> {
        let mut refresh = Refresh::start(self)?;
        while !refresh.poll(self) {}
        refresh.finish(self)
    }
}

impl Depot for DesktopDepot {
    fn subscriptions(&self) -> Result<Vec<Subscription>> {
        let mut added: Vec<Subscription> = self.folder.subscriptions()?;
        added.retain(|known| self.only.as_ref().is_none_or(|only| *only == known.location));
        Ok(added)
    }

    fn note_index(&mut self, latest: &Subscription) -> Result<()> {
        // Another process may have seen a later index, or pinned another key, meanwhile.
        let is_earlier = |known: &&mut Subscription| -> bool {
            (&known.location, known.key) == (&latest.location, latest.key)
                && known.sequence <= latest.sequence
        };
        self.folder.change_subscriptions(|added| {
            added.iter_mut().filter(is_earlier).for_each(|known| *known = latest.clone());
            Ok(())
        })
    }

    fn fetch(&mut self, location: &str, path: &str, limit: usize) -> Box<dyn Transfer> {
        Box::new(transfer::start(Location::stored(location), path, limit, self.pace))
    }

    fn built_in(&self) -> Result<Vec<Package>> {
        built_in()
    }

    fn holdings(&self) -> Result<Vec<Holding>> {
        let stamp: Stamp = self.folder.stamp();
        let holdings: Vec<Holding> = match self.last_holdings.take() {
            Some((then, holdings)) if then == stamp => holdings,
            _ => self.read_holdings()?,
        };
        self.last_holdings.set(Some((stamp, holdings.clone())));
        Ok(holdings)
    }

    fn claimant(&self, name: &str) -> Result<Option<Owner>> {
        Ok(self.folder.claimant(name))
    }

    fn install(&mut self, package: &Package, holding: &Holding) -> Result<()> {
        let name: &str = &package.manifest().name;
        let is_preloaded: bool =
            holding.owner == Owner::BuiltIn && preloaded::names().any(|own| own == name);
        let origin = if is_preloaded { Origin::of_preloaded(name) } else { Origin::Downloaded };
        let provenance = Provenance { owner: holding.owner, sha256: holding.sha256.clone() };
        self.note_change();
        self.folder.install(package, origin, &provenance).map(drop)
    }

    fn remove(&mut self, name: &str) -> Result<()> {
        self.note_change();
        self.folder.uninstall(name).map(drop)
    }
}
