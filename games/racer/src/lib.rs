//! Sun Chaser: a pseudo-3D road race against the clock, from one morning to the next.
//!
//! The sky and the road are palette indices, so haze and the time of day cost only a new palette.
//! All that stands on the road is a scaled and tinted blit. With the start argument `autopilot`,
//! the game drives a race by itself.

mod audio;
mod autopilot;
mod game;
mod hud;
mod look;
mod race;
mod records;
mod road;
mod scene;
mod stages;
mod track;
mod traffic;

use aee_sdk::{Applet, Event, KeyFlags, Millis, Shell, TimerId, log};

use game::Game;

const FRAME: TimerId = TimerId(0);

#[derive(Default)]
struct SunChaser {
    game: Option<Game>,
}

impl Applet for SunChaser {
    fn handle_event(&mut self, shell: &mut Shell, event: Event) -> bool {
        if event == Event::Start {
            self.game = Game::load(shell).inspect_err(|error| log::error!("{error}")).ok();
        }
        let Some(game) = &mut self.game else { return false };
        match event {
            // Loading takes half of the budget, so the first frame has an event of its own.
            Event::Start => shell.set_timer(FRAME, Millis(1)),
            Event::Resume => show_frame(game, shell),
            Event::Timer(FRAME) => {
                game.tick(shell);
                show_frame(game, shell);
            }
            Event::Suspend => {
                game.pause(shell);
                shell.cancel_timer(FRAME);
            }
            Event::KeyPress(key) => game.keys.press(key),
            Event::KeyRelease(key) => game.keys.release(key),
            // A held boost key must not skip the result, nor a held CLR close the game.
            Event::Key(_, flags) if flags.contains(KeyFlags::REPEAT) => {}
            Event::Key(key, _) if game.keystroke(shell, key) => show_frame(game, shell),
            _ => return false,
        }
        true
    }
}

fn show_frame(game: &mut Game, shell: &mut Shell) {
    if game.is_paused() {
        shell.cancel_timer(FRAME);
    } else {
        shell.set_timer(FRAME, race::TICK);
    }
    game.draw(shell);
}

aee_sdk::export!(SunChaser);
