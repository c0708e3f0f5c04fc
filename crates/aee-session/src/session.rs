//! One run of a handset, which remembers enough to be repeated.

use std::collections::VecDeque;
use std::time::Duration;

use aee_formats::text::printable;
use aee_runtime::{Handset, Happening, Input, MemoryStorage, Script, Storage};
use aee_sdk::{Event, Millis};
use anyhow::{Context, Result, bail};

use crate::config::RunConfig;
use crate::counter::{Answer, Answers, Counter};
use crate::history::{History, PastLength, Progress};
use crate::observer::Observer;
use crate::recorder::Recorder;
use crate::recording::Recording;
use crate::replay::{Load, Replay};
use crate::run_files::RunFiles;
use crate::state::{Arrival, State};

/// Going back runs at most this much again. Half of it would take twice the memory.
const CHECKPOINT_INTERVAL: Millis = Millis(500);

/// A handset from power-on to shutdown. Its observer hears of everything that happens.
pub struct Session<O = ()> {
    pub(crate) handset: Handset,
    pub(crate) config: RunConfig,
    pub(crate) files: RunFiles,
    pub(crate) clock: Clock,
    pub(crate) past: Past,
    pub(crate) progress: Progress,
    pub(crate) scheduled_inputs: VecDeque<(Millis, Input)>,
    pub(crate) scheduled_loads: VecDeque<Load>,
    pub(crate) answers: Answers,
    pub(crate) recorder: Option<Recorder>,
    pub(crate) history: Option<History>,
    /// Why the applet was barred by its terms or answered false to `Start`, if so.
    refusal: Option<String>,
    pub(crate) observer: O,
}

/// What the run's clock and the handset's said when the last state was loaded.
#[derive(Clone, Copy, Default)]
pub(crate) struct Clock {
    pub run: Millis,
    pub handset: Millis,
}

impl Clock {
    pub(crate) fn to_run(self, moment: Millis) -> Millis {
        self.run + (moment - self.handset)
    }

    pub(crate) fn to_handset(self, moment: Millis) -> Millis {
        self.handset + (moment - self.run)
    }
}

/// What a [`Replay`] is made of.
pub(crate) struct Past {
    /// States are large, so a run that is not recorded remembers nothing from before its last.
    pub since: Millis,
    pub config: RunConfig,
    pub files: MemoryStorage,
    pub resumed: Option<State>,
    pub inputs: Vec<PastInput>,
    pub loads: Vec<Load>,
    pub answers: Vec<Answer>,
    pub has_loaded: bool,
}

#[derive(Clone, Copy)]
pub(crate) struct PastInput {
    pub at: Millis,
    pub input: Input,
    /// It comes again after a rewind.
    pub was_scheduled: bool,
}

impl Past {
    pub(crate) fn length(&self) -> PastLength {
        PastLength { inputs: self.inputs.len(), answers: self.answers.len() }
    }

    pub(crate) fn new(config: RunConfig, files: MemoryStorage) -> Self {
        let (inputs, loads, answers) = Default::default();
        Self {
            since: Millis(0),
            config,
            files,
            resumed: None,
            inputs,
            loads,
            answers,
            has_loaded: false,
        }
    }
}

impl<O: Observer> Session<O> {
    /// Switches the handset on, with nothing running yet.
    pub fn new(config: RunConfig, storage: Box<dyn Storage>, observer: O) -> Result<Self> {
        let past = Past::new(config.clone(), config.copy_files(&*storage)?);
        let files = RunFiles::new(storage);
        Ok(Self {
            handset: config.switch_on(Box::new(files.clone()))?,
            config,
            files,
            clock: Clock::default(),
            past,
            progress: Progress::default(),
            scheduled_inputs: VecDeque::new(),
            scheduled_loads: VecDeque::new(),
            answers: Answers::Recorded(VecDeque::new()),
            recorder: None,
            history: None,
            refusal: None,
            observer,
        })
    }

