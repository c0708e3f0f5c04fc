//! The checkpoints that a run can be rewound to.

use std::collections::VecDeque;

use aee_runtime::{Handset, Happening, PagePool, Report, Snapshot};
use aee_sdk::Millis;
use anyhow::{Result, bail};

use crate::firmware::Firmware;
use crate::frames::new_frames;
use crate::run_files::{RunFiles, Undo};

/// It leaves room within 64 MB for the checkpoint being taken, and for the allocator's own needs.
const MAX_BYTES: usize = 48 << 20;
const MAX_CHECKPOINTS: usize = 1200;
/// What one takes besides its pages and files: the queue, the stack and the report.
const CHECKPOINT_BYTES: usize = 4096;

/// How far a run has got. A step is an input, or a task of the handset's queue.
#[derive(Clone, Copy, Default)]
pub(crate) struct Progress {
    pub steps: u64,
    /// How many came before the last one that gave an applet an event.
    pub steps_before_event: Option<u64>,
    /// The inputs that came from a script.
    pub scheduled: usize,
    /// Those that a recording keeps.
    pub frames: usize,
    pub log_lines: usize,
}

impl Progress {
    pub(crate) fn count_step(&mut self, handset: &Handset, firmware: Firmware) {
        if handset.happenings().iter().any(|happening| matches!(happening, Happening::Event(_))) {
            self.steps_before_event = Some(self.steps);
        }
        self.steps += 1;
        let lines = handset.happenings().iter().filter(|one| matches!(one, Happening::Log(_)));
        self.log_lines += lines.count();
        self.frames += new_frames(handset, firmware).count();
    }
}

/// How many inputs, and answers to the Shop, a run has had.
#[derive(Clone, Copy)]
pub(crate) struct PastLength {
    pub inputs: usize,
    pub answers: usize,
}

pub(crate) struct Checkpoint {
    pub snapshot: Snapshot,
    pub progress: Progress,
    pub past: PastLength,
    /// Without its log.
    pub report: Report,
    /// Of the changes to files between this and the next.
    undo: Undo,
}

#[derive(Default)]
pub(crate) struct History {
    /// Oldest first.
    checkpoints: VecDeque<Checkpoint>,
    pool: PagePool,
    /// The handset's clock when one was last taken, or could not be.
    last_try: Option<Millis>,
    refusal: Option<String>,
}

impl History {
    pub(crate) fn is_due(&self, now: Millis, interval: Millis) -> bool {
        self.last_try.is_none_or(|last| now >= last + interval)
    }

    pub(crate) fn add(
        &mut self,
        handset: &mut Handset,
        files: &RunFiles,
        progress: Progress,
        past: PastLength,
    ) {
        self.last_try = Some(handset.now());
        let undo: Undo = files.take_undo();
        if let Some(last) = self.checkpoints.back_mut() {
            last.undo = undo;
        }
        let log = std::mem::take(&mut handset.report_mut().log);
        let report: Report = handset.report().clone();
        handset.report_mut().log = log;
        match handset.snapshot(&mut self.pool) {
            Ok(snapshot) => {
                let undo = Undo::new();
                self.checkpoints.push_back(Checkpoint { snapshot, progress, past, report, undo });
                self.refusal = None;
            }
            Err(error) => {
                self.checkpoints.clear();
                self.refusal = Some(error.to_string());
            }
        }
        if self.checkpoints.len() > MAX_CHECKPOINTS {
            self.checkpoints.pop_front();
        }
        // A sweep is slow, so each makes room for many more.
        if self.bytes() > MAX_BYTES {
            self.pool.sweep();
            while self.bytes() > MAX_BYTES
                || (self.bytes() > MAX_BYTES / 16 * 15 && self.checkpoints.len() >= 16)
            {
                self.checkpoints.drain(..self.checkpoints.len().div_ceil(16));
                self.pool.sweep();
            }
        }
    }

    fn bytes(&self) -> usize {
        let files = self.checkpoints.iter().flat_map(|one| one.undo.values().flatten());
        let others: usize =
            files.map(Vec::len).sum::<usize>() + CHECKPOINT_BYTES * self.checkpoints.len();
        self.pool.bytes() + others
    }

    pub(crate) fn oldest(&self) -> Result<&Checkpoint> {
        match (self.checkpoints.front(), &self.refusal) {
            (Some(oldest), _) => Ok(oldest),
            (None, Some(refusal)) => bail!("{refusal}"),
            (None, None) => bail!("the applet has too much memory to be rewound"),
        }
    }

    /// The last that is early enough, or else the oldest.
    pub(crate) fn last(&self, is_early: impl Fn(&Checkpoint) -> bool) -> (usize, &Checkpoint) {
        let place: usize = self.checkpoints.partition_point(is_early).saturating_sub(1);
        (place, &self.checkpoints[place])
    }

    /// Forgets those after this place, and makes the files as they were at it.
    pub(crate) fn return_to(&mut self, place: usize, files: &RunFiles) {
        // Going through each version in turn would write many that are not wanted.
        let mut earliest: Undo = files.take_undo();
        for checkpoint in self.checkpoints.range_mut(place..).rev() {
            earliest.append(&mut checkpoint.undo);
        }
        files.undo(&earliest);
        self.checkpoints.truncate(place + 1);
        self.last_try = Some(self.checkpoints[place].snapshot.now());
    }
}
