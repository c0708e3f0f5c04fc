//! Carrying out a plan. Nothing is installed until all of it has come and been checked.

use aee_runtime::{Package, Profile};
use anyhow::{Context, Result, ensure};

use crate::depot::{Depot, Progress, Transfer};
use crate::index::listed;
use crate::plan::{Plan, check_claim};
use crate::stock::{Offer, Supply};

/// A plan's packages, on their way. Dropping it cancels it, and leaves everything as it was.
pub struct Download {
    offers: Vec<Offer>,
    /// Those of the first offers.
    packages: Vec<Package>,
    transfer: Option<Box<dyn Transfer>>,
}

fn unpack(offer: &Offer, bytes: &[u8]) -> Result<Package> {
    let package = Package::from_bytes(bytes)?;
    ensure!(
        listed(package.manifest()) == offer.title.manifest,
        "its manifest is not the one in the index"
    );
    // Whether a module is sound does not depend on the handset, so it is tried on the roomiest.
    package.check(Profile::from_toml("memory_kib = 262144")?)?;
    Ok(package)
}

impl Download {
    /// Nothing is fetched until it is polled.
    pub fn new(plan: Plan) -> Self {
        Self { offers: plan.offers, packages: Vec::new(), transfer: None }
    }

    /// Never waits for the network. It is done when all is installed.
    pub fn poll(&mut self, depot: &mut dyn Depot) -> Result<Progress<()>> {
        while let Some(offer) = self.offers.get(self.packages.len()) {
            let (from, file) = match &offer.supply {
                Supply::Catalogue(from, file) => (from, file),
                Supply::BuiltIn(package) => {
                    self.packages.push(package.clone());
                    continue;
                }
            };
            let path: &str = &offer.title.package;
            let transfer =
                self.transfer.get_or_insert_with(|| depot.fetch(&from.location, path, file.size));
            match transfer.poll().with_context(|| path.to_string())? {
                Progress::Received(count) => {
                    let earlier: usize =
                        self.offers[..self.packages.len()].iter().map(Offer::size).sum();
                    return Ok(Progress::Received(earlier + count.min(file.size)));
                }
                Progress::Done(bytes) => {
                    let package: Result<Package> =
                        file.check(&bytes).and_then(|()| unpack(offer, &bytes));
                    self.packages.push(package.with_context(|| path.to_string())?);
                    self.transfer = None;
                }
            }
        }
        for (offer, package) in self.offers.iter().zip(&self.packages) {
            // Something else may have been installed while it came.
            check_claim(offer, depot)?;
            depot.install(package, &offer.holding())?;
        }
        Ok(Progress::Done(()))
    }
}
