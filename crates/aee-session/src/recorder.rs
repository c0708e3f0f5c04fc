//! Gathers a run's frames for as long as they fit in a recording.

use aee_runtime::{
    Folder, Handset, Manifest, MemoryStorage, ModuleKind, Package, Resources, Script, Storage,
};
use aee_sdk::Millis;
use anyhow::Result;

use crate::config::{RunConfig, copy_files};
use crate::frames::{FrameDigest, new_frames};
use crate::recording::{FRAME_BYTES, Recording, module_digest};
use crate::replay::Replay;

/// The header, the zip's own records, and what is kept of packages that never ran.
const OVERHEAD_BYTES: usize = 2 << 20;
/// The longest line of a script.
const INPUT_BYTES: usize = 32;

pub(crate) struct Recorder {
    frames: Vec<FrameDigest>,
    /// A package joins the recording, with its files, when its module is first loaded.
    has_run: Vec<bool>,
    stored_bytes: usize,
    /// The first instant that did not fit.
    cut_at: Option<Millis>,
}

fn folder_bytes(files: &MemoryStorage, folder: &Folder) -> usize {
    files.list(folder).unwrap_or_default().iter().map(|(_, length)| *length as usize).sum()
}

/// A reader counts a package twice: as the zip that it is, and unpacked.
fn package_bytes(package: &Package) -> usize {
    let resources: usize = package.resources().values().map(Vec::len).sum();
    2 * (resources + package.wasm().map_or(0, <[u8]>::len))
}

/// What the launcher needs of a package that it never starts.
fn without_module(package: &Package) -> Result<Package> {
    let mut icon = Resources::new();
    if let Some(name) = &package.manifest().icon {
        icon.insert(name.clone(), package.resources()[name].clone());
    }
    let manifest: Manifest = package.manifest().clone();
    Ok(match manifest.add_on {
        Some(_) => Package::add_on(manifest, icon)?,
        None => Package::sandboxed(manifest, icon, Vec::new())?,
    })
}

/// An add-on plays its part from when the package that may read it is loaded.
fn has_played_a_part(package: &Package, handset: &Handset, config: &RunConfig) -> bool {
    let reads_it = |other: &&Package| package.manifest().is_add_on_for(other.manifest());
    handset.has_ever_loaded(config.packages.iter().find(reads_it).unwrap_or(package))
}

impl Recorder {
    pub(crate) fn new(config: &RunConfig, files: &MemoryStorage) -> Self {
        Self {
            frames: Vec::new(),
            has_run: vec![false; config.packages.len()],
            stored_bytes: OVERHEAD_BYTES + folder_bytes(files, &Folder::Shared),
            cut_at: None,
        }
    }

    pub(crate) fn observe(
        &mut self,
        handset: &Handset,
        config: &RunConfig,
        files: &MemoryStorage,
        input_count: usize,
    ) {
        if self.cut_at.is_some() {
            return;
        }
        let is_new = |&index: &usize| -> bool {
            !self.has_run[index] && has_played_a_part(&config.packages[index], handset, config)
        };
        let loaded: Vec<usize> = (0..self.has_run.len()).filter(is_new).collect();
        for package in loaded.iter().map(|&index| &config.packages[index]) {
            let folder = Folder::Private(package.manifest().name.clone());
            self.stored_bytes += package_bytes(package) + folder_bytes(files, &folder);
        }
        self.frames.extend(new_frames(handset, config.firmware));
        let bytes: usize =
            self.stored_bytes + FRAME_BYTES * self.frames.len() + INPUT_BYTES * input_count;
        let now: Millis = handset.now().min(Script::MAX_TIME);
        let fits_in_script: bool = input_count <= Script::MAX_STEPS && now < Script::MAX_TIME;
        if bytes <= Recording::MAX_BYTES && fits_in_script {
            loaded.into_iter().for_each(|index| self.has_run[index] = true);
        } else {
            log::warn!("The recording has reached its limit. It keeps the run before {now}.");
            self.frames.truncate(self.frames.partition_point(|frame| frame.at < now));
            self.cut_at = Some(now);
        }
    }

    /// `run` is the whole run so far.
    pub(crate) fn finish(self, run: &Replay) -> Result<Recording> {
        let mut replay: Replay = match self.cut_at {
            None => run.clone(),
            Some(cut_at) => run.until(Millis(cut_at.0.saturating_sub(1))),
        };
        let packages: &mut [Package] = &mut replay.config.packages;
        let digests: Vec<String> = packages.iter().map(module_digest).collect();
        let mut used: Vec<Package> = Vec::new();
        for (package, has_run) in packages.iter_mut().zip(self.has_run) {
            used.extend(has_run.then(|| package.clone()));
            if !has_run || matches!(package.kind(), ModuleKind::Native | ModuleKind::Static) {
                *package = without_module(package)?;
            }
        }
        // An applet that never ran has no bearing on the run, and its files are private.
        replay.files = copy_files(&used, &replay.files)?;
        Ok(Recording::new(replay, self.frames, digests, self.cut_at.is_some()))
    }
}
