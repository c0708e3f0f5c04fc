//! What a driver asks of a tank in one tick, and how the keypad says it.

use aee_sdk::Key;

use crate::clock::Ticks;
use crate::heading::Turn;

/// A held turn key waits this long for its second step, so that a tap makes only one.
const FIRST_TURN_REPEAT: Ticks = Ticks(5);
const TURN_REPEAT: Ticks = Ticks(3);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Throttle {
    #[default]
    Stop,
    Forward,
    Reverse,
}

/// One tick's orders. The keypad, the autopilot and the enemies all drive through these.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Controls {
    pub turn: Option<Turn>,
    pub throttle: Throttle,
    pub fire: bool,
}

/// What a key means, in play and in menus.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Button {
    Up,
    Down,
    Left,
    Right,
    Select,
    Back,
}

impl Button {
    pub fn of(key: Key) -> Option<Self> {
        match key {
            Key::Up | Key::Num2 => Some(Self::Up),
            Key::Down | Key::Num8 => Some(Self::Down),
            Key::Left | Key::Num4 => Some(Self::Left),
            Key::Right | Key::Num6 => Some(Self::Right),
            Key::Select | Key::Num5 => Some(Self::Select),
            Key::Clr => Some(Self::Back),
            _ => None,
        }
    }
}

/// Gathers key presses between ticks.
#[derive(Default)]
pub struct Keypad {
    /// Oldest first, so that of two opposite keys the later wins.
    held: Vec<Key>,
    /// Pressed since the last tick, even if released again.
    tapped: Vec<Key>,
    until_turn: Ticks,
}

impl Keypad {
    pub fn press(&mut self, key: Key) {
        for keys in [&mut self.held, &mut self.tapped] {
            keys.retain(|&other| other != key);
            keys.push(key);
        }
    }

    pub fn release(&mut self, key: Key) {
        self.held.retain(|&other| other != key);
    }

    /// Keeps the keys that worked a menu from acting in the game. A held arrow still drives.
    pub fn leave_menu(&mut self) {
        self.tapped.clear();
        self.held.retain(|&key| Button::of(key) != Some(Button::Select));
    }

    /// The orders for this tick.
    pub fn read(&mut self) -> Controls {
        let active = |buttons: &[Button]| -> Option<Button> {
            latest(&self.tapped, buttons).or_else(|| latest(&self.held, buttons))
        };
        let throttle: Throttle = match active(&[Button::Up, Button::Down]) {
            Some(Button::Up) => Throttle::Forward,
            Some(_) => Throttle::Reverse,
            None => Throttle::Stop,
        };
        let fire: bool = active(&[Button::Select]).is_some();
        let turn: Option<Turn> = self.read_turn();
        self.tapped.clear();
        Controls { turn, throttle, fire }
    }

    fn read_turn(&mut self) -> Option<Turn> {
        const SIDES: &[Button] = &[Button::Left, Button::Right];
        self.until_turn.count_down();
        let (button, wait): (Button, Ticks) = match latest(&self.tapped, SIDES) {
            Some(button) => (button, FIRST_TURN_REPEAT),
            None if self.until_turn == Ticks::ZERO => (latest(&self.held, SIDES)?, TURN_REPEAT),
            None => return None,
        };
        self.until_turn = wait;
        Some(if button == Button::Left { Turn::Left } else { Turn::Right })
    }
}

fn latest(keys: &[Key], among: &[Button]) -> Option<Button> {
    keys.iter().rev().filter_map(|&key| Button::of(key)).find(|button| among.contains(button))
}
