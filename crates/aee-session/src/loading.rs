//! Saving a session's state, and making it go on from one.

use std::sync::Arc;

use aee_runtime::{
    Folder, Handset, MemoryStorage, ModuleKind, Package, PagePool, Report, Snapshot, Storage,
};
use anyhow::{Context, Result, bail};

use crate::config::RunConfig;
use crate::observer::{Jump, Observer};
use crate::recorder::Recorder;
use crate::replay::Load;
use crate::run_files::RunFiles;
use crate::session::{Clock, Past, Session};
use crate::state::{Arrival, NewerFiles, State, StateLabel};

impl State {
    pub(crate) fn handset(
        &self,
        config: &RunConfig,
        files: impl Storage + 'static,
    ) -> Result<Handset> {
        config.switch_on(Box::new(files))?.restored(&self.snapshot).context("the state is damaged")
    }

    /// Makes the folders that it is using as they were, and fills the others if they are empty.
    fn place_files(&self, files: &mut RunFiles, newer: NewerFiles) -> Result<()> {
        for folder in self.config.folders() {
            if self.newer_in(&folder, files).is_empty() {
                self.place_folder(&folder, files)?;
            } else if self.is_using(&folder) {
                if newer == NewerFiles::Keep {
                    files.stand_in_for(&folder);
                }
                self.place_folder(&folder, files)?;
            }
        }
        Ok(())
    }

    fn place_folder(&self, folder: &Folder, files: &mut RunFiles) -> Result<()> {
        let place = |name| format!("{}/{name}", folder.path());
        for name in self.newer_in(folder, files) {
            if self.files.read(folder, &name, 0, &mut []).is_err() {
                files.remove(folder, &name).with_context(|| place(name))?;
            }
        }
        for (name, _) in self.files.list(folder)? {
            let bytes: Vec<u8> = self.files.read_all(folder, &name)?;
            if files.read_all(folder, &name).ok().as_ref() != Some(&bytes) {
                files.write(folder, &name, &bytes).with_context(|| place(name))?;
            }
        }
        Ok(())
    }
}

fn with_counts(mut report: Report, of: &Report) -> Report {
    (report.events, report.frames) = (of.events, of.frames);
    (report.frames_hash, report.total_cycles) = (of.frames_hash, of.total_cycles);
    report
}

impl<O: Observer> Session<O> {
    /// The handset as it is now. `saved_at` is for its [label](StateLabel::saved_at).
    pub fn save_state(&mut self, saved_at: i64) -> Result<State> {
        let snapshot: Snapshot = self.handset.snapshot(&mut PagePool::default())?;
        let is_native =
            |package: &&Package| matches!(package.kind(), ModuleKind::Native | ModuleKind::Static);
        if let Some(package) = self.config.packages.iter().find(is_native) {
            bail!("{} cannot be saved, since it is not in the sandbox", package.manifest().name);
        }
        let label = StateLabel {
            title: self.handset.title().unwrap_or_default(),
            saved_at,
            picture: self.handset.screen().clone(),
        };
        Ok(State {
            label: label.into(),
            config: self.config.clone(),
            files: self.config.copy_files(&self.files)?.into(),
            snapshot: snapshot.into(),
        })
    }

    /// In place of [`Self::start`], for a session that was made with the state's config.
    pub fn resume(&mut self, state: &State, newer: NewerFiles) -> Result<()> {
        self.go_on_from(state, Arrival::Asked(newer))
    }

    pub(crate) fn go_on_from(&mut self, state: &State, arrival: Arrival) -> Result<()> {
        let mut handset: Handset = state.handset(&self.config, self.files.clone())?;
        if let Arrival::Asked(newer) = arrival {
            self.check_terms(&mut handset)?;
            state.place_files(&mut self.files, newer)?;
        }
        handset.share_heartbeat(&self.handset);
        self.replace_handset(handset);
        let state: State = self.with_present_files(state)?;
        if self.recorder.is_some() {
            self.recorder = Some(Recorder::resuming());
            self.record_state(&state);
        }
        self.begin_past_with(state);
        self.forget_history();
        Ok(())
    }

    /// Goes on from a state, with its handset and its packages. `storage` is the user's files for
    /// those. The applets that were running are not told, and after an error they run on.
    pub fn load_state(
        &mut self,
        state: &State,
        storage: Box<dyn Storage>,
        newer: NewerFiles,
    ) -> Result<()> {
        self.load(state, storage, Arrival::Asked(newer))
    }

    /// A state brings back no uses or days, and is no way round a demo's end. An applet that is
    /// open now has been counted already.
    fn check_terms(&self, restored: &mut Handset) -> Result<()> {
        let is_new = |package: &&Package| -> bool {
            let name: &str = &package.manifest().name;
            !self.handset.open_packages().any(|open| open.manifest().name == name)
        };
        let launched: Vec<Package> = restored.open_packages().filter(is_new).cloned().collect();
        Ok(launched.iter().try_for_each(|package| restored.count_use(package))?)
    }

