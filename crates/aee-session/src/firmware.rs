//! The handset maker's own applets, which are linked in and never installed.

use aee_launcher::Launcher;
use aee_runtime::{AppletEntry, BuiltIn, Handset, Manifest, Package, Privileges};
use aee_sdk::{Applet, ClassId, Event, Shell};
use anyhow::Result;
use serde::{Deserialize, Serialize};

/// The name that the launcher is run by.
pub const LAUNCHER: &str = "launcher";
const LAUNCHER_CLASS: ClassId = ClassId(0x100);

/// Which built-in applets a handset has, and how they answer keys.
///
/// A recording holds the keys that were pressed in the launcher, not the launcher itself. So a
/// change to its order, its grid or its first choice, or a new built-in applet, needs a new
/// variant here, and the old variants stay as they are.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Firmware {
    /// The launcher alone. It lists applets in the run's order, and starts on the first.
    V1,
    /// The launcher comes back on the applet that has just closed.
    #[default]
    V2,
}

impl Firmware {
    /// The home screen.
    pub fn launcher(self) -> Result<Package> {
        let mut manifest = Manifest::new(LAUNCHER);
        manifest.version = env!("CARGO_PKG_VERSION").into();
        let mut entry = AppletEntry::new(self.home(), "Launcher");
        entry.titles.insert("zh".into(), "主菜单".into());
        manifest.applets = vec![entry];
        manifest.privileges = Privileges::START_APPLETS;
        Ok(Package::built_in(manifest, |_, saved| {
            let chosen: Option<u32> = saved.try_into().ok().map(u32::from_le_bytes);
            Some(Box::new(Home(Launcher { chosen: chosen.map(ClassId) })))
        }))
    }

    /// Has the launcher lie under a handset's other applets.
    pub(crate) fn make_home_of(self, handset: &mut Handset) {
        match self {
            Self::V1 => handset.set_home(self.home()),
            Self::V2 => handset.set_launcher(self.home()),
        }
    }

    /// The class of the launcher's applet.
    pub(crate) fn home(self) -> ClassId {
        LAUNCHER_CLASS
    }

    pub(crate) fn has_applet(self, class: ClassId) -> bool {
        class == self.home()
    }
}

/// The launcher knows nothing of the runtime, as no applet does, so it is saved from here.
struct Home(Launcher);

impl Applet for Home {
    fn handle_event(&mut self, shell: &mut Shell, event: Event) -> bool {
        self.0.handle_event(shell, event)
    }
}

impl BuiltIn for Home {
    fn save(&self) -> Vec<u8> {
        self.0.chosen.iter().flat_map(|class| class.0.to_le_bytes()).collect()
    }
}
