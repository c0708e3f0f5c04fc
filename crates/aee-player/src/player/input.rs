//! Obeying the user.

use aee_runtime::Input;
use aee_sdk::{Key, Size};
use aee_session::Observer;
use anyhow::Result;

use super::{Player, Presence, TOAST};
use crate::bindings::Action;
use crate::controls::{Grip, Holder, UserInput};
use crate::direction::ARROWS;
use crate::host_key::HostKey;
use crate::view::{Overlay, Surface};

const VOLUME_STEP: u8 = 10;

impl<O: Observer> Player<O> {
    pub(super) fn take(&mut self, input: &UserInput) {
        match input {
            UserInput::KeyDown { key, typed: Some(typed) } if self.types(key, *typed) => {
                self.send(Input::Char(*typed));
            }
            UserInput::KeyDown { key, typed } => {
                let meant: Option<Action> =
                    typed.and_then(|typed| self.settings.bindings.action(&typed.into()));
                self.press(Holder::Key(key.clone()), meant.or(self.settings.bindings.action(key)));
            }
            UserInput::KeyUp(key) => self.release(&Holder::Key(key.clone())),
            UserInput::PointerDown(pointer, point) => {
                let grip = Grip::Pointer(*pointer);
                let mut keys: Vec<Key> = self.view.layout.keys_at(*point, self.is_steering(grip));
                keys.retain(|_| self.overlay.is_none());
                self.hold(grip, &keys);
            }
            UserInput::PointerUp(pointer) => self.hold(Grip::Pointer(*pointer), &[]),
            UserInput::Gamepad(gamepad) => {
                self.hold(Grip::Gamepad, &gamepad.keys(self.is_steering(Grip::Gamepad)));
            }
            UserInput::FocusLost => self.release_all(),
            UserInput::Away => self.go_away(),
            UserInput::Back => self.come_back(),
            UserInput::Resized(window) => self.arrange(*window),
        }
    }

    /// Whether this key's character would go to the applet as text. The number pad stays a keypad,
    /// for multi-tap, and a key that was down before the applet asked does not start to repeat.
    pub fn types(&self, key: &HostKey, character: char) -> bool {
        let is_listening: bool =
            self.playback.takes_input && self.speed() > 0 && self.session.handset().wants_text();
        is_listening
            && !character.is_control()
            && !key.is_on_number_pad()
            && !self.controls.holders().contains(&Holder::Key(key.clone()))
    }

    /// Moves to another kind of surface, as when a page is first touched.
    pub fn set_surface(&mut self, surface: Surface) {
        self.settings.surface = surface;
        self.arrange(self.view.layout.window);
    }

    /// Sets the volume, from 0 to 100, and whether it is muted.
    pub fn set_sound(&mut self, volume: u8, is_muted: bool) {
        self.settings.volume = volume.min(100);
        self.settings.is_muted = is_muted;
    }

    fn arrange(&mut self, window: Size) {
        self.needs_drawing |=
            self.view.arrange(self.settings.surface, window, self.settings.is_bare);
    }

    fn go_away(&mut self) {
        if self.presence == Presence::Here {
            self.release_all();
            let needs_call: bool = !self.session.handset().is_in_call();
            self.presence = Presence::Away { must_hang_up: needs_call };
            if needs_call {
                self.send(Input::Call);
            }
        }
    }

    fn come_back(&mut self) {
        let presence: Presence = std::mem::replace(&mut self.presence, Presence::Here);
        if let Presence::Away { must_hang_up: true } = presence {
            // The call's own buzz was never felt.
            self.feedback.stop_vibrating();
            self.send(Input::Hangup);
        }
    }

    fn is_steering(&self, grip: Grip) -> bool {
        self.controls.keys_in(grip).iter().any(|key| ARROWS.contains(key))
    }

    /// Has a finger or a gamepad hold exactly these keys.
    fn hold(&mut self, grip: Grip, keys: &[Key]) {
        for key in self.controls.keys_in(grip).into_iter().filter(|key| !keys.contains(key)) {
            self.release(&Holder::Grip(grip, key));
        }
        keys.iter().for_each(|&key| self.press(Holder::Grip(grip, key), Some(Action::Key(key))));
    }

    fn release_all(&mut self) {
        self.controls.holders().iter().for_each(|holder| self.release(holder));
    }

    fn press(&mut self, holder: Holder, action: Option<Action>) {
        let action: Option<Action> = action.filter(|_| self.presence == Presence::Here);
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
                self.arrange(self.view.layout.window);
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
            Action::Louder => self.set_volume(self.settings.volume + VOLUME_STEP),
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
        self.set_sound(percent, false);
        self.toast = Some((format!("Volume {}%", self.settings.volume), TOAST));
    }
}
