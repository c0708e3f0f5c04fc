//! Going back in a run: to a checkpoint, and from there forward again, unseen and unheard.

use std::collections::VecDeque;

use aee_runtime::Handset;
use aee_sdk::Millis;
use anyhow::{Context, Result};

use crate::counter::Answer;
use crate::history::{Checkpoint, History, Progress};
use crate::observer::{Jump, Observer};
use crate::session::{PastInput, Session};

/// A rewind is likely to go on, so on its way it leaves checkpoints that are quick to start from.
const CLOSE_INTERVAL: Millis = Millis(100);

impl<O: Observer> Session<O> {
    /// From now on, keeps what it takes to go back, as far as the last load or 64 MB allow.
    pub fn keep_history(&mut self) {
        self.history.get_or_insert_default();
        if self.progress.steps > 0 || self.past.resumed.is_some() {
            self.keep_checkpoint(Millis(u64::MAX));
        }
    }

    pub(crate) fn forget_history(&mut self) {
        if self.history.take().is_some() {
            self.keep_history();
        }
    }

    fn history(&self) -> Result<&History> {
        self.history.as_ref().context("this run keeps no history")
    }

    /// Takes the last `time` out of the run and its recording, and undoes what was saved in it.
    /// Answers whether there was anything left to take.
    pub fn rewind(&mut self, time: Millis) -> Result<bool> {
        let earliest: Millis = self.history()?.oldest()?.snapshot.now();
        let now: Millis = self.handset.now();
        if now == earliest {
            return Ok(false);
        }
        self.go_back((now - time).max(earliest), u64::MAX).map(|()| true)
    }

    /// Goes back to just before the last event, and answers whether it could.
    pub fn step_back(&mut self) -> Result<bool> {
        let earliest: u64 = self.history()?.oldest()?.progress.steps;
        let Some(steps) = self.progress.steps_before_event.filter(|steps| *steps >= earliest)
        else {
            return Ok(false);
        };
        self.go_back(self.handset.now(), steps).map(|()| true)
    }

    /// To where the handset's clock said `moment`, or `steps` had been taken, if that was earlier.
    fn go_back(&mut self, moment: Millis, steps: u64) -> Result<()> {
        let (place, checkpoint): (usize, &Checkpoint) =
            self.history()?.last(|one| one.snapshot.now() <= moment && one.progress.steps <= steps);
        let handset: Handset = self.config.switch_on(Box::new(self.files.clone()))?;
        let mut handset: Handset = handset.restored(&checkpoint.snapshot)?;
        handset.share_heartbeat(&self.handset);
        *handset.report_mut() = checkpoint.report.clone();
        let Checkpoint { progress, past, .. } = *checkpoint;

        self.history.iter_mut().for_each(|history| history.return_to(place, &self.files));
        let mut old: Handset = std::mem::replace(&mut self.handset, handset);
        let Progress { frames, log_lines, .. } = std::mem::replace(&mut self.progress, progress);
        let later: Vec<PastInput> = self.past.inputs.split_off(past.inputs);
        let mut answers: VecDeque<Answer> = self.past.answers.split_off(past.answers).into();
        let undone: &[PastInput] = self.run_again(&later, &mut answers, moment, steps);
        self.answers.give_back(answers);
        for past in undone.iter().rev().filter(|past| past.was_scheduled) {
            self.scheduled_inputs.push_front((past.at, past.input));
        }

        let mut log = std::mem::take(&mut old.report_mut().log);
        log.truncate(log.len().saturating_sub(log_lines - self.progress.log_lines));
        self.handset.report_mut().log = log;
        let jump = Jump { from: old.now(), undone_frames: frames - self.progress.frames };
        self.recorder.iter_mut().for_each(|recorder| recorder.undo(jump.undone_frames));
        self.observer.jumped(&self.handset, jump);
        Ok(())
    }

    /// Answers the inputs that it did not reach.
    fn run_again<'a>(
        &mut self,
        mut inputs: &'a [PastInput],
        answers: &mut VecDeque<Answer>,
        moment: Millis,
        steps: u64,
    ) -> &'a [PastInput] {
        while self.progress.steps < steps {
            let due: Option<Millis> = inputs.first().map(|past| self.clock.to_handset(past.at));
            if self.handset.order().is_some() {
                let Some(answer) = answers.pop_front() else { break };
                self.handset.answer(&answer);
                self.past.answers.push(answer);
            } else if !self.handset.step(due.unwrap_or(moment).min(moment)) {
                let Some(past) = inputs.first().filter(|_| due <= Some(moment)) else { break };
                inputs = &inputs[1..];
                self.past.inputs.push(*past);
                self.progress.scheduled += usize::from(past.was_scheduled);
                self.handset.input(past.input);
            }
            self.progress.count_step(&self.handset, self.config.firmware);
            self.keep_checkpoint(CLOSE_INTERVAL);
        }
        inputs
    }
}