    /// Has the script's inputs applied as the clock reaches them, each after the events that are
    /// due by its time.
    pub fn schedule(&mut self, script: &Script) {
        self.scheduled_inputs = script.steps().iter().copied().collect();
    }

    /// Gives the Shop someone to ask. Without one, it is closed.
    pub fn open_shop(&mut self, counter: Box<dyn Counter>) {
        self.answers = Answers::Live(counter);
    }

    /// Keeps what a [recording](Self::take_recording) needs. Call it before the start.
    pub fn record(&mut self) {
        self.recorder = Some(Recorder::new(&self.past.config, &self.past.files));
    }

    /// Starts the applet. In a replay that began with a state, it goes on from that.
    pub fn start(&mut self) -> Result<()> {
        if let Some(state) = self.past.resumed.clone() {
            return self.go_on_from(&state, Arrival::Repeated);
        }
        if let Err(error) = self.handset.start(self.config.applet, &self.config.args) {
            self.config.check_module()?;
            return Err(error.into());
        }
        // With a launcher the run goes on, and the screen says why.
        let barred = self.handset.happenings().iter().find_map(|happening| match happening {
            Happening::Refusal(refusal) if !self.config.has_launcher => Some(refusal.to_string()),
            _ => None,
        });
        self.refusal = barred.or_else(|| refusal_to_start(&self.handset));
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
        self.finish_instant();
        self.apply(input, false);
    }

    /// A replay runs all that is due before an input or a load, so this run must too.
    pub(crate) fn finish_instant(&mut self) {
        while self.advance(self.handset.now()) {}
    }

    /// Answers the Shop, or else runs the next event that is due by the handset's `moment`.
    fn advance(&mut self, moment: Millis) -> bool {
        if self.has_closed() {
            return false;
        }
        if let Some(order) = self.handset.order() {
            let answer: Answer = self.answers.next(&order);
            self.recorder.iter_mut().for_each(|recorder| recorder.add_answer(&answer));
            self.handset.answer(&answer);
            self.past.answers.push(answer);
        } else if !self.handset.step(moment) {
            return false;
        }
        self.notify();
        true
    }

    fn apply(&mut self, input: Input, was_scheduled: bool) {
        self.past.inputs.push(PastInput { at: self.now(), input, was_scheduled });
        self.handset.input(input);
        self.notify();
    }

    /// Runs the next event or scheduled input that is due by `until`, and answers whether there
    /// was one. If there was none, the clock moves on to `until`, unless the run is over.
    pub fn step(&mut self, until: Millis) -> bool {
        if self.is_over() {
            return false;
        }
        let due: Option<Millis> = self.next_scheduled().filter(|at| *at <= until);
        if self.advance(self.clock.to_handset(due.unwrap_or(until))) {
            return true;
        }
        if due.is_none() {
            return false;
        }
        if self.next_load().is_some() {
            self.load_scheduled();
        } else if let Some((_, input)) = self.scheduled_inputs.pop_front() {
            self.progress.scheduled += 1;
            self.apply(input, true);
        }
        true
    }

    /// Runs all that is due by `until`.
    pub fn run_until(&mut self, until: Millis) {
        while self.step(until) {}
    }

    /// Stops every applet, so that each can save.
    pub fn shut_down(&mut self) {
        self.history = None;
        self.handset.shut_down();
        self.notify();
    }

    pub(crate) fn notify(&mut self) {
        self.progress.count_step(&self.handset, self.config.firmware);
        let (now, Past { config, files, inputs, .. }) = (self.now(), &self.past);
        let recorder: Option<&mut Recorder> = self.recorder.as_mut();
        if recorder.is_some_and(|it| !it.add_step(&self.handset, now, config, files, inputs.len()))
        {
            self.cut_recording();
        }
        self.observer.observe(&self.handset);
        self.keep_checkpoint(CHECKPOINT_INTERVAL);
    }

    pub(crate) fn cut_recording(&mut self) {
        let run: Replay = self.replay();
        self.recorder.iter_mut().for_each(|recorder| recorder.cut(&run, self.handset.now()));
    }

