//! Packages: a module with its manifest and resources.

mod add_on;
mod archive;
mod contents;
mod error;
mod layout;
mod manifest;
mod terms;

pub use contents::{Package, Resources};
pub use error::PackageError;
pub use manifest::{AddOnEntry, AppletEntry, Manifest, Privileges};
pub use terms::{Demo, Terms};
