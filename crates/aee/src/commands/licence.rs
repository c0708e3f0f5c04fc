//! `aee licence`.

use std::path::{Path, PathBuf};

use aee_catalogue::{LicenceFile, PublicKey, SecretKey, format_day};
use aee_formats::text::printable_path;
use aee_runtime::{Account, Day, Folder, Manifest, Package, Purchase, Storage, Terms};
use aee_sdk::Licence;
use aee_tools::disk::{self, At};
use anyhow::{Context, Result, ensure};

use crate::args::{Data, IssueArgs, LicenceAction};
use crate::data::{DataFolder, Installed};
use crate::depot::Pace;
use crate::licensing::Redemption;
use crate::terminal::{self, counted};
use crate::{clock, key_file};

pub fn licence(action: LicenceAction, data: &Data) -> Result<()> {
    match action {
        LicenceAction::Issue(args) => issue(args),
        LicenceAction::Add { file } => add(&file, data).map(|news| terminal::print(&news)),
        LicenceAction::List => list(&DataFolder::open(data.data_dir.as_deref())?),
    }
}

/// Its name, unless no licence from this key could be added to it.
fn licensable(package: &Package, signer: PublicKey) -> Result<String> {
    let Manifest { name, terms, .. } = package.manifest();
    let terms: &Terms = terms.as_ref().context("it has no [terms], and so needs no licence")?;
    let own: Option<PublicKey> = terms.key.as_deref().map(str::parse).transpose()?;
    ensure!(own.is_none_or(|own| own == signer), "its terms name another key than this one");
    Ok(name.clone())
}

fn issue(IssueArgs { package, key, buyer, until, output }: IssueArgs) -> Result<()> {
    let secret: SecretKey = key_file::read(&key)?;
    let name: String = match package.to_str().filter(|name| Manifest::is_valid_name(name)) {
        Some(name) => name.into(),
        None => licensable(&disk::read_package(&package)?, secret.public()).at(&package)?,
    };
    let text: String = LicenceFile::issue(&secret, &name, &buyer.unwrap_or_default(), until)?;
    if let Some(last) = until.filter(|last| *last < clock::today()) {
        log::warn!("{} has passed, so this licence cannot be added", format_day(last));
    }
    let path: PathBuf = output.unwrap_or(format!("{name}.{}", LicenceFile::EXTENSION).into());
    let is_key: bool = path.canonicalize().is_ok_and(|path| key.canonicalize().ok() == Some(path));
    ensure!(!is_key, "{}: the licence would take the key's place", printable_path(&path));
    disk::write(&path, text.as_bytes())?;
    terminal::print(&printable_path(&path));
    Ok(())
}

/// Says what the user now has.
pub fn add(file: &Path, data: &Data) -> Result<String> {
    let mut folder = DataFolder::open(data.data_dir.as_deref())?;
    let mut redemption = Redemption::start(file, &folder, &[], Pace::Waiting)?;
    while !redemption.poll() {}
    redemption.finish(&mut folder)
}

/// `terms` are missing for a package that is not installed.
fn standing(account: Account, terms: Option<&Terms>, today: Day) -> String {
    let licence: Licence = account.licence(terms, today);
    let can_launch: bool = account.allows_launch(terms, today);
    let state: String = match (account.purchase, licence) {
        (Some(Purchase::ForGood), _) => return "purchased, for good".into(),
        (Some(Purchase::Until(last)), _) if today <= last => {
            return format!("purchased, until {}", format_day(last));
        }
        (_, Licence::Demo { uses_left, days_left, .. }) if can_launch => {
            let left = [(uses_left, "use"), (days_left, "day")].into_iter();
            let left = left.filter_map(|(left, unit)| Some(counted(left? as usize, unit)));
            left.fold("demo".into(), |text: String, left| format!("{text}, {left} left"))
        }
        (Some(Purchase::Until(last)), _) => format!("the licence ended on {}", format_day(last)),
        (None, _) => match terms {
            None => format!("tried {}", counted(account.uses as usize, "time")),
            Some(Terms { demo: Some(_), .. }) => "the demo has ended".into(),
            Some(_) => "not purchased".into(),
        },
    };
    terms.map_or(state.clone(), |terms| format!("{state}; buy it at {}", terms.buy))
}

fn list(folder: &DataFolder) -> Result<()> {
    let installed: Vec<Installed> = folder.installed()?;
    let sold = installed.iter().map(|one| one.package.manifest()).filter(|it| it.terms.is_some());
    let mut names: Vec<String> = sold.map(|manifest| manifest.name.to_lowercase()).collect();
    let accounts = folder.list(&Folder::Licences)?.into_iter().map(|(name, _)| name.to_string());
    names.extend(accounts.filter(|name| Manifest::is_valid_name(name)));
    names.sort();
    names.dedup();
    for name in &names {
        let package: Option<&Installed> = Installed::named(&installed, name.as_ref());
        let terms: Option<&Terms> = package.and_then(|it| it.package.manifest().terms.as_ref());
        let state: String = match Account::read(folder, name) {
            Ok(account) => standing(account, terms, clock::today()),
            Err(error) => error.to_string(),
        };
        let remark: &str = if package.is_some() { "" } else { " (not installed)" };
        terminal::print(&format!("{name:<16} {state}{remark}"));
    }
    if names.is_empty() {
        log::info!("Nothing that is installed needs a licence.");
    }
    Ok(())
}