    fn load(&mut self, state: &State, storage: Box<dyn Storage>, arrival: Arrival) -> Result<()> {
        let mut files = RunFiles::new(storage);
        let mut handset: Handset = state.handset(&state.config, files.clone())?;
        self.finish_instant();
        self.files.flush();
        if let Arrival::Asked(newer) = arrival {
            self.check_terms(&mut handset)?;
            state.place_files(&mut files, newer)?;
        }
        // What went wrong before still went wrong, and only the counts are the state's.
        *handset.report_mut() = with_counts(self.handset.report().clone(), handset.report());
        handset.share_heartbeat(&self.handset);
        (self.config, self.files) = (state.config.clone(), files);
        self.replace_handset(handset);
        self.note_load(self.with_present_files(state));
        Ok(())
    }

    pub(crate) fn load_scheduled(&mut self) {
        let Some(Load { state, .. }) = self.scheduled_loads.pop_front() else { return };
        let files = Box::new(MemoryStorage::clone(&state.files));
        if let Err(error) = self.load(&state, files, Arrival::Repeated) {
            log::error!("{error:#}");
        }
    }

    /// Leaves the report only its counts, as in a run that has just gone on from a state.
    pub fn forget_verdicts(&mut self) {
        let report: Report = with_counts(Report::default(), self.handset.report());
        *self.handset.report_mut() = report;
    }

    /// Whether what some applet saves stays in memory, after a load with [`NewerFiles::Keep`].
    pub fn is_keeping_newer_files(&self) -> bool {
        self.files.has_stand_ins()
    }

    /// Whether the handset has been replaced on the way, so that the [replay](Self::replay) may
    /// not lead to all that its report says.
    pub fn has_loaded(&self) -> bool {
        self.past.has_loaded
    }

    /// Installs and removes packages while the handset runs. `storage` is the user's files for
    /// them. One whose module is in memory stays as it is, and the answer is then false.
    pub fn change_packages(
        &mut self,
        wanted: &[Package],
        storage: Box<dyn Storage>,
    ) -> Result<bool> {
        let is_in_use = |package: &&Package| -> bool {
            let mut in_use = self.handset.loaded().chain(self.handset.open_packages());
            in_use.any(|one| one.is_same_as(package))
        };
        let mut packages: Vec<Package> = wanted.to_vec();
        let mut is_whole: bool = true;
        for kept in self.config.packages.iter().filter(is_in_use) {
            is_whole &= packages.iter().any(|package| package.is_same_as(kept));
            let clashes = |new: &Package| new.manifest().check_no_clash(kept.manifest()).is_err();
            let place: usize = packages.iter().position(clashes).unwrap_or(packages.len());
            packages.retain(|package| !clashes(package));
            packages.insert(place, kept.clone());
        }
        let old: &[Package] = &self.config.packages;
        let mut pairs = old.iter().zip(&packages);
        if old.len() == packages.len() && pairs.all(|(old, new)| old.is_same_as(new)) {
            return Ok(is_whole);
        }
        self.finish_instant();
        self.handset.set_packages(self.config.with_built_ins(&packages)?)?;
        self.config.packages = packages;
        if self.config.package().is_err() {
            self.config.applet = self.config.firmware.home();
        }
        self.files.replace_own(storage);
        self.notify();
        let state: Result<State> = self.save_state(0);
        self.note_load(state);
        Ok(is_whole)
    }

    /// Changes the user's files while the handset runs, as adding a licence does.
    pub fn change_files<T>(&mut self, change: impl FnOnce(&mut dyn Storage) -> T) -> T {
        self.finish_instant();
        let answer: T = change(&mut self.files);
        let state: Result<State> = self.save_state(0);
        self.note_load(state);
        answer
    }

    fn replace_handset(&mut self, handset: Handset) {
        let jump = Jump { from: self.handset.now(), undone_frames: 0 };
        self.clock = Clock { run: self.now(), handset: handset.now() };
        self.handset = handset;
        self.observer.jumped(&self.handset, jump);
    }

    /// A replay must have the files that the applets found, which may be the user's.
    fn with_present_files(&self, state: &State) -> Result<State> {
        let files: Arc<MemoryStorage> = self.config.copy_files(&self.files)?.into();
        Ok(State { config: self.config.clone(), files, ..state.clone() })
    }

    fn record_state(&mut self, state: &State) {
        if self.recorder.as_mut().is_some_and(|recorder| !recorder.add_state(state)) {
            self.cut_recording();
        }
    }

    /// Makes the replay go through the state that the handset is now in, if that could be saved.
    fn note_load(&mut self, state: Result<State>) {
        match state {
            Ok(state) => {
                self.record_state(&state);
                if self.recorder.as_ref().is_some_and(|recorder| !recorder.is_cut()) {
                    let after_inputs: usize = self.past.inputs.len();
                    self.past.loads.push(Load { at: self.now(), after_inputs, state });
                } else {
                    self.begin_past_with(state);
                }
            }
            Err(_) => self.cut_recording(),
        }
        self.past.has_loaded = true;
        self.forget_history();
    }

    fn begin_past_with(&mut self, state: State) {
        let past = Past::new(state.config.clone(), MemoryStorage::clone(&state.files));
        self.past = Past { since: self.now(), resumed: Some(state), ..past };
    }
}
