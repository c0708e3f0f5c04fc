//! Changing the settings, and keeping what was changed.

use std::ops::RangeInclusive;

use aee_sdk::ClassId;
use aee_session::{Observer, RunConfig};
use anyhow::{Context, Result, ensure};

use super::Player;
use crate::action::Action;
use crate::bindings::{Bindings, Device};
use crate::host::Request;
use crate::host_key::HostKey;
use crate::menu::{Dial, Switch};
use crate::settings::{self, Choice, DEAD_ZONES, Settings, VOLUMES};
use crate::surface::Surface;

const DIAL_STEP: i8 = 10;

fn turned(value: u8, steps: i8, range: RangeInclusive<u8>) -> u8 {
    value.saturating_add_signed(steps * DIAL_STEP).clamp(*range.start(), *range.end())
}

impl<O: Observer> Player<O> {
    /// Moves to another kind of page, as when one is first touched.
    pub fn set_surface(&mut self, surface: Surface) {
        self.settings.surface = surface;
        self.arrange(self.view.layout.window);
    }

    /// Sets the volume, from 0 to 100, and whether it is muted.
    pub fn set_sound(&mut self, volume: u8, is_muted: bool) {
        self.choose(&|settings| (settings.volume, settings.is_muted) = (volume.min(100), is_muted));
    }

    /// Says whether the browser shows the page full screen, which is not kept.
    pub fn note_full_screen(&mut self, is_full_screen: bool) {
        self.settings.is_full_screen = is_full_screen;
        self.refill_menu();
    }

    /// A choice that cannot be kept still holds for this run.
    pub(super) fn choose(&mut self, change: &dyn Fn(&mut Settings)) {
        let before: Vec<Choice> = self.settings.choices();
        change(&mut self.settings);
        let mut changed: Vec<Choice> = self.settings.choices();
        changed.retain(|choice| !before.contains(choice));
        if !changed.is_empty()
            && let Err(error) = self.host.keep_choices(&changed)
        {
            self.tell(Err(error.context("That was not saved")));
        }
        self.arrange(self.view.layout.window);
        self.refill_menu();
    }

    pub(super) fn flip(&mut self, switch: Switch) {
        if let (Switch::FullScreen, Surface::Page | Surface::TouchPage) =
            (switch, self.settings.surface)
        {
            return self.requests.push(Request::FullScreen(!self.settings.is_full_screen));
        }
        self.choose(&|settings| {
            *match switch {
                Switch::FullScreen => &mut settings.is_full_screen,
                Switch::Mute => &mut settings.is_muted,
                Switch::Bare => &mut settings.is_bare,
                Switch::Graph => &mut settings.shows_graph,
                Switch::PauseUnfocused => &mut settings.pauses_unfocused,
                Switch::Rumble => &mut settings.rumbles,
            } ^= true;
        });
    }

    pub(super) fn adjust(&mut self, dial: Dial, steps: i8) {
        match dial {
            Dial::Volume => self.set_sound(turned(self.settings.volume, steps, VOLUMES), false),
            Dial::DeadZone => self.choose(&|settings| {
                settings.dead_zone = turned(settings.dead_zone, steps, DEAD_ZONES);
            }),
        }
    }

    /// Makes this the action's only key or button.
    pub(super) fn remap(&mut self, device: Device, action: Action, key: &HostKey) -> Result<()> {
        let bindings: &Bindings = self.settings.bindings(device);
        let has_name: bool = HostKey::parse(&key.to_string()).is_ok_and(|same| same == *key);
        ensure!(device == Device::Pad || has_name && key.can_be_sent(), "That key cannot be used");
        let loser: Option<Action> = bindings.action(key).filter(|&other| other != action);
        let is_last: bool = loser.is_some_and(|other| bindings.keys_of(other).len() == 1);
        ensure!(!is_last || loser != Some(Action::Menu), "{key} is the only way to the menu");
        self.toast = None;
        if let Some(loser) = loser.filter(|_| is_last) {
            self.toast(format!("Now nothing does: {}", loser.label()));
        }
        self.choose(&|settings| settings.bindings_mut(device).rebind(action, vec![key.clone()]));
        Ok(())
    }

    pub(super) fn reset(&mut self, device: Device) {
        self.choose(&|settings| {
            *settings.bindings_mut(device) =
                Bindings::usual(device, settings.surface != Surface::Window);
        });
    }

    pub(super) fn choose_handset(&mut self, device: Option<&'static str>) -> Result<()> {
        let config: RunConfig = settings::on_handset(&self.fresh_config(), device)
            .context("the applet does not fit that handset")?;
        self.choose(&|settings| settings.device = device);
        self.restart(config);
        Ok(())
    }

    pub(super) fn choose_language(&mut self, tag: &str) {
        let mut config: RunConfig = self.fresh_config();
        config.setup.language = tag.into();
        self.choose(&|settings| settings.language = Some(tag.into()));
        self.restart(config);
    }

    /// Choosing what is so already does not cost the user their game.
    fn restart(&mut self, mut config: RunConfig) {
        self.close_menu();
        if config.setup != self.session.config().setup {
            config.setup.clock_seconds = self.host.local_seconds();
            self.requests.push(Request::Restart(Box::new(config)));
        }
    }

    /// A state from a headless run has no launcher to go back to, so the handset starts again.
    pub(super) fn go_home(&mut self) {
        let mut config: RunConfig = self.fresh_config();
        (config.has_launcher, config.source) = (true, None);
        config.setup.clock_seconds = self.host.local_seconds();
        match config.firmware.launcher().and_then(|launcher| config.open(launcher.manifest())) {
            Ok(()) => self.requests.push(Request::Restart(Box::new(config))),
            Err(error) => self.tell(Err(error)),
        }
    }

    /// The run that starts the applet which is in front now.
    pub(super) fn fresh_config(&self) -> RunConfig {
        let config: &RunConfig = self.session.config();
        let classes: Vec<ClassId> = self.session.handset().stack().collect();
        let starting = |&applet: &ClassId| -> RunConfig {
            let mut fresh = RunConfig { applet, has_launcher: true, ..config.clone() };
            if applet != config.applet {
                (fresh.args, fresh.source) = (Vec::new(), None);
            }
            fresh
        };
        // A call or a message is in front as an applet with no package.
        let front = classes.iter().rev().map(starting).find(|fresh| fresh.package().is_ok());
        front.unwrap_or_else(|| config.clone())
    }
}
