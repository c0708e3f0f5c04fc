//! The event loop. From the top down, each file uses only those after it:
//!
//! 1. `event_loop` takes the next input or due task.
//! 2. `life_cycle` starts, suspends, resumes and stops applets.
//! 3. `keypad` turns presses and releases into key events.
//! 4. `dispatch` hands one event to one applet.
//! 5. `classes` lets that applet call other modules.
//! 6. `invocation` runs a module, and routes its host calls to the services.
//! 7. `parts` holds what they all work on.
//!
//! Between events, `saving` and `restoring` copy a whole handset, and `outside` brings it
//! packages and answers.

mod classes;
mod dispatch;
mod event_loop;
mod invocation;
mod keypad;
mod life_cycle;
mod outside;
mod parts;
mod restoring;
mod saving;

pub(crate) use parts::System;
