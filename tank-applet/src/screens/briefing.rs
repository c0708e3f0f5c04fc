//! The briefing, behind which the level loads.

use aee_sdk::{Millis, log};
use tank_level_format::{Level, Reader};

use super::loader::{self, Reading};
use super::play::Play;
use super::screen::{GameError, SLICE_JOB, Screen, Transition, leave_mission};
use crate::context::{Context, GameState};
use crate::controls::Button;
use crate::draw::art::{Loading, Sheet};
use crate::draw::briefing::{Footer, LevelPreview};
use crate::draw::{Canvas, palette};
use crate::enemy_types::enemy_kinds;
use crate::level::{Digest, LevelNumber, Mission};
use crate::options::Options;
use crate::save::{Progress, Run, snapshot};
use crate::world::{Difficulty, Pilot, World};

/// Slices come faster than the screen needs repainting.
const PAINT_INTERVAL: Millis = Millis(50);

#[derive(Default)]
enum LoadState {
    #[default]
    Unread,
    Reading(Box<Reader>),
    Read,
    /// The world is as the level starts, and a saved game is still to be taken up.
    Made(Box<World>),
    Loading(Box<World>, Loading),
}

pub struct Briefing {
    mission: Mission,
    preview: LevelPreview,
    state: LoadState,
    digest: Digest,
    starts_when_loaded: bool,
    next_paint: Millis,
}

impl Briefing {
    pub fn new(mission: Mission) -> Self {
        let is_survival: bool = mission == Mission::Survival;
        Self {
            mission,
            preview: LevelPreview { is_survival, ..LevelPreview::default() },
            state: LoadState::Unread,
            digest: Digest::default(),
            starts_when_loaded: false,
            next_paint: Millis(0),
        }
    }

    fn pilot(&self, game: &GameState) -> Pilot {
        match self.mission {
            Mission::Arena { .. } => Pilot::Decoy,
            _ if game.options.autopilot => Pilot::Autopilot,
            _ => Pilot::Keypad,
        }
    }

    /// The game in progress, if this mission carries it on. Survival has no levels to go back to
    /// the start of, so only a snapshot carries it on.
    fn run(&self, progress: &Progress) -> Option<Run> {
        progress.run.filter(|run| match self.mission {
            Mission::Level(number) => number == run.level,
            Mission::Survival => progress.snapshot_in(self.digest).is_some(),
            _ => false,
        })
    }

    fn note(&mut self, reading: Reading) -> LoadState {
        match reading {
            Reading::UnderWay(reader) => LoadState::Reading(reader),
            Reading::Done(level) => {
                self.preview.level = *level;
                LoadState::Read
            }
        }
    }

    fn make_world(&self, context: &mut Context) -> Result<Box<World>, GameError> {
        let level: &Level = &self.preview.level;
        let is_survival: bool = self.mission == Mission::Survival;
        let sheets: Vec<Sheet> = enemy_kinds().filter(|_| is_survival).map(Sheet::Enemy).collect();
        let pilot: Pilot = self.pilot(context.game);
        let difficulty: Difficulty = context.game.save.settings.difficulty;
        let mut world: Box<World> = loader::make_world(context, level, pilot, difficulty, &sheets)?;
        if is_survival {
            world.begin_survival(level);
        }
        Ok(world)
    }

    fn join_run(&self, game: &mut GameState, mut world: Box<World>) -> LoadState {
        if let Some(Run { score, lives, .. }) = self.run(game.progress()) {
            world.scoreboard.score = score;
            world.scoreboard.lives = lives.max(world.scoreboard.lives);
            let saved: Option<&[u8]> = game.progress().snapshot_in(self.digest);
            if let Some(Err(cause)) = saved.map(|bytes| snapshot::restore(&mut world, bytes)) {
                log::warn!(
                    "{} starts afresh, since its saved state cannot be read: {cause}",
                    self.mission
                );
                game.progress_mut().0.snapshot.clear();
                return LoadState::Read;
            }
        }
        LoadState::Loading(world, Loading::UnderWay)
    }

    fn begin_play(&mut self, context: &mut Context) -> Transition {
        match std::mem::take(&mut self.state) {
            LoadState::Loading(world, Loading::Done) if self.starts_when_loaded => {
                // Not before now, so that backing out of the briefing loses nothing.
                let (progress, name): (&mut Progress, &str) = context.game.progress_mut();
                match self.mission {
                    _ if self.run(progress).is_some() => {}
                    Mission::Level(number) => progress.begin_run(number, name),
                    Mission::Survival => progress.begin_run(LevelNumber::FIRST, name),
                    _ => {}
                }
                let play = Play::new(context, self.mission.clone(), self.digest, world);
                Transition::ResetTo(Box::new(play))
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
            let (reading, digest): (Reading, Digest) =
                loader::begin_reading(context, &self.mission)?;
            (self.state, self.digest) = (self.note(reading), digest);
        }
        let options: &Options = &context.game.options;
        self.starts_when_loaded |= options.skips_menus && !options.briefing_waits;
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
            LoadState::Reading(_) | LoadState::Read => return canvas.display.clear(palette::INK),
            LoadState::Loading(_, Loading::Done) if !self.starts_when_loaded => Footer::Ready,
            LoadState::Loading(_, Loading::NoMemory) => Footer::NoMemory,
            LoadState::Loading(world, _) => Footer::Percent(
                (game.art.percent_loaded() + 5 * world.pathfinder.percent_built()) / 6,
            ),
            _ => Footer::Percent(0),
        };
        self.preview.draw(canvas, &self.mission, footer);
    }

    fn press(&mut self, context: &mut Context, button: Button) -> Transition {
        match button {
            Button::Back => leave_mission(context.game, &self.mission),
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
            LoadState::Reading(reader) => {
                self.note(loader::read_on(context, &self.mission, reader)?)
            }
            LoadState::Read => LoadState::Made(self.make_world(context)?),
            LoadState::Made(world) => self.join_run(context.game, world),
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
