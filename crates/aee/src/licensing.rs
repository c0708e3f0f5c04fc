//! Adding a licence file: finding its package, and the keys that may sign for that.

use std::path::{Path, PathBuf};

use aee_catalogue::{Depot, Holding, LicenceFile, Offer, Owner, PublicKey, Refresh, Stock};
use aee_runtime::{Manifest, Package, Storage};
use aee_tools::disk::{self, At};
use anyhow::{Context, Result};

use crate::clock;
use crate::data::DataFolder;
use crate::depot::{DesktopDepot, Pace};

/// A licence that is being added. The catalogues may have to be asked about it first.
pub struct Redemption {
    path: PathBuf,
    licence: LicenceFile,
    /// Its package, if the user has that.
    holding: Option<Holding>,
    depot: DesktopDepot,
    refresh: Option<Refresh>,
}

impl Redemption {
    /// `running` are the packages of an open handset, which need not be installed.
    pub fn start(
        path: &Path,
        folder: &DataFolder,
        running: &[Package],
        pace: Pace,
    ) -> Result<Self> {
        let licence =
            LicenceFile::from_bytes(&disk::read(path, LicenceFile::MAX_BYTES)?).at(path)?;
        let mut depot = DesktopDepot::new(folder, pace);
        let from_files = running.iter().map(|package| Holding {
            manifest: package.manifest().clone(),
            owner: Owner::User,
            sha256: None,
        });
        let name: String = licence.package.to_lowercase();
        let holding: Option<Holding> = (depot.holdings()?.into_iter().chain(from_files))
            .find(|held| held.manifest.name.to_lowercase() == name);
        let must_ask: bool = holding.as_ref().is_none_or(|Holding { manifest, owner, .. }| {
            *owner == Owner::User && manifest.terms.as_ref().is_some_and(|it| it.key.is_none())
        });
        let refresh: Option<Refresh> = must_ask.then(|| Refresh::start(&mut depot)).transpose()?;
        Ok(Self { path: path.into(), licence, holding, depot, refresh })
    }

    /// Whether it can be finished.
    pub fn poll(&mut self) -> bool {
        self.refresh.as_mut().is_none_or(|refresh| refresh.poll(&mut self.depot))
    }

    /// Enters it in the handset's record, and says what the user now has.
    pub fn finish(self, storage: &mut dyn Storage) -> Result<String> {
        let Self { path, licence, holding, depot, refresh } = self;
        let stock: Stock = refresh.map_or(Ok(Stock::default()), |it| it.finish(&depot))?;
        stock.failures.iter().for_each(|failure| log::warn!("{failure:#}"));
        let name: &str = &licence.package;
        let (manifest, publishers): (&Manifest, Vec<PublicKey>) = match &holding {
            Some(Holding { manifest, owner: Owner::Catalogue(key), .. }) => (manifest, vec![*key]),
            Some(Holding { manifest, .. }) => {
                let listings = stock.offers.iter().filter(|offer| offer.is_named(name));
                (manifest, listings.filter_map(key_of).collect())
            }
            None => {
                let offer: &Offer = (stock.find(name, &depot)?)
                    .with_context(|| format!("it is for {name}; install that first"))
                    .at(&path)?;
                (&offer.title.manifest, key_of(offer).into_iter().collect())
            }
        };
        licence.add(storage, manifest, &publishers, clock::today()).at(&path)
    }
}

fn key_of(offer: &Offer) -> Option<PublicKey> {
    offer.catalogue().map(|catalogue| catalogue.key)
}
