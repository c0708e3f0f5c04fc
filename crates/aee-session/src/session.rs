//! One run of a handset, which remembers enough to be repeated.

use std::collections::VecDeque;

use aee_formats::text::printable;
use aee_runtime::{Handset, Happening, Input, MemoryStorage, Script, Storage};
use aee_sdk::{Event, Millis};
use anyhow::{Context, Result, bail};

use crate::config::RunConfig;
use crate::observer::Observer;
use crate::recorder::Recorder;
use crate::recording::Recording;
use crate::replay::Replay;

/// A handset from power-on to shutdown. Its observer hears of everything that happens.
pub struct Session<O = ()> {
    handset: Handset,
    config: RunConfig,
    files_at_start: MemoryStorage,
    past_inputs: Vec<(Millis, Input)>,
    scheduled_inputs: VecDeque<(Millis, Input)>,
    recorder: Option<Recorder>,
    /// Why the applet answered false to `Start`, if it did.
    refusal: Option<String>,
    observer: O,
}

impl<O: Observer> Session<O> {
    /// Switches the handset on, with nothing running yet.
    pub fn new(config: RunConfig, storage: Box<dyn Storage>, observer: O) -> Result<Self> {
        let files_at_start: MemoryStorage = config.copy_files(&*storage)?;
        let mut handset = Handset::with_storage(config.setup.clone(), storage);
        if config.has_launcher {
            handset.add(config.firmware.launcher()?)?;
            handset.set_home(config.firmware.home());
        }
        config.packages.iter().try_for_each(|package| handset.add(package.clone()))?;
        Ok(Self {
            handset,
            config,
            files_at_start,
            past_inputs: Vec::new(),
            scheduled_inputs: VecDeque::new(),
            recorder: None,
            refusal: None,
            observer,
        })
    }

    /// Has the script's inputs applied as the clock reaches them, each after the events that are
    /// due by its time.
    pub fn schedule(&mut self, script: &Script) {
        self.scheduled_inputs = script.steps().iter().copied().collect();
    }

    /// Keeps what a [recording](Self::take_recording) needs. Call it before the start.
    pub fn record(&mut self) {
        self.recorder = Some(Recorder::new(&self.config, &self.files_at_start));
    }

    /// Starts the applet.
    pub fn start(&mut self) -> Result<()> {
        if let Err(error) = self.handset.start(self.config.applet, &self.config.args) {
            self.config.check_module()?;
            return Err(error.into());
        }
        self.refusal = refusal_to_start(&self.handset);
        self.notify();
        Ok(())
    }

    /// An applet that declines to start was given bad arguments, as far as anyone can tell.
    pub fn check_started(&self) -> Result<()> {
        match &self.refusal {
            Some(refusal) => bail!("{refusal}"),
            None => Ok(()),
        }
    }

    /// Applies an input now.
    pub fn input(&mut self, input: Input) {
        self.past_inputs.push((self.handset.now(), input));
        self.handset.input(input);
        self.notify();
    }

    /// Runs the next event or scheduled input that is due by `until`, and answers whether there
    /// was one. If there was none, the clock moves on to `until`, unless the run is over.
    pub fn step(&mut self, until: Millis) -> bool {
        if self.is_over() {
            return false;
        }
        let due: Option<(Millis, Input)> =
            self.scheduled_inputs.front().copied().filter(|(at, _)| *at <= until);
        if self.handset.step(due.map_or(until, |(at, _)| at)) {
            self.notify();
            return true;
        }
        let Some((_, input)) = due else { return false };
        self.scheduled_inputs.pop_front();
        self.input(input);
        true
    }

    /// Runs all that is due by `until`.
    pub fn run_until(&mut self, until: Millis) {
        while self.step(until) {}
    }

    /// Stops every applet, so that each can save.
    pub fn shut_down(&mut self) {
        self.handset.shut_down();
        self.notify();
    }

    fn notify(&mut self) {
        if let Some(recorder) = &mut self.recorder {
            let input_count: usize = self.past_inputs.len();
            recorder.observe(&self.handset, &self.config, &self.files_at_start, input_count);
        }
        self.observer.observe(&self.handset);
    }
}

impl<O> Session<O> {
    /// The handset.
    pub fn handset(&self) -> &Handset {
        &self.handset
    }

    /// What is being run.
    pub fn config(&self) -> &RunConfig {
        &self.config
    }

    /// The applets' files as they are now.
    pub fn storage(&mut self) -> &mut dyn Storage {
        self.handset.storage()
    }

    /// The observer.
    pub fn observer(&self) -> &O {
        &self.observer
    }

    /// The observer, to take what it has gathered.
    pub fn observer_mut(&mut self) -> &mut O {
        &mut self.observer
    }

    /// When the next event or scheduled input is due, if one is waiting.
    pub fn next_due(&self) -> Option<Millis> {
        let input: Option<Millis> = self.scheduled_inputs.front().map(|(at, _)| *at);
        input.into_iter().chain(self.handset.next_due()).min()
    }

    /// When the last of the scheduled inputs is due, if one is waiting.
    pub fn script_end(&self) -> Option<Millis> {
        self.scheduled_inputs.back().map(|(at, _)| *at)
    }

    /// Whether the applet is open, active or not.
    pub fn is_applet_open(&self) -> bool {
        self.handset.stack().any(|class| class == self.config.applet)
    }

    /// Whether the applet has closed, with no launcher to go back to.
    pub fn is_over(&self) -> bool {
        !self.config.has_launcher && !self.is_applet_open()
    }

    /// The run so far.
    pub fn replay(&self) -> Replay {
        Replay {
            config: self.config.clone(),
            files: self.files_at_start.clone(),
            script: self.past_inputs.iter().copied().collect(),
            end: self.handset.now(),
        }
    }

    /// The run so far and its frames, or as much of them as fits. Recording ends with this.
    pub fn take_recording(&mut self) -> Result<Recording> {
        self.recorder.take().context("the run was not recorded")?.finish(&self.replay())
    }
}

impl Replay {
    /// A session that is ready to start this run.
    pub fn session<O: Observer>(&self, observer: O) -> Result<Session<O>> {
        let storage = Box::new(self.files.clone());
        let mut session = Session::new(self.config.clone(), storage, observer)?;
        session.schedule(&self.script);
        Ok(session)
    }

    /// Runs it from start to shutdown.
    pub fn run<O: Observer>(&self, observer: O) -> Result<Session<O>> {
        self.finish(self.session(observer)?)
    }

    /// Runs it to learn its frames.
    pub fn record(&self) -> Result<Recording> {
        let mut session: Session = self.session(())?;
        session.record();
        self.finish(session)?.take_recording()
    }

    fn finish<O: Observer>(&self, mut session: Session<O>) -> Result<Session<O>> {
        session.start()?;
        session.run_until(self.end);
        session.shut_down();
        Ok(session)
    }
}

fn refusal_to_start(handset: &Handset) -> Option<String> {
    let applet: &str = handset.happenings().iter().find_map(|happening| match happening {
        Happening::Event(record) if record.event == Event::Start && !record.handled => {
            Some(&*record.applet)
        }
        _ => None,
    })?;
    let last_line: Option<&str> = handset.report().log.back().map(|line| line.text.as_str());
    let reason: String = printable(last_line.unwrap_or("it answered false to EVT_APP_START"));
    handset.report().fault.is_none().then(|| format!("{applet} refused to start: {reason}"))
}
