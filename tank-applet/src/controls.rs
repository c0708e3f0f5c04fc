//! What a driver asks of a tank in one tick, and how the keypad says it.

use aee_sdk::Key;

use crate::clock::Ticks;
use crate::geometry::Vector;
use crate::heading::{Heading, Turn};

/// A held turn key waits this long for its second step, so that a tap makes only one.
const FIRST_TURN_REPEAT: Ticks = Ticks(5);
pub const TURN_REPEAT: Ticks = Ticks(3);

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

/// The two control schemes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Steering {
    /// Left and right turn the hull; up and down drive.
    Turn,
    /// The keys point where to go on the screen.
    Point,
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
    AiView,
    Map,
}

impl Button {
    pub fn of(key: Key) -> Option<Self> {
        match key {
            Key::Up | Key::Num2 => Some(Self::Up),
            Key::Down | Key::Num8 => Some(Self::Down),
            Key::Left | Key::Num4 => Some(Self::Left),
            Key::Right | Key::Num6 => Some(Self::Right),
            Key::Select | Key::Num5 | Key::Soft1 => Some(Self::Select),
            Key::Clr | Key::Soft2 => Some(Self::Back),
            Key::Star => Some(Self::AiView),
            Key::Pound => Some(Self::Map),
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

    /// The orders for this tick, for a tank that faces `hull`.
    pub fn read(&mut self, steering: Steering, hull: Heading) -> Controls {
        let (turn, throttle): (Option<Turn>, Throttle) = match steering {
            Steering::Turn => (self.read_turn(), self.read_throttle()),
            Steering::Point => head_for(self.pointed(), hull),
        };
        let fire: bool = self.active(&[Button::Select]).is_some();
        self.tapped.clear();
        Controls { turn, throttle, fire }
    }

    fn active(&self, among: &[Button]) -> Option<Button> {
        latest(&self.tapped, among).or_else(|| latest(&self.held, among))
    }

    fn read_throttle(&self) -> Throttle {
        match self.active(&[Button::Up, Button::Down]) {
            Some(Button::Up) => Throttle::Forward,
            Some(_) => Throttle::Reverse,
            None => Throttle::Stop,
        }
    }

    /// Where the keys point: a corner digit, or one arrow from each axis.
    fn pointed(&self) -> Vector {
        let corner = |key: &Key| match key {
            Key::Num1 => Some(Vector::new(-1, -1)),
            Key::Num3 => Some(Vector::new(1, -1)),
            Key::Num7 => Some(Vector::new(-1, 1)),
            Key::Num9 => Some(Vector::new(1, 1)),
            _ => None,
        };
        let axis = |ends: [Button; 2]| {
            self.active(&ends).map_or(0, |end| if end == ends[0] { -1 } else { 1 })
        };
        let arrows =
            || Vector::new(axis([Button::Left, Button::Right]), axis([Button::Up, Button::Down]));
        self.held.iter().chain(&self.tapped).rev().find_map(corner).unwrap_or_else(arrows)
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

/// A diagonal lies between two headings, and the hull takes the nearer. That reaches all twelve.
fn head_for(direction: Vector, hull: Heading) -> (Option<Turn>, Throttle) {
    if direction == Vector::ZERO {
        return (None, Throttle::Stop);
    }
    let Vector { x, y } = direction;
    let [steep, shallow]: [Heading; 2] =
        [Vector::new(x, 2 * y), Vector::new(2 * x, y)].map(Heading::toward);
    let goal: Heading = if hull.steps_to(shallow) < hull.steps_to(steep) { shallow } else { steep };
    let throttle: Throttle =
        if hull.steps_to(goal) <= 3 { Throttle::Forward } else { Throttle::Stop };
    (hull.turn_toward(goal), throttle)
}
