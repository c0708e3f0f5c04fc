//! What a page plays. It is a zip of either `recording.aeerec`, or `launch.toml` and the packages.
//!
//! A page carries the player that reads it, so this has no versions.

use aee_formats::archive::{self, Files};
use aee_runtime::{Package, Setup};
use aee_sdk::ClassId;
use aee_session::{Firmware, Recording, RunConfig};
use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

const RECORDING: &str = "recording.aeerec";
const LAUNCH: &str = "launch.toml";
const PACKAGES: &str = "packages/";

/// What a page plays.
pub enum Bundle {
    /// An applet, for the visitor to play.
    Applet(Launch),
    /// A recording, to be shown and checked.
    Recording(Box<Recording>),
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

    /// The run that it starts.
    pub fn config(&self) -> &RunConfig {
        match self {
            Self::Applet(launch) => &launch.config,
            Self::Recording(recording) => &recording.replay.config,
        }
    }

    /// Its bytes, for a page.
    pub fn to_bytes(&self) -> Result<Vec<u8>> {
        let files: Vec<(String, Vec<u8>)> = match self {
            Self::Applet(launch) => launch.files()?,
            Self::Recording(recording) => vec![(RECORDING.into(), recording.to_bytes()?)],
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
            None => Self::Applet(Launch::from_files(&files)?),
        })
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
        let packages = self.config.packages.iter().map(|package| {
            Ok((format!("{PACKAGES}{}", package.manifest().name), package.to_bytes()?))
        });
        packages.chain([Ok((LAUNCH.into(), toml::to_string(&header)?.into()))]).collect()
    }

    fn from_files(files: &Files) -> Result<Self> {
        let header: Header = toml::from_slice(files.get(LAUNCH).context(LAUNCH)?)?;
        let packages = files.iter().filter(|(path, _)| path.starts_with(PACKAGES));
        let config = RunConfig {
            setup: header.setup,
            firmware: Firmware::default(),
            packages: packages
                .map(|(_, bytes)| Package::from_bytes(bytes))
                .collect::<Result<_, _>>()?,
            applet: ClassId(header.applet),
            args: header.args,
            has_launcher: true,
            source: None,
        };
        Ok(Self { config, keeps_seed: header.keeps_seed, keeps_language: header.keeps_language })
    }
}
