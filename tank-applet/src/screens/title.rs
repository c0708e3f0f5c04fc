//! The title screen. Above its menu, the scenery takes turns with the autopilot's demo.

use aee_sdk::Rect;
use tank_level_format::Level;

use super::battle::Battle;
use super::help::Help;
use super::levels::Levels;
use super::loader;
use super::packs::Packs;
use super::scores::Scores;
use super::screen::{GameError, SLICE_JOB, Screen, Transition, step};
use super::settings::SettingsScreen;
use crate::audio::Tune;
use crate::clock::{Ticks, schedule_tick};
use crate::context::{Context, GameState};
use crate::controls::{Button, Controls};
use crate::draw::art::{Loading, Sheet};
use crate::draw::{Canvas, title};
use crate::level::{LevelNumber, Mission, Series};
use crate::text::{self, Phrase};
use crate::world::{Difficulty, Pilot, World};

/// How long the scenery is shown before a demo starts to load.
const SCENERY_TIME: Ticks = Ticks::seconds(4);
const DEMO_TIME: Ticks = Ticks::seconds(25);
const DEMO_LEVELS: [u32; 7] = [4, 16, 7, 10, 19, 13, 2];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Choice {
    Play,
    Packs,
    Survival,
    Levels,
    Scores,
    Settings,
    Help,
}

impl Choice {
    /// In rows of two. With packs installed, the first has a row to itself.
    fn all(has_packs: bool) -> &'static [Self] {
        use Choice::{Help, Levels, Packs, Play, Scores, Settings, Survival};
        match has_packs {
            true => &[Play, Packs, Survival, Levels, Scores, Settings, Help],
            false => &[Play, Survival, Levels, Scores, Settings, Help],
        }
    }

    fn label(self, game: &GameState) -> Phrase {
        match self {
            Self::Play if game.save.progress.run.is_some() => text::CONTINUE,
            Self::Play => text::PLAY,
            Self::Packs => text::PACKS,
            Self::Survival => text::SURVIVAL,
            Self::Levels => text::LEVELS,
            Self::Scores => text::SCORES,
            Self::Settings => text::SETTINGS,
            Self::Help => text::HELP,
        }
    }

    fn take(self, game: &GameState) -> Transition {
        match self {
            Self::Play => {
                Transition::Briefing(Mission::Level(game.progress().next_level(game.pack.last)))
            }
            Self::Packs => Transition::Push(Box::new(Packs::default())),
            Self::Survival => Transition::Briefing(Mission::Survival),
            Self::Levels => Transition::Push(Box::new(Levels::default())),
            Self::Scores => Transition::Push(Box::new(Scores::default())),
            Self::Settings => Transition::Push(Box::new(SettingsScreen::default())),
            Self::Help => Transition::Push(Box::new(Help::default())),
        }
    }
}

#[derive(Default)]
enum Demo {
    #[default]
    Waiting,
    /// Making its world is work for another event.
    Read(Box<Level>),
    Loading(Box<World>),
    Playing(Box<Battle>),
}

#[derive(Default)]
pub struct Title {
    choices: &'static [Choice],
    selected: usize,
    now: Ticks,
    demo: Demo,
    waiting_since: Ticks,
    demos_shown: usize,
}

impl Title {
    fn end_demo(&mut self) {
        self.demo = Demo::Waiting;
        self.waiting_since = self.now;
    }

    fn begin_demo(&mut self, context: &mut Context) -> Result<(), GameError> {
        let number: LevelNumber = DEMO_LEVELS[self.demos_shown % DEMO_LEVELS.len()].into();
        let level: Box<Level> =
            loader::read_level(context, &Mission::Level(number.min(context.game.pack.last)))?;
        self.demos_shown += 1;
        self.demo = Demo::Read(level);
        context.shell.continue_later(SLICE_JOB);
        Ok(())
    }

    fn rows(&self) -> i32 {
        self.choices.len().div_ceil(2) as i32
    }

