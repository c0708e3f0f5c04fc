//! Starting, suspending, resuming and stopping applets.
//!
//! Requests only rearrange the stack. [`System::settle`] then sends the events that bring the
//! applets in line with it, so there is one place where their order is decided.

use aee_sdk::{ClassId, Event};

use super::parts::System;
use crate::happening::{Happening, Refusal};
use crate::ledger::{self, Day};
use crate::notices::{self, Notice};
use crate::package::{Manifest, Package, PackageError};
use crate::profile::Profile;
use crate::state::modules::ModuleId;
use crate::state::stack::OpenApplet;

const MAX_OPEN_APPLETS: usize = 16;

impl System {
    /// Moves an applet to the top, though never over a notice that outranks it.
    pub(crate) fn launch(&mut self, class: ClassId, args: Vec<String>) {
        let rank: Option<Notice> = Notice::of(class);
        let applet: OpenApplet = match self.stack.position(class) {
            Some(position) => OpenApplet { args, ..self.stack.open.remove(position) },
            None if self.stack.open.len() >= MAX_OPEN_APPLETS && rank.is_none() => {
                let explanation: String = format!("{MAX_OPEN_APPLETS} applets are open already.");
                return self.show_failure(class, explanation);
            }
            None => match self.admit(class) {
                Ok(()) => OpenApplet::new(class, args),
                Err(refusal) => return self.show_refusal(class, refusal),
            },
        };
        let position: usize =
            self.stack.open.partition_point(|open| Notice::of(open.class) <= rank);
        self.stack.open.insert(position, applet);
    }

    pub(crate) fn installed_applet(&self, class: ClassId) -> Result<&Package, PackageError> {
        let package: Option<&Package> = self.registry.package_of_applet(class);
        package.ok_or_else(|| PackageError(format!("no applet has class {class}")))
    }

    pub(crate) fn shut_down(&mut self) {
        self.stack.home = None;
        self.queue.cancel_launches();
        self.stack.close(|_| true);
    }

    pub(super) fn settle(&mut self) {
        while self.settle_once() {}
    }

    fn settle_once(&mut self) -> bool {
        let must_go = |applet: &OpenApplet| -> bool {
            applet.is_closing
                || applet.module.is_some_and(|module| self.modules[module].fault().is_some())
        };
        if let Some(position) = self.stack.open.iter().rposition(must_go) {
            self.close(position);
        } else if self.stack.active == self.stack.open.last().map(|applet| applet.class) {
            return false;
        } else if let Some(position) = self.stack.active_position() {
            self.suspend(position);
        } else {
            self.activate(self.stack.open.len() - 1);
        }
        true
    }

    fn close(&mut self, position: usize) {
        let failure: Option<String> = self.stop(position);
        let class: ClassId = self.stack.open.remove(position).class;
        if Notice::of(class).is_none() && Some(class) != self.stack.home {
            self.stack.last_used = Some(class);
        }
        match (failure, self.stack.home) {
            (Some(explanation), _) => self.show_failure(class, explanation),
            // A home applet that ends is not restarted at once, or it could end forever.
            (None, Some(home)) if self.stack.open.is_empty() && class != home => {
                self.launch(home, Vec::new())
            }
            (None, _) => {}
        }
    }

    fn activate(&mut self, position: usize) {
        let OpenApplet { class, module, .. } = self.stack.open[position];
        if module.is_none() {
            match self.load_module(class) {
                Ok(module) => {
                    self.stack.open[position].module = Some(module);
                    let own: Option<Profile> = self.modules[module].package.manifest().profile();
                    if let Some(profile) = own.filter(|_| self.setup.gives_own_screens) {
                        self.display.set_screen_size(class, profile.screen());
                    }
                }
                Err(error) => {
                    self.stack.open.remove(position);
                    return self.show_failure(class, error.to_string());
                }
            }
        }
        if self.stack.has_launcher && Some(class) == self.stack.home {
            let last_used: Option<ClassId> = self.stack.last_used.take();
            self.stack.open[position].args =
                last_used.iter().map(|last| last.0.to_string()).collect();
        }
        self.stack.active = Some(class);
        self.sound.set_audible(class, true, &mut self.journal);
        self.display.wipe_for(class);
        let event: Event = if module.is_none() { Event::Start } else { Event::Resume };
        let handled: bool = self.deliver(position, event);
        self.stack.open[position].is_closing |= !handled;
    }

