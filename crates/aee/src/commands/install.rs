//! `aee install` and `aee update`.

use std::path::Path;

use aee_catalogue::{Depot, Download, Holding, Offer, Owner, Plan, Progress, Standing, Stock};
use aee_formats::text::{printable, printable_path};
use aee_runtime::Manifest;
use aee_session::preloaded;
use aee_tools::brew_files;
use aee_tools::project::AnyProject;
use anyhow::{Context, Result, anyhow, bail, ensure};

use super::catalogue;
use crate::args::{Consent, Data};
use crate::data::{self, DataFolder};
use crate::depot::{DesktopDepot, Pace};
use crate::terminal::{self, counted};

const IS_A_FOLDER: &str = "it is a folder; `aee pack` makes a package of a project";

pub fn install(wanted: &Path, from: Option<&str>, consent: &Consent, data: &Data) -> Result<()> {
    let folder = DataFolder::open(data.data_dir.as_deref())?;
    let name: Option<&str> = wanted.to_str().filter(|name| Manifest::is_valid_name(name));
    let is_preloaded: bool = preloaded::names().any(|name| wanted == name);
    let is_brew: bool = !AnyProject::is_in(wanted) && brew_files::are_in(wanted);
    match name {
        Some(name) if from.is_some() || !(is_preloaded || is_brew || wanted.is_file()) => {
            install_named(&folder, name, from, consent)
        }
        _ => {
            let shown: String = printable_path(wanted);
            ensure!(from.is_none(), "{shown}: --from goes with a title's name, not with a file");
            ensure!(!wanted.is_dir() || is_preloaded || is_brew, "{shown}: {IS_A_FOLDER}");
            terminal::print(&folder.install_file(wanted)?);
            Ok(())
        }
    }
}

fn install_named(
    folder: &DataFolder,
    name: &str,
    from: Option<&str>,
    consent: &Consent,
) -> Result<()> {
    let mut depot = DesktopDepot::new(folder, Pace::Waiting);
    depot.only = from.map(|from| catalogue::find(folder, from)).transpose()?.map(|it| it.location);
    let stock: Stock = depot.stock()?;
    let offer: Option<&Offer> = match from {
        Some(_) => stock.offers.iter().find(|it| it.catalogue().is_some() && it.is_named(name)),
        None => stock.find(name, &depot)?,
    };
    let Some(offer) = offer else {
        ensure!(
            stock.failures.is_empty(),
            "{name}: no catalogue that could be read has it\n{}",
            catalogue::causes(&stock.failures)
        );
        ensure!(!Path::new(name).is_dir(), "{name}: {IS_A_FOLDER}");
        bail!("{name}: no such file or title; `aee catalogue list` shows what is on offer");
    };
    stock.failures.iter().for_each(|failure| log::warn!("{failure:#}"));
    let standing: Standing = offer.standing(&depot.holdings()?);
    let owner: Owner = offer.catalogue().map_or(Owner::BuiltIn, |from| Owner::Catalogue(from.key));
    let is_claimed: bool =
        folder.claimant(name).is_some_and(|other| other != owner && other != Owner::BuiltIn);
    let plan: Plan = Plan::new(offer, &stock, &depot).map_err(|error| match is_claimed {
        true => anyhow!("{error:#}; `aee uninstall {name} --purge` deletes that one and its saves"),
        false => error,
    })?;
    if plan.offers.len() == 1 && standing == Standing::Installed {
        terminal::print(&format!("{name} {} is installed already", offer.title.manifest.version));
        return Ok(());
    }
    carry_out(plan, &mut depot, consent).with_context(|| format!("{name} was not installed"))
}

/// One package that cannot be updated does not hold up the others.
pub fn update(consent: &Consent, data: &Data) -> Result<()> {
    let mut depot = DesktopDepot::new(&DataFolder::open(data.data_dir.as_deref())?, Pace::Waiting);
    let stock: Stock = depot.stock()?;
    let holdings: Vec<Holding> = depot.holdings()?;
    let mut updates: Vec<&Offer> = Vec::new();
    for held in &holdings {
        let offer: Option<&Offer> = stock.find(&held.manifest.name, &depot)?;
        updates.extend(offer.filter(|offer| offer.standing(&holdings) == Standing::Update));
    }
    stock.failures.iter().for_each(|failure| log::error!("{failure:#}"));
    let mut troubles: usize = stock.failures.len();
    for offer in &updates {
        let plan: Result<Plan> = Plan::new(offer, &stock, &depot);
        if let Err(error) = plan.and_then(|plan| carry_out(plan, &mut depot, consent)) {
            log::error!("{} was not updated: {error:#}", offer.title.manifest.name);
            troubles += 1;
        }
    }
    ensure!(troubles == 0, "the update met {}", counted(troubles, "error"));
    if updates.is_empty() {
        terminal::print("Everything is up to date");
    }
    Ok(())
}

fn ask_for_privileges(plan: &Plan, consent: &Consent) -> Result<()> {
    if !plan.is_update || plan.new_privileges.is_empty() || consent.yes {
        return Ok(());
    }
    let name: &str = plan.offers.last().map_or("", |offer| &offer.title.manifest.name);
    let wish = format!("wants more privileges: {}", plan.new_privileges.names().join(", "));
    match terminal::ask(&format!("The update of {name} {wish}. Allow that?")) {
        Some(true) => Ok(()),
        Some(false) => bail!("you did not allow its new privileges"),
        None => bail!("the update {wish}; --yes allows that"),
    }
}

fn carry_out(plan: Plan, depot: &mut DesktopDepot, consent: &Consent) -> Result<()> {
    ask_for_privileges(&plan, consent)?;
    let holdings: Vec<Holding> = depot.holdings()?;
    let describe = |offer: &Offer| -> String {
        let manifest: &Manifest = &offer.title.manifest;
        let replaced: Option<&str> = offer.rival(&holdings).map(|held| &*held.manifest.version);
        let source: &str = offer.catalogue().map_or("the built-in catalogue", |it| &it.name);
        let mut line = format!("{}, from {source}", data::install_news(manifest, replaced));
        let terms = manifest.terms.iter().map(|terms| catalogue::terms_in_words(Some(terms)));
        line.extend(terms.map(|terms| format!(" ({terms})")));
        printable(&line)
    };
    let news: Vec<String> = plan.offers.iter().map(describe).collect();
    let mut download = Download::new(plan);
    while let Progress::Received(_) = download.poll(depot)? {}
    terminal::print(&news.join("\n"));
    Ok(())
}
