//! The applet trait.

use crate::{Event, Shell};

/// A program that the handset runs, one event at a time (BREW's `IApplet`).
pub trait Applet {
    /// Handles one event, and answers whether it did.
    ///
    /// The answer matters for four events:
    ///
    /// | Event | What `false` does |
    /// | --- | --- |
    /// | [`Event::Start`] | The launch is abandoned. |
    /// | [`Event::Suspend`] | The applet is stopped, and started afresh when its turn comes again. |
    /// | [`Event::Resume`] | The applet is closed. |
    /// | [`Event::Key`] with [`Key::Clr`](crate::Key::Clr) | The applet is closed. |
    fn handle_event(&mut self, shell: &mut Shell, event: Event) -> bool;
}
