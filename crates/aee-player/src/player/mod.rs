//! One turn of a front's loop: run what is due, take input, and show what changed.

mod actions;
mod choices;
mod input;
mod menu;
mod running;
mod showing;
mod states;

use std::time::Duration;

use aee_sdk::{Millis, Rect, Size};
use aee_session::{Observer, Session};

use crate::captures::{CaptureStore, Captures};
use crate::controls::{Controls, PointerId, UserInput};
use crate::feedback::Feedback;
use crate::gamepad::PadControl;
use crate::host::{Host, Request};
use crate::host_key::HostKey;
use crate::menu::Menu;
use crate::pacer::{FrameQuota, MAX_LAG, Pacer};
use crate::settings::Settings;
use crate::surface::Surface;
use crate::view::{Canvas, Layout, View};

/// The longest that a key should wait to be noticed.
const POLL: Duration = Duration::from_millis(10);
const SHORTEST_PICTURE: Duration = Duration::from_millis(12);

/// How a session is played.
#[derive(Clone, Copy)]
pub struct Playback {
    /// The time of the run at which it is over.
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

/// All that is down, whether or not it does anything. Only going down begins an action, so what
/// closes the menu does not go on into the game.
#[derive(Default)]
struct Down {
    keys: Vec<HostKey>,
    pointers: Vec<PointerId>,
    pad: Vec<PadControl>,
    /// How long the gamepad has been as it is.
    pad_steady_for: Duration,
}

/// A session with a handset's body around it, running in real time.
pub struct Player<O = ()> {
    session: Session<O>,
    playback: Playback,
    settings: Settings,
    host: Box<dyn Host>,
    requests: Vec<Request>,
    down: Down,
    controls: Controls,
    /// After a load or a rewind the handset may hold other keys than the user does.
    must_match_keys: bool,
    pacer: Pacer,
    quota: FrameQuota,
    /// How much more is to be rewound.
    rewind_due: Duration,
    feedback: Feedback,
    captures: Captures,
    view: View,
    menu: Option<Menu>,
    build_error: Option<String>,
    /// A line of news, and how much longer it stays.
    toast: Option<(String, Duration)>,
    presence: Presence,
    has_lost_focus: bool,
    is_paused: bool,
    is_building: bool,
    needs_drawing: bool,
    since_drawing: Duration,
}

impl<O: Observer> Player<O> {
    /// Plays a session that has just started, in a window of this size.
    pub fn new(
        mut session: Session<O>,
        playback: Playback,
        settings: Settings,
        host: Box<dyn Host>,
        captures: Box<dyn CaptureStore>,
        window: Size,
    ) -> Self {
        if playback.takes_input {
            session.keep_history();
        }
        Self {
            playback,
            host,
            requests: Vec::new(),
            down: Down::default(),
            controls: Controls::default(),
            must_match_keys: playback.takes_input,
            pacer: Pacer::default(),
            quota: FrameQuota::default(),
            rewind_due: Duration::ZERO,
            feedback: Feedback::new(session.handset()),
            captures: Captures::new(captures),
            view: View::new(Layout::fit(
                window,
                session.config().setup.profile.screen(),
                &settings,
            )),
            menu: None,
            build_error: None,
            toast: None,
            presence: Presence::Here,
            has_lost_focus: false,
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
        } else if self.is_rewinding() {
            self.rewind(elapsed.min(MAX_LAG));
        }
        self.age_toast(elapsed);
        self.repeat_pad(elapsed);
        inputs.iter().for_each(|input| self.take(input));
        if self.session.is_over() && self.playback.takes_input && self.requests.is_empty() {
            self.go_home();
        }

        let is_here: bool = self.presence == Presence::Here;
        let volume: u8 = if self.settings.is_muted { 0 } else { self.settings.volume };
        self.feedback.make_sound(elapsed.min(MAX_LAG) * u32::from(speed > 0 && is_here), volume);
        self.since_drawing = self.since_drawing.saturating_add(elapsed);
        // A browser already gives a page one turn for each picture that its display can show.
        let may_draw: bool =
            self.since_drawing >= SHORTEST_PICTURE || self.settings.surface != Surface::Window;
        let has_picture: bool = self.needs_drawing && may_draw && is_here;
        if has_picture {
            self.draw();
        }
        let until_due: Option<Duration> =
            self.next_due().and_then(|due| self.pacer.wait_for(due).checked_div(self.speed()));
        let vibration: Option<Millis> = self.feedback.new_vibration.take_if(|_| is_here);
        Frame {
            vibration: vibration.filter(|_| self.settings.rumbles),
            picture: has_picture.then(|| self.view.canvas()),
            changed: if has_picture { &self.view.changed } else { &[] },
            sound: &self.feedback.samples,
            wait: until_due.unwrap_or(POLL).min(POLL),
        }
    }

    /// The oldest thing that the user has asked of the front, and that it has not taken yet.
    pub fn take_request(&mut self) -> Option<Request> {
        (!self.requests.is_empty()).then(|| self.requests.remove(0))
    }

    /// The settings, as the user has changed them since the start.
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// Whether the session has come to its end.
    pub fn is_over(&self) -> bool {
        let has_closed: bool = self.session.is_over() && !self.playback.takes_input;
        has_closed || self.playback.end.is_some_and(|end| self.session.now() >= end)
    }

    /// The session that is being played.
    pub fn session(&self) -> &Session<O> {
        &self.session
    }

    /// Saves a GIF that is being recorded, and lends the session out to be shut down.
    pub fn stop(&mut self) -> &mut Session<O> {
        self.stop_gif();
        &mut self.session
    }

    /// Goes on with another session that has just started.
    pub fn load(&mut self, mut session: Session<O>) {
        if self.playback.takes_input {
            session.keep_history();
        }
        self.feedback = Feedback::new(session.handset());
        self.session = session;
        self.pacer = Pacer::default();
        self.presence = Presence::Here;
        (self.menu, self.build_error) = (None, None);
        self.must_match_keys = self.playback.takes_input;
        self.is_building = false;
        self.needs_drawing = true;
        self.arrange(self.view.layout.window);
    }
}
