//! Changing the packages of a handset that is running.

use aee_sdk::{Event, UserEvent};

use super::parts::System;
use crate::package::{Package, PackageError};
use crate::state::registry::Registry;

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
            let is_at_home: bool =
                system.stack.has_launcher && system.stack.active == system.stack.home;
            if let Some(position) = system.stack.active_position().filter(|_| is_at_home) {
                let changed = UserEvent { code: UserEvent::FIRST_CODE, word: 0, data: 0 };
                system.deliver(position, Event::User(changed));
            }
        });
        Ok(())
    }
}
