//! The briefing, behind which the level loads.

use aee_sdk::{Millis, log};

use super::loader;
use super::play::Play;
use super::screen::{GameError, SLICE_JOB, Screen, Transition, leave_mission};
use crate::context::{Context, GameState};
use crate::controls::Button;
use crate::draw::art::Loading;
use crate::draw::briefing::{Footer, LevelPreview};
use crate::draw::{Canvas, palette};
use crate::level::{LevelNumber, Mission};
use crate::save::{Run, snapshot};
use crate::world::{Difficulty, Pilot, World};

/// Slices come faster than the screen needs repainting.
const PAINT_INTERVAL: Millis = Millis(50);

#[derive(Default)]
enum LoadState {
    #[default]
    Unread,
    Read,
    /// The world is as the level starts, and a saved game is still to be taken up.
    Made(Box<World>),
    Loading(Box<World>, Loading),
}

pub struct Briefing {
    mission: Mission,
    preview: LevelPreview,
    state: LoadState,
    /// Whether it replaces the game in progress, even one that is at this level.
    is_new_game: bool,
    starts_when_loaded: bool,
    next_paint: Millis,
}

impl Briefing {
    pub fn new(mission: Mission) -> Self {
        Self {
            mission,
            preview: LevelPreview::default(),
            state: LoadState::Unread,
            is_new_game: false,
            starts_when_loaded: false,
            next_paint: Millis(0),
        }
    }

    pub(super) fn for_new_game(level: LevelNumber) -> Self {
        Self { is_new_game: true, ..Self::new(Mission::Level(level)) }
    }

    fn pilot(&self, game: &GameState) -> Pilot {
        match self.mission {
            Mission::Arena { .. } => Pilot::Decoy,
            _ if game.options.autopilot => Pilot::Autopilot,
            _ => Pilot::Keypad,
        }
    }

    /// The game in progress, if this mission carries it on.
    fn run(&self, game: &GameState) -> Option<Run> {
        game.save.run.filter(|run| !self.is_new_game && self.mission == Mission::Level(run.level))
    }

    fn join_run(&self, context: &mut Context, world: &mut World) {
        let Some(Run { level: number, score, lives }) = self.run(context.game) else { return };
        world.scoreboard.score = score;
        world.scoreboard.lives = lives.max(world.scoreboard.lives);
        if let Some(Err(cause)) =
            context.game.save.snapshot_in(number).map(|bytes| snapshot::restore(world, bytes))
        {
            log::warn!(
                "level {number} starts afresh, since its saved state cannot be read: {cause}"
            );
        }
    }

    fn begin_play(&mut self, context: &mut Context) -> Transition {
        match std::mem::take(&mut self.state) {
            LoadState::Loading(world, Loading::Done) if self.starts_when_loaded => {
                // Not before now, so that backing out of the briefing loses nothing.
                if let (&Mission::Level(number), None) = (&self.mission, self.run(context.game)) {
                    context.game.save.begin_run(number);
                }
                Transition::ResetTo(Box::new(Play::new(context, self.mission.clone(), world)))
            }
            state => {
                self.state = state;
                Transition::Repaint
            }
        }
    }
}

impl Screen for Briefing {
    fn on_enter(&mut self, context: &mut Context) -> Result<(), GameError> {
        if let LoadState::Unread = self.state {
            context.audio().stop_tune();
            self.preview.level = loader::read_level(context, &self.mission)?;
            self.state = LoadState::Read;
        }
        self.starts_when_loaded |= context.game.options.skip_menus();
        context.shell.continue_later(SLICE_JOB);
        Ok(())
    }

    /// A player who comes back from a call may no longer be ready.
    fn on_exit(&mut self, _: &mut Context) {
        self.starts_when_loaded = false;
    }

    fn paint(&self, canvas: &mut Canvas, game: &GameState) {
        let footer: Footer = match &self.state {
            // Reading a large level has used most of this event's budget.
            LoadState::Read => return canvas.display.clear(palette::INK),
            LoadState::Loading(_, Loading::Done) if !self.starts_when_loaded => Footer::Ready,
            LoadState::Loading(_, Loading::NoMemory) => Footer::NoMemory,
            LoadState::Loading(world, _) => Footer::Percent(
                (game.art.percent_loaded() + 5 * world.pathfinder.percent_built()) / 6,
            ),
            _ => Footer::Percent(0),
        };
        let number: Option<LevelNumber> =
            if let Mission::Level(number) = self.mission { Some(number) } else { None };
        self.preview.draw(canvas, number, footer);
    }

    fn press(&mut self, context: &mut Context, button: Button) -> Transition {
        match button {
            Button::Back => leave_mission(context.game),
            Button::Select => {
                self.starts_when_loaded = true;
                self.begin_play(context)
            }
            _ => Transition::Stay,
        }
    }

    fn slice(&mut self, context: &mut Context) -> Result<Transition, GameError> {
        self.state = match std::mem::take(&mut self.state) {
            LoadState::Unread => LoadState::Unread,
            LoadState::Read => {
                let difficulty: Difficulty = context.game.save.settings.difficulty;
                LoadState::Made(loader::make_world(
                    context,
                    &self.preview.level,
                    self.pilot(context.game),
                    difficulty,
                    &[],
                )?)
            }
            LoadState::Made(mut world) => {
                self.join_run(context, &mut world);
                LoadState::Loading(world, Loading::UnderWay)
            }
            LoadState::Loading(mut world, _) => {
                let progress: Loading = loader::load_slice(context, &mut world)?;
                LoadState::Loading(world, progress)
            }
        };
        if let LoadState::Loading(_, Loading::Done) = self.state {
            return Ok(self.begin_play(context));
        }
        context.shell.continue_later(SLICE_JOB);
        if context.shell.now() < self.next_paint {
            return Ok(Transition::Stay);
        }
        self.next_paint = context.shell.now() + PAINT_INTERVAL;
        Ok(Transition::Repaint)
    }
}
