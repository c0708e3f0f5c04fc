//! The way through the menu, by keys and by pointing.

use aee_sdk::{Point, Rect};

use super::panel::{Panel, Part, Room};
use super::sheet::{Command, Mark, Page, Sheet};
use crate::controls::PointerId;

/// What a key or a gamepad does in the menu.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Move {
    /// This many rows down.
    Rows(i32),
    /// This many screenfuls down.
    Screens(i32),
    /// To the right, or to the left.
    Across(i8),
    Choose,
    Back,
}

struct Level {
    page: Page,
    selected: usize,
    first_row: usize,
}

/// A finger or the mouse's button that is down.
struct Press {
    pointer: PointerId,
    start: Point,
    first_row: usize,
    /// What it chooses if it comes up now.
    part: Option<Part>,
}

/// The pages that are open, and the look of the topmost.
pub(crate) struct Menu {
    beneath: Vec<Level>,
    top: Level,
    pub sheet: Sheet,
    pub panel: Panel,
    room: Room,
    press: Option<Press>,
}

/// From page to page. A change of page is followed by [`Menu::fill`].
impl Menu {
    pub(crate) fn new(page: Page, sheet: Sheet, room: Room) -> Self {
        let selected: usize = chosen_row(&sheet);
        let top = Level { page, selected, first_row: 0 };
        let panel = Panel::fit(&sheet, room);
        Self { beneath: Vec::new(), top, sheet, panel, room, press: None }
    }

    pub(crate) fn page(&self) -> &Page {
        &self.top.page
    }

    pub(crate) fn push(&mut self, page: Page, sheet: Sheet) {
        let below: Self = std::mem::replace(self, Self::new(page, sheet, self.room));
        self.beneath = below.beneath;
        self.beneath.push(below.top);
    }

    /// Answers whether there was a page to go back to.
    pub(crate) fn pop(&mut self) -> bool {
        self.beneath.pop().map(|level| self.top = level).is_some()
    }

    /// Shows the page as it is now.
    pub(crate) fn fill(&mut self, sheet: Sheet, room: Room) {
        (self.panel, self.room, self.press) = (Panel::fit(&sheet, room), room, None);
        self.sheet = sheet;
        self.select(self.top.selected as i32);
    }
}

fn chosen_row(sheet: &Sheet) -> usize {
    sheet.rows.iter().position(|row| matches!(row.mark, Mark::Option(true))).unwrap_or(0)
}

/// On a page.
impl Menu {
    /// The selected row, and the first that shows.
    pub(crate) fn position(&self) -> (usize, usize) {
        (self.top.selected, self.top.first_row)
    }

    pub(crate) fn parts(&self) -> Vec<(Part, Rect)> {
        let first: usize = self.top.first_row;
        self.panel.parts(
            &self.sheet,
            first..first + self.panel.rows_shown,
            !self.beneath.is_empty(),
        )
    }

    /// Each part's name, and its place in the window.
    pub(crate) fn buttons(&self) -> Vec<(String, Rect)> {
        let name = |part: Part| -> String {
            match part {
                Part::Back => "Back".into(),
                Part::Close => "Close the menu".into(),
                Part::Row(index) => self.sheet.rows[index].spoken(),
                Part::Dial(index, 1..) => format!("Raise {}", self.sheet.rows[index].label),
                Part::Dial(index, _) => format!("Lower {}", self.sheet.rows[index].label),
                Part::Scroll(1..) => "Scroll down".into(),
                Part::Scroll(_) => "Scroll up".into(),
            }
        };
        self.parts()
            .into_iter()
            .map(|(part, rect)| (name(part), self.panel.in_window(rect)))
            .collect()
    }

    fn select(&mut self, row: i32) {
        let selected: usize = (row.max(0) as usize).min(self.sheet.rows.len() - 1);
        let lowest: usize = (selected + 1).saturating_sub(self.panel.rows_shown);
        self.top.selected = selected;
        self.scroll_to(self.top.first_row.clamp(lowest, selected) as i32);
    }

    /// The selection stays in sight.
    fn scroll_to(&mut self, row: i32) {
        let shown: usize = self.panel.rows_shown;
        let first: usize = (row.max(0) as usize).min(self.sheet.rows.len() - shown);
        self.top.first_row = first;
        self.top.selected = self.top.selected.clamp(first, first + shown - 1);
    }

    pub(crate) fn scroll(&mut self, rows: i32) {
        self.scroll_to((self.top.first_row as i32).saturating_add(rows));
    }

    pub(crate) fn step(&mut self, step: Move) -> Option<Command> {
        let selected: usize = self.top.selected;
        match step {
            Move::Rows(rows) => {
                self.select((selected as i32 + rows).rem_euclid(self.sheet.rows.len() as i32));
            }
            Move::Screens(screens) => {
                self.select(selected as i32 + screens * self.panel.rows_shown as i32);
            }
            Move::Across(way) => return self.choose(Part::Dial(selected, way)),
            Move::Choose => return self.choose(Part::Row(selected)),
            Move::Back => return Some(Command::Back),
        }
        None
    }

    fn choose(&mut self, part: Part) -> Option<Command> {
        match part {
            Part::Back => Some(Command::Back),
            Part::Close => Some(Command::Close),
            Part::Row(index) => Some(self.sheet.rows[index].command.clone()),
            Part::Dial(index, way) => match self.sheet.rows[index].command {
                Command::Adjust(dial, _) => Some(Command::Adjust(dial, way)),
                _ => None,
            },
            Part::Scroll(way) => {
                self.scroll(way * (self.panel.rows_shown as i32 - 1).max(1));
                None
            }
        }
    }

    /// Anywhere off the panel closes it.
    fn part_at(&self, point: Point) -> Option<Part> {
        let is_under = |rect: Rect| -> bool { self.panel.in_window(rect).contains(point) };
        let part = self.parts().into_iter().rfind(|&(_, rect)| is_under(rect));
        let is_outside: bool = !is_under(Rect::at(Point::ORIGIN, self.panel.size));
        part.map(|(part, _)| part).or(is_outside.then_some(Part::Close))
    }

    pub(crate) fn hover(&mut self, point: Point) {
        if let Some(Part::Row(index) | Part::Dial(index, _)) = self.part_at(point) {
            self.top.selected = index;
        }
    }

    pub(crate) fn press(&mut self, pointer: PointerId, start: Point) {
        self.hover(start);
        let first_row: usize = self.top.first_row;
        self.press = Some(Press { pointer, start, first_row, part: self.part_at(start) });
    }

    /// A pointer that leaves its part chooses nothing, and one that moves up or down scrolls.
    pub(crate) fn drag(&mut self, pointer: PointerId, point: Point) {
        let Some(mut press) = self.press.take_if(|press| press.pointer == pointer) else { return };
        let rows: i32 = (press.start.y - point.y) / (self.panel.row.height * self.panel.scale);
        press.part = press.part.filter(|&part| rows == 0 && self.part_at(point) == Some(part));
        self.scroll_to(press.first_row as i32 + rows);
        self.press = Some(press);
    }

    pub(crate) fn release(&mut self, pointer: PointerId) -> Option<Command> {
        let part: Part = self.press.take_if(|press| press.pointer == pointer)?.part?;
        self.choose(part)
    }
}
