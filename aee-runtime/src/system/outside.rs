//! What reaches a running handset from outside, besides input: packages, and answers to the shop.

use aee_sdk::{Event, UserEvent};

use super::parts::System;
use crate::package::{Package, PackageError};
use crate::state::registry::Registry;
use crate::state::stack::OpenApplet;

impl System {
    /// Each module in memory must keep its package.
    pub(crate) fn set_packages(&mut self, packages: Vec<Package>) -> Result<(), PackageError> {
        let mut registry = Registry::default();
        packages.into_iter().try_for_each(|package| registry.add(package))?;
        let old: Registry = std::mem::replace(&mut self.registry, registry);
        for package in old.packages() {
            if !self.registry.packages().any(|new| new.is_same_as(package)) {
                self.sound.forget_files_of(package);
            }
        }
        self.modules.forget_refusals();
        self.act(|system| {
            if system.stack.has_launcher && system.stack.active == system.stack.home {
                system.nudge_active();
            }
        });
        Ok(())
    }

    /// The active applet's.
    pub(crate) fn order(&self) -> Option<Vec<u8>> {
        let OpenApplet { module, object, .. } = *self.stack.open.last()?;
        self.modules[module?].instance.as_ref()?.order(object?)
    }

    pub(crate) fn answer(&mut self, answer: &[u8]) {
        if let Some(&OpenApplet { module: Some(module), object: Some(object), .. }) =
            self.stack.open.last()
            && let Some(instance) = &mut self.modules[module].instance
        {
            instance.receive(object, answer);
            self.nudge_active();
        }
    }

    fn nudge_active(&mut self) {
        if let Some(position) = self.stack.active_position() {
            let news = UserEvent { code: UserEvent::FIRST_CODE, word: 0, data: 0 };
            self.deliver(position, Event::User(news));
        }
    }
}
