//! BREW's ARM modules, which the crate `aee-brew` runs.

use std::sync::Arc;

use aee_brew::Program;
use aee_sdk::abi::Host;

use crate::module::{Code, Instance, ModuleKind};
use crate::package::{Manifest, Package, PackageError, Resources};

impl Package {
    /// A package around a BREW `.mod`. Its resources are the files of the module's own folder.
    ///
    /// # Errors
    /// If `module` is another kind of file, or the manifest or the resources break a rule.
    pub fn brew(
        manifest: Manifest,
        resources: Resources,
        module: Vec<u8>,
    ) -> Result<Self, PackageError> {
        let program = Program::new(module, resources.keys()).map_err(PackageError)?;
        Self::new(manifest, resources, Arc::new(program))
    }
}

impl Code for Arc<Program> {
    fn kind(&self) -> ModuleKind {
        ModuleKind::Brew
    }

    fn arm(&self) -> Option<&[u8]> {
        Some(self.image())
    }

    fn instantiate(&self, _: &mut dyn Host, _: u64) -> Result<Box<dyn Instance>, String> {
        Err("this build cannot run BREW modules".into())
    }
}
