//! What installing an offer takes, and whether it may be done.

use aee_runtime::{Manifest, Privileges};
use aee_session::add_ons;
use anyhow::{Context, Result, bail, ensure};

use crate::depot::{Depot, Holding, Owner};
use crate::stock::{Offer, Stock};

/// In one plan.
const MAX_PACKAGES: usize = 16;

/// The packages to install for one offer.
pub struct Plan {
    /// Each comes after those that it needs, and so the one that was asked for comes last.
    pub offers: Vec<Offer>,
    /// What they may do that the user has not allowed them already. Ask before an update has any.
    pub new_privileges: Privileges,
    /// Whether the last replaces an installed package.
    pub is_update: bool,
}

fn describe(owner: Owner) -> String {
    match owner {
        Owner::BuiltIn => "a built-in package".into(),
        Owner::Catalogue(key) => {
            format!("a package from the catalogue with key {}", key.fingerprint())
        }
        Owner::User => "a package that came from a file".into(),
    }
}

/// A package's saves go by its name, and its callers by its classes, so it takes neither from
/// another owner's.
pub(crate) fn check_claim(offer: &Offer, depot: &dyn Depot) -> Result<()> {
    let Holding { manifest, owner, .. } = offer.holding();
    let name: &str = &manifest.name;
    let holdings: Vec<Holding> = depot.holdings()?;
    match (offer.rival(&holdings), depot.claimant(name)?) {
        (Some(held), _) if held.owner != owner => {
            bail!("{name} cannot replace {} of that name", describe(held.owner))
        }
        (Some(held), _) => ensure!(
            add_ons::are_alike(&manifest, &held.manifest),
            "{name} has become another kind of package; remove it first"
        ),
        (None, Some(claimant)) if claimant != owner => {
            bail!("{name} would reach the saves of {}, which has that name", describe(claimant))
        }
        (None, _) => {}
    }
    let mut others = holdings.iter().filter(|held| !offer.is_named(&held.manifest.name));
    Ok(others.try_for_each(|held| manifest.check_no_clash(&held.manifest))?)
}

impl Plan {
    /// Says why not, if the offer or one that it needs may not be installed.
    pub fn new(offer: &Offer, stock: &Stock, depot: &dyn Depot) -> Result<Self> {
        let holdings: Vec<Holding> = depot.holdings()?;
        let mut offers: Vec<Offer> = Vec::new();
        gather(offer, stock, &holdings, &mut Vec::new(), &mut offers)?;
        let mut new_privileges = Privileges::empty();
        for one in &offers {
            check_claim(one, depot)?;
            let allowed = one.rival(&holdings).map(|held| held.manifest.privileges);
            new_privileges |= one.title.manifest.privileges - allowed.unwrap_or_default();
        }
        Ok(Self { offers, new_privileges, is_update: offer.rival(&holdings).is_some() })
    }

    /// The bytes to fetch.
    pub fn size(&self) -> usize {
        self.offers.iter().map(Offer::size).sum()
    }
}

/// What is needed comes from the same catalogue or the built-in one, so no other can slip it in.
fn gather<'a>(
    offer: &'a Offer,
    stock: &'a Stock,
    holdings: &[Holding],
    met: &mut Vec<&'a Offer>,
    ordered: &mut Vec<Offer>,
) -> Result<()> {
    met.push(offer);
    let Manifest { name, needs, add_on, .. } = &offer.title.manifest;
    ensure!(
        met.len() <= MAX_PACKAGES,
        "{name} is one of over {MAX_PACKAGES} packages that need each other"
    );
    for needed in needs.iter().chain(add_on.iter().map(|entry| &entry.for_package)) {
        let is_held = |held: &Holding| held.manifest.name.to_lowercase() == needed.to_lowercase();
        if holdings.iter().any(is_held) || met.iter().any(|other| other.is_named(needed)) {
            continue;
        }
        let from = |catalogue| {
            stock.offers.iter().find(|it| it.catalogue() == catalogue && it.is_named(needed))
        };
        let found: &Offer =
            (from(offer.catalogue()).or_else(|| from(None))).with_context(|| {
                format!("{name} needs {needed}, which its catalogue does not offer")
            })?;
        gather(found, stock, holdings, met, ordered)?;
    }
    ordered.push(offer.clone());
    Ok(())
}