    fn load_module(&mut self, class: ClassId) -> Result<ModuleId, PackageError> {
        let package: Package = match Notice::of(class) {
            Some(_) => notices::package(),
            None => self.installed_applet(class)?.clone(),
        };
        self.modules.load(&package, self.setup.profile, self.journal.report.events)
    }

    fn suspend(&mut self, position: usize) {
        self.take_keypad_from(position);
        let handled: bool = self.deliver(position, Event::Suspend);
        self.deactivate();
        if !handled && let Some(explanation) = self.stop(position) {
            let class: ClassId = self.stack.open.remove(position).class;
            self.show_failure(class, explanation);
        }
    }

    fn deactivate(&mut self) {
        if let Some(class) = self.stack.active.take() {
            self.sound.set_audible(class, false, &mut self.journal);
        }
    }

    /// Ends an applet and all that it owns, but leaves it on the stack, from where it may start
    /// afresh. Tells its fault, if it had one.
    fn stop(&mut self, position: usize) -> Option<String> {
        let OpenApplet { class, module, .. } = self.stack.open[position];
        let module: ModuleId = module?;
        let is_active: bool = self.stack.active == Some(class);
        if is_active {
            self.take_keypad_from(position);
        }
        self.deliver(position, Event::Stop);
        self.abandon_objects(position, module);
        if is_active {
            self.deactivate();
        }
        self.timers.forget(class, &mut self.queue);
        self.display.forget(class, &mut self.modules[module].memory);
        self.objects.forget(class);
        self.sound.forget(class, &mut self.journal);

        let applet: &mut OpenApplet = &mut self.stack.open[position];
        let failure: Option<String> =
            self.modules[module].fault().map(|cause| match applet.last_event {
                Some(event) => format!("Unloaded in {}: {cause}", event.name()),
                None => cause.to_string(),
            });
        *applet =
            OpenApplet { is_closing: applet.is_closing, ..OpenApplet::new(class, Vec::new()) };
        self.unload_unused_modules();
        failure
    }

    /// Counts a launch against the package's terms, unless another of its applets is open.
    fn admit(&mut self, class: ClassId) -> Result<(), Refusal> {
        let Some(package) = self.registry.package_of_applet(class).cloned() else { return Ok(()) };
        if package.manifest().class_ids().any(|own| self.stack.position(own).is_some()) {
            return Ok(());
        }
        self.count_use(&package)
    }

    pub(crate) fn count_use(&mut self, package: &Package) -> Result<(), Refusal> {
        let (manifest, day): (&Manifest, Day) = (package.manifest(), self.day());
        let cause: String = match ledger::admit(&mut *self.files.storage, manifest, day) {
            Ok(None) => return Ok(()),
            Ok(Some(bar)) => notices::explain(bar, &self.setup.language).into(),
            Err(error) => format!("Its licence cannot be read: {error}."),
        };
        let link: String = manifest.terms.iter().map(|terms| terms.buy.as_str()).collect();
        Err(Refusal { package: package.name(), cause, link })
    }

    fn show_refusal(&mut self, class: ClassId, refusal: Refusal) {
        self.show_notice(class, vec![refusal.cause.clone(), refusal.link.clone()]);
        self.journal.record(Happening::Refusal(refusal));
    }

    fn show_failure(&mut self, class: ClassId, explanation: String) {
        self.show_notice(class, vec![explanation]);
    }

    fn show_notice(&mut self, class: ClassId, texts: Vec<String>) {
        // Closing an older notice first makes the new one paint its own text.
        if let Some(position) = self.stack.position(Notice::Failure.class()) {
            self.stop(position);
        }
        let title: String = self.registry.title(class, &self.setup.language);
        self.launch(Notice::Failure.class(), [vec![title], texts].concat());
    }
}
