//! An applet that runs a test's closure, so that the test can call services directly.

use std::cell::Cell;

use aee_sdk::{Applet, Event, Key, Shell};
use aee_test::{Phone, PhoneBuilder, Profile};

use crate::packages::linked;

type Task = Box<dyn FnOnce(&mut Shell)>;

thread_local! {
    static TASK: Cell<Option<Task>> = const { Cell::new(None) };
}

/// Runs the waiting closure in its next event.
#[derive(Default)]
pub struct Errand;

impl Applet for Errand {
    fn handle_event(&mut self, shell: &mut Shell, _: Event) -> bool {
        if let Some(task) = TASK.take() {
            task(shell);
        }
        true
    }
}

aee_sdk::export!(Errand);

impl Errand {
    /// A `basic` phone that will run `task` when it starts.
    pub fn phone(task: impl FnOnce(&mut Shell) + 'static) -> PhoneBuilder {
        TASK.set(Some(Box::new(task)));
        Phone::with(&linked("errand", MODULE)).profile(Profile::BASIC)
    }

    /// Runs `task` in one more event, and makes sure that it came to its end.
    pub fn run(phone: &mut Phone, task: impl FnOnce(&mut Shell) + 'static) {
        TASK.set(Some(Box::new(task)));
        phone.tap(Key::Num0);
        assert!(
            TASK.take().is_none() && phone.is_open(),
            "the task did not finish: {:?}",
            phone.report().fault
        );
    }
}

/// Runs `task` in an applet's first event. A failed assertion in it fails the test.
pub fn errand(task: impl FnOnce(&mut Shell) + 'static) -> Phone {
    Errand::phone(task).start()
}
