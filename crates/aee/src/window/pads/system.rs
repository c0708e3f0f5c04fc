//! The system's gamepads, through gilrs.

use aee_sdk::Millis;
use anyhow::{Result, anyhow};
use gilrs::ff::{self, BaseEffect, BaseEffectType, Effect, EffectBuilder, Repeat, Ticks};
use gilrs::{Axis, Button, Event, EventType, GamepadId, Gilrs};

use super::driver::{Change, Driver, PadId};

/// In the order of the W3C's standard layout.
const BUTTONS: [Button; 16] = [
    Button::South,
    Button::East,
    Button::West,
    Button::North,
    Button::LeftTrigger,
    Button::RightTrigger,
    Button::LeftTrigger2,
    Button::RightTrigger2,
    Button::Select,
    Button::Start,
    Button::LeftThumb,
    Button::RightThumb,
    Button::DPadUp,
    Button::DPadDown,
    Button::DPadLeft,
    Button::DPadRight,
];
/// A handset's buzz is more like a pad's light motor than its heavy one.
const MOTORS: [BaseEffectType; 2] =
    [BaseEffectType::Weak { magnitude: 0xC000 }, BaseEffectType::Strong { magnitude: 0x6000 }];

struct SystemPads {
    /// Dropping it stops it.
    rumble: Option<Effect>,
    gilrs: Gilrs,
}

pub(super) fn open() -> Result<Box<dyn Driver>> {
    let gilrs = Gilrs::new().map_err(|error| anyhow!("{error}"))?;
    Ok(Box::new(SystemPads { rumble: None, gilrs }))
}

fn change(event: EventType) -> Option<Change> {
    let number = |button: Button| -> Option<u8> {
        BUTTONS.iter().position(|&known| known == button).map(|index| index as u8)
    };
    let percent = |value: f32| -> i32 { (value * 100.0).round() as i32 };
    match event {
        EventType::ButtonPressed(button, _) => number(button).map(Change::Pressed),
        EventType::ButtonReleased(button, _) => number(button).map(Change::Released),
        EventType::AxisChanged(Axis::LeftStickX, right, _) => {
            Some(Change::StickRight(percent(right)))
        }
        EventType::AxisChanged(Axis::LeftStickY, up, _) => Some(Change::StickDown(percent(-up))),
        EventType::Disconnected => Some(Change::Unplugged),
        _ => None,
    }
}

impl SystemPads {
    fn start_rumble(&mut self, pad: GamepadId, time: Millis) -> Result<Effect, ff::Error> {
        let mut builder = EffectBuilder::new();
        for kind in MOTORS {
            builder.add_effect(BaseEffect { kind, ..BaseEffect::default() });
        }
        let repeat = Repeat::For(Ticks::from_ms(time.0.min(u16::MAX.into()) as u32));
        let effect: Effect = builder.gamepads(&[pad]).repeat(repeat).finish(&mut self.gilrs)?;
        effect.play()?;
        Ok(effect)
    }
}

impl Driver for SystemPads {
    fn next_change(&mut self) -> Option<(PadId, Change)> {
        let mut events = std::iter::from_fn(|| self.gilrs.next_event());
        events.find_map(|Event { id, event, .. }| Some((PadId(id.into()), change(event)?)))
    }

    fn rumble(&mut self, pad: PadId, time: Millis) {
        let found: Option<GamepadId> =
            self.gilrs.gamepads().map(|(id, _)| id).find(|&id| PadId(id.into()) == pad);
        self.rumble = found.filter(|_| time > Millis(0)).and_then(|id| {
            self.start_rumble(id, time).inspect_err(|error| log::debug!("no rumble: {error}")).ok()
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn buttons_and_the_stick_are_numbered_and_turned_as_in_a_browser() {
        let code = Button::South.to_nec().unwrap();
        for (event, expected) in [
            (EventType::ButtonPressed(Button::South, code), Some(Change::Pressed(0))),
            (EventType::ButtonPressed(Button::RightTrigger2, code), Some(Change::Pressed(7))),
            (EventType::ButtonPressed(Button::Start, code), Some(Change::Pressed(9))),
            (EventType::ButtonReleased(Button::DPadUp, code), Some(Change::Released(12))),
            (EventType::ButtonPressed(Button::Unknown, code), None),
            (EventType::AxisChanged(Axis::LeftStickX, 0.5, code), Some(Change::StickRight(50))),
            (EventType::AxisChanged(Axis::LeftStickY, 1.0, code), Some(Change::StickDown(-100))),
            (EventType::AxisChanged(Axis::RightStickX, 1.0, code), None),
            (EventType::Disconnected, Some(Change::Unplugged)),
        ] {
            assert_eq!(change(event), expected, "{event:?}");
        }
    }
}
