//! The list of titles, of which one page is held.

use aee_sdk::Key;
use serde::{Deserialize, Serialize};

use crate::answer::{Page, Row};
use crate::order::{Query, Shelf};

const MAX_DIGITS: usize = 12;

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct List {
    pub shelf: Shelf,
    pub digits: String,
    /// How many the screen has room for.
    pub rows: u8,
    pub page: Page,
    /// How many catalogues were awaited when the page was made.
    pub awaited: u32,
}

impl List {
    fn row_at(&self, place: u32) -> Option<&Row> {
        self.page.rows.get(place.checked_sub(self.page.first)? as usize)
    }

    pub(crate) fn chosen(&self) -> Option<&Row> {
        self.row_at(self.page.chosen)
    }

    pub(crate) fn next_shelf(&self) -> Shelf {
        match self.shelf {
            Shelf::All => Shelf::Installed,
            Shelf::Installed => Shelf::Updates,
            Shelf::Updates => Shelf::All,
        }
    }

    fn query(&self, place: u32) -> Query {
        Query { shelf: self.shelf, digits: self.digits.clone(), rows: self.rows, place, keep: None }
    }

    /// For the page with the chosen row, wherever that has gone.
    pub(crate) fn again(&self) -> Query {
        Query { keep: self.chosen().map(|row| row.pick.clone()), ..self.query(self.page.chosen) }
    }

    /// For when a catalogue has come. A user who is still at the top stays there.
    pub(crate) fn grown(&self) -> Query {
        if self.page.chosen == 0 { self.query(0) } else { self.again() }
    }

    /// Moves or narrows, and answers what to order if the page that is held will not do.
    pub(crate) fn handle_key(&mut self, key: Key) -> Option<Query> {
        match (key, key.digit()) {
            (Key::Soft1, _) => self.shelf = self.next_shelf(),
            (Key::Clr, _) => drop(self.digits.pop()),
            (Key::Soft2, _) => self.digits.clear(),
            (_, Some(digit)) if self.digits.len() < MAX_DIGITS => {
                self.digits.push(char::from(b'0' + digit));
            }
            _ => return self.move_by(key),
        }
        Some(self.query(0))
    }

    fn move_by(&mut self, key: Key) -> Option<Query> {
        let (place, last): (u32, u32) = (self.page.chosen, self.page.total.checked_sub(1)?);
        let page: u32 = self.rows.into();
        let leap: u32 = (self.page.total / 10).max(page);
        let next: u32 = match key {
            Key::Up => place.checked_sub(1).unwrap_or(last),
            Key::Down if place >= last => 0,
            Key::Down => place + 1,
            Key::Left => place.saturating_sub(page),
            Key::Right => place.saturating_add(page).min(last),
            Key::Star => place.saturating_sub(leap),
            Key::Pound => place.saturating_add(leap).min(last),
            _ => return None,
        };
        if self.row_at(next).is_none() {
            return Some(self.query(next));
        }
        self.page.chosen = next;
        None
    }
}
