//! What every screen is, and how one leads to another.

use aee_sdk::{Event, JobId};

use crate::context::{Context, GameState};
use crate::controls::Button;
use crate::draw::Canvas;
use crate::draw::art::MissingArt;
use crate::level::{Mission, PackError, Series};
use crate::options::BadArgument;

/// The top screen's long job.
pub const SLICE_JOB: JobId = JobId(0);

#[derive(Debug, thiserror::Error)]
pub enum GameError {
    #[error(transparent)]
    Argument(#[from] BadArgument),
    #[error(transparent)]
    Art(#[from] MissingArt),
    #[error(transparent)]
    Pack(#[from] PackError),
    #[error("cannot read {0:?}: {1}")]
    File(String, aee_sdk::Error),
    #[error("cannot load {0}: {1}")]
    Format(Mission, tank_level_format::FormatError),
    #[error("cannot load the level: {0}")]
    Scene(#[from] vector_path::SceneError),
}

/// What a screen wants to happen next. The title, the levels and the briefing have variants,
/// since the screens that go back to them could not import them without a cycle.
pub enum Transition {
    Stay,
    Repaint,
    /// Puts a screen over this one.
    Push(Box<dyn Screen>),
    /// Puts a screen in this one's place.
    Replace(Box<dyn Screen>),
    /// Goes back to the screen below.
    Pop,
    /// Closes every screen, and opens this one.
    ResetTo(Box<dyn Screen>),
    /// Closes every screen, and opens the title.
    Title,
    /// Closes every screen, and opens the open pack's levels, over the title.
    Levels,
    /// Closes every screen, and opens a mission's briefing.
    Briefing(Mission),
    Exit,
}

/// Only the top screen gets events. Its timers and job are cancelled at each `on_exit`.
pub trait Screen {
    fn paint(&self, canvas: &mut Canvas, game: &GameState);

    /// Paints one event's share of what lies under [`Self::paint`]. Answers whether that is all.
    fn paint_ground(&mut self, _: &mut Canvas, _: &GameState, _is_new_frame: bool) -> bool {
        true
    }

    fn press(&mut self, context: &mut Context, button: Button) -> Transition;

    /// It is on top, and about to be painted: start its timer or job.
    fn on_enter(&mut self, _: &mut Context) -> Result<(), GameError> {
        Ok(())
    }

    /// It is about to be covered, closed or suspended.
    fn on_exit(&mut self, _: &mut Context) {}

    fn tick(&mut self, _: &mut Context) -> Result<Transition, GameError> {
        Ok(Transition::Stay)
    }

    fn slice(&mut self, _: &mut Context) -> Result<Transition, GameError> {
        Ok(Transition::Stay)
    }

    /// What should wait over it when the player comes back from a call.
    fn pause_screen(&self) -> Option<Box<dyn Screen>> {
        None
    }

    /// Whether it leaves some of the screen below in view.
    fn is_dialog(&self) -> bool {
        false
    }

    /// Whether keys and timers go to [`Self::raw_event`] as they are.
    fn takes_raw_events(&self) -> bool {
        false
    }

    fn raw_event(&mut self, _: &mut Context, _: Event) -> Transition {
        Transition::Stay
    }
}

/// Back to where the mission was chosen. A run that skipped the menus saves nothing, so it must
/// not lead into the campaign.
pub fn leave_mission(game: &GameState, mission: &Mission) -> Transition {
    match (mission, &game.pack.series) {
        _ if game.options.skips_menus => Transition::Exit,
        (Mission::Replay(_), _) | (_, Series::AddOn(_)) => Transition::Levels,
        _ => Transition::Title,
    }
}

/// Moves a selection up or down a list of `count`, round its ends.
pub fn step(selected: usize, count: usize, forward: bool) -> usize {
    (selected + if forward { 1 } else { count - 1 }) % count
}
