//! The handset maker's own applets, which are linked in and never installed.

use aee_launcher::Launcher;
use aee_runtime::{AppletEntry, BuiltIn, Handset, Manifest, Package, Privileges, Resources};
use aee_sdk::{Applet, ClassId, Event, Shell};
use aee_shop::Shop;
use anyhow::Result;
use serde::{Deserialize, Serialize};

/// The name that the launcher is run by.
pub const LAUNCHER: &str = "launcher";
const LAUNCHER_CLASS: ClassId = ClassId(0x100);
/// The name that the Shop is run by, unless the user has a package of that name.
pub const SHOP: &str = "shop";
const SHOP_CLASS: ClassId = ClassId(0x80);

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
    /// As the last, with the Shop after the other applets.
    V3,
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
        Ok(Package::built_in(manifest, Resources::new(), |_, saved| {
            let chosen: Option<u32> = saved.try_into().ok().map(u32::from_le_bytes);
            Some(Box::new(Home(Launcher { chosen: chosen.map(ClassId) })))
        }))
    }

    /// The Shop, if it has one. No installed package can have its name or its class.
    pub fn shop(self) -> Option<Package> {
        const ICON: &str = "icon.png";
        let mut manifest = Manifest::new("(shop)");
        manifest.version = env!("CARGO_PKG_VERSION").into();
        let mut entry = AppletEntry::new(SHOP_CLASS, "Shop");
        entry.titles.insert("zh".into(), "商店".into());
        manifest.applets = vec![entry];
        manifest.privileges = Privileges::START_APPLETS;
        manifest.icon = Some(ICON.into());
        let icon: Resources = [(ICON.into(), aee_shop::ICON.into())].into();
        (self == Self::V3).then(|| {
            Package::built_in(manifest, icon, |_, saved| {
                Some(Box::new(Till(Shop::restore(saved)?)))
            })
        })
    }

    /// Has the launcher lie under a handset's other applets.
    pub(crate) fn make_home_of(self, handset: &mut Handset) {
        match self {
            Self::V1 => handset.set_home(self.home()),
            Self::V2 | Self::V3 => handset.set_launcher(self.home()),
        }
    }

    /// The class of the launcher's applet.
    pub(crate) fn home(self) -> ClassId {
        LAUNCHER_CLASS
    }

    pub(crate) fn has_applet(self, class: ClassId) -> bool {
        class == self.home() || (self == Self::V3 && class == SHOP_CLASS)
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

/// Likewise the Shop.
struct Till(Shop);

impl Applet for Till {
    fn handle_event(&mut self, shell: &mut Shell, event: Event) -> bool {
        self.0.handle_event(shell, event)
    }
}

impl BuiltIn for Till {
    fn save(&self) -> Vec<u8> {
        self.0.save()
    }

    fn order(&self) -> Option<Vec<u8>> {
        self.0.order()
    }

    fn receive(&mut self, answer: &[u8]) {
        self.0.receive(answer);
    }
}
