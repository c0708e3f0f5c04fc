//! The title screen. Above its menu, the scenery takes turns with the autopilot's demo.

use aee_sdk::Rect;
use tank_level_format::Level;

use super::battle::Battle;
use super::help::Help;
use super::levels::Levels;
use super::loader;
use super::scores::Scores;
use super::screen::{GameError, SLICE_JOB, Screen, Transition, step};
use super::settings::SettingsScreen;
use crate::audio;
use crate::clock::{Ticks, schedule_tick};
use crate::context::{Context, GameState};
use crate::controls::{Button, Controls};
use crate::draw::art::{Loading, Sheet};
use crate::draw::{Canvas, title};
use crate::level::{LevelNumber, Mission};
use crate::save::Save;
use crate::text::{self, Phrase};
use crate::world::{Difficulty, Pilot, World};

/// How long the scenery is shown before a demo starts to load.
const SCENERY_TIME: Ticks = Ticks::seconds(4);
const DEMO_TIME: Ticks = Ticks::seconds(25);
const DEMO_LEVELS: [u32; 5] = [4, 2, 7, 10, 13];
/// Play, above two rows of two.
const CHOICES: usize = 5;

#[derive(Default)]
enum Demo {
    #[default]
    Waiting,
    Loading(Box<World>),
    Playing(Box<Battle>),
}

#[derive(Default)]
pub struct Title {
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
        let level: Level = loader::read_level(context, &Mission::Level(number))?;
        let sheets: [Sheet; 3] = title::sheets(context.game.language());
        self.demos_shown += 1;
        self.demo = Demo::Loading(loader::make_world(
            context,
            &level,
            Pilot::Autopilot,
            Difficulty::Normal,
            &sheets,
        )?);
        context.shell.continue_later(SLICE_JOB);
        Ok(())
    }

    fn choose(&self, save: &Save) -> Transition {
        match self.selected {
            0 => {
                let is_finished: bool = save.stars_of(LevelNumber::LAST) > 0;
                let fresh: LevelNumber =
                    if is_finished { LevelNumber::FIRST } else { save.last_unlocked() };
                Transition::Briefing(Mission::Level(save.run.map_or(fresh, |run| run.level)))
            }
            1 => Transition::Push(Box::new(Levels::new(save))),
            2 => Transition::Push(Box::new(Scores::default())),
            3 => Transition::Push(Box::new(SettingsScreen::default())),
            _ => Transition::Push(Box::new(Help::default())),
        }
    }
}

impl Screen for Title {
    fn on_enter(&mut self, context: &mut Context) -> Result<(), GameError> {
        loader::load_title_art(context)?;
        context.audio().play(&audio::MARCH);
        schedule_tick(context.shell, self.now);
        Ok(())
    }

    fn on_exit(&mut self, context: &mut Context) {
        self.end_demo();
        context.audio().stop_tune();
    }

    fn paint(&self, canvas: &mut Canvas, game: &GameState) {
        if let Demo::Playing(battle) = &self.demo {
            battle.field.draw(canvas, &battle.world, game.ai_view);
            battle.field.draw_marks(canvas, &battle.world);
            title::draw_demo_banner(canvas, self.now);
        } else {
            title::draw_scenery(canvas, self.now);
        }
        let play: Phrase = if game.save.run.is_some() { text::CONTINUE } else { text::PLAY };
        title::draw_menu(
            canvas,
            [play, text::LEVELS, text::SCORES, text::SETTINGS, text::HELP],
            self.selected,
        );
    }

    fn press(&mut self, context: &mut Context, button: Button) -> Transition {
        self.selected = match button {
            Button::Select => return self.choose(&context.game.save),
            Button::Back => return Transition::Exit,
            Button::Up => [3, 0, 0, 1, 2][self.selected],
            Button::Down => [1, 3, 4, 0, 0][self.selected],
            Button::Left | Button::Right => step(self.selected, CHOICES, button == Button::Right),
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
            Demo::Waiting | Demo::Loading(_) => {}
        }
        schedule_tick(context.shell, self.now);
        Ok(Transition::Repaint)
    }

    fn slice(&mut self, context: &mut Context) -> Result<Transition, GameError> {
        match std::mem::take(&mut self.demo) {
            Demo::Waiting => {}
            Demo::Loading(mut world) => match loader::load_slice(context, &mut world)? {
                Loading::Done => {
                    let view: Rect = title::demo_view(context.shell.display().size());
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