    /// The choice below or above the selected one, round the ends.
    fn in_next_row(&self, is_down: bool) -> usize {
        let spare: usize = self.choices.len() % 2;
        let cell: usize = if self.selected == 0 { 0 } else { self.selected + spare };
        (2 * step(cell / 2, self.rows() as usize, is_down) + cell % 2).saturating_sub(spare)
    }
}

impl Screen for Title {
    fn on_enter(&mut self, context: &mut Context) -> Result<(), GameError> {
        context.open(Series::Campaign)?;
        self.choices = Choice::all(!context.shell.add_ons().is_empty());
        loader::load_title_art(context)?;
        context.audio().play(Tune::Title);
        schedule_tick(context.shell, self.now);
        Ok(())
    }

    fn on_exit(&mut self, context: &mut Context) {
        self.end_demo();
        context.audio().stop_tune();
    }

    fn paint_ground(&mut self, canvas: &mut Canvas, game: &GameState, is_new_frame: bool) -> bool {
        let Demo::Playing(battle) = &mut self.demo else { return true };
        battle.field.paint(canvas, &battle.world, game.ai_view, is_new_frame)
    }

    fn paint(&self, canvas: &mut Canvas, game: &GameState) {
        if let Demo::Playing(battle) = &self.demo {
            battle.field.draw_marks(canvas, &battle.world);
            title::draw_demo_banner(canvas, self.now, self.rows());
        } else {
            title::draw_scenery(canvas, self.now, self.rows());
        }
        let labels = self.choices.iter().map(|choice| choice.label(game));
        title::draw_menu(canvas, labels, self.selected);
    }

    fn press(&mut self, context: &mut Context, button: Button) -> Transition {
        self.selected = match button {
            Button::Back => return Transition::Exit,
            // It has not been shown yet.
            _ if self.choices.is_empty() => return Transition::Stay,
            Button::Select => return self.choices[self.selected].take(context.game),
            Button::Up | Button::Down => self.in_next_row(button == Button::Down),
            Button::Left | Button::Right => {
                step(self.selected, self.choices.len(), button == Button::Right)
            }
            Button::AiView | Button::Map => {
                context.game.ai_view ^=
                    button == Button::AiView && matches!(self.demo, Demo::Playing(_));
                return Transition::Stay;
            }
        };
        context.audio().click();
        Transition::Stay
    }

    fn tick(&mut self, context: &mut Context) -> Result<Transition, GameError> {
        self.now = self.now.next();
        match &mut self.demo {
            Demo::Waiting if self.now - self.waiting_since >= SCENERY_TIME => {
                self.begin_demo(context)?
            }
            Demo::Playing(battle)
                if battle.world.now < DEMO_TIME && battle.world.outcome.is_none() =>
            {
                battle.tick(context, Controls::default());
            }
            Demo::Playing(_) => self.end_demo(),
            Demo::Waiting | Demo::Read(_) | Demo::Loading(_) => {}
        }
        schedule_tick(context.shell, self.now);
        Ok(Transition::Repaint)
    }

    fn slice(&mut self, context: &mut Context) -> Result<Transition, GameError> {
        match std::mem::take(&mut self.demo) {
            Demo::Waiting => {}
            Demo::Read(level) => {
                let sheets: [Sheet; 3] = title::sheets(context.game.language());
                self.demo = Demo::Loading(loader::make_world(
                    context,
                    &level,
                    Pilot::Autopilot,
                    Difficulty::Normal,
                    &sheets,
                )?);
                context.shell.continue_later(SLICE_JOB);
            }
            Demo::Loading(mut world) => match loader::load_slice(context, &mut world)? {
                Loading::Done => {
                    let view: Rect = title::demo_view(context.shell.display().size(), self.rows());
                    self.demo = Demo::Playing(Box::new(Battle::new(world, view, context)));
                }
                Loading::UnderWay => {
                    self.demo = Demo::Loading(world);
                    context.shell.continue_later(SLICE_JOB);
                }
                Loading::NoMemory => self.end_demo(),
            },
            Demo::Playing(mut battle) => {
                battle.slice(context);
                self.demo = Demo::Playing(battle);
            }
        }
        Ok(Transition::Stay)
    }
}
