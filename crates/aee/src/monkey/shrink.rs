//! Makes a failing run as short and plain as it can be while it still fails in the same way.

use aee_runtime::{Input, MemoryStorage};
use aee_sdk::Millis;
use aee_session::{Replay, Session};
use anyhow::Result;

use super::round::{self, Symptom};
use crate::terminal;

const MAX_ATTEMPTS: u32 = 3000;

type Steps = Vec<(Millis, Input)>;

struct Shrinker {
    best: Replay,
    symptom: Symptom,
    attempts: u32,
}

pub(super) fn shrink(replay: Replay, symptom: Symptom) -> Result<Replay> {
    let mut shrinker = Shrinker { best: replay, symptom, attempts: 0 };
    shrinker.try_replay(Replay { files: MemoryStorage::default(), ..shrinker.best.clone() })?;
    while shrinker.drop_runs_of_steps()? | shrinker.simplify_steps()? {}
    shrinker.space_evenly()?;
    Ok(shrinker.best)
}

impl Shrinker {
    fn steps(&self) -> Steps {
        self.best.script.steps().to_vec()
    }

    /// Keeps the replay if it still fails, and answers whether it did.
    fn try_replay(&mut self, replay: Replay) -> Result<bool> {
        self.attempts += 1;
        if self.attempts > MAX_ATTEMPTS || terminal::is_interrupted() {
            return Ok(false);
        }
        let mut session = Session::new(replay.config, Box::new(replay.files), ())?;
        session.start()?;
        let symptom: Option<Symptom> = round::play(&mut session, replay.script.steps(), replay.end);
        if symptom == Some(self.symptom) {
            self.best = session.replay();
        }
        Ok(symptom == Some(self.symptom))
    }

    fn try_steps(&mut self, steps: Steps) -> Result<bool> {
        let end: Millis = steps.last().map_or(Millis(0), |(at, _)| *at).max(self.best.end);
        self.try_replay(Replay { script: steps.into_iter().collect(), end, ..self.best.clone() })
    }

    /// Long runs first. Short ones start at every step, since a call and its hangup must go together.
    fn drop_runs_of_steps(&mut self) -> Result<bool> {
        let before: usize = self.steps().len();
        let mut length: usize = before;
        while length > 0 {
            let mut start: usize = 0;
            while start < self.steps().len() {
                let mut steps: Steps = self.steps();
                steps.drain(start..steps.len().min(start + length));
                if !self.try_steps(steps)? {
                    start += if length > 4 { length } else { 1 };
                }
            }
            length = if length > 4 { length.div_ceil(2) } else { length - 1 };
        }
        Ok(self.steps().len() < before)
    }

    /// A held key that could be a tap leaves a release that can then be dropped.
    fn simplify_steps(&mut self) -> Result<bool> {
        let mut has_changed: bool = false;
        for index in 0..self.steps().len() {
            let mut steps: Steps = self.steps();
            if let Some((_, input)) = steps.get_mut(index)
                && let Input::Press(key) = *input
            {
                *input = Input::Tap(key);
                has_changed |= self.try_steps(steps)?;
            }
        }
        Ok(has_changed)
    }

    fn space_evenly(&mut self) -> Result<bool> {
        let times = (1..).map(|place: u64| Millis(100 * place));
        self.try_steps(times.zip(self.steps().into_iter().map(|(_, input)| input)).collect())
    }
}
