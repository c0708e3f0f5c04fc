//! Following a run as it happens.

use aee_runtime::Handset;
use aee_sdk::Millis;

/// A load or a rewind: a handset has given way to one from another moment.
#[derive(Clone, Copy)]
pub struct Jump {
    /// What the old handset's clock said.
    pub from: Millis,
    /// How many of the applets' frames a rewind has taken out of the run.
    pub undone_frames: usize,
}

/// Is told whenever a session's handset has new [happenings](Handset::happenings).
pub trait Observer {
    /// Looks at them, before the next step replaces them.
    fn observe(&mut self, handset: &Handset);

    /// The run goes on with this handset. Its happenings are not new.
    fn jumped(&mut self, _: &Handset, _: Jump) {}
}

/// Nobody is watching.
impl Observer for () {
    fn observe(&mut self, _: &Handset) {}
}

impl<Closure: FnMut(&Handset)> Observer for Closure {
    fn observe(&mut self, handset: &Handset) {
        self(handset);
    }
}
