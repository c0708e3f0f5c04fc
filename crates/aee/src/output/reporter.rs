//! Follows a run from its start, and writes everything out at its end.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use aee_formats::text::printable;
use aee_player::Gif;
use aee_runtime::{
    Fault, Handset, Happening, ModuleKind, Outcome, Profile, Report, Script, Storage,
};
use aee_sdk::Millis;
use aee_session::{FrameCheck, Jump, Observer, Replay, RunConfig, Session};
use aee_tools::disk::{self, At};
use aee_tools::new_file::NewFile;
use aee_tools::profiler::CallProfile;
use aee_tools::{explain, recordings};
use anyhow::{Result, ensure};

use super::report::Summary;
use super::table::Table;
use super::trace::Trace;
use crate::args::Outputs;
use crate::monitor::Monitor;
use crate::resumption::Resumption;
use crate::terminal;
use crate::verdict::Verdict;

/// Says so if a run of this kind of module checks no budget.
pub fn note_if_unmetered(kind: ModuleKind) {
    match kind {
        ModuleKind::Native => log::info!(
            "This module is not metered, so its budget is not checked. --sandbox checks the budget."
        ),
        ModuleKind::Static => {
            log::info!("This applet is built in and not metered, so its budget is not checked.")
        }
        _ => {}
    }
}

pub struct Reporter {
    outputs: Outputs,
    wants_monitor: bool,
    /// Shared with the monitor, which must write the report if the applet never returns.
    summary: Arc<Mutex<Summary>>,
    table: Table,
    gif: Option<Gif<NewFile>>,
    /// What the GIF's clock and the handset's said at the last load or rewind.
    gif_clock: (Millis, Millis),
    trace: Option<Trace>,
    monitor: Option<Monitor>,
    /// Set in a replay.
    pub frame_check: Option<FrameCheck>,
}

fn lock(summary: &Mutex<Summary>) -> MutexGuard<'_, Summary> {
    summary.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Reporter {
    pub fn new(outputs: &Outputs, wants_monitor: bool) -> Self {
        Self {
            outputs: outputs.clone(),
            wants_monitor,
            summary: Arc::default(),
            table: Table::default(),
            gif: None,
            gif_clock: Default::default(),
            trace: None,
            monitor: None,
            frame_check: None,
        }
    }

    /// Starts a session, once it is clear that its module loads and its outputs can be written.
    pub fn start(
        self,
        config: RunConfig,
        storage: Box<dyn Storage>,
        script: &Script,
    ) -> Result<Session<Self>> {
        config.check_module()?;
        let mut session = Session::new(config, storage, self)?;
        session.schedule(script);
        Self::begin(session, Session::start)
    }

    /// As [`Self::start`], for a run that goes on from a state.
    pub fn resume(
        self,
        Resumption { path, state, newer }: &Resumption,
        config: RunConfig,
        storage: Box<dyn Storage>,
        script: &Script,
    ) -> Result<Session<Self>> {
        let kept: Vec<String> = state.newer_files(&*storage);
        let mut session = Session::new(config, storage, self).at(path)?;
        session.schedule(script);
        let session: Session<Self> = Self::begin(session, |it| it.resume(state, *newer).at(path))?;
        if session.is_keeping_newer_files() {
            log::warn!(
                "These files are newer than the state: {:.200}. They stay as they are, and what \
                 the applet saves beside them lasts only for this run. --replace-files \
                 overwrites them.",
                kept.join(", ")
            );
        }
        Ok(session)
    }

    /// As [`Self::start`], for a run that is repeated.
    pub fn repeat(self, replay: &Replay) -> Result<Session<Self>> {
        replay.config.check_module()?;
        Self::begin(replay.session(self)?, Session::start)
    }

    fn begin(
        mut session: Session<Self>,
        start: impl FnOnce(&mut Session<Self>) -> Result<()>,
    ) -> Result<Session<Self>> {
        let kind: ModuleKind = session.config().package()?.kind();
        let profile: Profile = session.config().setup.profile;
        let reporter: &mut Self = session.observer_mut();
        ensure!(
            reporter.outputs.profile.is_none() || kind != ModuleKind::Native,
            "--profile counts cycles, which a native module does not have; add --sandbox"
        );
        ensure!(
            reporter.outputs.profile.is_none() || kind != ModuleKind::Brew,
            "--profile: the functions of a BREW module cannot be profiled; --trace shows its calls"
        );
        ensure!(
            reporter.outputs.save_state.is_none() || kind != ModuleKind::Native,
            "--save-state copies a module's memory, which a native module does not keep apart; \
             add --sandbox"
        );
        reporter.open_outputs(profile)?;
        *lock(&reporter.summary) = Summary::new(kind, profile.budget());
        if reporter.outputs.record.is_some() {
            session.record();
        }
        session.observer_mut().monitor = session.observer().start_monitor(session.handset());
        note_if_unmetered(kind);
        start(&mut session)?;
        Ok(session)
    }

    fn open_outputs(&mut self, profile: Profile) -> Result<()> {
        let Outputs { screenshot, report, record, gif, trace, profile: stacks, save_state, .. } =
            &self.outputs;
        for path in [screenshot, report, record, stacks, save_state].into_iter().flatten() {
            disk::check_writable(path)?;
        }
        let open_gif = |path: &Path| Gif::new(NewFile::create(path).at(path)?, profile.screen());
        self.gif = gif.as_deref().map(open_gif).transpose()?;
        self.trace = trace.as_deref().map(|path| Trace::create(path, profile)).transpose()?;
        Ok(())
    }

    /// A GIF's time cannot go back, as a handset's can.
    fn gif_time(&self, moment: Millis) -> Millis {
        self.gif_clock.0 + (moment - self.gif_clock.1)
    }

    fn start_monitor(&self, handset: &Handset) -> Option<Monitor> {
        let summary: Arc<Mutex<Summary>> = self.summary.clone();
        let report: Option<PathBuf> = self.outputs.report.clone();
        let last_words = move || {
            let Some(path) = report else { return };
            if let Err(error) = lock(&summary).write(&path, Some(Outcome::Watchdog)) {
                log::error!("{error:#}");
            }
        };
        self.wants_monitor.then(|| Monitor::start(handset.heartbeat(), last_words))
    }
}

