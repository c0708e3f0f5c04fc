//! The window's loop: take input, run what is due, show what changed, sleep.

use std::sync::mpsc::Receiver;
use std::time::{Duration, Instant};

use aee_runtime::{Handset, Happening, Input, Profile};
use aee_sdk::{Key, Millis};
use aee_tools::session::{Plan, Session};
use anyhow::Result;

use super::Build;
use super::bindings::Action;
use super::capture::Capture;
use super::keyboard::{Change, Keyboard};
use super::pacer::Pacer;
use super::panels::{BudgetBar, Overlay};
use super::settings::Settings;
use super::speaker::Speaker;
use super::view::{Scene, View};
use crate::output::Witness;
use crate::terminal;

/// The longest that a key waits to be noticed.
const POLL: Duration = Duration::from_millis(10);
/// The shortest time between pictures, and the longest that events may keep the window waiting.
const FRAME: Duration = Duration::from_millis(12);
const FAST_FORWARD: u32 = 8;
const TOAST: Duration = Duration::from_secs(3);
const VOLUME_STEP: u8 = 10;

/// What happens in a run besides the user's own input.
#[derive(Clone, Copy)]
pub(super) struct Programme<'a> {
    pub steps: &'a [(Millis, Input)],
    pub end: Option<Millis>,
    pub takes_input: bool,
    pub builds: Option<&'a Receiver<Build>>,
}

/// What outlasts one run: the window and the user's choices.
pub(super) struct Emulator {
    view: View,
    keyboard: Keyboard,
    settings: Settings,
    senses: Senses,
    overlay: Option<Overlay>,
    toast: Option<(String, Instant)>,
    is_paused: bool,
    is_building: bool,
}

/// What the handset's happenings reach.
struct Senses {
    speaker: Speaker,
    bar: BudgetBar,
    capture: Capture,
    shaking_until: Millis,
    needs_drawing: bool,
}

impl Senses {
    fn observe(&mut self, handset: &Handset) {
        for happening in handset.happenings() {
            self.needs_drawing = true;
            match happening {
                Happening::Event(record) => self.bar.add(record.cycles()),
                Happening::Frame(_) => self.capture.add_frame(handset),
                Happening::Sound(command) => self.speaker.apply(command),
                Happening::Vibration(time) => self.shaking_until = handset.now() + *time,
                Happening::Fault(fault) => log::error!("{fault}"),
                _ => {}
            }
        }
    }
}

/// One run in progress.
struct Run<'a, 'w> {
    session: &'a mut Session,
    witness: &'a mut Witness<'w>,
    programme: Programme<'a>,
    pacer: Pacer,
}

impl Run<'_, '_> {
    fn next_due(&self) -> Option<Millis> {
        let scripted: Option<Millis> = self.programme.steps.first().map(|(at, _)| *at);
        [scripted, self.session.handset().next_due(), self.programme.end]
            .into_iter()
            .flatten()
            .min()
    }

    fn is_over(&self) -> bool {
        self.session.is_over()
            || self.programme.end.is_some_and(|end| self.session.handset().now() >= end)
    }

    /// Runs all that is due by then, so that input always comes after a whole instant, as in a replay.
    fn run_until(&mut self, until: Millis, senses: &mut Senses) {
        let start: Duration =
            self.session.handset().busy_until().max(Duration::from_millis(until.0));
        self.programme.steps = self.session.play(self.programme.steps, until, &mut |handset| {
            self.witness.observe(handset);
            senses.observe(handset);
        });
        self.pacer.has_run(until, self.session.handset().busy_until().saturating_sub(start));
    }

    fn keep_up(&mut self, senses: &mut Senses) {
        let started: Instant = Instant::now();
        while let Some(due) = self.next_due().filter(|&due| self.pacer.wait_for(due).is_zero()) {
            self.run_until(due, senses);
            if self.is_over() || started.elapsed() > FRAME {
                break;
            }
        }
        let reached: Millis = self.pacer.catch_up(self.next_due());
        if self.next_due().is_none_or(|due| reached < due) {
            self.session.run_until(reached, &mut |_| {});
        }
    }

