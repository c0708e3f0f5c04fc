//! The briefing, behind which the level loads.

use aee_sdk::{Millis, log};

use super::loader;
use super::play::Play;
use super::screen::{Failure, Next, SLICE_JOB, Screen, leave_mission};
use crate::controls::Button;
use crate::draw::art::Loading;
use crate::draw::briefing::{Footer, Summary};
use crate::draw::{Canvas, palette};
use crate::level::{LevelNumber, Mission};
use crate::save::{Run, snapshot};
use crate::session::{Context, Session};
use crate::world::{Difficulty, Pilot, World};

/// Slices come faster than the screen needs repainting.
const PAINT_INTERVAL: Millis = Millis(50);

#[derive(Default)]
enum Stage {
    #[default]
    Unread,
    Read,
    /// The world is as the level starts, and a saved game is still to be taken up.
    Made(Box<World>),
    Loading(Box<World>, Loading),
}

pub struct Briefing {
    mission: Mission,
    summary: Summary,
    stage: Stage,
    /// Whether it replaces the game in progress, even one that is at this level.
    is_new_game: bool,
    /// Play begins as soon as it can.
    eager: bool,
    next_paint: Millis,
}

impl Briefing {
    pub fn new(mission: Mission) -> Self {
        Self {
            mission,
            summary: Summary::default(),
            stage: Stage::Unread,
            is_new_game: false,
            eager: false,
            next_paint: Millis(0),
        }
    }

    pub(super) fn for_new_game(level: LevelNumber) -> Self {
        Self { is_new_game: true, ..Self::new(Mission::Level(level)) }
    }

    fn pilot(&self, session: &Session) -> Pilot {
        match self.mission {
            Mission::Arena { .. } => Pilot::Decoy,
            _ if session.options.autopilot => Pilot::Autopilot,
            _ => Pilot::Keypad,
        }
    }

    /// The game in progress, if this mission carries it on.
    fn run(&self, session: &Session) -> Option<Run> {
        session
            .save
            .run
            .filter(|run| !self.is_new_game && self.mission == Mission::Level(run.level))
    }

    fn join_run(&self, context: &mut Context, world: &mut World) {
        let Some(Run { level: number, score, lives }) = self.run(context.session) else { return };
        (world.tally.score, world.tally.lives) = (score, lives.max(world.tally.lives));
        if let Some(Err(cause)) =
            context.session.save.snapshot_in(number).map(|bytes| snapshot::restore(world, bytes))
        {
            log::warn!(
                "level {number} starts afresh, since its saved state cannot be read: {cause}"
            );
        }
    }

    fn begin_play(&mut self, context: &mut Context) -> Next {
        match std::mem::take(&mut self.stage) {
            Stage::Loading(world, Loading::Done) if self.eager => {
                // Not before now, so that backing out of the briefing loses nothing.
                if let (&Mission::Level(number), None) = (&self.mission, self.run(context.session))
                {
                    context.session.save.begin_run(number);
                }
                Next::Only(Box::new(Play::new(context, self.mission.clone(), world)))
            }
            stage => {
                self.stage = stage;
                Next::Repaint
            }
        }
    }
}

impl Screen for Briefing {
    fn wake(&mut self, context: &mut Context) -> Result<(), Failure> {
        if let Stage::Unread = self.stage {
            context.audio().stop_tune();
            self.summary.level = loader::read_level(context, &self.mission)?;
            self.stage = Stage::Read;
        }
        self.eager |= context.session.options.skip_menus();
        context.shell.continue_later(SLICE_JOB);
        Ok(())
    }

    /// A player who comes back from a call may no longer be ready.
    fn halt(&mut self, _: &mut Context) {
        self.eager = false;
    }

    fn paint(&self, canvas: &mut Canvas, session: &Session) {
        let footer: Footer = match &self.stage {
            // Reading a large level has used most of this event's budget.
            Stage::Read => return canvas.display.clear(palette::INK),
            Stage::Loading(_, Loading::Done) if !self.eager => Footer::Ready,
            Stage::Loading(_, Loading::NoMemory) => Footer::NoMemory,
            Stage::Loading(world, _) => Footer::Percent(
                (session.art.percent_loaded() + 5 * world.router.percent_built()) / 6,
            ),
            _ => Footer::Percent(0),
        };
        let number: Option<LevelNumber> =
            if let Mission::Level(number) = self.mission { Some(number) } else { None };
        self.summary.draw(canvas, number, footer);
    }

    fn press(&mut self, context: &mut Context, button: Button) -> Next {
        match button {
            Button::Back => leave_mission(context.session),
            Button::Select => {
                self.eager = true;
                self.begin_play(context)
            }
            _ => Next::Stay,
        }
    }

    fn slice(&mut self, context: &mut Context) -> Result<Next, Failure> {
        self.stage = match std::mem::take(&mut self.stage) {
            Stage::Unread => Stage::Unread,
            Stage::Read => {
                let difficulty: Difficulty = context.session.save.settings.difficulty;
                Stage::Made(loader::make_world(
                    context,
                    &self.summary.level,
                    self.pilot(context.session),
                    difficulty,
                    &[],
                )?)
            }
            Stage::Made(mut world) => {
                self.join_run(context, &mut world);
                Stage::Loading(world, Loading::UnderWay)
            }
            Stage::Loading(mut world, _) => {
                let progress: Loading = loader::load_slice(context, &mut world)?;
                Stage::Loading(world, progress)
            }
        };
        if let Stage::Loading(_, Loading::Done) = self.stage {
            return Ok(self.begin_play(context));
        }
        context.shell.continue_later(SLICE_JOB);
        if context.shell.now() < self.next_paint {
            return Ok(Next::Stay);
        }
        self.next_paint = context.shell.now() + PAINT_INTERVAL;
        Ok(Next::Repaint)
    }
}
