//! The screens, and what they share.

mod loading;
mod menu;
mod play;
mod title;

use aee_sdk::{JobId, Shell};

use crate::controls::{Button, Keypad};
use crate::draw::art::{Art, MissingArt};
use crate::level::LevelNumber;
use crate::options::{BadArgument, Options};
use crate::text::{ENGLISH, Text};
use loading::Loading;
use title::Title;

/// The current screen's long job.
pub const SLICE_JOB: JobId = JobId(0);

#[derive(Debug, thiserror::Error)]
pub enum Failure {
    #[error(transparent)]
    Argument(#[from] BadArgument),
    #[error(transparent)]
    Art(#[from] MissingArt),
    #[error("cannot load the level: {0}")]
    Level(#[from] vector_path::SceneError),
}

/// What outlives a screen.
pub struct Session {
    pub keypad: Keypad,
    options: Options,
    art: Art,
    text: &'static Text,
    /// The level that the title screen's Play starts.
    level: LevelNumber,
}

impl Session {
    pub fn new(options: Options) -> Self {
        let level: LevelNumber = options.level.unwrap_or(LevelNumber::FIRST);
        Self { keypad: Keypad::default(), options, art: Art::default(), text: &ENGLISH, level }
    }
}

impl Default for Session {
    fn default() -> Self {
        Self::new(Options::default())
    }
}

pub struct Context<'a, 'shell> {
    pub shell: &'a mut Shell<'shell>,
    pub session: &'a mut Session,
}

pub enum Next {
    Stay,
    Show(Box<dyn Screen>),
    Exit,
}

/// The timers and the job are cancelled whenever a screen is left or suspended.
pub trait Screen {
    /// The screen is new, changed or back from a suspension: paint it, and start its timer or job.
    fn show(&mut self, context: &mut Context) -> Result<(), Failure>;

    fn press(&mut self, context: &mut Context, button: Button) -> Next;

    fn tick(&mut self, _: &mut Context) -> Next {
        Next::Stay
    }

    fn slice(&mut self, _: &mut Context) -> Result<Next, Failure> {
        Ok(Next::Stay)
    }

    fn suspend(&mut self, _: &mut Context) {}
}

/// What is played.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Mission {
    Level(LevelNumber),
    Arena { hunters: u32 },
}

/// The screen that the start arguments ask for.
pub fn first(session: &Session) -> Box<dyn Screen> {
    match session.options {
        Options { enemies: Some(hunters), .. } => {
            Box::new(Loading::new(Mission::Arena { hunters }))
        }
        Options { level: None, autopilot: false, .. } => Box::new(Title::default()),
        Options { .. } => Box::new(Loading::new(Mission::Level(session.level))),
    }
}

fn start(mission: Mission) -> Next {
    Next::Show(Box::new(Loading::new(mission)))
}

fn back_to_title() -> Next {
    Next::Show(Box::new(Title::default()))
}
