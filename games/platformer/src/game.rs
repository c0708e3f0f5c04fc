//! Which screen is showing, and where the keys lead.

use aee_sdk::{HeldKeys, Key, Shell, Voice, log};

use crate::audio;
use crate::keypad::{Controls, as_arrow};
use crate::level::{LEVELS, Level, look_of};
use crate::progress::Progress;
use crate::scene::Scene;
use crate::world::World;

pub const PAUSE_MENU: [&str; 3] = ["CARRY ON", "START AGAIN", "LEVELS"];
/// A level's result waits this long, so that a last jump does not dismiss it.
pub const CHEER_FRAMES: u32 = 24;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Screen {
    #[default]
    Title,
    Chooser,
    Playing,
    Paused {
        choice: usize,
    },
    Cleared {
        is_record: bool,
    },
    Ending,
}

#[derive(Default)]
pub struct Game {
    pub screen: Screen,
    /// Frames since the screen changed. It stands still in a pause.
    pub clock: u32,
    /// The level being played or chosen, from 0.
    pub level: usize,
    pub world: World,
    pub scene: Scene,
    pub progress: Progress,
    pub keypad: HeldKeys,
}

impl Game {
    pub fn start(&mut self, shell: &mut Shell) {
        self.progress = Progress::load(shell);
        self.level = self.progress.furthest();
        audio::balance(&mut shell.sound());
        self.show_with_tune(shell, Screen::Title, 0);
    }

    pub fn step(&mut self, shell: &mut Shell) {
        self.clock += u32::from(!matches!(self.screen, Screen::Paused { .. }));
        let controls = Controls::take_from(&mut self.keypad);
        if self.screen == Screen::Playing {
            self.world.step(controls);
            for &(cue, at) in &self.world.cues {
                audio::play_cue(&mut shell.sound(), cue);
                self.scene.burst(shell, cue, at);
            }
            if self.world.is_cleared {
                self.finish(shell);
            }
        }
        if let Screen::Playing | Screen::Cleared { .. } = self.screen {
            self.scene.step(&self.world);
        }
    }

    pub fn pause(&mut self, shell: &mut Shell) {
        if self.screen == Screen::Playing {
            shell.sound().pause(Voice::Music);
            self.show(Screen::Paused { choice: 0 });
            log::info!("paused");
        }
    }

    pub fn press(&mut self, shell: &mut Shell, pressed: Key) {
        let key: Key = as_arrow(pressed);
        // A direction that is held through a menu counts at once, but a menu's SELECT is no jump.
        if self.screen == Screen::Playing || matches!(key, Key::Left | Key::Right) {
            self.keypad.press(pressed);
        }
        match (self.screen, key) {
            (Screen::Title, Key::Clr) => shell.close(),
            (Screen::Title, Key::Select) => self.show(Screen::Chooser),
            (Screen::Chooser, Key::Clr) => self.show(Screen::Title),
            (Screen::Chooser, Key::Select) => self.play(shell, self.level),
            (Screen::Chooser, Key::Left) => self.choose(shell, -1),
            (Screen::Chooser, Key::Right) => self.choose(shell, 1),
            (Screen::Chooser, Key::Up) => self.choose(shell, -3),
            (Screen::Chooser, Key::Down) => self.choose(shell, 3),
            (Screen::Playing, Key::Clr | Key::Soft1 | Key::Soft2) => self.pause(shell),
            (Screen::Paused { choice }, Key::Up | Key::Down) => {
                let by: usize = if key == Key::Down { 1 } else { PAUSE_MENU.len() - 1 };
                self.screen = Screen::Paused { choice: (choice + by) % PAUSE_MENU.len() };
                audio::click(&mut shell.sound());
            }
            (Screen::Paused { choice: 0 }, Key::Select)
            | (Screen::Paused { .. }, Key::Soft1 | Key::Soft2) => {
                shell.sound().resume(Voice::Music);
                self.show(Screen::Playing);
            }
            (Screen::Paused { choice: 1 }, Key::Select) => self.play(shell, self.level),
            (Screen::Cleared { .. }, Key::Select) if self.clock < CHEER_FRAMES => {}
            (Screen::Cleared { .. }, Key::Select) if self.level + 1 < LEVELS => {
                self.play(shell, self.level + 1);
            }
            (Screen::Cleared { .. }, Key::Select) => self.show_with_tune(shell, Screen::Ending, 0),
            (Screen::Ending, Key::Select | Key::Clr) => self.show(Screen::Title),
            (Screen::Paused { .. } | Screen::Cleared { .. }, Key::Select | Key::Clr) => {
                self.show_with_tune(shell, Screen::Chooser, 0);
            }
            _ => {}
        }
    }

    fn show(&mut self, screen: Screen) {
        (self.screen, self.clock) = (screen, 0);
    }

    fn show_with_tune(&mut self, shell: &mut Shell, screen: Screen, look: usize) {
        audio::play_tune(&mut shell.sound(), look);
        self.show(screen);
    }

    fn choose(&mut self, shell: &mut Shell, by: isize) {
        if let Some(level) = self.level.checked_add_signed(by)
            && level <= self.progress.furthest()
        {
            self.level = level;
            audio::click(&mut shell.sound());
        }
    }

    pub fn play(&mut self, shell: &mut Shell, level: usize) {
        let number: usize = level + 1;
        let bytes: Vec<u8> = shell.resource(&format!("levels/{number}.txt")).unwrap_or_default();
        let Some(parsed) = str::from_utf8(&bytes).ok().and_then(Level::parse) else {
            return log::warn!("level {number} could not be read");
        };
        (self.level, self.world) = (level, World::new(parsed));
        self.scene = Scene::new(&self.world);
        self.show_with_tune(shell, Screen::Playing, look_of(level));
        log::info!("level {number} started");
    }

    fn finish(&mut self, shell: &mut Shell) {
        let World { frame, sparks, .. } = self.world;
        let is_record: bool = self.progress.record(shell, self.level, frame, sparks);
        self.world.hero.speed.x = 0;
        self.show(Screen::Cleared { is_record });
        log::info!("level {} cleared in {frame} frames, with {sparks} sparks", self.level + 1);
    }
}