    fn input(&mut self, input: Input, senses: &mut Senses) {
        if self.programme.takes_input {
            self.session.input(input, &mut |handset| {
                self.witness.observe(handset);
                senses.observe(handset);
            });
        }
    }
}

impl Emulator {
    pub(super) fn open(profile: Profile, settings: Settings) -> Result<Self> {
        let keyboard: Keyboard = Keyboard::default();
        let view: View = View::open(profile.screen(), settings.bare, keyboard.strokes.clone())?;
        let (speaker, capture): (Speaker, Capture) = Default::default();
        let senses: Senses = Senses {
            speaker,
            bar: BudgetBar::new(profile.budget()),
            capture,
            shaking_until: Millis(0),
            needs_drawing: true,
        };
        Ok(Self {
            view,
            keyboard,
            settings,
            senses,
            overlay: None,
            toast: None,
            is_paused: false,
            is_building: false,
        })
    }

    /// Plays a session that has just started. It ends with the next build's plan, if one came.
    pub(super) fn play(
        &mut self,
        session: &mut Session,
        witness: &mut Witness<'_>,
        programme: Programme<'_>,
    ) -> Result<Option<Plan>> {
        self.senses.speaker.reset();
        self.senses.bar = BudgetBar::new(session.plan().setup.profile.budget());
        self.senses.shaking_until = Millis(0);
        self.senses.observe(session.handset());
        let mut run: Run<'_, '_> = Run { session, witness, programme, pacer: Pacer::default() };
        let next: Result<Option<Plan>> = self.run_loop(&mut run);
        if let Some(news) = self.senses.capture.stop_gif(run.session.handset()) {
            self.tell(news);
        }
        next
    }

    fn run_loop(&mut self, run: &mut Run<'_, '_>) -> Result<Option<Plan>> {
        let (mut last_turn, mut last_drawn): (Instant, Option<Instant>) = (Instant::now(), None);
        while self.view.is_open() && !run.is_over() && !terminal::is_interrupted() {
            if let Some(plan) = run.programme.builds.and_then(|builds| self.take_news(builds)) {
                return Ok(Some(plan));
            }
            let speed: u32 = self.speed();
            self.senses
                .speaker
                .adjust(if self.settings.muted { 0 } else { self.settings.volume }, speed == 0);
            run.pacer.pass(std::mem::replace(&mut last_turn, Instant::now()).elapsed(), speed);
            if speed > 0 {
                run.keep_up(&mut self.senses);
            }
            self.take_input(run);
            self.senses.needs_drawing |=
                self.toast.take_if(|(_, since)| since.elapsed() > TOAST).is_some();
            if self.senses.needs_drawing && last_drawn.is_none_or(|drawn| drawn.elapsed() >= FRAME)
            {
                last_drawn = Some(Instant::now());
                self.draw(run.session.handset(), speed)?;
            }
            let wait: Option<Duration> =
                run.next_due().and_then(|due| run.pacer.wait_for(due).checked_div(speed));
            std::thread::sleep(wait.unwrap_or(POLL).min(POLL).saturating_sub(last_turn.elapsed()));
        }
        Ok(None)
    }

    fn speed(&self) -> u32 {
        match (self.is_paused || self.overlay.is_some(), self.keyboard.is_held(Action::FastForward))
        {
            (true, _) => 0,
            (false, true) => FAST_FORWARD,
            (false, false) => 1,
        }
    }

    fn take_news(&mut self, builds: &Receiver<Build>) -> Option<Plan> {
        let build: Build = builds.try_recv().ok()?;
        self.senses.needs_drawing = true;
        self.is_building = matches!(build, Build::Started);
        match build {
            Build::Started => {}
            Build::Failed(error) => self.overlay = Some(Overlay::BuildError(error)),
            Build::Done(plan) => {
                self.overlay = None;
                return Some(plan);
            }
        }
        None
    }