impl Observer for Reporter {
    fn observe(&mut self, handset: &Handset) {
        lock(&self.summary).add(handset);
        let gif_time: Millis = self.gif_time(handset.now());
        for happening in handset.happenings() {
            match (happening, &mut self.gif) {
                (Happening::Event(record), _) => self.table.add(record),
                (Happening::Log(line), _) => terminal::show_log_line(line),
                (Happening::Warning(line), _) => {
                    log::warn!("{} at {}: {}", line.applet, line.at, printable(&line.text))
                }
                (Happening::Frame(_), Some(gif)) => gif.add(gif_time, handset.screen()),
                _ => {}
            }
            self.trace.iter_mut().for_each(|trace| trace.add(happening));
        }
        self.frame_check.iter_mut().for_each(|check| check.observe(handset));
    }

    fn jumped(&mut self, handset: &Handset, jump: Jump) {
        self.gif_clock = (self.gif_time(jump.from), handset.now());
        self.gif.iter_mut().for_each(|gif| gif.add(self.gif_clock.0, handset.screen()));
        self.frame_check.iter_mut().for_each(|check| check.jumped(handset, jump));
    }
}

/// Stops the applets, writes the files, prints the table and explains any failure.
pub fn finish(session: &mut Session<Reporter>) -> Result<Verdict> {
    let saved: Result<()> = write_state(session);
    session.shut_down();
    let written: Result<()> = saved.and(write_files(session));
    let handset: &Handset = session.handset();
    terminal::print(&session.observer().table.render(handset));
    let is_fine: bool = handset.report().outcome() == Outcome::Ok;
    if !is_fine {
        explain_failure(session);
    }
    written.and(write_profile(session)).and(session.check_started())?;
    Ok(if is_fine { Verdict::Fine } else { Verdict::Failed })
}

/// Its date is the handset's, so that the same run gives the same file.
fn write_state(session: &mut Session<Reporter>) -> Result<()> {
    let Some(path) = session.observer().outputs.save_state.clone() else { return Ok(()) };
    let seconds: i64 = (session.handset().now().0 / 1000) as i64;
    let date: i64 = session.config().setup.clock_seconds.saturating_add(seconds);
    disk::write(&path, &session.save_state(date).and_then(|state| state.to_bytes()).at(&path)?)
}

/// One file that cannot be written does not cost the user the others.
fn write_files(session: &mut Session<Reporter>) -> Result<()> {
    let Outputs { screenshot, report, record, gif, .. } = session.observer().outputs.clone();
    let handset: &Handset = session.handset();
    let end: Millis = session.observer().gif_time(handset.now());
    let summary: &Mutex<Summary> = &session.observer().summary;
    let finish_gif = |(path, gif): (PathBuf, Gif<NewFile>)| -> Result<()> {
        gif.finish(end).at(&path)?.commit().at(&path)
    };
    let results: [Option<Result<()>>; 5] = [
        report.map(|path| lock(summary).finish(handset).write(&path, None)),
        screenshot.map(|path| disk::write(&path, &handset.screen().to_png()?)),
        record.map(|path| recordings::write(&path, session.take_recording()?)),
        gif.zip(session.observer_mut().gif.take()).map(finish_gif),
        session.observer_mut().trace.take().map(Trace::finish),
    ];
    results.into_iter().flatten().collect()
}

fn write_profile(session: &Session<Reporter>) -> Result<()> {
    let Outputs { profile: Some(path), profile_event, .. } = &session.observer().outputs else {
        return Ok(());
    };
    let profile = CallProfile::of(&session.replay(), *profile_event).at(path)?;
    terminal::print(&format!("\n{}", profile.table()));
    disk::write(path, profile.folded().as_bytes())
}

fn explain_failure(session: &Session<Reporter>) {
    let report: &Report = session.handset().report();
    if session.has_loaded() {
        // It may have come before the load, and so the replay cannot be followed to it.
        let overruns = || format!("{} events overran.", report.overruns);
        return log::error!("{}", report.fault.as_ref().map_or_else(overruns, Fault::to_string));
    }
    let replay: Replay = session.replay();
    let worst_at: Option<Millis> = report.worst_event.as_ref().map(|worst| worst.at);
    let at: Millis =
        report.fault.as_ref().map(|fault| fault.at).or(worst_at).unwrap_or(session.handset().now());
    if replay.until(at).end > Millis::seconds(120) {
        log::info!("Repeating the run to explain what went wrong; Ctrl-C twice skips that.");
    }
    log::error!("{}", explain::failure(&replay, report).unwrap_or_default());
    match &session.observer().outputs.record {
        Some(path) => log::info!("Repeat it with: aee replay {}", disk::quoted(path)),
        None if session.observer().frame_check.is_some() => {}
        None => log::info!("{}", explain::reproduction(&replay, at)),
    }
}
