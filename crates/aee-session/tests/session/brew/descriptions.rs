//! The manifest and the icon that follow from a `.mif`.

use aee_brew_files::mif::{self, Applet, Mif};
use aee_end_to_end::pebble;
use aee_runtime::{Picture, Privileges};
use aee_sdk::{ClassId, Color, Point, Size};

use super::kit::*;

fn with_applet(change: impl FnOnce(&mut Applet)) -> Mif {
    let mut mif = pebble::mif();
    change(&mut mif.applets[0]);
    mif
}

fn icon(mif: &Mif) -> Option<Picture> {
    let package = package_of("game", mif);
    Some(Picture::from_png(&package.resources()[package.manifest().icon.as_ref()?]).unwrap())
}

/// Two pixels of 24 bits: blue, then the colour that BREW leaves undrawn.
fn bmp() -> Vec<u8> {
    let words: [u32; 13] = [62, 0, 54, 40, 2, 1, 24 << 16 | 1, 0, 8, 0, 0, 0, 0];
    [&b"BM"[..], &words.map(u32::to_le_bytes).concat(), &[255, 0, 0, 255, 0, 255, 0, 0]].concat()
}

#[test]
fn a_mif_reads_back_as_it_was_written() {
    let second = Applet {
        class: ClassId(0x9000_0002),
        name: "俄罗斯方块".into(),
        icon: None,
        image: Some(bmp()),
        thumbnail: Some(b"small".into()),
        is_hidden: true,
    };
    let mut mif = Mif { author: "Zoë".into(), copyright: "© 2004".into(), ..pebble::mif() };
    mif.applets.push(second);
    assert_eq!(Mif::read(&mif.write().unwrap()), Ok(mif));
}

#[test]
fn any_file_name_and_title_give_a_valid_name_and_title() {
    let long = "很长的名字".repeat(20);
    for (stem, title, name, shown) in [
        ("NewGame", "New Game", "newgame", "New Game"),
        ("my game (1)", " A\r\nB\u{1b} ", "my-game-1", "A B"),
        ("40213", "Mr. Fox's Run!", "mr-fox-s-run", "Mr. Fox's Run!"),
        ("40213", "2048", "brew-0aee0001", "2048"),
        ("nul", "", "brew-0aee0001", "brew-0aee0001"),
        ("Tank", "坦克", "tank-brew", "坦克"),
        ("1", &long, &long[..48], &long[..63]),
    ] {
        let package = package_of(stem, &with_applet(|applet| applet.name = title.into()));
        assert_eq!((&*package.manifest().name, package.manifest().title_in("en")), (name, shown));
    }
}

#[test]
fn the_version_the_author_and_the_privilege_to_share_carry_over() {
    let manifest = package_of("game", &pebble::mif()).manifest().clone();
    assert_eq!((&*manifest.version, manifest.author), ("1.2", None));
    assert_eq!(manifest.privileges, Privileges::empty());

    let privileges = mif::Privileges(0xFFFF);
    let mif = Mif { version: String::new(), author: "Ann\n".into(), privileges, ..pebble::mif() };
    let manifest = package_of("game", &mif).manifest().clone();
    assert_eq!((&*manifest.version, manifest.author.as_deref()), ("0", Some("Ann")));
    assert_eq!(manifest.privileges, Privileges::SHARED_FILES);
}

#[test]
fn a_hidden_applet_is_left_out_unless_all_are_hidden() {
    let classes = |mif: &Mif| package_of("game", mif).manifest().class_ids().collect::<Vec<_>>();
    let mut mif = with_applet(|applet| applet.is_hidden = true);
    assert_eq!(classes(&mif), [mif.applets[0].class]);
    mif.applets.push(Applet { class: ClassId(0x5000), ..pebble::mif().applets.remove(0) });
    assert_eq!(classes(&mif), [ClassId(0x5000)]);
}

#[test]
fn the_icon_is_the_first_sound_picture_and_fits_the_launcher() {
    let from_bmp = icon(&with_applet(|applet| applet.icon = Some(bmp()))).unwrap();
    assert_eq!(from_bmp.pixels().collect::<Vec<_>>(), [Color::hex(0x0000FF), Color::TRANSPARENT]);

    let wide = Picture::from_fn(Size::new(65, 42), |_| Color::WHITE).to_png().ok();
    let damaged = Some(b"BM".into());
    let shrunk = icon(&with_applet(|it| (it.icon, it.image) = (damaged, wide))).unwrap();
    assert_eq!(shrunk.size(), Size::new(64, 41));
    assert_eq!(shrunk.pixel(Point::new(63, 40)), Some(Color::WHITE));

    assert_eq!(icon(&with_applet(|applet| applet.icon = None)), None);
}
