//! One turn of a front's loop: run what is due, take input, and show what changed.

use std::time::Duration;

use aee_runtime::{Handset, Happening, Input};
use aee_sdk::{Key, Millis, Point, Size};
use aee_session::{Observer, Session};
use anyhow::Result;

use crate::bindings::Action;
use crate::captures::{CaptureStore, Captures};
use crate::controls::{Controls, Holder, UserInput};
use crate::feedback::Feedback;
use crate::pacer::{FrameQuota, MAX_LAG, Pacer};
use crate::settings::Settings;
use crate::view::{Canvas, Overlay, Scene, View};

/// The longest that a key should wait to be noticed.
const POLL: Duration = Duration::from_millis(10);
const SHORTEST_PICTURE: Duration = Duration::from_millis(12);
const TOAST: Duration = Duration::from_secs(3);
const FAST_FORWARD: u32 = 8;
const VOLUME_STEP: u8 = 10;

/// How a session is played.
#[derive(Clone, Copy)]
pub struct Playback {
    /// The virtual time at which it is over.
    pub end: Option<Millis>,
    /// Whether the user's keys reach the handset. In a replay they only work the player.
    pub takes_input: bool,
}

/// What a front shows and plays after one turn.
pub struct Frame<'a> {
    /// The whole window, if it has changed.
    pub picture: Option<&'a Canvas>,
    /// The sound for the time that passed: one channel, at `Mixer::SAMPLE_RATE`.
    pub sound: &'a [i16],
    /// How soon after the start of this turn the next should come.
    pub wait: Duration,
}

/// A session with a handset's body around it, running in real time.
pub struct Player<O = ()> {
    session: Session<O>,
    playback: Playback,
    settings: Settings,
    controls: Controls,
    pacer: Pacer,
    quota: FrameQuota,
    feedback: Feedback,
    captures: Captures,
    view: View,
    overlay: Option<Overlay>,
    /// A line of news, and how much longer it stays.
    toast: Option<(String, Duration)>,
    is_paused: bool,
    is_building: bool,
    needs_drawing: bool,
    since_drawing: Duration,
}

impl<O: Observer> Player<O> {
    /// Plays a session that has just started, in a window of this size.
    pub fn new(
        session: Session<O>,
        playback: Playback,
        settings: Settings,
        captures: Box<dyn CaptureStore>,
        window: Size,
    ) -> Self {
        Self {
            playback,
            controls: Controls::default(),
            pacer: Pacer::default(),
            quota: FrameQuota::default(),
            feedback: Feedback::new(session.handset()),
            captures: Captures::new(captures),
            view: View::new(window, session.config().setup.profile.screen(), settings.is_bare),
            overlay: None,
            toast: None,
            is_paused: false,
            is_building: false,
            needs_drawing: true,
            since_drawing: SHORTEST_PICTURE,
            settings,
            session,
        }
    }

    /// Lets `elapsed` of real time pass, and then takes what the user did meanwhile.
    pub fn frame(&mut self, elapsed: Duration, inputs: &[UserInput]) -> Frame<'_> {
        let speed: u32 = self.speed();
        self.pacer.pass(elapsed, speed);
        self.quota.begin_frame(elapsed);
        if speed > 0 {
            self.keep_up();
        }
        self.age_toast(elapsed);
        inputs.iter().for_each(|input| self.take(input));

