//! A run in a file. It is a zip of:
//!
//! - `recording.toml`: the format, the setup, the applet, its arguments and the modules' digests
//! - `input.script`: the inputs
//! - `frames.bin`: for each applet frame, its time and its digest, as little-endian 64-bit numbers
//! - `packages/NAME.aee`: each package; one that never ran, or ran natively, has no module, and
//!   an add-on has its resources only if its applet ran
//! - `files/NAME/FILE` and `shared/FILE`: the stored files at the start

use std::path::PathBuf;
use std::time::SystemTime;

use aee_formats::archive::{self, Files};
use aee_formats::versioned;
use aee_runtime::{FileName, MemoryStorage, Package, Script, Setup, Storage};
use aee_sdk::{ClassId, Millis};
use anyhow::{Context, Result, anyhow, ensure};
use serde::{Deserialize, Serialize};

use crate::config::{RunConfig, folders};
use crate::firmware::Firmware;
use crate::frames::{FrameCheck, FrameDigest};
use crate::replay::Replay;

const FORMAT: u32 = 1;
const HEADER: &str = "recording.toml";
const INPUT: &str = "input.script";
const FRAMES: &str = "frames.bin";
pub(crate) const FRAME_BYTES: usize = 16;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Header {
    format: u32,
    applet: u32,
    args: Vec<String>,
    #[serde(rename = "has_home")]
    has_launcher: bool,
    end_ms: u64,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    is_cut_short: bool,
    source: Option<PathBuf>,
    #[serde(rename = "source_birth")]
    source_created: Option<SystemTime>,
    setup: Setup,
    modules: Vec<ModuleEntry>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct ModuleEntry {
    name: String,
    digest: String,
}

/// Where a recording says that its applet came from. A stranger's recording can say anything.
pub struct RecordedSource {
    /// The package file or the project folder.
    pub path: PathBuf,
    /// When that was created, which a copy of it does not keep.
    pub created: Option<SystemTime>,
}

/// A run, and the frames that it showed.
pub struct Recording {
    /// What repeats the run.
    pub replay: Replay,
    /// Whoever reads or writes the file checks or sets this, since it takes a disk.
    pub source: Option<RecordedSource>,
    frames: Vec<FrameDigest>,
    /// The digest of each package, as it ran.
    digests: Vec<String>,
    /// The run went on after the recording had reached its limit.
    is_cut_short: bool,
}

/// Tells one build from another. A native module has only its sources to go by.
pub(crate) fn module_digest(package: &Package) -> String {
    let Some(wasm) = package.wasm() else {
        return package.manifest().source_digest.clone().unwrap_or_default();
    };
    let mut hasher = xxhash_rust::xxh3::Xxh3::new();
    hasher.update(wasm);
    package.resources().values().for_each(|bytes| hasher.update(bytes));
    format!("{:032x}", hasher.digest128())
}

impl Recording {
    /// The most that one may take, packed or unpacked.
    pub const MAX_BYTES: usize = 128 << 20;

    pub(crate) fn new(
        replay: Replay,
        frames: Vec<FrameDigest>,
        digests: Vec<String>,
        is_cut_short: bool,
    ) -> Self {
        Self { replay, source: None, frames, digests, is_cut_short }
    }

    /// Whether this very build was on the handset.
    pub fn has_build(&self, package: &Package) -> bool {
        self.digests.contains(&module_digest(package))
    }

    /// The run, and an observer that compares its frames with the recorded ones.
    pub fn into_check(self) -> (Replay, FrameCheck) {
        // Frames shown while the applets stop are not the ones that the longer run showed.
        let cut_at: Option<Millis> = self.is_cut_short.then_some(self.replay.end);
        let mut frames: Vec<FrameDigest> = self.frames;
        frames.retain(|frame| cut_at.is_none_or(|cut_at| frame.at < cut_at));
        let check = FrameCheck::new(frames, self.replay.config.firmware, cut_at);
        (self.replay, check)
    }

    /// The `.aeerec` file.
    pub fn to_bytes(&self) -> Result<Vec<u8>> {
        let Replay { config, files: stored, script, .. } = &self.replay;
        let frames = self.frames.iter().flat_map(|frame| [frame.at.0, frame.pixels]);
        let mut files: Vec<(String, Vec<u8>)> = vec![
            (HEADER.into(), toml::to_string(&self.header())?.into()),
            (INPUT.into(), script.to_string().into()),
            (FRAMES.into(), frames.flat_map(u64::to_le_bytes).collect()),
        ];
        for package in &config.packages {
            files.push((package_path(&package.manifest().name), package.to_bytes()?));
        }
        for folder in folders(&config.packages) {
            for (name, _) in stored.list(&folder)? {
                files.push((format!("{}/{name}", folder.path()), stored.read_all(&folder, &name)?));
            }
        }
        let size: usize = files.iter().map(|(_, bytes)| bytes.len()).sum();
        let limit: usize = Self::MAX_BYTES;
        ensure!(size <= limit, "the run takes {size} bytes, and a recording holds {limit}");
        Ok(archive::zip(files.into_iter())?)
    }

    fn header(&self) -> Header {
        let Replay { config, end, .. } = &self.replay;
        let entry = |(package, digest): (&Package, &String)| ModuleEntry {
            name: package.manifest().name.clone(),
            digest: digest.clone(),
        };
        Header {
            format: match config.firmware {
                Firmware::V1 => FORMAT,
            },
            applet: config.applet.0,
            args: config.args.clone(),
            has_launcher: config.has_launcher,
            end_ms: end.0,
            is_cut_short: self.is_cut_short,
            source: self.source.as_ref().map(|source| source.path.clone()),
            source_created: self.source.as_ref().and_then(|source| source.created),
            setup: config.setup.clone(),
            modules: config.packages.iter().zip(&self.digests).map(entry).collect(),
        }
    }

    /// Reads an `.aeerec` file.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let files: Files =
            archive::unzip(bytes, "a recording", Self::MAX_BYTES).map_err(anyhow::Error::msg)?;
        let header: Header = versioned::parse(text(&files, HEADER)?, FORMAT).context(HEADER)?;
        let end = Millis(header.end_ms);
        let limit: Millis = Script::MAX_TIME;
        ensure!(end <= limit, "{HEADER}: `end_ms` is past the limit of {limit}");
        let config = RunConfig {
            setup: header.setup,
            firmware: Firmware::V1,
            packages: read_packages(&files, &header.modules)?,
            applet: ClassId(header.applet),
            args: header.args,
            has_launcher: header.has_launcher,
            source: None,
        };
        let stored: MemoryStorage = read_stored_files(&files, &config.packages)?;
        let script: Script = text(&files, INPUT)?.parse().context(INPUT)?;
        let created: Option<SystemTime> = header.source_created;
        Ok(Self {
            replay: Replay { config, files: stored, script, end },
            source: header.source.map(|path| RecordedSource { path, created }),
            frames: read_frames(file(&files, FRAMES)?)?,
            digests: header.modules.into_iter().map(|module| module.digest).collect(),
            is_cut_short: header.is_cut_short,
        })
    }
}

