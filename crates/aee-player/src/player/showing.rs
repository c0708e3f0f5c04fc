//! Showing it all.

use std::time::Duration;

use aee_formats::text::printable;
use aee_runtime::Handset;
use aee_sdk::{Key, Rect, Size};
use aee_session::Observer;
use anyhow::Result;

use super::Player;
use super::running::FAST_FORWARD;
use crate::action::Action;
use crate::bindings::Device;
use crate::controls::Button;
use crate::view::{Canvas, Layout, Scene, Strip};

const TOAST: Duration = Duration::from_secs(3);

fn spoken_name(key: Key) -> &'static str {
    match key {
        Key::Soft1 => "left soft key",
        Key::Soft2 => "right soft key",
        Key::Clr => "clear",
        _ => key.name(),
    }
}

impl<O: Observer> Player<O> {
    /// The last picture, for a window that has to be painted again.
    pub fn picture(&self) -> &Canvas {
        self.view.canvas()
    }

    /// Where a page must put the handset's screen, unless something covers it.
    pub fn screen_place(&self) -> Option<Rect> {
        (!self.is_covered()).then_some(self.view.layout.screen)
    }

    /// The name and the place of all that can be pressed now: the handset's keys, or the menu's parts.
    pub fn buttons(&self) -> Vec<(String, Rect)> {
        let keys = self.view.layout.keys().into_iter();
        let mut buttons: Vec<(String, Rect)> = match &self.menu {
            Some(menu) => menu.buttons(),
            None => keys.map(|(key, place)| (spoken_name(key).into(), place)).collect(),
        };
        let strip = self.view.layout.buttons().into_iter();
        buttons.extend(strip.map(|(button, place)| (button.action().name().into(), place)));
        buttons
    }

    /// The title and the note of the menu's page, if it is open.
    pub fn menu_words(&self) -> Option<String> {
        self.menu.as_ref().map(|menu| format!("{}\n{}", menu.sheet.title, menu.sheet.note))
    }

    pub(super) fn applet_title(&self) -> Option<String> {
        self.session.handset().title().as_deref().map(printable)
    }

    /// For the window's title bar.
    pub fn title(&self) -> String {
        self.applet_title().map_or("AEE".into(), |title| format!("AEE: {title}"))
    }

    /// Says that the applet is being rebuilt.
    pub fn show_building(&mut self) {
        self.is_building = true;
        self.needs_drawing = true;
    }

    /// Covers the handset with the compiler's words, until the next key or session.
    pub fn show_build_error(&mut self, error: String) {
        self.close_menu();
        self.build_error = Some(error);
        self.is_building = false;
    }

    /// Shows a line of news for a moment, and logs it.
    pub fn tell(&mut self, news: Result<String>) {
        let text: String = news.unwrap_or_else(|error| format!("{error:#}"));
        log::info!("{text}");
        self.toast(text);
    }

    pub(super) fn toast(&mut self, text: String) {
        self.toast = Some((text, TOAST));
        self.needs_drawing = true;
    }

    pub(super) fn age_toast(&mut self, elapsed: Duration) {
        let has_expired = |(_, left): &mut (String, Duration)| -> bool {
            *left = left.saturating_sub(elapsed);
            left.is_zero()
        };
        self.needs_drawing |= self.toast.take_if(has_expired).is_some();
    }

    /// Such as `F1: menu`, for each of these that has a key.
    fn hints(&self, hints: &[(Action, &str)]) -> String {
        let mut text = String::new();
        for &(action, effect) in hints {
            let keys: Vec<String> = self.settings.bindings(Device::Keyboard).keys_of(action);
            text.extend(keys.first().map(|key| format!("  {key}:\u{A0}{effect}")));
        }
        text
    }

    /// A line about anything that is out of the ordinary, such as a pause.
    pub fn news(&self) -> Option<String> {
        Some(match &self.toast {
            _ if self.is_building => "Building...".into(),
            Some((text, _)) => text.clone(),
            None if self.menu.is_some() => return None,
            None if self.build_error.is_some() => "Any key goes back".into(),
            None if self.is_rewinding() => "Rewinding".into(),
            None if self.is_paused => {
                let hints: String =
                    self.hints(&[(Action::Step, "step"), (Action::StepBack, "back")]);
                format!("Paused at {}.{hints}", self.session.now())
            }
            None if self.is_paused_by_focus() => "Paused until you come back".into(),
            None if self.speed() > 1 => format!("Fast-forward, up to {FAST_FORWARD}x"),
            None if self.captures.is_recording() => {
                format!("Recording.{}", self.hints(&[(Action::Gif, "stop")]))
            }
            None => return None,
        })
    }

    fn status(&self) -> String {
        const HINTS: [(Action, &str); 4] = [
            (Action::Menu, "menu"),
            (Action::Rewind, "rewind"),
            (Action::QuickSave, "save"),
            (Action::QuickLoad, "load"),
        ];
        self.news().unwrap_or_else(|| {
            if self.menu.is_some() {
                let is_listening: bool = self.listening().is_some();
                return if is_listening { "" } else { "Enter: choose  Esc: back" }.into();
            }
            let muted: &str = if self.settings.is_muted { "Muted." } else { "" };
            let hints: String =
                self.hints(if self.playback.takes_input { &HINTS } else { &HINTS[..1] });
            format!("{muted}{hints}").trim_start().into()
        })
    }

    pub(super) fn arrange(&mut self, window: Size) {
        let screen: Size = self.session.config().setup.profile.screen();
        if self.view.arrange(Layout::fit(window, screen, &self.settings)) {
            self.refill_menu();
        }
    }

    pub(super) fn draw(&mut self) {
        let handset: &Handset = self.session.handset();
        let is_shaking: bool = self.speed() > 0 && handset.now() < self.feedback.vibrating_until;
        let is_lit = |key: &Key| -> bool { self.controls.is_held(Action::Key(*key)) };
        let buttons = [(Button::Menu, self.menu.is_some()), (Button::Rewind, self.is_rewinding())];
        let scene = Scene {
            screen: handset.screen(),
            lit_keys: Key::ALL.iter().copied().filter(is_lit).collect(),
            is_shaking,
            strip: Strip {
                status: &self.status(),
                lit_buttons: buttons.iter().filter(|one| one.1).map(|one| one.0).collect(),
                graph: Some(&self.feedback.budget_bar).filter(|_| self.settings.shows_graph),
            },
            build_error: self.build_error.as_deref(),
            menu: self.menu.as_ref(),
        };
        self.view.draw(&scene);
        self.needs_drawing = is_shaking;
        self.since_drawing = Duration::ZERO;
    }
}
