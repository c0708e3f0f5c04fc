//! From what the user does to what it means.

use aee_runtime::Input;
use aee_sdk::{Key, Point};
use aee_session::Observer;

use super::{Player, Presence};
use crate::action::Action;
use crate::bindings::{Bindings, Device};
use crate::controls::{Button, Holder, PointerId, UserInput};
use crate::direction::ARROWS;
use crate::gamepad::{Gamepad, PadControl};
use crate::host_key::HostKey;

impl<O: Observer> Player<O> {
    pub(super) fn take(&mut self, input: &UserInput) {
        match input {
            UserInput::KeyDown { key, typed } => self.key_down(key, *typed),
            UserInput::KeyUp(key) => {
                self.down.keys.retain(|down| down != key);
                self.release(&Holder::Key(key.clone()));
            }
            UserInput::PointerDown(pointer, point) => self.pointer_down(*pointer, *point),
            UserInput::PointerUp(pointer) => self.pointer_up(*pointer),
            UserInput::Hover(point) => self.move_in_menu(|menu| menu.hover(*point)),
            UserInput::Scroll(notches) => self.move_in_menu(|menu| menu.scroll(*notches)),
            UserInput::ButtonDown(button) => self.press_button(*button),
            UserInput::ButtonUp(button) => self.release(&Holder::Button(*button)),
            UserInput::Gamepad(gamepad) => self.move_pad(*gamepad),
            UserInput::FocusLost => {
                self.forget_all();
                self.set_focus(false);
            }
            UserInput::FocusGained => self.set_focus(true),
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
            && !self.down.keys.contains(key)
    }

    /// A key or a click is proof of the focus too, so a window that is never told cannot stay paused.
    fn set_focus(&mut self, has_focus: bool) {
        self.needs_drawing |= self.has_lost_focus == has_focus;
        self.has_lost_focus = !has_focus;
    }

    fn key_down(&mut self, key: &HostKey, typed: Option<char>) {
        self.set_focus(true);
        if let Some(character) = typed.filter(|&typed| self.types(key, typed)) {
            return self.send(Input::Char(character));
        }
        let is_repeat: bool = self.down.keys.contains(key);
        if !is_repeat {
            self.down.keys.push(key.clone());
        }
        let keyboard: &Bindings = self.settings.bindings(Device::Keyboard);
        let meant: HostKey = keyboard.meant(key, typed);
        if self.menu.is_some() {
            self.key_in_menu(meant, is_repeat);
        } else if !is_repeat {
            self.press(Holder::Key(key.clone()), keyboard.action(&meant));
        }
    }

    fn pointer_down(&mut self, pointer: PointerId, point: Point) {
        if !self.down.pointers.contains(&pointer) {
            self.set_focus(true);
            self.down.pointers.push(pointer);
            let mut buttons = self.view.layout.buttons().into_iter();
            if let Some((button, _)) = buttons.find(|(_, place)| place.contains(point)) {
                return self.press_button(button);
            }
            self.move_in_menu(|menu| menu.press(pointer, point));
        }
        self.move_in_menu(|menu| menu.drag(pointer, point));
        let is_steering: bool =
            self.controls.keys_under(pointer).iter().any(|key| ARROWS.contains(key));
        if !self.is_covered() {
            self.hold(pointer, &self.view.layout.keys_at(point, is_steering));
        }
    }

    fn pointer_up(&mut self, pointer: PointerId) {
        self.down.pointers.retain(|&down| down != pointer);
        self.hold(pointer, &[]);
        for (button, _) in self.view.layout.buttons() {
            self.release(&Holder::Button(button));
        }
        self.work_menu(|menu| menu.release(pointer));
    }

    /// Has a finger hold exactly these keys.
    fn hold(&mut self, pointer: PointerId, keys: &[Key]) {
        for key in self.controls.keys_under(pointer).into_iter().filter(|key| !keys.contains(key)) {
            self.release(&Holder::Pointer(pointer, key));
        }
        for &key in keys {
            self.press(Holder::Pointer(pointer, key), Some(Action::Key(key)));
        }
    }

    fn press_button(&mut self, button: Button) {
        self.set_focus(true);
        let was_open: bool = self.close_menu();
        if !was_open || button != Button::Menu {
            self.press(Holder::Button(button), Some(button.action()));
        }
    }

    fn move_pad(&mut self, gamepad: Gamepad) {
        let held: Vec<PadControl> = gamepad.held(&self.down.pad, self.settings.dead_zone);
        let before: Vec<PadControl> = std::mem::replace(&mut self.down.pad, held.clone());
        if held != before {
            self.down.pad_steady_for = Default::default();
        }
        for &control in before.iter().rev().filter(|control| !held.contains(control)) {
            self.release(&Holder::Pad(control));
        }
        // A gamepad reaches every window, but is meant for the one in front.
        let is_ours: bool = !self.is_paused_by_focus();
        for &control in held.iter().filter(|control| is_ours && !before.contains(control)) {
            if self.menu.is_some() {
                self.pad_in_menu(control);
            } else {
                self.press(Holder::Pad(control), self.action_of(control));
            }
        }
    }

    pub(super) fn action_of(&self, control: PadControl) -> Option<Action> {
        match control {
            PadControl::Button(name) => {
                self.settings.bindings(Device::Pad).action(&HostKey::named(name))
            }
            PadControl::Stick(arrow) => Some(Action::Key(arrow)),
        }
    }

    fn go_away(&mut self) {
        if self.presence == Presence::Here {
            self.forget_all();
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

    /// For when releases will not be heard of.
    fn forget_all(&mut self) {
        self.down.keys.clear();
        self.down.pointers.clear();
        self.release_all();
    }

    pub(super) fn release_all(&mut self) {
        self.controls.holders().iter().for_each(|holder| self.release(holder));
    }

    fn press(&mut self, holder: Holder, action: Option<Action>) {
        let Some(action) = action.filter(|_| self.presence == Presence::Here) else { return };
        // Any key puts a build's errors away, and does no more.
        if self.build_error.take().is_some() {
            self.needs_drawing = true;
        } else if self.controls.press(holder, action) {
            self.needs_drawing = true;
            self.begin(action);
        }
    }

    fn release(&mut self, holder: &Holder) {
        let Some(action) = self.controls.release(holder) else { return };
        self.needs_drawing = true;
        if let Action::Key(key) = action {
            self.send_key(key);
        }
    }
}
