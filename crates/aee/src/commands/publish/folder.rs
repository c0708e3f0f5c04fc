//! A catalogue's folder. Nothing in it changes until the whole of the next edition is ready.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use aee_catalogue::{FileEntry, Index, SecretKey, Title};
use aee_formats::text::printable_path;
use aee_runtime::Package;
use aee_tools::disk::{self, At};
use aee_tools::new_file;
use anyhow::{Context, Result, ensure};

const PACKAGES: &str = "packages";
const SCREENSHOTS: &str = "screenshots";
const HASH_DIGITS: usize = 16;

pub(super) struct CatalogueFolder<'a> {
    root: &'a Path,
    /// As it was found.
    pub earlier: Option<Index>,
    /// In the order to write them.
    new_files: Vec<(String, Vec<u8>)>,
}

fn read_index(root: &Path) -> Result<Option<Index>> {
    let path: PathBuf = root.join(Index::FILE);
    let read = || Index::from_bytes(&disk::read(&path, Index::MAX_BYTES)?).at(&path);
    path.exists().then(read).transpose()
}

impl<'a> CatalogueFolder<'a> {
    pub(super) fn open(root: &'a Path) -> Result<Self> {
        ensure!(root.is_dir() || !root.exists(), "{}: it is not a folder", printable_path(root));
        let earlier: Option<Index> = read_index(root)?;
        // A first publication that was killed has written its packages before any page.
        let is_ours: bool = earlier.is_some() || root.join(PACKAGES).exists();
        ensure!(
            is_ours || !root.join("index.html").exists(),
            "{}: it holds another site, whose index.html would be lost; name another folder",
            printable_path(root)
        );
        Ok(Self { root, earlier, new_files: Vec::new() })
    }

    fn earlier_entry(&self, path: &str) -> Option<&FileEntry> {
        self.earlier.as_ref()?.files.get(path)
    }

    /// A file of the earlier edition. One that has been changed since must not get a new signature.
    fn read(&self, path: &str) -> Result<Vec<u8>> {
        let file: PathBuf = self.root.join(path);
        let entry: &FileEntry = self.earlier_entry(path).context("it is not listed").at(&file)?;
        let bytes: Vec<u8> = disk::read(&file, Package::MAX_BYTES)?;
        entry.check(&bytes).at(&file)?;
        Ok(bytes)
    }

    /// That of a title of the earlier edition, with its files checked.
    pub(super) fn package(&self, title: &Title) -> Result<Package> {
        let read = || -> Result<Package> {
            title.screenshots.iter().try_for_each(|path| self.read(path).map(drop))?;
            Package::from_bytes(&self.read(&title.package)?).at(&self.root.join(&title.package))
        };
        let name: &str = &title.manifest.name;
        read().with_context(|| format!("{name} must be published again, or withdrawn"))
    }

    /// Its name changes with its content, so no cache holds a stale one and no index loses its own.
    fn add_named(&mut self, stem: &str, extension: &str, bytes: Vec<u8>) -> String {
        let path = format!("{stem}-{}.{extension}", &FileEntry::of(&bytes).sha256[..HASH_DIGITS]);
        self.new_files.push((path.clone(), bytes));
        path
    }

    pub(super) fn add_title(&mut self, package: &Package, pictures: Vec<Vec<u8>>) -> Result<Title> {
        let name: &str = &package.manifest().name;
        let path: String =
            self.add_named(&format!("{PACKAGES}/{name}"), "aee", package.to_bytes()?);
        let mut title = Title::new(package, &path);
        let stem = format!("{SCREENSHOTS}/{name}");
        title.screenshots.extend(pictures.into_iter().map(|png| self.add_named(&stem, "png", png)));
        Ok(title)
    }

    pub(super) fn add_pages(&mut self, pages: Vec<(String, Vec<u8>)>) {
        self.new_files.extend(pages);
    }

    /// Those that have been added, and the earlier ones that these titles still use.
    pub(super) fn entries(&self, titles: &[Title]) -> BTreeMap<String, FileEntry> {
        let used = titles.iter().flat_map(|title| title.screenshots.iter().chain([&title.package]));
        let kept = used.filter_map(|path| Some((path.clone(), self.earlier_entry(path)?.clone())));
        let added = self.new_files.iter().map(|(path, bytes)| (path.clone(), FileEntry::of(bytes)));
        kept.chain(added).collect()
    }

    /// Gives the index's file, unless the folder has been published to meanwhile.
    pub(super) fn sign(&self, index: &Index, key: &SecretKey) -> Result<String> {
        let sequence = |index: &Option<Index>| index.as_ref().map(|index| index.sequence);
        ensure!(
            sequence(&read_index(self.root)?) == sequence(&self.earlier),
            "{}: something else has published to it meanwhile; run this again",
            printable_path(self.root)
        );
        index.to_text(key).at(self.root)
    }

    /// The index comes last, so that at every moment the one in the folder has all of its packages.
    pub(super) fn write(&self, index: &Index, signed: &str) -> Result<()> {
        fs::create_dir_all(self.root).at(self.root)?;
        new_file::remove_abandoned(self.root);
        let files = self.new_files.iter().map(|(path, bytes)| (path.as_str(), bytes.as_slice()));
        for (path, bytes) in files.chain([(Index::FILE, signed.as_bytes())]) {
            let file: PathBuf = self.root.join(path);
            if fs::read(&file).is_ok_and(|present| present == bytes) {
                continue;
            }
            fs::create_dir_all(file.parent().unwrap_or(self.root))
                .and_then(|()| disk::replace(&file, bytes, self.root))
                .at(&file)?;
        }
        self.remove_unused(index);
        Ok(())
    }

    /// Only what was listed is removed, since the author may keep files of their own here.
    fn remove_unused(&self, index: &Index) {
        // On some disks a title that has changed its letter case still has the same files.
        let is_same = |one: &str, other: &str| one.to_lowercase() == other.to_lowercase();
        let earlier = self.earlier.iter().flat_map(|earlier| earlier.files.keys());
        for path in earlier.filter(|path| !index.files.contains_key(*path)) {
            if index.files.keys().any(|used| is_same(used, path)) {
                continue;
            }
            fs::remove_file(self.root.join(path)).ok();
            let folders = Path::new(path).ancestors().skip(1).filter(|it| *it != Path::new(""));
            folders.for_each(|folder| _ = fs::remove_dir(self.root.join(folder)));
        }
    }
}
