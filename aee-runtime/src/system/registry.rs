//! Which package has which class, and which modules are in memory.

use std::rc::{Rc, Weak};

use aee_sdk::ClassId;

use crate::module::Loaded;
use crate::{AppletEntry, Manifest, Package, PackageError, Profile};

pub(crate) struct Registry {
    /// Each package, and its module if that has ever been loaded.
    entries: Vec<(Package, Option<Weak<Loaded>>)>,
}

fn sound_module(module: &Option<Weak<Loaded>>) -> Option<Rc<Loaded>> {
    module.as_ref()?.upgrade().filter(|module| module.fault().is_none())
}

impl Registry {
    pub(super) fn new(notices: Package) -> Self {
        Self { entries: vec![(notices, None)] }
    }

    pub(crate) fn add(&mut self, package: Package) -> Result<(), PackageError> {
        for (other, _) in &self.entries {
            package.manifest().check_beside(other.manifest())?;
        }
        self.entries.push((package, None));
        Ok(())
    }

    /// The packages that were added, without the handset's own.
    pub(crate) fn installed(&self) -> impl Iterator<Item = &Package> {
        self.entries.iter().skip(1).map(|(package, _)| package)
    }

    pub(crate) fn loaded(&self) -> impl Iterator<Item = &Package> {
        let entries = self.entries.iter().skip(1);
        entries.filter(|(_, module)| sound_module(module).is_some()).map(|(package, _)| package)
    }

    pub(crate) fn used(&self) -> impl Iterator<Item = &Package> {
        let entries = self.entries.iter().skip(1);
        entries.filter(|(_, module)| module.is_some()).map(|(package, _)| package)
    }

    pub(crate) fn applet(&self, class: ClassId) -> Result<&Package, PackageError> {
        let has_it = |manifest: &Manifest| -> bool {
            manifest.applets.iter().any(|applet| applet.class == class)
        };
        let found: Option<&Package> = self.installed().find(|package| has_it(package.manifest()));
        found.ok_or_else(|| PackageError(format!("no applet has class {class}")))
    }

    pub(crate) fn title(&self, class: ClassId) -> String {
        let entry: Option<&AppletEntry> = self
            .installed()
            .flat_map(|package| &package.manifest().applets)
            .find(|applet| applet.class == class);
        entry.map_or_else(|| class.to_string(), |applet| applet.title.clone())
    }

    /// A module that has had a fault is loaded afresh.
    pub(crate) fn load(
        &mut self,
        class: ClassId,
        profile: Profile,
    ) -> Result<Rc<Loaded>, PackageError> {
        let (package, shared): &mut (Package, Option<Weak<Loaded>>) = self
            .entries
            .iter_mut()
            .find(|(package, _)| package.manifest().class_ids().any(|id| id == class))
            .ok_or_else(|| PackageError(format!("no module has class {class}")))?;
        if let Some(module) = sound_module(shared) {
            return Ok(module);
        }
        let module: Rc<Loaded> = Loaded::new(package, profile)?;
        *shared = Some(Rc::downgrade(&module));
        Ok(module)
    }
}
