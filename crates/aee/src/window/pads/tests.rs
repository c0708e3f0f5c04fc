//! Pads in memory, since a test can attach no device.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;

use aee_player::UserInput;
use aee_sdk::Millis;

use super::Pads;
use super::driver::Change::{Pressed, Released, StickDown, StickRight, Unplugged};
use super::driver::{Change, Driver, PadId};

#[derive(Clone, Default)]
struct MemoryPads {
    changes: Rc<RefCell<VecDeque<(PadId, Change)>>>,
    rumbles: Rc<RefCell<Vec<(PadId, Millis)>>>,
}

impl Driver for MemoryPads {
    fn next_change(&mut self) -> Option<(PadId, Change)> {
        self.changes.borrow_mut().pop_front()
    }

    fn rumble(&mut self, pad: PadId, time: Millis) {
        self.rumbles.borrow_mut().push((pad, time));
    }
}

struct Desk {
    driver: MemoryPads,
    pads: Pads,
}

impl Desk {
    fn new() -> Self {
        let driver = MemoryPads::default();
        Self { pads: Pads { driver: Some(Box::new(driver.clone())), ..Pads::default() }, driver }
    }

    /// The buttons and the stick in each input that the player gets for these changes.
    fn turn(&mut self, changes: &[(usize, Change)]) -> Vec<(u32, i32, i32)> {
        let changes = changes.iter().map(|&(pad, change)| (PadId(pad), change));
        self.driver.changes.borrow_mut().extend(changes);
        let states = self.pads.take_inputs().into_iter().map(|input| match input {
            UserInput::Gamepad(state) => (state.buttons, state.stick.x, state.stick.y),
            _ => panic!("a pad gave another kind of input"),
        });
        states.collect()
    }

    fn vibrate(&mut self, time: Option<u64>) -> Vec<(PadId, Millis)> {
        self.pads.vibrate(time.map(Millis));
        self.driver.rumbles.take()
    }
}

#[test]
fn a_tap_within_one_turn_is_a_press_and_a_release() {
    let mut desk = Desk::new();
    assert_eq!(desk.turn(&[(0, Pressed(1)), (0, Released(1))]), [(0b10, 0, 0), (0, 0, 0)]);
    assert_eq!(desk.turn(&[]), []);
}

#[test]
fn a_stick_that_swings_round_does_not_pass_through_a_corner() {
    let mut desk = Desk::new();
    assert_eq!(desk.turn(&[(0, StickRight(100))]), [(0, 100, 0)]);
    assert_eq!(desk.turn(&[(0, StickDown(-100)), (0, StickRight(0))]), [(0, 0, -100)]);
}

#[test]
fn unplugging_a_pad_lets_go_of_what_only_it_held() {
    let mut desk = Desk::new();
    desk.turn(&[(0, Pressed(0)), (0, Pressed(2)), (0, StickDown(80))]);
    assert_eq!(desk.turn(&[(1, Pressed(0)), (1, StickRight(-60))]), [(0b101, -60, 80)]);
    assert_eq!(desk.turn(&[(0, Unplugged)]).last(), Some(&(0b1, -60, 0)));
    assert_eq!(desk.turn(&[(1, Unplugged)]).last(), Some(&(0, 0, 0)));
    // Plugged in again, it starts with nothing held.
    assert_eq!(desk.turn(&[(0, Pressed(3))]), [(0b1000, 0, 0)]);
}

#[test]
fn only_the_pad_that_was_used_last_rumbles() {
    let mut desk = Desk::new();
    desk.turn(&[(0, StickRight(12))]);
    assert_eq!(desk.vibrate(Some(200)), []);
    desk.turn(&[(1, Pressed(0)), (1, Released(0)), (0, StickRight(14))]);
    assert_eq!(desk.vibrate(Some(200)), [(PadId(1), Millis(200))]);
    assert_eq!(desk.vibrate(None), []);
    desk.turn(&[(0, StickDown(-90)), (1, Unplugged)]);
    assert_eq!(desk.vibrate(Some(0)), [(PadId(0), Millis(0))]);
    desk.turn(&[(0, Unplugged)]);
    assert_eq!(desk.vibrate(Some(200)), []);
}
