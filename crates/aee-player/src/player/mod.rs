//! One turn of a front's loop: run what is due, take input, and show what changed.

mod input;

use std::time::Duration;

use aee_runtime::{Handset, Happening, Input};
use aee_sdk::{Key, Millis, Rect, Size};
use aee_session::{Observer, Session};
use anyhow::Result;

use crate::bindings::Action;
use crate::captures::{CaptureStore, Captures};
use crate::controls::{Controls, UserInput};
use crate::feedback::Feedback;
use crate::pacer::{FrameQuota, MAX_LAG, Pacer};
use crate::settings::Settings;
use crate::view::{Canvas, Overlay, Scene, Surface, View};

/// The longest that a key should wait to be noticed.
const POLL: Duration = Duration::from_millis(10);
const SHORTEST_PICTURE: Duration = Duration::from_millis(12);
const TOAST: Duration = Duration::from_secs(3);
const FAST_FORWARD: u32 = 8;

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
    /// The parts of it that have changed.
    pub changed: &'a [Rect],
    /// How long to vibrate from now, if that has changed. Zero stops it.
    pub vibration: Option<Millis>,
    /// The sound for the time that passed: one channel, at `Mixer::SAMPLE_RATE`.
    pub sound: &'a [i16],
    /// How soon after the start of this turn the next should come.
    pub wait: Duration,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Presence {
    Here,
    /// A call that was going on already is not ours to end.
    Away {
        must_hang_up: bool,
    },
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
    presence: Presence,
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
            view: View::new(
                settings.surface,
                window,
                session.config().setup.profile.screen(),
                settings.is_bare,
            ),
            overlay: None,
            toast: None,
            presence: Presence::Here,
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
        let is_heard: bool = speed > 0 && self.presence == Presence::Here;
        self.feedback.make_sound(elapsed.min(MAX_LAG) * u32::from(is_heard), volume);
        self.since_drawing = self.since_drawing.saturating_add(elapsed);
        // A browser already gives a page one turn for each picture that its display can show.
        let may_draw: bool =
            self.since_drawing >= SHORTEST_PICTURE || self.settings.surface != Surface::Window;
        let has_picture: bool = self.needs_drawing && may_draw && self.presence == Presence::Here;
        if has_picture {
            self.draw();
        }
        let until_due: Option<Duration> =
            self.next_due().and_then(|due| self.pacer.wait_for(due).checked_div(self.speed()));
        Frame {
            vibration: self.feedback.new_vibration.take_if(|_| self.presence == Presence::Here),
            picture: has_picture.then(|| self.view.canvas()),
            changed: if has_picture { &self.view.changed } else { &[] },
            sound: &self.feedback.samples,
            wait: until_due.unwrap_or(POLL).min(POLL),
        }
    }

    /// The last picture, for a window that has to be painted again.
    pub fn picture(&self) -> &Canvas {
        self.view.canvas()
    }

    /// Where a page must put the handset's screen, unless something covers it.
    pub fn screen_place(&self) -> Option<Rect> {
        self.overlay.is_none().then_some(self.view.layout.screen)
    }

    /// Where each of the handset's keys is drawn.
    pub fn key_places(&self) -> Vec<(Key, Rect)> {
        self.view.layout.keys()
    }

    /// The settings, as the user has changed them since the start.
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// Runs this much of virtual time at once, without its sound.
    pub fn skip(&mut self, time: Millis) {
        let until: Millis = self.session.handset().now() + time;
        while let Some(due) = self.next_due().filter(|&due| due <= until && !self.is_over()) {
            self.pacer.skip_to(due);
            self.run_instant(due);
        }
        if !self.is_over() {
            self.pacer.skip_to(until);
            self.run_instant(until);
        }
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

    /// Goes on with another session that has just started.
    pub fn load(&mut self, session: Session<O>) {
        let Settings { surface, is_bare, .. } = self.settings;
        self.view = View::new(
            surface,
            self.view.layout.window,
            session.config().setup.profile.screen(),
            is_bare,
        );
        self.feedback = Feedback::new(session.handset());
        self.session = session;
        self.pacer = Pacer::default();
        self.presence = Presence::Here;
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
        if self.is_paused || self.overlay.is_some() || self.presence != Presence::Here {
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

    fn hint(&self, action: Action, effect: &str) -> String {
        format!("{}: {effect}", self.settings.bindings.keys_of(action))
    }

    /// A line about anything that is out of the ordinary, such as a pause.
    pub fn news(&self) -> Option<String> {
        let now: Millis = self.session.handset().now();
        Some(match &self.toast {
            _ if self.is_building => "Building...".into(),
            Some((text, _)) => text.clone(),
            None if self.overlay.is_some() => "Any key goes back".into(),
            None if self.is_paused => {
                format!("Paused at {now}. {}", self.hint(Action::Step, "step"))
            }
            None if self.speed() > 1 => format!("Fast-forward, up to {FAST_FORWARD}x"),
            None if self.captures.is_recording() => {
                format!("Recording. {}", self.hint(Action::Gif, "stop"))
            }
            None => return None,
        })
    }

    fn status(&self) -> String {
        self.news().unwrap_or_else(|| {
            let muted: &str = if self.settings.is_muted { "Muted. " } else { "" };
            format!("{muted}{}", self.hint(Action::Help, "help"))
        })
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
