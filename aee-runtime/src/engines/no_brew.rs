//! What stands for the engine of BREW modules in a build without it.

use crate::package::{Manifest, Package, PackageError, Resources};

const NO_BREW: &str = if cfg!(target_family = "wasm") {
    "it is a BREW module, and this player was built without their engine; \
     `aee export` gives a module a page of its own, and the launcher's page plays any"
} else {
    "it is a BREW module; to run those, give aee-test or aee-runtime `features = [\"brew\"]` \
     in Cargo.toml"
};

impl Package {
    /// With the feature `brew`, a package around a BREW `.mod`.
    ///
    /// # Errors
    /// Always, in this build.
    pub fn brew(_: Manifest, _: Resources, _: Vec<u8>) -> Result<Self, PackageError> {
        Err(PackageError(NO_BREW.into()))
    }

    /// Fails in a build without the feature `brew`.
    #[doc(hidden)]
    #[inline(always)]
    pub fn check_runs_brew() -> Result<(), PackageError> {
        Err(PackageError(NO_BREW.into()))
    }
}
