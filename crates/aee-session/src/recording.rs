//! A run in a file. It is a zip of:
//!
//! - `recording.toml`: the format, the setup, the applet, its arguments and the modules' digests
//! - `input.script`: the inputs
//! - `frames.bin`: for each applet frame, its time and its digest, as little-endian 64-bit numbers
//! - `answers.bin`, if the Shop was used: each answer that it got, after its length in 32 bits
//! - `packages/NAME.aee`: each package; one that never ran, or ran natively, has no module, and
//!   an add-on has its resources only if its applet ran
//! - `files/NAME/FILE` and `shared/FILE`: the stored files at the start
//! - `states/NUMBER.zip` and `state-packages/NUMBER.aee`: each state that the run went on from,
//!   without its packages, and those packages. A run that began with one has no other packages.
//!
//! Format 1 has no states, and the first firmware.

use std::path::PathBuf;
use std::time::SystemTime;

use aee_formats::versioned;
use aee_runtime::{MemoryStorage, Package, Script, Setup};
use aee_sdk::{ClassId, Millis};
use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use crate::config::RunConfig;
use crate::counter::Answer;
use crate::firmware::Firmware;
use crate::frames::{FrameCheck, FrameDigest};
use crate::replay::{Load, Replay};
use crate::state::{self, State};
use crate::zips::{self, Entries, InnerZips, Shelf, Zip};

const FORMAT: u32 = 2;
const WHAT: &str = "a recording";
const HEADER: &str = "recording.toml";
const INPUT: &str = "input.script";
const FRAMES: &str = "frames.bin";
const ANSWERS: &str = "answers.bin";
pub(crate) const FRAME_BYTES: usize = 16;
/// What an answer is counted as, besides its own bytes.
pub(crate) const ANSWER_BYTES: usize = 64;
const MAX_ANSWERS: usize = Recording::MAX_BYTES / ANSWER_BYTES;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Header {
    format: u32,
    #[serde(default = "first_firmware")]
    firmware: Firmware,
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
    /// Whether it begins with state 0.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    is_resumed: bool,
    /// For the states from 1 on: when each is loaded, and after how many inputs.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    loads: Vec<(u64, usize)>,
    setup: Setup,
    modules: Vec<ModuleEntry>,
}

fn first_firmware() -> Firmware {
    Firmware::V1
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
    let Some(module) = package.binary() else {
        return package.manifest().source_digest.clone().unwrap_or_default();
    };
    let mut hasher = xxhash_rust::xxh3::Xxh3::new();
    hasher.update(module);
    package.resources().values().for_each(|bytes| hasher.update(bytes));
    format!("{:032x}", hasher.digest128())
}

