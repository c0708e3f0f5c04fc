//! What a page plays. It is a zip of `recording.aeerec`, or of `launch.toml` and the packages, or
//! of a catalogue's name, its key and the built-in packages that it needs.
//!
//! A page carries the player that reads it, so this has no versions.

use aee_catalogue::PublicKey;
use aee_formats::archive::{self, Files};
use aee_runtime::{Package, Setup};
use aee_sdk::ClassId;
use aee_session::{Firmware, Recording, RunConfig};
use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

const RECORDING: &str = "recording.aeerec";
const LAUNCH: &str = "launch.toml";
const PACKAGES: &str = "packages/";
const NAME: &str = "name.txt";
const KEY: &str = "key.txt";

/// What a page plays.
pub enum Bundle {
    /// An applet, for the visitor to play.
    Applet(Launch),
    /// A recording, to be shown and checked.
    Recording(Box<Recording>),
    /// Whatever is in the catalogue that the page is part of.
    Catalogue(Storefront),
}

/// What a catalogue's page knows before it has fetched anything.
pub struct Storefront {
    /// What the catalogue calls itself.
    pub name: String,
    /// The key that a browser pins on its first visit.
    pub key: PublicKey,
    /// The packages that come with AEE, and that its titles need.
    pub built_in: Vec<Package>,
}

/// An applet, and the handset that it starts on.
pub struct Launch {
    /// The run, but for its date, which is always the visitor's.
    pub config: RunConfig,
    /// Otherwise each visit has a new seed.
    pub keeps_seed: bool,
    /// Otherwise the handset speaks the browser's language.
    pub keeps_language: bool,
}

#[derive(Serialize, Deserialize)]
struct Header {
    applet: u32,
    args: Vec<String>,
    keeps_seed: bool,
    keeps_language: bool,
    setup: Setup,
}

impl Bundle {
    /// The most that a page may carry. A browser holds several copies while it loads.
    pub const MAX_BYTES: usize = 64 << 20;

    /// The run that it starts, unless the visitor chooses that.
    pub fn config(&self) -> Option<&RunConfig> {
        match self {
            Self::Applet(launch) => Some(&launch.config),
            Self::Recording(recording) => Some(&recording.replay.config),
            Self::Catalogue(_) => None,
        }
    }

    /// Its bytes, for a page.
    pub fn to_bytes(&self) -> Result<Vec<u8>> {
        let files: Vec<(String, Vec<u8>)> = match self {
            Self::Applet(launch) => launch.files()?,
            Self::Recording(recording) => vec![(RECORDING.into(), recording.to_bytes()?)],
            Self::Catalogue(storefront) => storefront.files()?,
        };
        let size: usize = files.iter().map(|(_, bytes)| bytes.len()).sum();
        let limit: usize = Self::MAX_BYTES;
        ensure!(size <= limit, "it takes {size} bytes, and a page holds {limit}");
        Ok(archive::zip(files.into_iter())?)
    }

    /// Reads what [`Self::to_bytes`] wrote.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        // What is packed already grows a little when it is packed again.
        let files: Files = archive::unzip(bytes, "the content of a page", 2 * Self::MAX_BYTES)
            .map_err(anyhow::Error::msg)?;
        Ok(match files.get(RECORDING) {
            Some(recording) => Self::Recording(Recording::from_bytes(recording)?.into()),
            None if files.contains_key(KEY) => Self::Catalogue(Storefront::from_files(&files)?),
            None => Self::Applet(Launch::from_files(&files)?),
        })
    }
}

fn pack(packages: &[Package]) -> impl Iterator<Item = Result<(String, Vec<u8>)>> {
    (packages.iter())
        .map(|package| Ok((format!("{PACKAGES}{}", package.manifest().name), package.to_bytes()?)))
}

fn unpack(files: &Files) -> Result<Vec<Package>> {
    let packed = files.iter().filter(|(path, _)| path.starts_with(PACKAGES));
    packed.map(|(_, bytes)| Ok(Package::from_bytes(bytes)?)).collect()
}

impl Storefront {
    fn files(&self) -> Result<Vec<(String, Vec<u8>)>> {
        let texts: [(&str, String); 2] = [(NAME, self.name.clone()), (KEY, self.key.to_string())];
        pack(&self.built_in)
            .chain(texts.map(|(path, text)| Ok((path.into(), text.into()))))
            .collect()
    }

    fn from_files(files: &Files) -> Result<Self> {
        let text = |path: &'static str| -> Result<&str> {
            Ok(str::from_utf8(files.get(path).context(path)?)?)
        };
        Ok(Self { name: text(NAME)?.into(), key: text(KEY)?.parse()?, built_in: unpack(files)? })
    }
}

impl Launch {
    fn files(&self) -> Result<Vec<(String, Vec<u8>)>> {
        let header = Header {
            applet: self.config.applet.0,
            args: self.config.args.clone(),
            keeps_seed: self.keeps_seed,
            keeps_language: self.keeps_language,
            setup: self.config.setup.clone(),
        };
        pack(&self.config.packages)
            .chain([Ok((LAUNCH.into(), toml::to_string(&header)?.into()))])
            .collect()
    }

    fn from_files(files: &Files) -> Result<Self> {
        let header: Header = toml::from_slice(files.get(LAUNCH).context(LAUNCH)?)?;
        let config = RunConfig {
            setup: header.setup,
            firmware: Firmware::default(),
            packages: unpack(files)?,
            applet: ClassId(header.applet),
            args: header.args,
            has_launcher: true,
            source: None,
        };
        Ok(Self { config, keeps_seed: header.keeps_seed, keeps_language: header.keeps_language })
    }
}
