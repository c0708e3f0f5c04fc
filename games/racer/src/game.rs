//! The screens, and how keys and ticks lead from one to the next.

use aee_sdk::{Bitmap, Error, HeldKeys, Key, Shell, Voice, log};

use crate::hud::{self, Banner};
use crate::race::{Controls, Cue, Race, TICKS_A_SECOND};
use crate::records::{self, Records};
use crate::road::SCREEN;
use crate::scene::Scene;
use crate::{audio, autopilot};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Screen {
    Title,
    Racing,
    Paused,
    /// It ignores SELECT at first, since the player may still be jabbing at the boost.
    Result {
        age: i32,
    },
}

pub struct Game {
    screen: Screen,
    race: Race,
    scene: Scene,
    logo: Bitmap,
    banner: Banner,
    records: Records,
    /// As they were at the start of this race.
    records_to_beat: Records,
    pub keys: HeldKeys,
    has_autopilot: bool,
}

impl Game {
    pub fn load(shell: &mut Shell) -> Result<Self, Error> {
        shell.display().set_size(SCREEN)?;
        let records = Records::load(shell);
        log::info!("{}", records.summary());
        let mut game = Self {
            screen: Screen::Title,
            race: Race::new(),
            scene: Scene::load(&mut shell.display())?,
            logo: shell.display().load_image("logo.png")?,
            banner: Banner::default(),
            records,
            records_to_beat: records,
            keys: HeldKeys::default(),
            has_autopilot: shell.args().iter().any(|arg| arg == "autopilot"),
        };
        audio::set_up(&mut shell.sound());
        if game.has_autopilot {
            game.start_race(shell);
        } else {
            game.show_title(shell);
        }
        Ok(game)
    }

    pub fn is_paused(&self) -> bool {
        self.screen == Screen::Paused
    }

    /// Answers whether the key meant something.
    pub fn keystroke(&mut self, shell: &mut Shell, key: Key) -> bool {
        match (self.screen, key) {
            (Screen::Title | Screen::Result { age: TICKS_A_SECOND }, Key::Select | Key::Num5) => {
                self.start_race(shell);
            }
            (Screen::Racing, Key::Clr | Key::Soft1 | Key::Soft2 | Key::Num0) => self.pause(shell),
            (Screen::Paused, Key::Select | Key::Num5 | Key::Soft1 | Key::Soft2 | Key::Num0) => {
                self.screen = Screen::Racing;
                // This press is not meant as a boost.
                self.keys.release(key);
                shell.sound().resume(Voice::Music);
            }
            (Screen::Paused | Screen::Result { .. }, Key::Clr) => self.show_title(shell),
            _ => return false,
        }
        true
    }

    pub fn pause(&mut self, shell: &mut Shell) {
        if self.screen == Screen::Racing {
            self.screen = Screen::Paused;
            audio::pause(&mut shell.sound());
            log::info!("paused");
        }
    }

    fn show_title(&mut self, shell: &mut Shell) {
        (self.screen, self.race) = (Screen::Title, Race::rolling());
        audio::play_title(&mut shell.sound());
    }

    fn start_race(&mut self, shell: &mut Shell) {
        (self.screen, self.race) = (Screen::Racing, Race::new());
        self.records_to_beat = self.records;
        shell.sound().stop(Voice::Music);
    }

    fn controls(&self) -> Controls {
        let mut controls = Controls::default();
        for key in self.keys.down() {
            match key {
                Key::Left | Key::Num4 => controls.steer = -1,
                Key::Right | Key::Num6 => controls.steer = 1,
                Key::Down | Key::Num8 => controls.brakes = true,
                Key::Select | Key::Num5 | Key::Up | Key::Num2 => controls.boosts = true,
                _ => {}
            }
        }
        controls
    }

    pub fn tick(&mut self, shell: &mut Shell) {
        let is_driven: bool = self.screen == Screen::Racing && !self.has_autopilot;
        let controls = if is_driven { self.controls() } else { autopilot::controls(&self.race) };
        match self.screen {
            Screen::Paused => return,
            Screen::Title if self.race.is_over => self.race = Race::rolling(),
            Screen::Result { age } => {
                self.screen = Screen::Result { age: (age + 1).min(TICKS_A_SECOND) };
            }
            _ => {}
        }
        self.race.step(shell, controls);
        if self.screen == Screen::Racing {
            audio::play_race(&mut shell.sound(), &self.race);
            self.banner.ticks_left -= 1;
            for cue in std::mem::take(&mut self.race.cues) {
                self.announce(shell, cue);
            }
        }
    }

    fn announce(&mut self, shell: &mut Shell, cue: Cue) {
        let race: &Race = &self.race;
        let heading: &str = race.stage().name;
        match cue {
            Cue::Go => self.banner = Banner { heading, detail: "GO!".into(), ticks_left: 45 },
            Cue::NearMiss if self.banner.ticks_left <= 0 => {
                self.banner = Banner { heading: "Near miss!", ticks_left: 15, ..Banner::default() };
            }
            Cue::Checkpoint => {
                let last: usize = race.splits.len() - 1;
                let mut detail = format!("+{} seconds", race.stage().seconds);
                if let Some(best) = self.records.stages[last] {
                    detail += "  split ";
                    detail += &records::difference(race.splits[last] - i32::from(best));
                }
                self.banner = Banner { heading, detail, ticks_left: 75 };
                log::info!("stage {} reached at {}", last + 2, records::clock(race.ticks));
            }
            Cue::Finish => log::info!("finished in {}", records::clock(race.ticks)),
            Cue::TimeUp => log::info!("time up at {}%", race.percent_done()),
            _ => {}
        }
        if matches!(cue, Cue::Checkpoint | Cue::Finish | Cue::TimeUp) {
            self.records.update(shell, race);
        }
        if race.is_over {
            self.screen = Screen::Result { age: 0 };
        }
    }

    pub fn draw(&mut self, shell: &mut Shell) {
        let display = &mut shell.display();
        self.scene.draw(display, &self.race);
        match self.screen {
            Screen::Title => hud::draw_title(display, &self.logo, &self.records, self.race.ticks),
            // The result waits a moment, so the frame that saves the records is a light one.
            Screen::Racing | Screen::Result { age: ..10 } => {
                hud::draw_race(display, &self.race, &self.banner)
            }
            Screen::Paused => hud::draw_pause(display),
            Screen::Result { .. } => hud::draw_result(display, &self.race, &self.records_to_beat),
        }
        display.update();
    }
}
