//! A list of choices, worked with the arrows and SELECT.

use super::{Mission, Next, back_to_title, start};
use crate::controls::Button;
use crate::draw::widgets::Choices;

/// What every menu over a mission can lead to.
#[derive(Clone, Copy, Debug)]
pub enum Leave {
    For(Mission),
    ToTitle,
}

impl Leave {
    pub fn next(self) -> Next {
        match self {
            Self::For(mission) => start(mission),
            Self::ToTitle => back_to_title(),
        }
    }
}

pub struct Menu<Action> {
    labels: Vec<&'static str>,
    actions: Vec<Action>,
    selected: usize,
}

impl<Action: Copy> Menu<Action> {
    pub fn new(items: &[(&'static str, Action)]) -> Self {
        let (labels, actions): (Vec<&str>, Vec<Action>) = items.iter().copied().unzip();
        Self { labels, actions, selected: 0 }
    }

    /// Moves the selection, or answers the action chosen.
    pub fn press(&mut self, button: Button) -> Option<Action> {
        let count: usize = self.actions.len();
        match button {
            Button::Up => self.selected = (self.selected + count - 1) % count,
            Button::Down => self.selected = (self.selected + 1) % count,
            Button::Select => return Some(self.actions[self.selected]),
            Button::Left | Button::Right | Button::Back => {}
        }
        None
    }

    pub fn choices(&self) -> Choices<'_> {
        Choices { labels: &self.labels, selected: self.selected }
    }
}
