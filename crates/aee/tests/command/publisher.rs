//! Catalogues written without `aee publish`, which would refuse some of them and is slower.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use aee_catalogue::{FileEntry, Index, SecretKey, Title};
use aee_runtime::{Manifest, Package, Resources};

use crate::sandpit::{Sandpit, module, on};

/// It saves a file when it starts.
pub fn game(name: &str, version: &str, change: impl FnOnce(&mut Manifest)) -> Package {
    let save = "(drop (call $write (i32.const 0) (i32.const 4) (i32.const 1020) (i32.const 8)))
        (drop (call $fill
            (i32.const 0) (i32.const 0) (i32.const 999) (i32.const 999) (i32.const 0xF800)))
        (drop (call $update))";
    let mut manifest = Manifest::new(name);
    manifest.version = version.into();
    change(&mut manifest);
    let mut random = fastrand::Rng::with_seed(1);
    let ballast = Resources::from([("noise".into(), (0..20_000).map(|_| random.u8(..)).collect())]);
    Package::sandboxed(manifest, ballast, module(&on(0, save)).wasm().unwrap().into()).unwrap()
}

pub fn plain(name: &str, version: &str) -> Package {
    game(name, version, |_| {})
}

/// `terms` are the TOML after the address for buying.
pub fn sell(manifest: &mut Manifest, terms: &str) {
    manifest.terms =
        Some(toml::from_str(&format!("buy = 'https://buy.example'\n{terms}")).unwrap());
}

/// Every file under a folder, but for those that are still being written.
pub fn contents(folder: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let paths = folder.read_dir().into_iter().flatten().map(|entry| entry.unwrap().path());
    let inside = |path: PathBuf| match path.is_dir() {
        true => contents(&path),
        false => BTreeMap::from([(path.clone(), std::fs::read(path).unwrap())]),
    };
    paths.filter(|path| !path.ends_with("tmp")).flat_map(inside).collect()
}

pub struct Publisher<'a> {
    pit: &'a Sandpit,
    folder: &'static str,
    pub key: SecretKey,
    pub index: Index,
}

impl<'a> Publisher<'a> {
    /// Its key is in `FOLDER.key`.
    pub fn new(pit: &'a Sandpit, folder: &'static str, seed: u8) -> Self {
        let key = SecretKey::from_random([seed; 32]);
        pit.write(&format!("{folder}.key"), key.to_text());
        Self { pit, folder, index: Index::new(&format!("Shelf {seed}"), key.public()), key }
    }

    /// As `FOLDER/NAME.aee`, in place of any earlier version.
    pub fn offer(&mut self, package: &Package) -> &mut Self {
        let (name, bytes) = (&package.manifest().name, package.to_bytes().unwrap());
        let path = format!("{name}.aee");
        self.pit.write(&format!("{}/{path}", self.folder), &bytes);
        self.index.titles.retain(|title| title.manifest.name != *name);
        self.index.titles.push(Title::new(package, &path));
        self.index.files.insert(path, FileEntry::of(&bytes));
        self.index.sequence += 1;
        self.sign()
    }

    pub fn sign(&mut self) -> &mut Self {
        let text = self.index.to_unchecked_text(&self.key).unwrap();
        self.pit.write(&format!("{}/{}", self.folder, Index::FILE), text);
        self
    }
}
