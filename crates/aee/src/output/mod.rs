//! Follows a run, and writes what the user asked to have of it.

pub mod gif;
mod report;
mod table;
mod trace;

use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use aee_runtime::{Handset, Happening, ModuleKind, Outcome, Report};
use aee_sdk::{Event, Millis};
use aee_tools::recording::{self, Frame, Recording};
use aee_tools::session::{Course, Session};
use aee_tools::{disk, explain};
use anyhow::{Result, bail};

use crate::args::Outputs;
use crate::monitor::Monitor;
use crate::{Verdict, terminal};
use gif::Gif;
use report::Summary;
use table::Table;
use trace::Trace;

pub const UNMETERED: &str =
    "This module is not metered, so its budget is not checked. --sandbox checks the budget.";

/// An applet that declines to start was given bad arguments, as far as anyone can tell.
pub fn refusal_to_start(session: &Session) -> Result<()> {
    let handset: &Handset = session.handset();
    let declined = handset.happenings().iter().find_map(|happening| match happening {
        Happening::Event(record) if record.event == Event::Start && !record.handled => {
            Some(&record.applet)
        }
        _ => None,
    });
    match declined.filter(|_| handset.report().fault.is_none()) {
        Some(applet) => {
            let reason: String = handset
                .report()
                .log
                .back()
                .map_or("it answered false to EVT_APP_START".into(), |line| line.text.clone());
            bail!("{applet} refused to start: {}", aee_formats::text::printable(&reason))
        }
        None => Ok(()),
    }
}

fn lock(summary: &Mutex<Summary>) -> MutexGuard<'_, Summary> {
    summary.lock().unwrap_or_else(PoisonError::into_inner)
}

pub struct Witness<'a> {
    outputs: &'a Outputs,
    /// Shared with the monitor, which must write the report if the applet never returns.
    summary: Arc<Mutex<Summary>>,
    table: Table,
    gif: Option<Gif>,
    trace: Option<Trace>,
    frames: Option<Vec<Frame>>,
    is_replay: bool,
    refusal: Result<()>,
    _monitor: Option<Monitor>,
}

impl<'a> Witness<'a> {
    /// Starts the session's applet.
    pub fn start(session: &mut Session, outputs: &'a Outputs, has_monitor: bool) -> Result<Self> {
        Self::begin(session, outputs, has_monitor, false)
    }

    /// As [`Self::start`], keeping the frames for comparison.
    pub fn start_comparing(
        session: &mut Session,
        outputs: &'a Outputs,
        has_monitor: bool,
    ) -> Result<Self> {
        Self::begin(session, outputs, has_monitor, true)
    }

    fn begin(
        session: &mut Session,
        outputs: &'a Outputs,
        has_monitor: bool,
        is_replay: bool,
    ) -> Result<Self> {
        let kind: ModuleKind = session.plan().package()?.kind();
        let profile: aee_runtime::Profile = session.plan().setup.profile;
        session.plan().check_module()?;
        [&outputs.screenshot, &outputs.report, &outputs.record]
            .into_iter()
            .flatten()
            .try_for_each(|path| disk::check_writable(path))?;
        let summary: Arc<Mutex<Summary>> =
            Arc::new(Mutex::new(Summary::new(kind, profile.budget())));
        let (last_summary, report_path): (Arc<Mutex<Summary>>, Option<PathBuf>) =
            (summary.clone(), outputs.report.clone());
        let last_words = move || {
            if let Some(Err(error)) =
                report_path.map(|path| lock(&last_summary).write(&path, Some(Outcome::Watchdog)))
            {
                log::error!("{error:#}");
            }
        };
        let mut witness: Self = Self {
            outputs,
            summary,
            table: Table::default(),
            gif: outputs
                .gif
                .as_deref()
                .map(|path| Gif::create(path, profile.screen()))
                .transpose()?,
            trace: outputs.trace.as_deref().map(|path| Trace::create(path, profile)).transpose()?,
            frames: (is_replay || outputs.record.is_some()).then(Vec::new),
            is_replay,
            refusal: Ok(()),
            _monitor: has_monitor
                .then(|| Monitor::start(session.handset().heartbeat(), last_words)),
        };
        if kind != ModuleKind::Sandboxed {
            log::info!("{UNMETERED}");
        }
        session.start_applet(&mut |handset| witness.observe(handset))?;
        witness.refusal = refusal_to_start(session);
        Ok(witness)
    }

    pub fn has_refused_to_start(&self) -> bool {
        self.refusal.is_err()
    }

    pub fn observe(&mut self, handset: &Handset) {
        lock(&self.summary).add(handset);
        for happening in handset.happenings() {
            match happening {
                Happening::Event(record) => self.table.add(record),
                Happening::Log(line) => terminal::show_log_line(line),
                Happening::Frame(frame) => {
                    self.gif.iter_mut().for_each(|gif| gif.add(frame.at, handset.screen()))
                }
                _ => {}
            }
            self.trace.iter_mut().for_each(|trace| trace.add(happening));
        }
        self.frames.iter_mut().for_each(|frames| frames.extend(recording::frames_of(handset)));
    }

    pub fn frames(&self) -> &[Frame] {
        self.frames.as_deref().unwrap_or_default()
    }

    pub fn shut_down(&mut self, session: &mut Session) {
        session.finish(&mut |handset| self.observe(handset));
    }

    /// Stops the applets, writes the files, prints the table and explains any failure.
    pub fn finish(mut self, session: &mut Session) -> Result<Verdict> {
        self.shut_down(session);
        let handset: &Handset = session.handset();
        let Outputs { screenshot, report, record, .. } = self.outputs;
        // One file that cannot be written does not cost the user the others.
        let written: [Result<()>; 5] = [
            report
                .iter()
                .try_for_each(|path| lock(&self.summary).finish(handset).write(path, None)),
            screenshot.iter().try_for_each(|path| disk::write(path, &handset.screen().to_png()?)),
            record
                .iter()
                .try_for_each(|path| Recording::new(session, self.frames().to_vec())?.write(path)),
            self.gif.take().map_or(Ok(()), |gif| gif.finish(handset.now())),
            self.trace.take().map_or(Ok(()), Trace::finish),
        ];
        terminal::print(&self.table.render(handset));
        self.explain(session);
        written.into_iter().chain([self.refusal]).collect::<Result<()>>()?;
        Ok(if handset.report().outcome() == Outcome::Ok { Verdict::Fine } else { Verdict::Failed })
    }

    fn explain(&self, session: &Session) {
        let report: &Report = session.handset().report();
        if report.outcome() == Outcome::Ok {
            return;
        }
        let course: Course = session.course();
        let at: Option<Millis> = report
            .fault
            .as_ref()
            .map(|fault| fault.at)
            .or(report.worst_event.as_ref().map(|worst| worst.at));
        if at > Some(Millis::seconds(120)) {
            log::info!("Repeating the run to explain what went wrong; Ctrl-C twice skips that.");
        }
        log::error!("{}", explain::failure(&course, report).unwrap_or_default());
        match &self.outputs.record {
            Some(path) => log::info!("Repeat it with: aee replay {}", disk::quoted(path)),
            None if self.is_replay => {}
            None => log::info!("{}", explain::reproduction(&course, at.unwrap_or(course.end))),
        }
    }
}