        let volume: u8 = if self.settings.is_muted { 0 } else { self.settings.volume };
        self.feedback.make_sound(elapsed.min(MAX_LAG) * speed.min(1), volume);
        self.since_drawing = self.since_drawing.saturating_add(elapsed);
        let has_picture: bool = self.needs_drawing && self.since_drawing >= SHORTEST_PICTURE;
        if has_picture {
            self.draw();
        }
        let until_due: Option<Duration> =
            self.next_due().and_then(|due| self.pacer.wait_for(due).checked_div(self.speed()));
        Frame {
            picture: has_picture.then(|| self.view.canvas()),
            sound: &self.feedback.samples,
            wait: until_due.unwrap_or(POLL).min(POLL),
        }
    }

    /// The last picture, for a window that has to be painted again.
    pub fn picture(&self) -> &Canvas {
        self.view.canvas()
    }

    /// Whether the session has come to its end.
    pub fn is_over(&self) -> bool {
        let now: Millis = self.session.handset().now();
        self.session.is_over() || self.playback.end.is_some_and(|end| now >= end)
    }

    /// The session that is being played.
    pub fn session(&self) -> &Session<O> {
        &self.session
    }

    /// Saves a GIF that is being recorded, and lends the session out to be shut down.
    pub fn stop(&mut self) -> &mut Session<O> {
        if let Some(news) = self.captures.stop_gif(self.session.handset()) {
            self.tell(news);
        }
        &mut self.session
    }

    /// Goes on with another session that has just started, on the same kind of handset.
    pub fn load(&mut self, session: Session<O>) {
        self.feedback = Feedback::new(session.handset());
        self.session = session;
        self.pacer = Pacer::default();
        self.overlay = None;
        self.is_building = false;
        self.needs_drawing = true;
    }

    /// Says that the applet is being rebuilt.
    pub fn show_building(&mut self) {
        self.is_building = true;
        self.needs_drawing = true;
    }

    /// Covers the handset with the compiler's words, until the next key or session.
    pub fn show_build_error(&mut self, error: String) {
        self.overlay = Some(Overlay::BuildError(error));
        self.is_building = false;
        self.needs_drawing = true;
    }
}

/// Running the handset.
impl<O: Observer> Player<O> {
    fn speed(&self) -> u32 {
        if self.is_paused || self.overlay.is_some() {
            0
        } else if self.controls.is_held(Action::FastForward) {
            FAST_FORWARD
        } else {
            1
        }
    }

    fn next_due(&self) -> Option<Millis> {
        self.session.next_due().into_iter().chain(self.playback.end).min()
    }

    fn keep_up(&mut self) {
        while let Some(due) = self.next_due().filter(|&due| self.pacer.wait_for(due).is_zero()) {
            if self.is_over() || !self.quota.take() {
                break;
            }
            self.run_instant(due);
        }
        let reached: Millis = self.pacer.catch_up(self.next_due());
        if self.next_due().is_none_or(|due| reached < due) {
            self.session.run_until(reached);
        }
    }

    /// Runs all that is due by then, so that input comes after a whole instant, as in a replay.
    fn run_instant(&mut self, due: Millis) {
        let start: Duration = self.session.handset().busy_until().max(Duration::from_millis(due.0));
        while self.session.step(due) {
            self.take_happenings();
        }
        self.pacer.has_run(due, self.session.handset().busy_until().saturating_sub(start));
    }

    fn send(&mut self, input: Input) {
        if self.playback.takes_input {
            self.session.input(input);
            self.take_happenings();
        }
    }

    fn take_happenings(&mut self) {
        let handset: &Handset = self.session.handset();
        for happening in handset.happenings() {
            self.needs_drawing = true;
            self.feedback.add(happening, handset.now());
            if let Happening::Frame(_) = happening {
                self.captures.add_frame(handset);
            }
        }
    }
}

/// Obeying the user.
impl<O: Observer> Player<O> {
    fn take(&mut self, input: &UserInput) {
        match input {
            UserInput::KeyDown { key, typed } => {
                let meant: Option<Action> =
                    typed.and_then(|typed| self.settings.bindings.action(&typed.into()));
                self.press(Holder::Key(key.clone()), meant.or(self.settings.bindings.action(key)));
            }
            UserInput::KeyUp(key) => self.release(&Holder::Key(key.clone())),
            UserInput::PointerDown(point) => self.point_at(*point),
            UserInput::PointerUp => self.release(&Holder::Pointer),
            UserInput::FocusLost => {
                self.controls.holders().iter().for_each(|holder| self.release(holder));
            }
            UserInput::Resized(window) => {
                self.needs_drawing |= self.view.arrange(*window, self.settings.is_bare);
            }
        }
    }

    fn point_at(&mut self, point: Point) {
        let key: Option<Key> = self.view.key_at(point).filter(|_| self.overlay.is_none());
        if self.controls.action_of(&Holder::Pointer) != key.map(Action::Key) {
            self.release(&Holder::Pointer);
            self.press(Holder::Pointer, key.map(Action::Key));
        }
    }

