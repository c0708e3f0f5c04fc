//! Little Wick: a candle runs and jumps through nine levels, to light the beacon in each.

mod actor;
mod art;
mod audio;
mod game;
mod hero;
mod keypad;
mod level;
mod map;
mod progress;
mod scene;
mod screens;
mod tile;
mod world;

use aee_sdk::{Applet, Error, Event, Millis, Shell, Size, TimerId, log};

use art::{Art, SCREEN};
use game::Game;
use level::LEVELS;
use world::FRAME_MS;

const FRAME: TimerId = TimerId(0);

#[derive(Default)]
struct LittleWick {
    art: Option<Art>,
    game: Game,
    /// The level that an argument such as `level=3` names, until it is opened.
    asked: Option<usize>,
}

impl Applet for LittleWick {
    fn handle_event(&mut self, shell: &mut Shell, event: Event) -> bool {
        match event {
            Event::Start => {
                if let Err(error) = self.start(shell) {
                    log::warn!("the game cannot start: {error}");
                    return false;
                }
            }
            Event::Timer(FRAME) => self.frame(shell),
            Event::KeyPress(key) => self.game.press(shell, key),
            Event::KeyRelease(key) => self.game.keypad.release(key),
            // Left unhandled, CLR would close the game from every screen.
            Event::Key(..) => {}
            Event::Suspend => {
                shell.cancel_timer(FRAME);
                self.game.pause(shell);
            }
            Event::Resume => {
                shell.set_timer(FRAME, Millis(FRAME_MS.into()));
                self.draw(shell);
            }
            _ => return false,
        }
        true
    }
}

impl LittleWick {
    fn start(&mut self, shell: &mut Shell) -> Result<(), Error> {
        shell.display().set_size(Size::new(SCREEN.width, SCREEN.height))?;
        self.art = Some(Art::load(&mut shell.display())?);
        self.game.start(shell);
        let number: Option<usize> =
            shell.args().iter().find_map(|arg| arg.strip_prefix("level=")?.parse().ok());
        self.asked = number.filter(|number| (1..=LEVELS).contains(number)).map(|number| number - 1);
        shell.set_timer(FRAME, Millis(1));
        Ok(())
    }

    /// Loading the art, reading a level and painting each get an event, and so a budget.
    fn frame(&mut self, shell: &mut Shell) {
        if let Some(level) = self.asked.take() {
            self.game.play(shell, level);
            return shell.set_timer(FRAME, Millis(1));
        }
        shell.set_timer(FRAME, Millis(FRAME_MS.into()));
        self.game.step(shell);
        self.draw(shell);
    }

    fn draw(&self, shell: &mut Shell) {
        if let Some(art) = &self.art {
            screens::draw(&mut shell.display(), art, &self.game);
        }
    }
}

aee_sdk::export!(LittleWick);
