//! A run in a file. It is a zip of:
//!
//! - `recording.toml`: the format, the setup, the applet, its arguments and the modules' digests
//! - `input.script`: the inputs
//! - `frames.bin`: for each applet frame, its time and its digest, as little-endian 64-bit numbers
//! - `packages/NAME.aee`: each package; one that never ran, or ran natively, has no module
//! - `files/NAME/FILE` and `shared/FILE`: the stored files at the start

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use aee_formats::versioned;
use aee_runtime::{
    FileName, FrameRecord, Handset, Happening, Manifest, MemoryStorage, Package, Resources, Script,
    Setup, Storage,
};
use aee_sdk::{ClassId, Millis};
use anyhow::{Context, Result, anyhow, ensure};
use serde::{Deserialize, Serialize};

use crate::disk::{self, At};
use crate::session::{Course, LAUNCHER_CLASS, Plan, Session};

const FORMAT: u32 = 1;
const MAX_BYTES: usize = 128 << 20;
const HEADER: &str = "recording.toml";
const INPUT: &str = "input.script";
const FRAMES: &str = "frames.bin";

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Header {
    format: u32,
    applet: u32,
    args: Vec<String>,
    has_home: bool,
    end_ms: u64,
    source: Option<PathBuf>,
    /// When the source was created, which a copy of it does not keep.
    source_birth: Option<SystemTime>,
    setup: Setup,
    modules: Vec<ModuleEntry>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct ModuleEntry {
    name: String,
    digest: String,
}

/// When a frame was shown, and a digest of its pixels.
pub type Frame = (Millis, u64);

/// The launcher's and the notices' frames are left out, so that restyling them spoils no recording.
pub fn frames_of(handset: &Handset) -> impl Iterator<Item = Frame> {
    handset.happenings().iter().filter_map(|happening| match happening {
        Happening::Frame(FrameRecord { at, applet, digest, .. }) if *applet > LAUNCHER_CLASS => {
            Some((*at, *digest))
        }
        _ => None,
    })
}

/// Tells one build from another. A native module has only its sources to go by.
pub fn module_digest(package: &Package) -> String {
    let Some(wasm) = package.wasm() else {
        return package.manifest().source_digest.clone().unwrap_or_default();
    };
    let mut hasher: xxhash_rust::xxh3::Xxh3 = xxhash_rust::xxh3::Xxh3::new();
    hasher.update(wasm);
    package.resources().values().for_each(|bytes| hasher.update(bytes));
    format!("{:032x}", hasher.digest128())
}

pub struct Recording {
    pub course: Course,
    pub frames: Vec<Frame>,
    /// The digest of each of the plan's packages, as it ran.
    pub digests: Vec<String>,
}

/// What the launcher needs of a package that it never starts.
fn without_module(package: &Package) -> Result<Package> {
    let manifest: Manifest = package.manifest().clone();
    let icon: Resources = manifest
        .icon
        .iter()
        .map(|name| (name.clone(), package.resources()[name].clone()))
        .collect();
    Ok(Package::sandboxed(manifest, icon, Vec::new())?)
}

fn birth_of(path: &Path) -> Option<SystemTime> {
    path.metadata().ok()?.created().ok()
}

impl Recording {
    /// `frames` are all that the session has shown.
    pub fn new(session: &Session, frames: Vec<Frame>) -> Result<Self> {
        let mut course: Course = session.course();
        let digests: Vec<String> = course.plan.packages.iter().map(module_digest).collect();
        let has_run = |package: &Package| -> bool { session.handset().has_ever_loaded(package) };
        // An applet that never ran has no bearing on the run, and its files are its user's business.
        let used: Plan = Plan {
            packages: course
                .plan
                .packages
                .iter()
                .filter(|&package| has_run(package))
                .cloned()
                .collect(),
            ..course.plan.clone()
        };
        course.data = used.copy_data(&course.data)?;
        for package in course
            .plan
            .packages
            .iter_mut()
            .filter(|package| package.wasm().is_none() || !has_run(package))
        {
            *package = without_module(package)?;
        }
        Ok(Self { course, frames, digests })
    }

    /// Runs the course to learn its frames.
    pub fn of(course: &Course) -> Result<Self> {
        let mut frames: Vec<Frame> = Vec::new();
        let session: Session = course.run(&mut |handset| frames.extend(frames_of(handset)))?;
        Self::new(&session, frames)
    }

    pub fn write(&self, path: &Path) -> Result<()> {
        let Course { plan, data, script, end } = &self.course;
        let names = plan.packages.iter().map(|package| package.manifest().name.clone());
        let header: Header = Header {
            format: FORMAT,
            applet: plan.applet.0,
            args: plan.args.clone(),
            has_home: plan.has_home,
            end_ms: end.0,
            source: plan
                .source
                .as_deref()
                .map(std::path::absolute)
                .transpose()?
                .filter(|path| path.to_str().is_some()),
            source_birth: plan.source.as_deref().and_then(birth_of),
            setup: plan.setup.clone(),
            modules: names
                .zip(self.digests.clone())
                .map(|(name, digest)| ModuleEntry { name, digest })
                .collect(),
        };
        let frames: Vec<u8> = self
            .frames
            .iter()
            .flat_map(|(at, digest)| [at.0, *digest])
            .flat_map(u64::to_le_bytes)
            .collect();
        let mut files: Vec<(String, Vec<u8>)> = vec![
            (HEADER.into(), toml::to_string(&header)?.into()),
            (INPUT.into(), script.to_string().into()),
            (FRAMES.into(), frames),
        ];
        for package in &plan.packages {
            files.push((format!("packages/{}.aee", package.manifest().name), package.to_bytes()?));
        }
        for folder in plan.folders() {
            for (name, _) in data.list(&folder)? {
                files.push((format!("{}/{name}", folder.path()), data.read_all(&folder, &name)?));
            }
        }
        let size: usize = files.iter().map(|(_, bytes)| bytes.len()).sum();
        ensure!(
            size <= MAX_BYTES,
            "{}: the run takes {size} bytes, and a recording holds {MAX_BYTES}",
            path.display()
        );
        disk::write(path, &aee_formats::archive::zip(files.into_iter())?)
    }

    pub fn read(path: &Path) -> Result<Self> {
        Self::from_bytes(&disk::read(path, MAX_BYTES)?).at(path)
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let files: Resources = aee_formats::archive::unzip(bytes, "a recording", MAX_BYTES)
            .map_err(|cause| anyhow!(cause))?;
        let file = |name: &str| -> Result<&[u8]> {
            Ok(files
                .get(name)
                .with_context(|| format!("it has no {name}, so it is not a recording"))?)
        };
        let header: Header =
            versioned::parse(str::from_utf8(file(HEADER)?).context(HEADER)?, FORMAT)
                .context(HEADER)?;
        ensure!(
            Millis(header.end_ms) <= Script::MAX_TIME,
            "{HEADER}: `end_ms` is past the limit of {}",
            Script::MAX_TIME
        );
        let mut room: usize = MAX_BYTES;
        let mut packages: Vec<Package> = Vec::new();
        for module in &header.modules {
            let name: String = format!("packages/{}.aee", module.name);
            let bytes: &[u8] = file(&name)?;
            // Unpacking it first counts what a package would skip, too.
            let entries: Resources = aee_formats::archive::unzip(bytes, "a package", room)
                .map_err(|cause| anyhow!("{name}, with the packages before it: {cause}"))?;
            room = room.saturating_sub(
                entries.into_values().map(|entry| entry.len()).sum::<usize>() + bytes.len(),
            );
            packages.push(Package::from_bytes(bytes).context(name)?);
        }
        let Header { setup, args, has_home, source, source_birth, .. } = header;
        // Building a project runs its code, so a stranger's recording must not get to pick one.
        let source: Option<PathBuf> = source.filter(|path| {
            path.is_absolute() && (path.is_file() || birth_of(path) == source_birth)
        });
        let plan: Plan =
            Plan { setup, packages, applet: ClassId(header.applet), args, has_home, source };

        let mut data: MemoryStorage = MemoryStorage::default();
        for folder in plan.folders() {
            let prefix: String = folder.path() + "/";
            for (name, bytes) in
                files.iter().filter_map(|(path, bytes)| Some((path.strip_prefix(&prefix)?, bytes)))
            {
                data.write(
                    &folder,
                    &FileName::new(name)
                        .with_context(|| format!("{prefix}{name:?} is not a file name"))?,
                    bytes,
                )?;
            }
        }
        ensure!(file(FRAMES)?.len().is_multiple_of(16), "{FRAMES} ends in the middle of a frame");
        let numbers: &[[u8; 8]] = file(FRAMES)?.as_chunks().0;
        let frames = numbers
            .as_chunks()
            .0
            .iter()
            .map(|&[at, digest]| (Millis(u64::from_le_bytes(at)), u64::from_le_bytes(digest)));
        let script: Script = str::from_utf8(file(INPUT)?).context(INPUT)?.parse().context(INPUT)?;
        Ok(Self {
            course: Course { plan, data, script, end: Millis(header.end_ms) },
            frames: frames.collect(),
            digests: header.modules.into_iter().map(|module| module.digest).collect(),
        })
    }
}