impl Recording {
    /// The most that one may take, packed or unpacked.
    pub const MAX_BYTES: usize = zips::MAX_BYTES;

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
        let check = FrameCheck::new(self.frames, self.replay.config.firmware, self.is_cut_short);
        (self.replay, check)
    }

    /// The `.aeerec` file.
    pub fn to_bytes(&self) -> Result<Vec<u8>> {
        let Replay { config, files, resumed, script, loads, answers, .. } = &self.replay;
        let frames = self.frames.iter().flat_map(|frame| [frame.at.0, frame.pixels]);
        let mut entries: Entries = vec![
            (HEADER.into(), toml::to_string(&self.header())?.into()),
            (INPUT.into(), script.to_string().into()),
            (FRAMES.into(), frames.flat_map(u64::to_le_bytes).collect()),
        ];
        if !answers.is_empty() {
            let framed =
                |answer: &Answer| [&(answer.len() as u32).to_le_bytes(), &**answer].concat();
            entries.push((ANSWERS.into(), answers.iter().flat_map(framed).collect()));
        }
        if resumed.is_none() {
            for package in &config.packages {
                entries.push((package_path(&package.manifest().name), package.to_bytes()?));
            }
            entries.extend(zips::stored_files(files, &config.packages)?);
        }
        let mut shelf = Shelf::default();
        let loaded = loads.iter().map(|load| &load.state).zip(1..);
        for (state, number) in resumed.iter().zip([0]).chain(loaded) {
            entries.push((state_path(number), zips::write(state.entries(&mut shelf)?, WHAT)?));
        }
        entries.extend(shelf.entries()?);
        zips::write(entries, WHAT)
    }

    fn header(&self) -> Header {
        let Replay { config, resumed, loads, end, .. } = &self.replay;
        let entry = |(package, digest): (&Package, &String)| ModuleEntry {
            name: package.manifest().name.clone(),
            digest: digest.clone(),
        };
        Header {
            format: FORMAT,
            firmware: config.firmware,
            applet: config.applet.0,
            args: config.args.clone(),
            has_launcher: config.has_launcher,
            end_ms: end.0,
            is_cut_short: self.is_cut_short,
            source: self.source.as_ref().map(|source| source.path.clone()),
            source_created: self.source.as_ref().and_then(|source| source.created),
            is_resumed: resumed.is_some(),
            loads: loads.iter().map(|load| (load.at.0, load.after_inputs)).collect(),
            setup: config.setup.clone(),
            modules: config.packages.iter().zip(&self.digests).map(entry).collect(),
        }
    }

    /// Reads an `.aeerec` file.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let zip = Zip::open(bytes, WHAT)?;
        let header: Header = versioned::parse(zip.text(HEADER)?, FORMAT).context(HEADER)?;
        let end = Millis(header.end_ms);
        let limit: Millis = Script::MAX_TIME;
        ensure!(end <= limit, "{HEADER}: `end_ms` is past the limit of {limit}");
        let mut inner = InnerZips::of(&zip);
        let packages =
            header.modules.iter().map(|module| inner.package(&package_path(&module.name)));
        let config = RunConfig {
            packages: packages.collect::<Result<_>>()?,
            setup: header.setup,
            firmware: header.firmware,
            applet: ClassId(header.applet),
            args: header.args,
            has_launcher: header.has_launcher,
            source: None,
        };
        let resumed: Option<State> =
            header.is_resumed.then(|| read_state(&mut inner, 0)).transpose()?;
        let (files, config): (MemoryStorage, RunConfig) = match &resumed {
            Some(state) => (state.files().clone(), state.config().clone()),
            None => (zip.stored_files(&config.packages)?, config),
        };
        let read_load = |(&(at, after_inputs), number): (&(u64, usize), usize)| -> Result<Load> {
            Ok(Load { at: Millis(at), after_inputs, state: read_state(&mut inner, number)? })
        };
        let loads: Vec<Load> =
            header.loads.iter().zip(1..).map(read_load).collect::<Result<_>>()?;
        let script: Script = zip.text(INPUT)?.parse().context(INPUT)?;
        let answers: Vec<Answer> = read_answers(zip.file(ANSWERS).unwrap_or_default())?;
        let created: Option<SystemTime> = header.source_created;
        Ok(Self {
            replay: Replay { config, files, resumed, script, loads, answers, end },
            source: header.source.map(|path| RecordedSource { path, created }),
            frames: read_frames(zip.file(FRAMES)?)?,
            digests: header.modules.into_iter().map(|module| module.digest).collect(),
            is_cut_short: header.is_cut_short,
        })
    }
}

fn package_path(name: &str) -> String {
    format!("packages/{name}.aee")
}

fn state_path(number: usize) -> String {
    format!("states/{number}.zip")
}

fn read_state(inner: &mut InnerZips<'_>, number: usize) -> Result<State> {
    let path: String = state_path(number);
    State::read(&inner.open(&path, state::WHAT)?, inner).context(path)
}

fn read_answers(mut bytes: &[u8]) -> Result<Vec<Answer>> {
    let mut answers: Vec<Answer> = Vec::new();
    while let Some((length, rest)) = bytes.split_first_chunk() {
        let (answer, rest): (&[u8], &[u8]) = (rest
            .split_at_checked(u32::from_le_bytes(*length) as usize))
        .with_context(|| format!("{ANSWERS} ends in the middle of an answer"))?;
        ensure!(answers.len() < MAX_ANSWERS, "{ANSWERS} has over {MAX_ANSWERS} answers");
        answers.push(answer.into());
        bytes = rest;
    }
    Ok(answers)
}

fn read_frames(bytes: &[u8]) -> Result<Vec<FrameDigest>> {
    ensure!(bytes.len().is_multiple_of(FRAME_BYTES), "{FRAMES} ends in the middle of a frame");
    let frame = |&[at, pixels]: &[[u8; 8]; 2]| FrameDigest {
        at: Millis(u64::from_le_bytes(at)),
        pixels: u64::from_le_bytes(pixels),
    };
    Ok(bytes.as_chunks().0.as_chunks().0.iter().map(frame).collect())
}
