//! The applet stack: who is active, and who waits beneath.

use aee_sdk::{ClassId, Error, Event};

use super::modules::ModuleId;
use crate::module::ObjectHandle;

/// Counting a zero byte after each.
pub(crate) const MAX_ARGS_BYTES: usize = 4096;

/// Numbers an applet's bitmaps and objects. Zero is never one, and none is used twice.
#[derive(Default)]
pub(crate) struct IdCounter(pub i32);

impl IdCounter {
    pub(crate) fn next(&mut self) -> Result<i32, Error> {
        self.0 = self.0.checked_add(1).ok_or(Error::NoMemory)?;
        Ok(self.0)
    }
}

pub(crate) struct OpenApplet {
    pub class: ClassId,
    pub args: Vec<String>,
    /// It has none while it waits to be started.
    pub module: Option<ModuleId>,
    /// The applet as its module knows it, from its first event to its last.
    pub object: Option<ObjectHandle>,
    pub ids: IdCounter,
    pub last_event: Option<Event>,
    pub wants_text: bool,
    pub is_closing: bool,
}

impl OpenApplet {
    pub(crate) fn new(class: ClassId, args: Vec<String>) -> Self {
        Self {
            class,
            args,
            module: None,
            object: None,
            ids: IdCounter::default(),
            last_event: None,
            wants_text: false,
            is_closing: false,
        }
    }
}

#[derive(Default)]
pub(crate) struct AppletStack {
    /// Bottom first. No class is open twice.
    pub open: Vec<OpenApplet>,
    /// The applet that has the screen, the keypad and the speaker.
    pub active: Option<ClassId>,
    /// The applet that starts when all others have closed.
    pub home: Option<ClassId>,
    /// Whether that is the maker's launcher, which is told of the applet that was last used.
    pub has_launcher: bool,
    /// The last applet to close, until the launcher is told.
    pub last_used: Option<ClassId>,
}

impl AppletStack {
    pub(crate) fn position(&self, class: ClassId) -> Option<usize> {
        self.open.iter().position(|applet| applet.class == class)
    }

    pub(crate) fn active_position(&self) -> Option<usize> {
        self.position(self.active?)
    }

    /// Whether the applet has been started, and not stopped since.
    pub(crate) fn is_running(&self, class: ClassId) -> bool {
        self.open.iter().any(|applet| applet.class == class && applet.module.is_some())
    }

    /// Marks applets to be closed once the present event is over.
    pub(crate) fn close(&mut self, should_close: impl Fn(ClassId) -> bool) {
        self.open.iter_mut().for_each(|applet| applet.is_closing |= should_close(applet.class));
    }
}
