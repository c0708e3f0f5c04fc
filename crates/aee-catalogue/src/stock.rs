//! All that is on offer, from the built-in catalogue and the user's.

use std::sync::Arc;

use aee_formats::text::printable;
use aee_runtime::Package;
use anyhow::{Context, Error, Result};

use crate::depot::{Depot, Holding, Owner, Progress, Subscription, Transfer};
use crate::index::{FileEntry, Index, Title, listed};

/// Where an offer's package comes from.
#[derive(Clone)]
pub(crate) enum Supply {
    BuiltIn(Package),
    Catalogue(Arc<Subscription>, FileEntry),
}

/// A title, and who offers it.
#[derive(Clone)]
pub struct Offer {
    /// What it is.
    pub title: Title,
    pub(crate) supply: Supply,
}

/// An offer, beside what is installed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standing {
    /// Nothing of its name is installed.
    New,
    /// This very build is.
    Installed,
    /// Another build is, from the same owner.
    Update,
    /// Another owner's package has its name.
    Taken,
}

impl Offer {
    /// The catalogue that offers it, unless that is the built-in one.
    pub fn catalogue(&self) -> Option<&Subscription> {
        match &self.supply {
            Supply::BuiltIn(_) => None,
            Supply::Catalogue(subscription, _) => Some(subscription),
        }
    }

    /// The bytes to fetch. A built-in package has none.
    pub fn size(&self) -> usize {
        match &self.supply {
            Supply::BuiltIn(_) => 0,
            Supply::Catalogue(_, file) => file.size,
        }
    }

    /// What it is once it is installed.
    pub(crate) fn holding(&self) -> Holding {
        let (owner, sha256): (Owner, Option<String>) = match &self.supply {
            Supply::BuiltIn(_) => (Owner::BuiltIn, None),
            Supply::Catalogue(from, file) => {
                (Owner::Catalogue(from.key), Some(file.sha256.clone()))
            }
        };
        Holding { manifest: self.title.manifest.clone(), owner, sha256 }
    }

    /// Whether its package has this name, in any letter case.
    pub fn is_named(&self, name: &str) -> bool {
        self.title.manifest.name.to_lowercase() == name.to_lowercase()
    }

    /// The installed package of its name, if there is one.
    pub fn rival<'a>(&self, holdings: &'a [Holding]) -> Option<&'a Holding> {
        holdings.iter().find(|holding| self.is_named(&holding.manifest.name))
    }

    /// How it stands among these.
    pub fn standing(&self, holdings: &[Holding]) -> Standing {
        let Some(held) = self.rival(holdings) else { return Standing::New };
        let own: Holding = self.holding();
        if held.owner != own.owner {
            Standing::Taken
        } else if held.sha256 == own.sha256 && listed(&held.manifest) == own.manifest {
            Standing::Installed
        } else {
            Standing::Update
        }
    }
}

/// The offers, and why any catalogue's are missing.
#[derive(Default)]
pub struct Stock {
    /// The built-in ones, and then each catalogue's in turn.
    pub offers: Vec<Offer>,
    /// One for each catalogue that could not be read or trusted. It names the catalogue.
    pub failures: Vec<Error>,
}

impl Stock {
    /// What needs no network.
    pub fn built_in(depot: &dyn Depot) -> Result<Self> {
        let offer = |package: Package| Offer {
            title: Title::new(&package, ""),
            supply: Supply::BuiltIn(package),
        };
        Ok(Self {
            offers: depot.built_in()?.into_iter().map(offer).collect(),
            failures: Vec::new(),
        })
    }

    /// The offer of this name from the owner that has a claim to it, or else the first.
    pub fn find(&self, name: &str, depot: &dyn Depot) -> Result<Option<&Offer>> {
        let mut named = self.offers.iter().filter(|offer| offer.is_named(name)).peekable();
        let Some(&first) = named.peek() else { return Ok(None) };
        let held: Option<Owner> = first.rival(&depot.holdings()?).map(|holding| holding.owner);
        let owner: Option<Owner> = held.or(depot.claimant(name)?);
        Ok(Some(named.find(|offer| Some(offer.holding().owner) == owner).unwrap_or(first)))
    }
}

enum Reading {
    Coming(Subscription, Box<dyn Transfer>),
    Over(Result<Vec<Offer>>),
}

/// Every catalogue's index, on its way. Dropping it cancels that.
#[derive(Default)]
pub struct Refresh(Vec<Reading>);

fn offers(known: &Subscription, bytes: &[u8], depot: &mut dyn Depot) -> Result<Vec<Offer>> {
    let index = Index::from_bytes(bytes)?;
    known.check(&index)?;
    let latest = Arc::new(Subscription::to(&known.location, &index));
    if *latest != *known {
        depot.note_index(&latest)?;
    }
    let offer = |title: Title| Offer {
        supply: Supply::Catalogue(latest.clone(), index.files[&title.package].clone()),
        title,
    };
    Ok(index.titles.into_iter().map(offer).collect())
}

impl Refresh {
    /// With no catalogue added, it fetches nothing.
    pub fn start(depot: &mut dyn Depot) -> Result<Self> {
        let subscriptions: Vec<Subscription> = depot.subscriptions()?;
        let start = |subscription: Subscription| -> Reading {
            let transfer = depot.fetch(&subscription.location, Index::FILE, Index::MAX_BYTES);
            Reading::Coming(subscription, transfer)
        };
        Ok(Self(subscriptions.into_iter().map(start).collect()))
    }

    /// Never waits. Answers whether every catalogue has been read, or has failed.
    pub fn poll(&mut self, depot: &mut dyn Depot) -> bool {
        for reading in &mut self.0 {
            let Reading::Coming(subscription, transfer) = reading else { continue };
            let read: Result<Vec<Offer>> = match transfer.poll() {
                Ok(Progress::Received(_)) => continue,
                Ok(Progress::Done(bytes)) => offers(subscription, &bytes, depot),
                Err(error) => Err(error),
            };
            *reading = Reading::Over(read.context(printable(&subscription.location)));
        }
        self.0.iter().all(|reading| matches!(reading, Reading::Over(_)))
    }

    /// How many catalogues have neither been read nor failed.
    pub(crate) fn awaited(&self) -> usize {
        self.0.iter().filter(|reading| matches!(reading, Reading::Coming(..))).count()
    }

    /// Hands over the others, so that one which stalls holds up none of them.
    pub(crate) fn deliver(&mut self, stock: &mut Stock) {
        for reading in std::mem::take(&mut self.0) {
            match reading {
                Reading::Over(Ok(offers)) => stock.offers.extend(offers),
                Reading::Over(Err(error)) => stock.failures.push(error),
                Reading::Coming(..) => self.0.push(reading),
            }
        }
    }

    /// The built-in offers, and those of the catalogues that have been read so far.
    pub fn finish(mut self, depot: &dyn Depot) -> Result<Stock> {
        let mut stock = Stock::built_in(depot)?;
        self.deliver(&mut stock);
        Ok(stock)
    }
}
