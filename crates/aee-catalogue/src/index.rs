//! A catalogue's signed index.

use std::collections::{BTreeMap, BTreeSet};

use aee_formats::text::printable;
use aee_runtime::{Manifest, Package, Picture};
use anyhow::{Context, Result, bail, ensure};
use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde::{Deserialize, Serialize};

use crate::key::{self, PublicKey, SecretKey};
use crate::signed::{self, Signed};

const MAX_NAME_BYTES: usize = 64;
const MAX_PATH_BYTES: usize = 255;
/// A larger icon is left out of the index, and the Shop draws a tile in its place.
const MAX_ICON_BYTES: usize = 4096;

/// What a catalogue offers, and the size and hash of each of its files.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Index {
    format: u32,
    /// The publisher's.
    pub key: PublicKey,
    /// What the catalogue calls itself.
    pub name: String,
    /// It rises with each publication, so that an old index cannot pass for the latest.
    pub sequence: u64,
    /// In order of name.
    #[serde(default, rename = "title")]
    pub titles: Vec<Title>,
    /// By path within the catalogue.
    #[serde(default)]
    pub files: BTreeMap<String, FileEntry>,
}

/// One package of a catalogue.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Title {
    /// The path of its `.aee` file.
    pub package: String,
    /// The paths of its pictures.
    #[serde(default)]
    pub screenshots: Vec<String>,
    /// A PNG in base64, so that browsing fetches nothing but the index.
    icon: Option<String>,
    /// Its package's, with no blank lines in its descriptions.
    pub manifest: Manifest,
}

/// What a file must be.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct FileEntry {
    /// In bytes.
    pub size: usize,
    /// In hexadecimal.
    pub sha256: String,
}

impl FileEntry {
    /// That of these bytes.
    pub fn of(bytes: &[u8]) -> Self {
        Self { size: bytes.len(), sha256: key::sha256(bytes) }
    }

    /// Finds out whether these are its bytes.
    pub fn check(&self, bytes: &[u8]) -> Result<()> {
        let (size, declared): (usize, usize) = (bytes.len(), self.size);
        ensure!(size <= declared, "it is larger than the {declared} bytes that the index declares");
        ensure!(size == declared, "it ends after {size} of its {declared} bytes");
        ensure!(
            Self::of(bytes) == *self,
            "it has been changed: its hash is not the one in the index"
        );
        Ok(())
    }
}

/// A manifest as an index holds it. Blank lines and the ends of lines are not signed.
pub(crate) fn listed(manifest: &Manifest) -> Manifest {
    let mut manifest: Manifest = manifest.clone();
    for text in manifest.description.iter_mut().chain(manifest.descriptions.values_mut()) {
        let lines = text.lines().map(str::trim).filter(|line| !line.is_empty());
        *text = lines.collect::<Vec<&str>>().join("\n");
    }
    manifest
}

impl Title {
    /// With no screenshots yet.
    pub fn new(package: &Package, path: &str) -> Self {
        let manifest: Manifest = listed(package.manifest());
        let png: Option<&Vec<u8>> =
            manifest.icon.as_ref().and_then(|it| package.resources().get(it));
        let icon = png.filter(|png| png.len() <= MAX_ICON_BYTES).map(|png| STANDARD.encode(png));
        Self { package: path.into(), screenshots: Vec::new(), icon, manifest }
    }

    /// Its icon, if it has one that is sound.
    pub fn icon(&self) -> Option<Picture> {
        let png: Vec<u8> = STANDARD.decode(self.icon.as_ref()?).ok()?;
        (png.len() <= MAX_ICON_BYTES).then(|| Picture::from_png(&png).ok())?
    }
}

/// Such a path means the same in an address and on every disk, once it is percent-encoded.
fn stays_inside(path: &str) -> bool {
    let is_plain = |part: &str| -> bool {
        !part.is_empty()
            && !part.ends_with('.')
            && part.chars().all(|letter| letter.is_alphanumeric() || "-_.".contains(letter))
    };
    path.len() <= MAX_PATH_BYTES && path.split('/').all(is_plain)
}

impl Signed for Index {
    const KIND: &str = "a catalogue's index";
    const FORMAT: u32 = 1;
    const MAX_BYTES: usize = 16 << 20;

    fn signer(&self) -> PublicKey {
        self.key
    }
}

impl Index {
    /// Its path within the catalogue.
    pub const FILE: &str = "catalogue.toml";
    /// The most that it may take.
    pub const MAX_BYTES: usize = <Self as Signed>::MAX_BYTES;
    /// The most packages that it may list.
    pub const MAX_TITLES: usize = 5000;

    /// An empty one, before its first publication.
    pub fn new(name: &str, key: PublicKey) -> Self {
        let (titles, files) = Default::default();
        Self { format: Self::FORMAT, key, name: name.into(), sequence: 0, titles, files }
    }

    /// Reads one, and checks that its own key signed it.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let index: Self = signed::read(bytes)?;
        index.check()?;
        Ok(index)
    }

    /// Its file.
    pub fn to_text(&self, key: &SecretKey) -> Result<String> {
        self.check()?;
        self.to_unchecked_text(key)
    }

    /// For testing what is done with an index that breaks the rules.
    #[doc(hidden)]
    pub fn to_unchecked_text(&self, key: &SecretKey) -> Result<String> {
        signed::write(self, key)
    }

    fn check(&self) -> Result<()> {
        let is_one_line: bool = !self.name.contains(char::is_control);
        ensure!(
            is_one_line && (1..=MAX_NAME_BYTES).contains(&self.name.len()),
            "a catalogue's name is one line of 1 to {MAX_NAME_BYTES} bytes"
        );
        let (count, limit): (usize, usize) = (self.titles.len(), Self::MAX_TITLES);
        ensure!(count <= limit, "it has {count} titles, and the limit is {limit}");
        let used = self.titles.iter().flat_map(|it| it.screenshots.iter().chain([&it.package]));
        if let Some(path) = self.files.keys().chain(used).find(|path| !stays_inside(path)) {
            bail!("the path {:.80} leaves the catalogue, or is not a plain one", printable(path));
        }
        let mut names: BTreeSet<String> = BTreeSet::new();
        for title in &self.titles {
            let name: String = format!("{:.64}", printable(&title.manifest.name));
            ensure!(names.insert(name.to_lowercase()), "it lists {name} twice");
            self.check_title(title).context(name)?;
        }
        Ok(())
    }

    fn check_title(&self, Title { package, manifest, .. }: &Title) -> Result<()> {
        manifest.check_listed()?;
        let file: &FileEntry =
            self.files.get(package).with_context(|| format!("{package} has no size or hash"))?;
        let limit: usize = Package::MAX_BYTES;
        ensure!(file.size <= limit, "it has {} bytes, and the limit is {limit}", file.size);
        Ok(())
    }
}
