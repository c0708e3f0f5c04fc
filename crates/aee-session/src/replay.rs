//! A run as a value.

use std::sync::Arc;

use aee_runtime::{MemoryStorage, Script};
use aee_sdk::Millis;

use crate::config::RunConfig;
use crate::state::State;

/// All that decides a run. Running it gives the same frames and cycles every time.
///
/// Its times are the [run's](crate::Session::now), which are the handset's unless it has states.
#[derive(Clone)]
pub struct Replay {
    /// The handset and the applet.
    pub config: RunConfig,
    /// The stored files at the start.
    pub files: MemoryStorage,
    /// The state that it goes on from, in place of starting the applet.
    pub resumed: Option<State>,
    /// The inputs.
    pub script: Script,
    /// The states that are loaded on the way, in order.
    pub loads: Vec<Load>,
    /// What the Shop was told, in order.
    pub answers: Vec<Arc<[u8]>>,
    /// When the applets are stopped.
    pub end: Millis,
}

/// A state that takes the handset's place in the middle of a run.
#[derive(Clone)]
pub struct Load {
    pub(crate) at: Millis,
    /// How many of the script's inputs come before it.
    pub(crate) after_inputs: usize,
    /// What is loaded.
    pub state: State,
}

/// A run that goes on from the state, with no input and no length.
impl From<&State> for Replay {
    fn from(state: &State) -> Self {
        Self {
            config: state.config().clone(),
            files: state.files().clone(),
            resumed: Some(state.clone()),
            script: Script::default(),
            loads: Vec::new(),
            answers: Vec::new(),
            end: Millis(0),
        }
    }
}

impl Replay {
    /// The same run, stopped when the handset's clock says `moment`. With loads, it may say so
    /// more than once, and the run stays whole.
    pub fn until(&self, moment: Millis) -> Self {
        let start: Millis = self.resumed.as_ref().map_or(Millis(0), State::now);
        self.cut(if self.loads.is_empty() { moment - start } else { self.end })
    }

    pub(crate) fn cut(&self, end: Millis) -> Self {
        let steps = self.script.steps().iter().copied().filter(|(at, _)| *at <= end);
        let loads: Vec<Load> = self.loads.iter().filter(|load| load.at <= end).cloned().collect();
        Self { script: steps.collect(), loads, end, ..self.clone() }
    }

    /// Whether it holds a state, which fits only the build that was saved.
    pub fn has_states(&self) -> bool {
        self.resumed.is_some() || !self.loads.is_empty()
    }
}
