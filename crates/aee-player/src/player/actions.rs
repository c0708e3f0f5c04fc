//! What each action does when it begins.

use aee_runtime::Input;
use aee_session::Observer;
use anyhow::Result;

use super::Player;
use crate::action::Action;
use crate::host::Slot;
use crate::menu::{Dial, Page, Switch};

impl<O: Observer> Player<O> {
    pub(super) fn begin(&mut self, action: Action) {
        match action {
            Action::Key(key) => self.send_key(key),
            Action::Call if self.session.handset().is_in_call() => self.send(Input::Hangup),
            Action::Call => self.send(Input::Call),
            Action::Message => self.send(Input::Message),
            Action::Battery => self.send(Input::LowBattery),
            Action::Menu => self.show(Page::Main),
            Action::QuickSave | Action::QuickLoad | Action::Rewind | Action::StepBack
                if !self.playback.takes_input =>
            {
                self.tell(Ok("A replay only goes forward".into()));
            }
            Action::QuickSave => self.save_slot(&Slot::quick(&self.front_package())),
            Action::QuickLoad => self.load_slot(&Slot::quick(&self.front_package())),
            // Keys are not sent meanwhile.
            Action::Rewind => self.must_match_keys = true,
            Action::FastForward => {}
            Action::Pause => self.is_paused ^= true,
            Action::Step => {
                self.is_paused = true;
                self.step();
            }
            Action::StepBack => {
                self.is_paused = true;
                self.step_back();
            }
            Action::FullScreen => self.flip(Switch::FullScreen),
            Action::Bare => self.flip(Switch::Bare),
            Action::Graph => self.flip(Switch::Graph),
            Action::Mute => self.flip(Switch::Mute),
            Action::Quieter => self.turn_volume(-1),
            Action::Louder => self.turn_volume(1),
            Action::Screenshot => {
                let news: Result<String> =
                    self.captures.screenshot(self.session.handset().screen());
                self.tell(news);
            }
            Action::Gif => {
                let news: Result<String> =
                    self.captures.toggle_gif(self.session.now(), self.session.handset().screen());
                self.tell(news);
            }
        }
    }

    pub(super) fn stop_gif(&mut self) {
        if let Some(news) = self.captures.stop_gif(self.session.now()) {
            self.tell(news);
        }
    }

    fn turn_volume(&mut self, steps: i8) {
        self.toast = None;
        self.adjust(Dial::Volume, steps);
        if self.toast.is_none() {
            self.toast(format!("Volume {}%", self.settings.volume));
        }
    }
}
