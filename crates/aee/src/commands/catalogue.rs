//! `aee catalogue`.

use aee_catalogue::{Depot, Holding, Index, Offer, Standing, Stock, Subscription};
use aee_formats::text::printable;
use aee_runtime::{Demo, Manifest, Terms};
use anyhow::{Context, Result, bail, ensure};

use crate::args::{CatalogueAction, Data};
use crate::data::DataFolder;
use crate::depot::{self, DesktopDepot, Location, Pace};
use crate::terminal::{self, counted};

const INDENT: &str = "      ";

pub fn catalogue(action: CatalogueAction, data: &Data) -> Result<()> {
    let folder = DataFolder::open(data.data_dir.as_deref())?;
    match action {
        CatalogueAction::Add { location } => {
            add(&folder, &Location::parse(&location)?).with_context(|| printable(&location))
        }
        CatalogueAction::Remove { location } => remove(&folder, &location),
        CatalogueAction::List { location } => list(&folder, location.as_deref()),
    }
}

/// The added catalogue that is at this place, or else the only one with this name.
pub fn find(folder: &DataFolder, words: &str) -> Result<Subscription> {
    let location: String = Location::parse(words)?.to_string();
    let mut added: Vec<Subscription> = folder.subscriptions()?;
    if let Some(found) = added.iter().find(|known| known.location == location) {
        return Ok(found.clone());
    }
    added.retain(|known| known.name.to_lowercase() == words.to_lowercase());
    let shown: String = printable(words);
    ensure!(added.len() < 2, "{shown}: several catalogues have that name; give the address");
    added.pop().with_context(|| {
        format!(
            "{shown}: no such catalogue has been added; `aee catalogue list` shows those that have"
        )
    })
}

fn heading(Subscription { name, location, key, .. }: &Subscription) -> String {
    format!("{name} at {}\nFingerprint: {}", printable(location), key.fingerprint())
}

fn add(folder: &DataFolder, location: &Location) -> Result<()> {
    let bytes: Vec<u8> = depot::fetch_now(location, Index::FILE, Index::MAX_BYTES)?;
    let index = Index::from_bytes(&bytes).context(Index::FILE)?;
    let new = Subscription::to(&location.to_string(), &index);
    let news: &str = folder.change_subscriptions(|added| {
        let Some(known) = added.iter_mut().find(|known| known.location == new.location) else {
            added.push(new.clone());
            return Ok("Added");
        };
        known.check(&index)?;
        *known = new.clone();
        Ok("Already added:")
    })?;
    terminal::print(&format!("{news} {}", heading(&new)));
    log::info!(
        "Compare the fingerprint with its publisher's. It has {}; `aee catalogue list` shows them.",
        counted(index.titles.len(), "title")
    );
    Ok(())
}

fn remove(folder: &DataFolder, words: &str) -> Result<()> {
    let Subscription { name, location, .. } = find(folder, words)?;
    folder.change_subscriptions(|added| {
        added.retain(|known| known.location != location);
        Ok(())
    })?;
    terminal::print(&format!("Removed {name}. What was installed from it stays"));
    Ok(())
}

fn list(folder: &DataFolder, only: Option<&str>) -> Result<()> {
    let only: Option<String> = only.map(|it| find(folder, it)).transpose()?.map(|it| it.location);
    let mut depot = DesktopDepot::new(folder, Pace::Waiting);
    depot.only.clone_from(&only);
    let Stock { offers, failures } = depot.stock()?;
    let holdings: Vec<Holding> = depot.holdings()?;
    let section = |catalogue: Option<&Subscription>| -> String {
        let is_its = |offer: &&Offer| -> bool {
            offer.catalogue().map(|it| &it.location) == catalogue.map(|it| &it.location)
        };
        let titles = offers.iter().filter(is_its).map(|offer| describe(offer, &holdings));
        let heading: String = catalogue.map_or("The built-in catalogue".into(), heading);
        [heading].into_iter().chain(titles).collect::<Vec<String>>().join("\n")
    };
    let added: Vec<Subscription> = depot.subscriptions()?;
    let catalogues = only.is_none().then_some(None).into_iter().chain(added.iter().map(Some));
    terminal::print(&catalogues.map(section).collect::<Vec<String>>().join("\n\n"));
    if !failures.is_empty() {
        bail!("{}", causes(&failures));
    }
    Ok(())
}

/// One to a line.
pub fn causes(failures: &[anyhow::Error]) -> String {
    let lines = failures.iter().map(|failure| printable(&format!("{failure:#}")));
    lines.collect::<Vec<String>>().join("\n")
}

pub fn terms_in_words(terms: Option<&Terms>) -> String {
    let Some(Terms { buy, price, demo, .. }) = terms else { return "free".into() };
    let limits = |Demo { uses, days, .. }: Demo| -> String {
        let limits = [(uses, "use"), (days, "day")].into_iter();
        let limits: Vec<String> =
            limits.filter_map(|(limit, unit)| Some(counted(limit?.get().into(), unit))).collect();
        let joint: &str = if limits.is_empty() { "" } else { " for " };
        format!("demo{joint}{}, then ", limits.join(" or "))
    };
    let price: &str = price.as_deref().unwrap_or("sold");
    format!("{}{price} at {buy}", demo.map(limits).unwrap_or_default())
}

/// Every line of the author's is indented, so that none can pass for a catalogue's or a title's.
fn describe(offer: &Offer, holdings: &[Holding]) -> String {
    let manifest: &Manifest = &offer.title.manifest;
    let Manifest { name, version, author, privileges, needs, add_on, terms, .. } = manifest;
    let held: &str = offer.rival(holdings).map_or("", |held| &held.manifest.version);
    let standing: String = match offer.standing(holdings) {
        Standing::New => String::new(),
        Standing::Installed => "  [installed]".into(),
        Standing::Update => format!("  [update from {held}]"),
        Standing::Taken => "  [another package has this name]".into(),
    };
    let by: String = author.iter().map(|author| format!(", by {author}")).collect();
    let mut facts: Vec<String> = vec![terms_in_words(terms.as_ref())];
    facts.extend(add_on.iter().map(|entry| format!("add-on for {}", entry.for_package)));
    facts.extend((!needs.is_empty()).then(|| format!("needs {}", needs.join(", "))));
    facts.extend(
        (!privileges.is_empty()).then(|| format!("privileges: {}", privileges.names().join(", "))),
    );
    let mut lines: Vec<String> =
        vec![format!("  {name:<16} {version:<8} {}{by}{standing}", manifest.title_in("en"))];
    lines.extend(manifest.description_in("en").lines().map(|line| format!("{INDENT}{line}")));
    lines.push(format!("{INDENT}({})", facts.join("; ")));
    lines.join("\n")
}