    pub(crate) fn keep_checkpoint(&mut self, interval: Millis) {
        let now: Millis = self.handset.now();
        if let Some(history) = self.history.as_mut().filter(|it| it.is_due(now, interval)) {
            history.add(&mut self.handset, &self.files, self.progress, self.past.length());
        }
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
        &mut self.files
    }

    /// The observer.
    pub fn observer(&self) -> &O {
        &self.observer
    }

    /// The observer, to take what it has gathered.
    pub fn observer_mut(&mut self) -> &mut O {
        &mut self.observer
    }

    /// The run's own clock, which all of a session's times are by. It starts at zero, goes on
    /// across a load, where the handset's jumps, and goes back with a rewind.
    pub fn now(&self) -> Millis {
        self.clock.to_run(self.handset.now())
    }

    /// When the CPU finishes the events so far.
    pub fn busy_until(&self) -> Duration {
        let [run, handset] = [self.clock.run.0, self.clock.handset.0].map(Duration::from_millis);
        run + self.handset.busy_until().saturating_sub(handset)
    }

    /// The load that comes before any other input, if one does.
    fn next_load(&self) -> Option<&Load> {
        let has_none_before = |load: &&Load| -> bool {
            self.scheduled_inputs.is_empty() || load.after_inputs <= self.progress.scheduled
        };
        self.scheduled_loads.front().filter(has_none_before)
    }

    fn next_scheduled(&self) -> Option<Millis> {
        self.next_load().map(|load| load.at).or(self.scheduled_inputs.front().map(|(at, _)| *at))
    }

    /// When the next event or scheduled input is due, if one is waiting.
    pub fn next_due(&self) -> Option<Millis> {
        let order: Option<Millis> = self.handset.order().map(|_| self.handset.now());
        let event: Option<Millis> =
            order.or(self.handset.next_due()).filter(|_| !self.has_closed());
        self.next_scheduled().into_iter().chain(event.map(|due| self.clock.to_run(due))).min()
    }

    /// When the last of the scheduled inputs is due, if one is waiting.
    pub fn script_end(&self) -> Option<Millis> {
        self.scheduled_inputs.back().map(|(at, _)| *at)
    }

    /// Whether the applet is open, active or not.
    pub fn is_applet_open(&self) -> bool {
        self.handset.stack().any(|class| class == self.config.applet)
    }

    fn has_closed(&self) -> bool {
        !self.config.has_launcher && !self.is_applet_open()
    }

    /// Whether the applet has closed, with no launcher to go back to and no state to be loaded.
    pub fn is_over(&self) -> bool {
        self.has_closed() && self.scheduled_loads.is_empty()
    }

    /// The run so far. Unless it is being recorded, that is the run since its last load.
    pub fn replay(&self) -> Replay {
        let Past { since, config, files, resumed, inputs, loads, answers, .. } = &self.past;
        Replay {
            config: config.clone(),
            files: files.clone(),
            resumed: resumed.clone(),
            script: inputs.iter().map(|past| (past.at - *since, past.input)).collect(),
            loads: loads.clone(),
            answers: answers.clone(),
            end: self.now() - *since,
        }
    }

    /// The run so far and its frames, or as much of them as fits. Recording ends with this.
    pub fn take_recording(&mut self) -> Result<Recording> {
        self.recorder.take().context("the run was not recorded")?.finish(self.replay())
    }
}

impl Replay {
    /// A session that is ready to start this run.
    pub fn session<O: Observer>(&self, observer: O) -> Result<Session<O>> {
        // No step can fail, so a damaged state must be found now.
        for (load, number) in self.loads.iter().zip(1..) {
            let handset = load.state.handset(&load.state.config, MemoryStorage::default());
            handset.with_context(|| format!("load {number}, at {}", load.at))?;
        }
        let storage = Box::new(self.files.clone());
        let mut session = Session::new(self.config.clone(), storage, observer)?;
        session.schedule(&self.script);
        session.scheduled_loads = self.loads.clone().into();
        session.answers = Answers::Recorded(self.answers.clone().into());
        session.past.resumed = self.resumed.clone();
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
