//! Publishers, and a depot in memory.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use aee_catalogue::*;
use aee_runtime::{Manifest, Package};
use anyhow::{Context, Result, ensure};

pub fn key(number: u8) -> SecretKey {
    SecretKey::from_random([number; 32])
}

pub fn package(name: &str, edit: impl FnOnce(&mut Manifest)) -> Package {
    let mut manifest = Manifest::new(name);
    edit(&mut manifest);
    match manifest.add_on {
        Some(_) => Package::add_on(manifest, [].into()),
        None => Package::sandboxed(
            manifest,
            [].into(),
            aee_end_to_end::guest("", "").wasm().unwrap().into(),
        ),
    }
    .unwrap()
}

pub fn plain(name: &str) -> Package {
    package(name, |_| {})
}

pub fn index_of(key: &SecretKey, packages: &[Package]) -> Index {
    let mut index = Index::new("Arcade", key.public());
    for package in packages {
        let path = format!("{}.aee", package.manifest().name);
        index.files.insert(path.clone(), FileEntry::of(&package.to_bytes().unwrap()));
        index.titles.push(Title::new(package, &path));
    }
    index
}

#[derive(Default)]
pub struct World {
    /// By `location/path`.
    pub served: BTreeMap<String, Vec<u8>>,
    /// These addresses give half of a file, and then nothing.
    pub stalled: BTreeSet<String>,
    pub fetched: Vec<String>,
    pub open_transfers: usize,
    pub is_disk_full: bool,
    pub subscriptions: Vec<Subscription>,
    pub built_in: Vec<Package>,
    pub installed: Vec<(Package, Holding)>,
    pub claims: BTreeMap<String, Owner>,
}

/// Clones are the same depot.
#[derive(Clone, Default)]
pub struct Twin(pub Rc<RefCell<World>>);

impl Twin {
    /// Publishes at a location, which is subscribed to the first time.
    pub fn publish(&self, location: &str, key: &SecretKey, sequence: u64, packages: &[Package]) {
        let mut index = index_of(key, packages);
        index.sequence = sequence;
        let mut world = self.0.borrow_mut();
        for (title, package) in index.titles.iter().zip(packages) {
            world
                .served
                .insert(format!("{location}/{}", title.package), package.to_bytes().unwrap());
        }
        world
            .served
            .insert(format!("{location}/{}", Index::FILE), index.to_text(key).unwrap().into());
        if world.subscriptions.iter().all(|known| known.location != location) {
            world.subscriptions.push(Subscription::to(location, &index));
        }
    }

    pub fn stock(&mut self) -> Stock {
        let mut refresh = Refresh::start(self).unwrap();
        while !refresh.poll(self) {}
        refresh.finish(self).unwrap()
    }

    pub fn plan(&mut self, name: &str) -> Result<Plan> {
        let stock = self.stock();
        Plan::new(stock.find(name, self)?.context("not offered")?, &stock, self)
    }

    /// An error is in full.
    pub fn get(&mut self, name: &str) -> Result<(), String> {
        let mut get = || -> Result<()> {
            let mut download = Download::new(self.plan(name)?);
            while let Progress::Received(_) = download.poll(self)? {}
            Ok(())
        };
        get().map_err(|error| format!("{error:#}"))
    }

    /// Such as `notes 0.1.0`, in the order that they were installed.
    pub fn versions(&self) -> Vec<String> {
        let version = |held: &Holding| format!("{} {}", held.manifest.name, held.manifest.version);
        self.holdings().unwrap().iter().map(version).collect()
    }
}

/// Gives a quarter of a file, then half, then all but a byte, and then all.
struct Trickle {
    twin: Twin,
    address: String,
    bytes: Option<Vec<u8>>,
    polls: usize,
}

impl Transfer for Trickle {
    fn poll(&mut self) -> Result<Progress<Vec<u8>>> {
        let bytes = self.bytes.as_ref().context("404 Not Found")?;
        let is_stalled = self.polls == 2 && self.twin.0.borrow().stalled.contains(&self.address);
        self.polls += usize::from(!is_stalled);
        Ok(match self.polls {
            4 => Progress::Done(bytes.clone()),
            3 => Progress::Received(bytes.len().saturating_sub(1)),
            polls => Progress::Received(bytes.len() * polls / 4),
        })
    }
}

impl Drop for Trickle {
    fn drop(&mut self) {
        self.twin.0.borrow_mut().open_transfers -= 1;
    }
}

impl Depot for Twin {
    fn subscriptions(&self) -> Result<Vec<Subscription>> {
        Ok(self.0.borrow().subscriptions.clone())
    }

    fn note_index(&mut self, latest: &Subscription) -> Result<()> {
        let mut world = self.0.borrow_mut();
        let known =
            world.subscriptions.iter_mut().filter(|known| known.location == latest.location);
        known.for_each(|known| *known = latest.clone());
        Ok(())
    }

    fn fetch(&mut self, location: &str, path: &str, limit: usize) -> Box<dyn Transfer> {
        let (mut world, address) = (self.0.borrow_mut(), format!("{location}/{path}"));
        let bytes =
            world.served.get(&address).map(|bytes| bytes[..bytes.len().min(limit + 1)].to_vec());
        world.fetched.push(address.clone());
        world.open_transfers += 1;
        Box::new(Trickle { twin: self.clone(), address, bytes, polls: 0 })
    }

    fn built_in(&self) -> Result<Vec<Package>> {
        Ok(self.0.borrow().built_in.clone())
    }

    fn holdings(&self) -> Result<Vec<Holding>> {
        Ok(self.0.borrow().installed.iter().map(|(_, holding)| holding.clone()).collect())
    }

    fn claimant(&self, name: &str) -> Result<Option<Owner>> {
        Ok(self.0.borrow().claims.get(&name.to_lowercase()).copied())
    }

    fn install(&mut self, package: &Package, holding: &Holding) -> Result<()> {
        ensure!(!self.0.borrow().is_disk_full, "no space left on the disk");
        self.remove(&holding.manifest.name)?;
        let mut world = self.0.borrow_mut();
        world.claims.insert(holding.manifest.name.to_lowercase(), holding.owner);
        world.installed.push((package.clone(), holding.clone()));
        Ok(())
    }

    fn remove(&mut self, name: &str) -> Result<()> {
        self.0.borrow_mut().installed.retain(|(_, held)| held.manifest.name != name);
        Ok(())
    }
}
