//! All that the Shop says about one title.

use std::num::NonZeroU16;

use aee_formats::text::printable;
use aee_runtime::{Manifest, Privileges};
use aee_shop::answer::{Demo, Details, Row, Source, Terms};
use anyhow::Result;

use super::deals;
use super::entry::{Entry, cause, drawable, price_mark, title_of};
use crate::depot::{Holding, Owner};
use crate::plan::Plan;
use crate::stock::{Offer, Supply};

const MAX_DESCRIPTION_LETTERS: usize = 1000;
const MAX_DEPENDANTS: usize = 16;
/// As much as an applet can pass to another.
const MAX_ARGUMENT_BYTES: usize = 4096;

fn source(entry: Entry<'_>) -> Source {
    match entry {
        Entry::Offered(offer, _) => {
            offer.catalogue().map_or(Source::BuiltIn, |it| Source::Catalogue(printable(&it.name)))
        }
        Entry::Held(held) => match held.owner {
            Owner::BuiltIn => Source::BuiltIn,
            Owner::Catalogue(_) => Source::Unlisted,
            Owner::User => Source::File,
        },
    }
}

/// That of its file, or for a built-in package, of its contents.
fn size(entry: Entry<'_>) -> Option<u32> {
    let Entry::Offered(offer, _) = entry else { return None };
    let Supply::BuiltIn(package) = &offer.supply else { return Some(offer.size() as u32) };
    let resources: usize = package.resources().values().map(Vec::len).sum();
    Some((package.binary().map_or(0, <[u8]>::len) + resources) as u32)
}

fn terms(terms: &aee_runtime::Terms) -> Terms {
    let demo = |demo: aee_runtime::Demo| Demo {
        uses: demo.uses.map(NonZeroU16::get),
        days: demo.days.map(NonZeroU16::get),
    };
    Terms {
        buy: printable(&terms.buy),
        price: terms.price.as_deref().map(printable),
        demo: terms.demo.map(demo),
    }
}

fn needs(user: &Manifest, needed: &Manifest) -> bool {
    let name: String = needed.name.to_lowercase();
    user.is_add_on_for(needed) || user.needs.iter().any(|one| one.to_lowercase() == name)
}

/// An add-on is opened by its host.
fn start(manifest: &Manifest, host: Option<&Manifest>) -> Option<(u32, Vec<String>)> {
    let args: &[String] = manifest.add_on.as_ref().map_or(&[], |add_on| &add_on.args);
    let fits: bool = args.iter().map(|arg| arg.len() + 1).sum::<usize>() <= MAX_ARGUMENT_BYTES;
    let class: u32 = host.unwrap_or(manifest).applets.first()?.class.0;
    fits.then(|| (class, args.to_vec()))
}

/// `plan` is how it would be installed or updated, or why it cannot be, unless there is no need.
pub(super) fn of(
    entry: Entry<'_>,
    plan: Option<Result<Plan>>,
    holdings: &[Holding],
    language: &str,
) -> Details {
    let obstacle: Option<String> = plan.as_ref().and_then(|plan| plan.as_ref().err()).map(cause);
    let plan: Option<Plan> = plan.and_then(Result::ok);
    let (manifest, row): (&Manifest, Row) = (entry.manifest(), entry.row(language, false));
    let held: Option<&Holding> = match entry {
        Entry::Offered(offer, _) => offer.rival(holdings).filter(|_| entry.is_installed()),
        Entry::Held(held) => Some(held),
    };
    let planned: &[Offer] = plan.as_ref().map_or(&[], |plan| &plan.offers);
    let companions = planned.iter().rev().skip(1).map(|offer| &offer.title.manifest);
    let installed = holdings.iter().map(|held| &held.manifest);
    let host = installed.clone().chain(companions.clone()).find(|it| manifest.is_add_on_for(it));
    let privileges: Privileges =
        companions.clone().chain([manifest]).map(|one| one.privileges).collect();
    let dependants = installed.filter(|user| needs(user, manifest)).take(MAX_DEPENDANTS);
    Details {
        author: printable(manifest.author.as_deref().unwrap_or_default()),
        description: drawable(manifest.description_in(language), MAX_DESCRIPTION_LETTERS),
        version: printable(&manifest.version),
        old_version: held.filter(|_| plan.is_some()).map(|old| printable(&old.manifest.version)),
        size: size(entry),
        source: source(entry),
        terms: manifest.terms.as_ref().map(terms),
        add_on_for: manifest.add_on.as_ref().map(|add_on| {
            host.map_or_else(|| add_on.for_package.clone(), |host| title_of(host, language))
        }),
        companions: companions.map(|one| (title_of(one, language), price_mark(one))).collect(),
        dependants: dependants.map(|user| title_of(user, language)).collect(),
        privileges: privileges.names(),
        new_privileges: plan.as_ref().map(|plan| plan.new_privileges.names()).unwrap_or_default(),
        obstacle,
        install: plan.as_ref().map(|plan| deals::to_install(row.pick.clone(), plan)),
        removal: held.map(deals::to_remove),
        start: start(manifest, host),
        row,
    }
}
