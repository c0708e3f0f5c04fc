//! The frames that a recording keeps, and comparing a run's with them.

use aee_runtime::{Handset, Happening, Role};
use aee_sdk::Millis;

use crate::firmware::Firmware;
use crate::observer::{Jump, Observer};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct FrameDigest {
    pub at: Millis,
    pub pixels: u64,
}

/// The handset's own screens are left out, so that restyling them spoils no recording.
pub(crate) fn new_frames(
    handset: &Handset,
    firmware: Firmware,
) -> impl Iterator<Item = FrameDigest> {
    handset.happenings().iter().filter_map(move |happening| {
        let Happening::Frame(frame) = happening else { return None };
        let is_built_in: bool =
            handset.role_of(frame.applet) == Role::Notice || firmware.has_applet(frame.applet);
        (!is_built_in).then_some(FrameDigest { at: frame.at, pixels: frame.digest })
    })
}

/// Compares each frame of a run with the one that was recorded.
pub struct FrameCheck {
    recorded: Vec<FrameDigest>,
    firmware: Firmware,
    /// Such a recording knows nothing of what came after its last frame.
    is_cut_short: bool,
    seen: usize,
    matched: usize,
    first_different: Option<FrameDigest>,
}

impl FrameCheck {
    pub(crate) fn new(recorded: Vec<FrameDigest>, firmware: Firmware, is_cut_short: bool) -> Self {
        Self { recorded, firmware, is_cut_short, seen: 0, matched: 0, first_different: None }
    }

    /// Once the run has ended, a sentence that says how it compares: `Ok` if it matched.
    pub fn result(&self) -> Result<String, String> {
        let count: usize = self.recorded.len();
        let then: Option<Millis> = self.recorded.get(self.matched).map(|frame| frame.at);
        let how: String = match (then, self.first_different.map(|frame| frame.at)) {
            (None, None) => {
                return Ok(format!("The replay matches: all {count} frames are the same."));
            }
            (Some(then), Some(now)) if then == now => format!("at {now}, its pixels are different"),
            (Some(then), Some(now)) => format!("it was recorded at {then}, and came at {now}"),
            (Some(then), None) => format!("it was recorded at {then}, and never came"),
            (None, Some(now)) => format!("it came at {now}, after the last recorded frame"),
        };
        Err(format!("The replay differs at frame {} of {count}: {how}.", self.matched + 1))
    }
}

impl Observer for FrameCheck {
    fn observe(&mut self, handset: &Handset) {
        for frame in new_frames(handset, self.firmware) {
            self.seen += 1;
            let is_unknown: bool = self.is_cut_short && self.matched == self.recorded.len();
            if self.first_different.is_some() || is_unknown {
                continue;
            }
            if self.recorded.get(self.matched) == Some(&frame) {
                self.matched += 1;
            } else {
                self.first_different = Some(frame);
            }
        }
    }

    fn jumped(&mut self, _: &Handset, jump: Jump) {
        self.seen -= jump.undone_frames;
        if self.seen <= self.matched {
            (self.matched, self.first_different) = (self.seen, None);
        }
    }
}
