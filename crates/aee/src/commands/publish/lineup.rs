//! The packages of a catalogue's next edition, and what each needs.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use aee_catalogue::{PublicKey, Title};
use aee_formats::text::printable;
use aee_runtime::{Manifest, Package};
use aee_tools::disk::At;
use anyhow::{Context, Result, ensure};

use super::folder::CatalogueFolder;
use crate::args::PublishArgs;
use crate::data::{DataFolder, Installed};
use crate::source::Source;
use crate::{depot, resources};

pub(super) struct Entry {
    pub package: Package,
    /// Its listing, if it stays as it was.
    pub earlier: Option<Title>,
    pub source: Option<PathBuf>,
}

pub(super) struct Lineup {
    /// By name, in lower case.
    entries: BTreeMap<String, Entry>,
    built_in: Vec<Package>,
}

fn is_named(package: &Package, name: &str) -> bool {
    package.manifest().name.to_lowercase() == name.to_lowercase()
}

fn new_entry(path: &Path, installed: &[Installed]) -> Result<Entry> {
    let source = Source::find(path, installed, true)?;
    let package: Package = source.build()?;
    package.to_bytes().at(path)?;
    resources::check(&package).at(path)?;
    if let Some(key) = package.manifest().terms.as_ref().and_then(|terms| terms.key.as_ref()) {
        key.parse::<PublicKey>().context("the `key` of its terms").at(path)?;
    }
    Ok(Entry { package, earlier: None, source: source.path().map(PathBuf::from) })
}

impl Lineup {
    pub(super) fn gather(args: &PublishArgs, folder: &CatalogueFolder<'_>) -> Result<Self> {
        let installed: Vec<Installed> = DataFolder::open(None)
            .and_then(|folder| folder.installed())
            .or_else(|_| Installed::preloaded())?;
        let mut entries: BTreeMap<String, Entry> = BTreeMap::new();
        for path in &args.packages {
            let entry: Entry = new_entry(path, &installed)?;
            let name: String = entry.package.manifest().name.to_lowercase();
            ensure!(entries.insert(name.clone(), entry).is_none(), "{name} is given twice");
        }
        let earlier = folder.earlier.iter().flat_map(|index| &index.titles);
        let mut staying: BTreeMap<String, &Title> =
            earlier.map(|title| (title.manifest.name.to_lowercase(), title)).collect();
        for name in &args.withdraw {
            let (shown, name): (String, String) = (printable(name), name.to_lowercase());
            ensure!(!entries.contains_key(&name), "{shown} is both published and withdrawn");
            ensure!(staying.remove(&name).is_some(), "{shown}: the catalogue has no such title");
        }
        staying.retain(|name, _| !entries.contains_key(name));
        for (name, title) in staying {
            let package: Package = folder.package(title)?;
            entries.insert(name, Entry { package, earlier: Some(title.clone()), source: None });
        }
        Ok(Self { entries, built_in: depot::built_in()? })
    }

    /// In order of name.
    pub(super) fn entries(&self) -> impl Iterator<Item = &Entry> {
        self.entries.values()
    }

    /// The catalogue's own, or else a built-in one.
    pub(super) fn package(&self, name: &str) -> Option<&Package> {
        let own: Option<&Package> = self.entries.get(&name.to_lowercase()).map(|it| &it.package);
        own.or_else(|| self.built_in.iter().find(|package| is_named(package, name)))
    }

    pub(super) fn is_new(&self, package: &Package) -> bool {
        let entry: Option<&Entry> = self.entries.get(&package.manifest().name.to_lowercase());
        entry.is_some_and(|entry| entry.earlier.is_none())
    }

    /// All that is installed along with a package.
    pub(super) fn companions(&self, package: &Package) -> Result<Vec<Package>> {
        let mut all: Vec<&Package> = vec![package];
        let mut done: usize = 0;
        while let Some(&user) = all.get(done) {
            let Manifest { name, needs, add_on, .. } = user.manifest();
            for needed in needs.iter().chain(add_on.iter().map(|entry| &entry.for_package)) {
                let found: &Package = self.package(needed).with_context(|| {
                    format!("{name} needs {needed}, which is neither in the catalogue nor built in")
                })?;
                if !all.iter().any(|known| is_named(known, needed)) {
                    all.push(found);
                }
            }
            done += 1;
        }
        Ok(all.into_iter().skip(1).cloned().collect())
    }

    /// Such a title can still be played on its page.
    pub(super) fn warn_of_clashes(&self, package: &Package) {
        let name: &str = &package.manifest().name;
        let own = self.entries().map(|it| &it.package).filter(|other| !is_named(other, name));
        let built_in = self.built_in.iter().map(|other| (other, "a built-in package"));
        for (other, kind) in built_in.chain(own.map(|other| (other, "another title"))) {
            if let Err(clash) = package.manifest().check_no_clash(other.manifest()) {
                log::warn!("{clash}, {kind}, so players cannot install both");
            }
        }
    }
}