    fn press(&mut self, holder: Holder, action: Option<Action>) {
        let Some(action) = action.filter(|&action| self.controls.press(holder, action)) else {
            return;
        };
        self.needs_drawing = true;
        // Any key puts an overlay away, and does no more.
        if self.overlay.take().is_none() {
            self.begin(action);
        }
    }

    fn release(&mut self, holder: &Holder) {
        let Some(action) = self.controls.release(holder) else { return };
        self.needs_drawing = true;
        if let Action::Key(key) = action {
            self.send(Input::Release(key));
        }
    }

    fn begin(&mut self, action: Action) {
        match action {
            Action::Key(key) => self.send(Input::Press(key)),
            Action::Call if self.session.handset().is_in_call() => self.send(Input::Hangup),
            Action::Call => self.send(Input::Call),
            Action::Message => self.send(Input::Message),
            Action::Battery => self.send(Input::LowBattery),
            Action::Help => {
                let location: &str = &self.settings.location;
                self.overlay = Some(Overlay::Help {
                    columns: self.settings.bindings.help(),
                    footer: format!("Click the handset's keys too. Remap any key in {location}"),
                });
            }
            Action::Bare => {
                self.settings.is_bare ^= true;
                self.view.arrange(self.view.window(), self.settings.is_bare);
            }
            Action::Pause => self.is_paused ^= true,
            Action::Step => {
                self.is_paused = true;
                if let Some(due) = self.next_due() {
                    self.pacer.skip_to(due);
                    self.run_instant(due);
                }
            }
            Action::FastForward => {}
            Action::Mute => self.settings.is_muted ^= true,
            Action::Quieter => self.set_volume(self.settings.volume.saturating_sub(VOLUME_STEP)),
            Action::Louder => self.set_volume((self.settings.volume + VOLUME_STEP).min(100)),
            Action::Screenshot => {
                let news: Result<String> = self.captures.screenshot(self.session.handset());
                self.tell(news);
            }
            Action::Gif => {
                let news: Result<String> = self.captures.toggle_gif(self.session.handset());
                self.tell(news);
            }
        }
    }

    fn set_volume(&mut self, percent: u8) {
        self.settings.volume = percent;
        self.settings.is_muted = false;
        self.toast = Some((format!("Volume {percent}%"), TOAST));
    }
}

/// Showing it all.
impl<O: Observer> Player<O> {
    fn tell(&mut self, news: Result<String>) {
        let text: String = news.unwrap_or_else(|error| format!("{error:#}"));
        log::info!("{text}");
        self.toast = Some((text, TOAST));
    }

    fn age_toast(&mut self, elapsed: Duration) {
        let has_expired = |(_, left): &mut (String, Duration)| -> bool {
            *left = left.saturating_sub(elapsed);
            left.is_zero()
        };
        self.needs_drawing |= self.toast.take_if(has_expired).is_some();
    }

    fn status(&self) -> String {
        let hint = |action: Action, effect: &str| -> String {
            format!("{}: {effect}", self.settings.bindings.keys_of(action))
        };
        let now: Millis = self.session.handset().now();
        match &self.toast {
            _ if self.is_building => "Building...".into(),
            Some((text, _)) => text.clone(),
            None if self.overlay.is_some() => "Any key goes back".into(),
            None if self.is_paused => format!("Paused at {now}. {}", hint(Action::Step, "step")),
            None if self.speed() > 1 => format!("Fast-forward, up to {FAST_FORWARD}x"),
            None if self.captures.is_recording() => {
                format!("Recording. {}", hint(Action::Gif, "stop"))
            }
            None if self.settings.is_muted => format!("Muted. {}", hint(Action::Help, "help")),
            None => hint(Action::Help, "help"),
        }
    }

    fn draw(&mut self) {
        let handset: &Handset = self.session.handset();
        let is_shaking: bool = self.speed() > 0 && handset.now() < self.feedback.vibrating_until;
        let is_lit = |key: &Key| -> bool { self.controls.is_held(Action::Key(*key)) };
        let scene = Scene {
            screen: handset.screen(),
            lit_keys: Key::ALL.iter().copied().filter(is_lit).collect(),
            is_shaking,
            budget_bar: &self.feedback.budget_bar,
            status: &self.status(),
            overlay: self.overlay.as_ref(),
        };
        self.view.draw(&scene);
        self.needs_drawing = is_shaking;
        self.since_drawing = Duration::ZERO;
    }
}
