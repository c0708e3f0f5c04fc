//! Gathers a run's frames for as long as they fit in a recording.

use aee_runtime::{
    Folder, Handset, Manifest, MemoryStorage, ModuleKind, Package, Resources, Script, Storage,
};
use aee_sdk::Millis;
use anyhow::Result;

use crate::config::{RunConfig, copy_files, folders};
use crate::frames::{FrameDigest, new_frames};
use crate::recording::{ANSWER_BYTES, FRAME_BYTES, Recording, module_digest};
use crate::replay::Replay;
use crate::state::State;
use crate::zips::Shelf;

/// The header, the zip's own records, and what is kept of packages that never ran.
const OVERHEAD_BYTES: usize = 2 << 20;
/// The longest line of a script.
const INPUT_BYTES: usize = 32;
/// Each takes a few lines of the header, which has a limit of its own.
const MAX_STATES: usize = 1000;

#[derive(Default)]
pub(crate) struct Recorder {
    frames: Vec<FrameDigest>,
    /// A package joins the recording, with its files, when its module is first loaded.
    has_run: Vec<bool>,
    stored_bytes: usize,
    /// After the first, what runs belongs to a state, which has all of its own packages.
    states: usize,
    state_packages: Shelf,
    /// As much of the run as fitted, if not all of it did.
    cut: Option<Replay>,
}

fn folder_bytes(files: &MemoryStorage, folder: &Folder) -> usize {
    files.list(folder).unwrap_or_default().iter().map(|(_, length)| *length as usize).sum()
}

/// A reader counts a package twice: as the zip that it is, and unpacked.
fn package_bytes(package: &Package) -> usize {
    let resources: usize = package.resources().values().map(Vec::len).sum();
    2 * (resources + package.binary().map_or(0, <[u8]>::len))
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

/// An add-on plays its part from when the package that may read it is loaded. The run's own applet
/// does even if its terms bar it, since a replay checks its module first.
fn has_played_a_part(package: &Package, handset: &Handset, config: &RunConfig) -> bool {
    let reads_it = |other: &&Package| package.manifest().is_add_on_for(other.manifest());
    package.manifest().class_ids().any(|class| class == config.applet)
        || handset.has_ever_loaded(config.packages.iter().find(reads_it).unwrap_or(package))
}

impl Recorder {
    pub(crate) fn new(config: &RunConfig, files: &MemoryStorage) -> Self {
        Self {
            has_run: vec![false; config.packages.len()],
            stored_bytes: OVERHEAD_BYTES + folder_bytes(files, &Folder::Shared),
            ..Self::default()
        }
    }

    /// For a run that begins with a state.
    pub(crate) fn resuming() -> Self {
        Self { stored_bytes: OVERHEAD_BYTES, ..Self::default() }
    }

    pub(crate) fn is_cut(&self) -> bool {
        self.cut.is_some()
    }

    fn has_room(&self, input_count: usize) -> bool {
        let bytes: usize =
            self.stored_bytes + FRAME_BYTES * self.frames.len() + INPUT_BYTES * input_count;
        bytes <= Recording::MAX_BYTES && input_count <= Script::MAX_STEPS
    }

    /// `config` and `files` are those at the start. Answers false if it must be [cut](Self::cut).
    pub(crate) fn add_step(
        &mut self,
        handset: &Handset,
        now: Millis,
        config: &RunConfig,
        files: &MemoryStorage,
        input_count: usize,
    ) -> bool {
        if self.is_cut() {
            return true;
        }
        let is_new = |&index: &usize| -> bool {
            self.states == 0
                && !self.has_run[index]
                && has_played_a_part(&config.packages[index], handset, config)
        };
        let loaded: Vec<usize> = (0..self.has_run.len()).filter(is_new).collect();
        for package in loaded.iter().map(|&index| &config.packages[index]) {
            let folder = Folder::Private(package.manifest().name.clone());
            self.stored_bytes += package_bytes(package) + folder_bytes(files, &folder);
        }
        self.frames.extend(new_frames(handset, config.firmware));
        let fits: bool = self.has_room(input_count) && now < Script::MAX_TIME;
        loaded.into_iter().for_each(|index| self.has_run[index] = fits);
        fits
    }

    /// Answers as [`Self::add_step`] does. A reader counts a state twice, as it does a package.
    pub(crate) fn add_state(&mut self, state: &State) -> bool {
        if self.is_cut() {
            return true;
        }
        self.states += 1;
        let is_new = |package: &&Package| self.state_packages.find(package).is_none();
        self.stored_bytes +=
            state.config.packages.iter().filter(is_new).map(package_bytes).sum::<usize>();
        let Ok(entries) = state.entries(&mut self.state_packages) else { return false };
        self.stored_bytes += 2 * entries.iter().map(|(_, bytes)| bytes.len()).sum::<usize>();
        self.states <= MAX_STATES && self.has_room(0)
    }

    pub(crate) fn add_answer(&mut self, answer: &[u8]) {
        self.stored_bytes += answer.len() + ANSWER_BYTES;
    }

    pub(crate) fn undo(&mut self, frames: usize) {
        if !self.is_cut() {
            self.frames.truncate(self.frames.len() - frames);
        }
    }

    /// Keeps `run` up to its last instant, at which the handset's clock says `moment`.
    pub(crate) fn cut(&mut self, run: &Replay, moment: Millis) {
        if self.is_cut() {
            return;
        }
        let now: Millis = run.end.min(Script::MAX_TIME);
        log::warn!("The recording has reached its limit. It keeps the run before {now}.");
        let first_lost: Millis = moment - (run.end - now);
        while self.frames.pop_if(|frame| frame.at >= first_lost).is_some() {}
        self.cut = Some(run.cut(now - Millis(1)));
    }

    /// `run` is the whole run so far.
    pub(crate) fn finish(self, run: Replay) -> Result<Recording> {
        let is_cut: bool = self.is_cut();
        let mut replay: Replay = self.cut.unwrap_or(run);
        if replay.resumed.is_some() {
            return Ok(Recording::new(replay, self.frames, Vec::new(), is_cut));
        }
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
        replay.files = copy_files(folders(&used).chain([Folder::Licences]), &replay.files)?;
        Ok(Recording::new(replay, self.frames, digests, is_cut))
    }
}
