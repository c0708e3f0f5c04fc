//! The catalogue that the page is part of, as the browser reaches and remembers it.

use std::cell::RefCell;
use std::rc::Rc;

use aee_catalogue::{Depot, Holding, Owner, Progress, Subscription, Transfer};
use aee_runtime::Package;
use anyhow::{Result, bail};

use super::browser::{self, Fetch};
use super::library::{self, Library};
use crate::bundle::Storefront;

struct Fetching(Fetch);

impl Transfer for Fetching {
    fn poll(&mut self) -> Result<Progress<Vec<u8>>> {
        if let Some(failure) = self.0.failure() {
            bail!(failure);
        }
        Ok(self.0.bytes().map_or_else(|| Progress::Received(self.0.received()), Progress::Done))
    }
}

impl Drop for Fetching {
    fn drop(&mut self) {
        self.0.cancel();
    }
}

impl Storefront {
    /// The key and sequence that this browser has kept, or the page's own key on a first visit.
    pub(super) fn subscription(&self) -> Subscription {
        let pinned = browser::read_pin().and_then(|text| {
            let (key, sequence): (&str, &str) = text.split_once(' ')?;
            Some((key.parse().ok()?, sequence.parse().ok()?))
        });
        let (key, sequence) = pinned.unwrap_or((self.key, 0));
        Subscription {
            location: browser::catalogue_address(),
            name: self.name.clone(),
            key,
            sequence,
        }
    }
}

pub struct BrowserDepot {
    pub storefront: Rc<Storefront>,
    pub library: Rc<RefCell<Library>>,
    /// Otherwise what it installs is for this visit only.
    pub keeps_installs: bool,
}

impl Depot for BrowserDepot {
    fn subscriptions(&self) -> Result<Vec<Subscription>> {
        Ok(vec![self.storefront.subscription()])
    }

    fn note_index(&mut self, Subscription { key, sequence, .. }: &Subscription) -> Result<()> {
        // Another tab may have seen a later one meanwhile.
        let latest: u64 = self.storefront.subscription().sequence.max(*sequence);
        browser::write_pin(&format!("{key} {latest}"));
        Ok(())
    }

    fn fetch(&mut self, _: &str, path: &str, limit: usize) -> Box<dyn Transfer> {
        Box::new(Fetching(Fetch::new(path, limit)))
    }

    fn built_in(&self) -> Result<Vec<Package>> {
        Ok(self.storefront.built_in.clone())
    }

    fn holdings(&self) -> Result<Vec<Holding>> {
        Ok(self.library.borrow().holdings.clone())
    }

    /// Every page of a site can read all of its storage, so a claim would protect nothing.
    fn claimant(&self, _: &str) -> Result<Option<Owner>> {
        Ok(None)
    }

    fn install(&mut self, package: &Package, holding: &Holding) -> Result<()> {
        if self.keeps_installs {
            let origin: String = library::origin(holding);
            browser::keep_package(&holding.manifest.name, &package.to_bytes()?, &origin);
        }
        self.library.borrow_mut().install(package, holding.clone());
        Ok(())
    }

    fn remove(&mut self, name: &str) -> Result<()> {
        browser::forget_package(name);
        self.library.borrow_mut().remove(name);
        Ok(())
    }
}