fn package_path(name: &str) -> String {
    format!("packages/{name}.aee")
}

fn file<'a>(files: &'a Files, name: &str) -> Result<&'a [u8]> {
    Ok(files.get(name).with_context(|| format!("it has no {name}, so it is not a recording"))?)
}

fn text<'a>(files: &'a Files, name: &'static str) -> Result<&'a str> {
    str::from_utf8(file(files, name)?).context(name)
}

fn read_packages(files: &Files, modules: &[ModuleEntry]) -> Result<Vec<Package>> {
    let mut room: usize = Recording::MAX_BYTES;
    let mut packages: Vec<Package> = Vec::new();
    for module in modules {
        let path: String = package_path(&module.name);
        let bytes: &[u8] = file(files, &path)?;
        // Unpacking it first counts what a package would skip, too.
        let entries: Files = archive::unzip(bytes, "a package", room)
            .map_err(|cause| anyhow!("{path}, with the packages before it: {cause}"))?;
        room = room.saturating_sub(bytes.len() + entries.values().map(Vec::len).sum::<usize>());
        packages.push(Package::from_bytes(bytes).context(path)?);
    }
    Ok(packages)
}

fn read_stored_files(files: &Files, packages: &[Package]) -> Result<MemoryStorage> {
    let mut stored = MemoryStorage::default();
    for folder in folders(packages) {
        let prefix: String = folder.path() + "/";
        for (path, bytes) in files {
            let Some(name) = path.strip_prefix(&prefix) else { continue };
            let name =
                FileName::new(name).with_context(|| format!("{path:?} is not a file name"))?;
            stored.write(&folder, &name, bytes)?;
        }
    }
    Ok(stored)
}

fn read_frames(bytes: &[u8]) -> Result<Vec<FrameDigest>> {
    ensure!(bytes.len().is_multiple_of(FRAME_BYTES), "{FRAMES} ends in the middle of a frame");
    let frame = |&[at, pixels]: &[[u8; 8]; 2]| FrameDigest {
        at: Millis(u64::from_le_bytes(at)),
        pixels: u64::from_le_bytes(pixels),
    };
    Ok(bytes.as_chunks().0.as_chunks().0.iter().map(frame).collect())
}
