//! Path Lab: move a start and a goal, pick a method, and watch it search slice by slice.

mod choices;
mod experiment;
mod scenes;
mod screen;
mod text;

use aee_sdk::{Applet, Event, Key, Millis, Shell, TimerId};
use vector_path::Point;

use crate::choices::{Method, Speed};
use crate::experiment::Experiment;
use crate::scenes::{HEIGHT, SCENES, WIDTH};
use crate::screen::Screen;
use crate::text::Language;

const SLICE: TimerId = TimerId(0);
const WATCHING_INTERVAL: Millis = Millis(60);

/// The applet.
#[derive(Default)]
pub struct PathLab {
    experiment: Experiment,
    scene: usize,
    /// Which end the arrows move: 0 for the start, 1 for the goal.
    selected_end: usize,
    speed: Speed,
    language: Language,
}

impl Applet for PathLab {
    fn handle_event(&mut self, shell: &mut Shell, event: Event) -> bool {
        match event {
            Event::Start | Event::Resume => {
                self.language = Language::of_tag(&shell.language());
                self.restart(shell);
            }
            Event::Suspend => shell.cancel_timer(SLICE),
            Event::Timer(SLICE) => self.run_slice(shell),
            Event::Key(key, _) if self.handle_key(key) => self.restart(shell),
            _ => return false,
        }
        true
    }
}

impl PathLab {
    /// Says whether the key means anything.
    fn handle_key(&mut self, key: Key) -> bool {
        match key {
            Key::Left => self.move_end(-1, 0),
            Key::Right => self.move_end(1, 0),
            Key::Up => self.move_end(0, -1),
            Key::Down => self.move_end(0, 1),
            Key::Select => self.selected_end = 1 - self.selected_end,
            Key::Soft1 => self.experiment.method = self.experiment.method.next(),
            Key::Soft2 => {
                self.scene = (self.scene + 1) % SCENES.len();
                self.experiment = Experiment::new(&SCENES[self.scene], self.experiment.method);
            }
            Key::Num0 => self.speed = self.speed.other(),
            _ => match key.digit().and_then(|digit: u8| Method::ALL.get(usize::from(digit) - 1)) {
                Some(method) => self.experiment.method = *method,
                None => return false,
            },
        }
        true
    }

    fn move_end(&mut self, right: i32, down: i32) {
        let end: &mut Point = &mut self.experiment.ends[self.selected_end];
        *end = Point::new((end.x + right).clamp(1, WIDTH - 1), (end.y + down).clamp(1, HEIGHT - 1));
    }

    /// Painting waits for the first slice, so that a burst of keys costs next to nothing.
    fn restart(&mut self, shell: &mut Shell) {
        self.experiment.restart();
        if shell.timer_remaining(SLICE).is_none_or(|left: Millis| left > Shell::SLICE_INTERVAL) {
            shell.set_timer(SLICE, Shell::SLICE_INTERVAL);
        }
    }

    fn run_slice(&mut self, shell: &mut Shell) {
        let mut screen = Screen::new(shell.display(), self.language, self.selected_end, self.speed);
        self.experiment.advance(self.speed, &mut screen);
        if self.experiment.is_searching() && self.speed == Speed::Watch {
            shell.set_timer(SLICE, WATCHING_INTERVAL);
        } else if !self.experiment.is_over() {
            shell.set_timer(SLICE, Shell::SLICE_INTERVAL);
        }
    }
}

aee_sdk::export!(PathLab);