    fn take_input(&mut self, run: &mut Run<'_, '_>) {
        self.senses.needs_drawing |= self.view.update(self.settings.bare);
        let clicked: Option<Action> =
            self.view.clicked_key().filter(|_| self.overlay.is_none()).map(Action::Key);
        for change in
            self.keyboard.poll(&self.settings.bindings, self.view.has_lost_focus(), clicked)
        {
            self.senses.needs_drawing = true;
            match change {
                // Any key puts an overlay away, and does no more.
                Change::Begin(_) if self.overlay.take().is_some() => {}
                Change::Begin(action) => self.begin(action, run),
                Change::End(Action::Key(key)) => run.input(Input::Release(key), &mut self.senses),
                Change::End(_) => {}
            }
        }
    }

    fn begin(&mut self, action: Action, run: &mut Run<'_, '_>) {
        let handset: &Handset = run.session.handset();
        match action {
            Action::Key(key) => run.input(Input::Press(key), &mut self.senses),
            Action::Call => run.input(
                if handset.is_in_call() { Input::Hangup } else { Input::Call },
                &mut self.senses,
            ),
            Action::Message => run.input(Input::Message, &mut self.senses),
            Action::Battery => run.input(Input::LowBattery, &mut self.senses),
            Action::Help => {
                let footer: String = format!(
                    "Click the handset's keys too. Remap any key in {}",
                    self.settings.path.display()
                );
                self.overlay =
                    Some(Overlay::Help { columns: self.settings.bindings.help(), footer });
            }
            Action::Bare => self.settings.bare ^= true,
            Action::Pause => self.is_paused ^= true,
            Action::Step => {
                self.is_paused = true;
                if let Some(due) = run.next_due() {
                    run.pacer.skip_to(due);
                    run.run_until(due, &mut self.senses);
                }
            }
            Action::FastForward => {}
            Action::Mute => self.settings.muted ^= true,
            Action::Quieter => self.set_volume(self.settings.volume.saturating_sub(VOLUME_STEP)),
            Action::Louder => self.set_volume((self.settings.volume + VOLUME_STEP).min(100)),
            Action::Screenshot => self.tell(Capture::screenshot(handset)),
            Action::Gif => {
                let news: Result<String> = self
                    .senses
                    .capture
                    .stop_gif(handset)
                    .unwrap_or_else(|| self.senses.capture.start_gif(handset));
                self.tell(news);
            }
        }
    }

    fn set_volume(&mut self, percent: u8) {
        (self.settings.volume, self.settings.muted) = (percent, false);
        self.toast = Some((format!("Volume {percent}%"), Instant::now()));
    }

    fn tell(&mut self, news: Result<String>) {
        let text: String = news.unwrap_or_else(|error| format!("{error:#}"));
        log::info!("{text}");
        self.toast = Some((text, Instant::now()));
    }

    fn status(&self, now: Millis, speed: u32) -> String {
        let hint = |action: Action, effect: &str| -> String {
            format!("{}: {effect}", self.settings.bindings.keys_of(action))
        };
        match &self.toast {
            _ if self.is_building => "Building...".into(),
            Some((text, _)) => text.clone(),
            None if self.overlay.is_some() => "Any key goes back".into(),
            None if self.is_paused => format!("Paused at {now}. {}", hint(Action::Step, "step")),
            None if speed > 1 => format!("Fast-forward, up to {speed}x"),
            None if self.senses.capture.is_recording() => {
                format!("Recording. {}", hint(Action::Gif, "stop"))
            }
            None if self.settings.muted => format!("Muted. {}", hint(Action::Help, "help")),
            None => hint(Action::Help, "help"),
        }
    }

    fn draw(&mut self, handset: &Handset, speed: u32) -> Result<()> {
        let is_shaking: bool = speed > 0 && handset.now() < self.senses.shaking_until;
        self.senses.needs_drawing = is_shaking;
        self.view.show(&Scene {
            screen: handset.screen(),
            lit_keys: Key::ALL
                .iter()
                .copied()
                .filter(|&key| self.keyboard.is_held(Action::Key(key)))
                .collect(),
            is_shaking,
            bar: &self.senses.bar,
            status: &self.status(handset.now(), speed),
            overlay: self.overlay.as_ref(),
        })
    }
}
