//! Depots to shop from, and packages to put in them.

use std::cell::RefMut;

use aee_catalogue::{Depot, Holding, Owner};
use aee_runtime::{Manifest, Package, Picture, Resources};
use aee_sdk::{Color, Size};
use aee_session::preloaded;

use crate::kit::{Twin, World, key};

impl Twin {
    /// As on a first run.
    pub fn fresh() -> Self {
        let world = Self::default();
        for name in preloaded::names() {
            let package = preloaded::package(name).unwrap();
            world.put(&package, Owner::BuiltIn);
            world.facts().built_in.push(package);
        }
        world.facts().built_in.extend(preloaded::extras().unwrap());
        world
    }

    pub fn offering(packages: &[Package]) -> Self {
        let world = Self::default();
        world.offer("indie", packages);
        world
    }

    pub fn facts(&self) -> RefMut<'_, World> {
        self.0.borrow_mut()
    }

    pub fn put(&self, package: &Package, owner: Owner) {
        let holding = Holding { manifest: package.manifest().clone(), owner, sha256: None };
        self.clone().install(package, &holding).unwrap();
    }

    /// Publishes, with a key that follows from the location.
    pub fn offer(&self, location: &str, packages: &[Package]) {
        self.publish(location, &key(location.as_bytes()[0]), 0, packages);
    }

    pub fn stall(&self, address: &str) {
        self.facts().stalled.insert(address.into());
    }

    pub fn packages(&self) -> Vec<Package> {
        self.facts().installed.iter().map(|(package, _)| package.clone()).collect()
    }
}

/// An applet of version 1 with an icon, which does nothing. Its title is its name.
pub fn applet(name: &str, edit: impl FnOnce(&mut Manifest)) -> Package {
    thread_local!(static IDLE: Package = aee_end_to_end::guest("", ""));
    let mut manifest = Manifest::new(name);
    (manifest.version, manifest.icon) = ("1".into(), Some("icon.png".into()));
    edit(&mut manifest);
    let shade = manifest.applets[0].class.0 as u8;
    let icon = Picture::from_fn(Size::new(64, 64), |at| {
        Color::rgb(shade, (at.x / 16 * 80) as u8, (at.y / 16 * 80) as u8)
    });
    let resources = Resources::from([("icon.png".into(), icon.to_png().unwrap())]);
    Package::sandboxed(manifest, resources, IDLE.with(|idle| idle.wasm().unwrap().to_vec()))
        .unwrap()
}

pub fn plain(name: &str) -> Package {
    applet(name, |_| {})
}

pub fn second_version(name: &str) -> Package {
    applet(name, |manifest| manifest.version = "2".into())
}

pub fn add_on(name: &str, host: &str) -> Package {
    let mut manifest = Manifest::add_on(name, host);
    manifest.version = "1".into();
    Package::add_on(manifest, Resources::new()).unwrap()
}
