//! The Shop: browses catalogues, and has the front download, update and remove what they offer.

use aee_sdk::{Applet, Event, Shell};

/// Its icon in the launcher, as a PNG.
pub const ICON: &[u8] = include_bytes!("../icon.png");

/// The applet. It reaches nothing itself: it leaves an order, and is given the answer.
#[derive(Default)]
pub struct Shop;

impl Shop {
    /// Makes it from what it [saved](Self::save), or a new one from no bytes.
    pub fn restore(saved: &[u8]) -> Option<Self> {
        saved.is_empty().then_some(Self)
    }

    /// All that it holds.
    pub fn save(&self) -> Vec<u8> {
        Vec::new()
    }

    /// What it is waiting to hear of, if anything.
    pub fn order(&self) -> Option<Vec<u8>> {
        None
    }

    /// Takes the answer, which ends the order. No bytes mean that there is no one to ask.
    pub fn receive(&mut self, _answer: &[u8]) {}
}

impl Applet for Shop {
    fn handle_event(&mut self, _: &mut Shell, _: Event) -> bool {
        false
    }
}
