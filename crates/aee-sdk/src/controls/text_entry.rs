//! Typing on twelve keys, or on a keyboard.

use alloc::string::String;
use alloc::vec::Vec;

use super::response::Response;
use super::style::{FONT, LINE, Style, rows_in};
use crate::abi::raw;
use crate::{Align, Display, Event, Font, Key, KeyFlags, Millis, Point, Rect, Shell, TimerId};

/// What each digit key types, tap after tap.
const LETTERS: [&str; 10] = [
    " 0",
    ".,?!'-@:1",
    "abc2äàáç",
    "def3éèê",
    "ghi4íî",
    "jkl5",
    "mno6ñöó",
    "pqrs7ß",
    "tuv8üú",
    "wxyz9",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Mode {
    Lower,
    Upper,
    Digits,
}

/// Multi-tap text entry (BREW's `ITextCtl`).
///
/// Tapping a digit again within a second moves on to its next letter. `#` switches between small
/// letters, capitals and digits. Left and right move the cursor. CLR deletes, and goes back once
/// the text is empty. SELECT or the left soft key confirms, and the right soft key goes back.
///
/// From when it is drawn until it is done, a keyboard types into it. Hand it [`Event::Char`] too.
#[derive(Clone, Debug)]
pub struct TextEntry {
    title: String,
    soft_keys: [String; 2],
    text: String,
    max_characters: usize,
    /// In bytes.
    cursor: usize,
    mode: Mode,
    /// The digit whose letter is just before the cursor and can still change, and its taps so far.
    cycling: Option<(u8, usize)>,
}

impl TextEntry {
    /// The timer that ends a letter. Hand its events to the control too.
    pub const TIMER: TimerId = TimerId(u16::MAX);
    const PATIENCE: Millis = Millis(1000);

    /// An empty entry that takes at most `max_characters`.
    pub fn new(title: &str, max_characters: usize) -> Self {
        let soft_keys: [String; 2] = ["OK".into(), "Cancel".into()];
        Self {
            title: title.into(),
            soft_keys,
            text: String::new(),
            max_characters,
            cursor: 0,
            mode: Mode::Lower,
            cycling: None,
        }
    }

    /// Starts with as much of this text as it takes, and the cursor after it.
    #[must_use]
    pub fn with_text(self, text: &str) -> Self {
        let text: String = text.chars().take(self.max_characters).collect();
        Self { cursor: text.len(), text, cycling: None, ..self }
    }

    /// Labels the soft keys, in place of "OK" and "Cancel".
    #[must_use]
    pub fn with_soft_keys(self, confirm: &str, back: &str) -> Self {
        Self { soft_keys: [confirm.into(), back.into()], ..self }
    }

    /// What has been typed.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// [`Response::Done`] has the text.
    pub fn handle_event(&mut self, shell: &mut Shell, event: Event) -> Response<String> {
        let (key, is_repeat): (Key, bool) = match event {
            Event::Key(key, flags) => (key, flags.contains(KeyFlags::REPEAT)),
            Event::Timer(Self::TIMER) => {
                self.cycling = None;
                return Response::Changed;
            }
            Event::Char(character) => {
                self.cycling = None;
                shell.cancel_timer(Self::TIMER);
                if self.text.chars().count() < self.max_characters {
                    self.insert(character);
                }
                return Response::Changed;
            }
            _ => return Response::Ignored,
        };
        let cycling: Option<(u8, usize)> = self.cycling.take();
        shell.cancel_timer(Self::TIMER);
        match (key, key.digit()) {
            (Key::Clr, _) if !self.text.is_empty() => self.delete(),
            (Key::Left, _) => self.cursor = self.before_cursor(),
            // While a letter can still change, right only ends it.
            (Key::Right, _) if cycling.is_none() => {
                self.cursor = self.text.ceil_char_boundary(self.cursor + 1)
            }
            (Key::Right, _) => {}
            _ if is_repeat => {}
            (Key::Clr | Key::Soft2, _) => {
                shell.set_text_input(false);
                return Response::Cancelled;
            }
            (Key::Select | Key::Soft1, _) => {
                shell.set_text_input(false);
                return Response::Done(self.text.clone());
            }
            (Key::Pound, _) => {
                self.mode = [Mode::Upper, Mode::Digits, Mode::Lower][self.mode as usize]
            }
            (_, Some(digit)) => self.type_digit(
                shell,
                digit,
                cycling.filter(|(last, _)| *last == digit).map(|(_, taps)| taps),
            ),
            _ if cycling.is_none() => return Response::Ignored,
            _ => {}
        }
        Response::Changed
    }

    fn before_cursor(&self) -> usize {
        self.text.floor_char_boundary(self.cursor.saturating_sub(1))
    }

    fn insert(&mut self, character: char) {
        self.text.insert(self.cursor, character);
        self.cursor += character.len_utf8();
    }

    fn delete(&mut self) {
        let start: usize = self.before_cursor();
        self.text.replace_range(start..self.cursor, "");
        self.cursor = start;
    }

    fn type_digit(&mut self, shell: &mut Shell, digit: u8, earlier_taps: Option<usize>) {
        if earlier_taps.is_some() {
            self.delete();
        } else if self.text.chars().count() >= self.max_characters {
            return;
        }
        let letters: &str = LETTERS[usize::from(digit)];
        let taps: usize = earlier_taps.unwrap_or(0) % letters.chars().count();
        let letter: char = letters.chars().nth(taps).unwrap_or(' ');
        let typed: char = match self.mode {
            Mode::Digits => char::from(b'0' + digit),
            // In Latin-1, a capital is 32 before its small letter. `ß` has none.
            Mode::Upper if matches!(letter, 'a'..='z' | 'à'..='ü') => {
                char::from(letter as u8 - 32)
            }
            _ => letter,
        };
        self.insert(typed);
        if self.mode != Mode::Digits {
            self.cycling = Some((digit, taps + 1));
            shell.set_timer(Self::TIMER, Self::PATIENCE);
        }
    }

    /// Draws it over the whole screen.
    pub fn draw(&self, display: &mut Display<'_>, style: &Style) {
        raw::set_text_input(display.host, 1);
        let frame: Rect =
            style.draw_frame(display, &self.title, self.soft_keys.each_ref().map(String::as_str));
        let mode = Rect::new(frame.x, frame.bottom() - 12, frame.width - 4, 10);
        display.text_box(
            ["# abc", "# ABC", "# 123"][self.mode as usize],
            mode,
            Font::Small,
            style.accent,
            Align::Right,
        );

        let area = Rect::new(frame.x + 4, frame.y + 3, frame.width - 12, frame.height - 16);
        let lines: Vec<&str> = display.wrap(&self.text, FONT, area.width);
        let start_of = |line: &&str| -> usize { line.as_ptr().addr() - self.text.as_ptr().addr() };
        let cursor_row: usize =
            lines.iter().rposition(|line| start_of(line) <= self.cursor).unwrap_or(0);
        let shown: usize = rows_in(area, LINE);
        let first: usize = (cursor_row + 1).saturating_sub(shown);
        let top_of = |row: usize| -> i32 { area.y + (row - first) as i32 * LINE };
        for (row, line) in lines.iter().enumerate().skip(first).take(shown) {
            display.text(line, Point::new(area.x, top_of(row)), FONT, style.text);
        }
        style.draw_scroll_bar(display, frame, first, shown, lines.len());

        let x: i32 = area.x
            + display.text_width(
                &self.text[lines.get(cursor_row).map_or(0, start_of)..self.cursor],
                FONT,
            );
        let cursor: Rect = match self.cycling {
            Some(_) => Rect::new(x - 6, top_of(cursor_row) + LINE - 1, 6, 2),
            None => Rect::new(x.min(area.right()), top_of(cursor_row), 1, LINE),
        };
        display.fill_rect(cursor, style.accent);
    }
}
