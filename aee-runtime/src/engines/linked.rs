//! Static modules: trusted code that is linked into this program.

use aee_sdk::Module;
use aee_sdk::abi::{self, Host};

use crate::cause::Cause;
use crate::module::{Code, Instance, ModuleKind, Request};
use crate::package::{Manifest, Package, PackageError, Resources};

impl Package {
    /// A static package, around the `MODULE` that [`aee_sdk::export!`] defines.
    ///
    /// # Errors
    /// If the manifest or the resources break a rule.
    pub fn linked(
        manifest: Manifest,
        resources: Resources,
        module: Module,
    ) -> Result<Self, PackageError> {
        Self::new(manifest, resources, module)
    }
}

impl Code for Module {
    fn kind(&self) -> ModuleKind {
        ModuleKind::Static
    }

    fn instantiate(&self, _: &mut dyn Host, _: u64) -> Result<Box<dyn Instance>, String> {
        Ok(Box::new(*self))
    }
}

impl Instance for Module {
    fn enter(&mut self, host: &mut dyn Host, request: Request) -> Result<usize, Cause> {
        let (operation, object, arguments): (u32, usize, [u32; 3]) = request.to_raw();
        // SAFETY: the runtime passes only live objects, and never enters a running module.
        Ok(unsafe { abi::enter(*self, host, operation, object, arguments) })
    }
}
