//! Following a run as it happens.

use aee_runtime::Handset;

/// Is told whenever a session's handset has new [happenings](Handset::happenings).
pub trait Observer {
    /// Looks at them, before the next step replaces them.
    fn observe(&mut self, handset: &Handset);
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
