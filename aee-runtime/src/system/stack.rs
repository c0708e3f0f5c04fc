//! The applet stack: who is active, who waits beneath, and the events that move them.
//!
//! Requests only rearrange the slots. [`System::settle`] then sends the life-cycle events that
//! bring the applets in line, so there is one place where their order is decided.

use std::rc::Rc;

use aee_sdk::{Applet, ClassId, Color, Event, Millis};

use super::{System, notices};
use crate::mixer::Action;
use crate::module::{Loaded, Object};
use crate::services::Belongings;
use crate::{Happening, SoundCommand};

/// An open applet. It has no module while it waits to be started afresh.
pub(crate) struct Slot {
    pub class: ClassId,
    pub args: Vec<String>,
    pub module: Option<Rc<Loaded>>,
    /// The trait object that events go to, and the same object as its module knows it.
    pub(super) applet: Option<(Box<dyn Applet>, Object)>,
    pub belongings: Belongings,
    pub is_closing: bool,
}

impl System {
    pub(crate) const MAX_OPEN_APPLETS: usize = 16;
    /// Counting a zero byte after each.
    pub(crate) const MAX_ARGS_BYTES: usize = 4096;

    pub(crate) fn position(&self, class: ClassId) -> Option<usize> {
        self.stack.iter().position(|slot| slot.class == class)
    }

    /// Moves an applet to the top, though never over a notice that outranks it.
    pub(crate) fn launch(&mut self, class: ClassId, args: Vec<String>) {
        let slot: Slot = match self.position(class) {
            Some(index) => Slot { args, ..self.stack.remove(index) },
            None if self.stack.len() >= Self::MAX_OPEN_APPLETS && notices::rank(class) == 0 => {
                return self.show_failure(
                    class,
                    format!("{} applets are open already.", Self::MAX_OPEN_APPLETS),
                );
            }
            None => Slot {
                class,
                args,
                module: None,
                applet: None,
                belongings: Belongings::default(),
                is_closing: false,
            },
        };
        let index: usize =
            self.stack.partition_point(|below| notices::rank(below.class) <= notices::rank(class));
        self.stack.insert(index, slot);
    }

    fn show_failure(&mut self, class: ClassId, explanation: String) {
        // Closing an older notice first makes the new one paint its own text.
        if let Some(index) = self.position(notices::FAILURE) {
            self.stop(index);
        }
        self.launch(notices::FAILURE, vec![self.registry.title(class), explanation]);
    }

    pub(super) fn close(&mut self, should_close: impl Fn(ClassId) -> bool) {
        self.stack.iter_mut().for_each(|slot| slot.is_closing |= should_close(slot.class));
    }

    pub(crate) fn shut_down(&mut self) {
        self.home = None;
        self.queue.cancel_launches();
        self.close(|_| true);
    }

    pub(super) fn settle(&mut self) {
        while self.settle_once() {}
    }

    fn settle_once(&mut self) -> bool {
        let has_failed = |slot: &Slot| -> bool {
            slot.module.as_ref().is_some_and(|module| module.fault().is_some())
        };
        if let Some(index) = self.stack.iter().rposition(|slot| slot.is_closing || has_failed(slot))
        {
            self.remove(index);
        } else if self.active == self.stack.last().map(|slot| slot.class) {
            return false;
        } else if let Some(index) = self.active.and_then(|class| self.position(class)) {
            self.suspend(index);
        } else {
            self.activate(self.stack.len() - 1);
        }
        true
    }

    fn remove(&mut self, index: usize) {
        let class: ClassId = self.stack[index].class;
        let failure: Option<String> = self.stop(index);
        self.stack.remove(index);
        match (failure, self.home) {
            (Some(explanation), _) => self.show_failure(class, explanation),
            // A home applet that ends is not restarted at once, or it could end forever.
            (None, Some(home)) if self.stack.is_empty() && class != home => {
                self.launch(home, Vec::new())
            }
            (None, _) => {}
        }
    }

    fn activate(&mut self, index: usize) {
        let class: ClassId = self.stack[index].class;
        let event: Event =
            if self.stack[index].module.is_some() { Event::Resume } else { Event::Start };
        if event == Event::Start {
            match self.registry.load(class, self.setup.profile) {
                Ok(module) => self.stack[index].module = Some(module),
                Err(error) => {
                    self.stack.remove(index);
                    return self.show_failure(class, error.to_string());
                }
            }
        }
        self.set_active(Some(class));
        self.back_buffer.fill(self.back_buffer.bounds(), Color::BLACK);
        let handled: bool = self.deliver(index, event);
        self.stack[index].is_closing |= !handled;
    }

    fn suspend(&mut self, index: usize) {
        self.release_keys(index);
        let handled: bool = self.deliver(index, Event::Suspend);
        self.set_active(None);
        if !handled && let Some(explanation) = self.stop(index) {
            let class: ClassId = self.stack.remove(index).class;
            self.show_failure(class, explanation);
        }
    }

    /// Ends an applet and all that it owns, but leaves its slot. Tells its fault, if it had one.
    fn stop(&mut self, index: usize) -> Option<String> {
        let class: ClassId = self.stack[index].class;
        if self.active == Some(class) {
            self.release_keys(index);
        }
        self.deliver(index, Event::Stop);
        self.abandon_objects(index);
        if self.active == Some(class) {
            self.set_active(None);
        }
        self.queue.cancel_events_for(class);
        let slot: &mut Slot = &mut self.stack[index];
        let module: Option<Rc<Loaded>> = slot.module.take();
        let Belongings { has_made_sound, last_event, .. } = std::mem::take(&mut slot.belongings);
        (slot.applet, slot.args) = (None, Vec::new());
        if has_made_sound {
            self.announce(Happening::Sound(SoundCommand { applet: class, action: Action::Forget }));
        }
        let during: String =
            last_event.map(|event| format!("Unloaded in {}: ", event.name())).unwrap_or_default();
        module?.fault().map(|cause| format!("{during}{cause}"))
    }

    fn set_active(&mut self, class: Option<ClassId>) {
        let changed: Option<ClassId> = class.or(std::mem::replace(&mut self.active, class));
        let Some(slot) =
            changed.and_then(|class| self.position(class)).map(|index| &self.stack[index])
        else {
            return;
        };
        if slot.belongings.has_made_sound {
            let action: Action = if class.is_some() { Action::Unpause } else { Action::Pause };
            self.announce(Happening::Sound(SoundCommand { applet: slot.class, action }));
            self.announce(Happening::Vibration(Millis(0)));
        }
    }
}
