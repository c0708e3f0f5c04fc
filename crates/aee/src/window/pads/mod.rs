//! Gamepads. All that are plugged in work as one, as they do in a web page.

#[cfg(any(windows, target_os = "macos", all(target_os = "linux", feature = "gamepad")))]
#[path = "system.rs"]
mod backend;
#[cfg(not(any(windows, target_os = "macos", all(target_os = "linux", feature = "gamepad"))))]
mod backend {
    pub(super) fn open() -> anyhow::Result<Box<dyn super::driver::Driver>> {
        anyhow::bail!("aee was built without its `gamepad` feature")
    }
}
#[cfg_attr(not(feature = "gamepad"), allow(dead_code, reason = "a build may have no driver"))]
mod driver;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;

use aee_player::{Gamepad, UserInput};
use aee_sdk::{Millis, Point};

use driver::{Change, Driver, PadId};

/// A stick that is off centre by less than this may only be drifting.
const PUSHED_PERCENT: i32 = 50;

#[derive(Default)]
pub(super) struct Pads {
    driver: Option<Box<dyn Driver>>,
    states: BTreeMap<PadId, Gamepad>,
    /// The one that was used last. Only it rumbles, since the others may be lying on a desk.
    in_hand: Option<PadId>,
    reported: Gamepad,
}

impl Pads {
    pub(super) fn open() -> Self {
        let driver = backend::open().inspect_err(|error| log::debug!("no gamepads: {error:#}"));
        Self { driver: driver.ok(), ..Self::default() }
    }

    /// Each change of a button is an input, so that a tap within one turn is not lost. A stick's
    /// two axes change one after the other, so only where it ends up counts.
    pub(super) fn take_inputs(&mut self) -> Vec<UserInput> {
        let mut inputs: Vec<UserInput> = Vec::new();
        while let Some((pad, change)) = self.driver.as_mut().and_then(|one| one.next_change()) {
            self.apply(pad, change);
            inputs.extend(self.report(Gamepad { stick: self.reported.stick, ..self.combined() }));
        }
        inputs.extend(self.report(self.combined()));
        inputs
    }

    /// Takes a frame's news of the handset's vibration.
    pub(super) fn vibrate(&mut self, time: Option<Millis>) {
        if let (Some(driver), Some(pad), Some(time)) = (&mut self.driver, self.in_hand, time) {
            driver.rumble(pad, time);
        }
    }

    fn apply(&mut self, pad: PadId, change: Change) {
        let state: &mut Gamepad = self.states.entry(pad).or_default();
        match change {
            Change::Pressed(button) => state.buttons |= 1 << button,
            Change::Released(button) => state.buttons &= !(1 << button),
            Change::StickRight(percent) => state.stick.x = percent,
            Change::StickDown(percent) => state.stick.y = percent,
            Change::Unplugged => {
                *state = Gamepad::default();
                self.in_hand.take_if(|in_hand| *in_hand == pad);
            }
        }
        if state.buttons != 0 || state.stick.x.abs().max(state.stick.y.abs()) >= PUSHED_PERCENT {
            self.in_hand = Some(pad);
        }
    }

    fn combined(&self) -> Gamepad {
        self.states.values().fold(Gamepad::default(), |all, one| Gamepad {
            buttons: all.buttons | one.buttons,
            stick: Point::new(all.stick.x + one.stick.x, all.stick.y + one.stick.y),
        })
    }

    fn report(&mut self, state: Gamepad) -> Option<UserInput> {
        (std::mem::replace(&mut self.reported, state) != state).then_some(UserInput::Gamepad(state))
    }
}
