//! Add-ons: resources with no module, which one other package may read.

use aee_sdk::abi::Host;

use super::contents::{Package, Resources};
use super::error::PackageError;
use super::manifest::Manifest;
use crate::module::{Code, Instance, ModuleKind};

struct NoCode;

impl Package {
    /// An add-on, whose manifest starts as [`Manifest::add_on`].
    ///
    /// # Errors
    /// If the manifest or the resources break a rule.
    pub fn add_on(manifest: Manifest, resources: Resources) -> Result<Self, PackageError> {
        Self::new(manifest, resources, NoCode)
    }
}

impl Code for NoCode {
    fn kind(&self) -> ModuleKind {
        ModuleKind::AddOn
    }

    fn instantiate(&self, _: &mut dyn Host, _: u64) -> Result<Box<dyn Instance>, String> {
        Err("an add-on has no module".into())
    }
}
