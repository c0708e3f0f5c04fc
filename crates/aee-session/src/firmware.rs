//! The handset maker's own applets, which are linked in and never installed.

use aee_runtime::{AppletEntry, Manifest, Package, Privileges, Resources};
use aee_sdk::ClassId;
use anyhow::Result;

/// The name that the launcher is run by.
pub const LAUNCHER: &str = "launcher";
const LAUNCHER_CLASS: ClassId = ClassId(0x100);

/// Which built-in applets a handset has, and how they answer keys.
///
/// A recording holds the keys that were pressed in the launcher, not the launcher itself. So a
/// change to its order, its grid or its first choice, or a new built-in applet, needs a new
/// variant here and a new recording format, and the old variants stay as they are.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Firmware {
    /// The launcher alone. It lists applets in the run's order, and starts on the first.
    #[default]
    V1,
}

impl Firmware {
    /// The home screen.
    pub fn launcher(self) -> Result<Package> {
        let mut manifest = Manifest::new(LAUNCHER);
        manifest.version = env!("CARGO_PKG_VERSION").into();
        manifest.applets = vec![AppletEntry::new(self.home(), "Launcher")];
        manifest.privileges = Privileges::START_APPLETS;
        Ok(Package::linked(manifest, Resources::new(), aee_launcher::MODULE)?)
    }

    /// The class of the launcher's applet.
    pub(crate) fn home(self) -> ClassId {
        LAUNCHER_CLASS
    }

    pub(crate) fn has_applet(self, class: ClassId) -> bool {
        class == self.home()
    }
}
