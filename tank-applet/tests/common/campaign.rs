//! The game's own levels, and the game with them among its resources.

use aee_test::Package;
use tank_applet::internals::LevelNumber;
use tank_level_format::pack::{self, Index};

pub fn resource(name: &str) -> &'static [u8] {
    tank_campaign::RESOURCES.iter().find(|resource| resource.0 == name).unwrap().1
}

pub fn compiled(number: LevelNumber) -> &'static [u8] {
    resource(&pack::level_name(number.into()))
}

pub fn last_level() -> LevelNumber {
    Index::from_bytes(resource(pack::INDEX)).unwrap().levels.into()
}

/// The game in `folder`, linked in. No build has added the levels, so this does.
pub fn linked_game(folder: &str) -> Package {
    let bare = aee_test::linked(folder, tank_applet::MODULE);
    let mut resources = bare.resources().clone();
    resources
        .extend(tank_campaign::RESOURCES.iter().map(|&(name, bytes)| (name.into(), bytes.into())));
    Package::linked(bare.manifest().clone(), resources, tank_applet::MODULE).unwrap()
}
