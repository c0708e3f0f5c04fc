//! `aee publish`.

mod certify;
mod folder;
mod lineup;

use std::path::Path;

use aee_catalogue::{Index, SecretKey, Title};
use aee_formats::text::printable_path;
use aee_runtime::{Manifest, Package};
use anyhow::{Context, Result, bail, ensure};

use crate::args::PublishArgs;
use crate::verdict::Verdict;
use crate::{arcade, clock, key_file, terminal};
use certify::Trial;
use folder::CatalogueFolder;
use lineup::{Entry, Lineup};

pub fn publish(args: &PublishArgs) -> Result<Verdict> {
    key_file::check_outside(&args.key, &args.dir)?;
    let mut folder = CatalogueFolder::open(&args.dir)?;
    let is_key_new: bool = !args.key.exists();
    let key: SecretKey = signing_key(&args.key, folder.earlier.as_ref())?;
    ensure!(
        folder.earlier.is_some() || !args.packages.is_empty(),
        "{}: it holds no catalogue yet; name a package to publish",
        printable_path(&args.dir)
    );
    let lineup = Lineup::gather(args, &folder)?;
    let mut index: Index = next_index(args, folder.earlier.as_ref(), &lineup, &key);
    // A bad name is better found before the long checks.
    index.to_text(&key)?;
    let Some(titles) = certified_titles(&lineup, &mut folder)? else {
        log::info!("Nothing was published.");
        return Ok(Verdict::Failed);
    };
    index.files = folder.entries(&titles);
    index.titles = titles;
    let package = |title: &Title| -> Result<Package> {
        lineup.package(&title.manifest.name).cloned().context("the page wants an unknown title")
    };
    folder.add_pages(arcade::site(&index, package)?);
    index.files = folder.entries(&index.titles);
    let signed: String = folder.sign(&index, &key)?;
    if is_key_new {
        key_file::create(&args.key, &key)?;
        log::info!("Made the key {}. Keep it secret, and keep a copy.", printable_path(&args.key));
    }
    folder.write(&index, &signed)?;
    report(args, &lineup, &index);
    Ok(Verdict::Fine)
}

/// A new one is not saved yet.
fn signing_key(path: &Path, earlier: Option<&Index>) -> Result<SecretKey> {
    let shown: String = printable_path(path);
    let key: Option<SecretKey> = path.exists().then(|| key_file::read(path)).transpose()?;
    match (key, earlier.map(|index| index.key)) {
        (None, None) => key_file::random(),
        (None, Some(own)) => bail!(
            "{shown}: there is no such file, and the catalogue has a key already, with the \
             fingerprint {}",
            own.fingerprint()
        ),
        (Some(key), Some(own)) if key.public() != own => bail!(
            "{shown}: it is not the catalogue's key, which has the fingerprint {}",
            own.fingerprint()
        ),
        (Some(key), _) => Ok(key),
    }
}

/// With no titles yet.
fn next_index(
    args: &PublishArgs,
    earlier: Option<&Index>,
    lineup: &Lineup,
    key: &SecretKey,
) -> Index {
    let authors = lineup.entries().filter_map(|entry| entry.package.manifest().author.clone());
    let folder: Option<String> = (std::path::absolute(&args.dir).ok())
        .and_then(|path| Some(path.file_name()?.to_str()?.into()));
    let mut usual =
        earlier.map(|index| index.name.clone()).into_iter().chain(authors).chain(folder);
    let name: Option<String> = args.name.clone().or_else(|| usual.find(|name| !name.is_empty()));
    let mut index = Index::new(name.as_deref().unwrap_or("Catalogue").trim(), key.public());
    // By the clock, even a folder that is made afresh is newer than all that its readers have seen.
    let now = u64::try_from(clock::local_time().unix_timestamp()).unwrap_or_default();
    index.sequence = earlier.map_or(0, |index| index.sequence).saturating_add(1).max(now);
    index
}

/// Tries each new package, and each earlier one that needs a new one. If any fails, it says why.
fn certified_titles(
    lineup: &Lineup,
    folder: &mut CatalogueFolder<'_>,
) -> Result<Option<Vec<Title>>> {
    let mut trials: Vec<(&Entry, Trial<'_>)> = Vec::new();
    for entry @ Entry { package, source, .. } in lineup.entries() {
        let companions: Vec<Package> = lineup.companions(package)?;
        trials.push((entry, Trial { package, companions, source: source.as_deref() }));
    }
    let mut titles: Vec<Title> = Vec::new();
    for (entry, trial) in &trials {
        let Manifest { name, version, .. } = entry.package.manifest();
        if entry.earlier.is_none() || trial.companions.iter().any(|other| lineup.is_new(other)) {
            log::info!("Checking {name} {version}...");
            if let Some(rejection) = trial.certify().with_context(|| name.clone())? {
                rejection.report(name)?;
                continue;
            }
        }
        titles.push(match &entry.earlier {
            Some(title) => title.clone(),
            None => {
                lineup.warn_of_clashes(&entry.package);
                folder.add_title(&entry.package, trial.screenshots()?)?
            }
        });
    }
    Ok((titles.len() == trials.len()).then_some(titles))
}

fn report(args: &PublishArgs, lineup: &Lineup, index: &Index) {
    for entry in lineup.entries().filter(|entry| entry.earlier.is_none()) {
        let Manifest { name, version, .. } = entry.package.manifest();
        terminal::print(&format!("Published {name} {version}"));
    }
    args.withdraw.iter().for_each(|name| terminal::print(&format!("Withdrew {name}")));
    terminal::print(&format!(
        "{} in {} has {}\nFingerprint: {}\nPublic key:  {}",
        index.name,
        printable_path(&args.dir),
        terminal::counted(index.titles.len(), "title"),
        index.key.fingerprint(),
        index.key
    ));
}
