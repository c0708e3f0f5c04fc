//! A `.mif` that is damaged, or of no use.

use aee_brew_files::mif::Mif;
use aee_end_to_end::pebble;
use aee_runtime::Package;
use aee_session::brew;

use super::kit::*;

fn around(mif: Vec<u8>) -> Vec<u8> {
    zip([("Game.MIF", mif), ("game.mod", pebble::PLAIN.into())])
}

#[test]
fn the_refusal_names_the_file_and_the_cause() {
    let whole = pebble::mif().write().unwrap();
    let mut reserved = pebble::mif();
    reserved.applets[0].class.0 = 7;
    for (mif, cause) in [
        (Vec::new(), "Game.MIF is damaged: it is cut short"),
        (vec![b'x'; 99], "Game.MIF is damaged: it does not start as"),
        (whole[..40].into(), "Game.MIF is damaged: its table of ranges"),
        (whole[..whole.len() - 16].into(), "Game.MIF is damaged: its applet record is cut short"),
        (aee_brew_files::container::write(&[].into()).unwrap(), "it may be a .bar"),
        (Mif::default().write().unwrap(), "Game.MIF lists no applet: the module is an extension"),
        (reserved.write().unwrap(), "Game.MIF: class 0x00000007 is reserved"),
        (vec![0; 2 << 20], "Game.MIF: it is over the limit"),
    ] {
        let said = refusal(&around(mif));
        assert!(said.contains(cause), "{said}");
    }
}

#[test]
fn a_mutated_mif_is_refused_or_gives_a_package_that_can_be_stored() {
    let mut random = fastrand::Rng::with_seed(17);
    let whole = pebble::mif().write().unwrap();
    let mut accepted = 0;
    for _ in 0..2000 {
        let mut mif = whole.clone();
        for _ in 0..random.u8(1..6) {
            let byte = [0, 0xFF, random.u8(..)][random.usize(..3)];
            mif[random.usize(..whole.len())] = byte;
        }
        mif.truncate(if random.u8(..8) == 0 { random.usize(..whole.len()) } else { whole.len() });
        if let Ok(package) = brew::from_zip(&around(mif)) {
            let stored = Package::from_bytes(&package.to_bytes().unwrap()).unwrap();
            assert!(stored.is_same_as(&package));
            accepted += 1;
        }
    }
    assert!((200..1800).contains(&accepted), "{accepted} were accepted");
}

#[test]
fn any_jumble_of_names_is_refused_or_gives_a_package() {
    let mut random = fastrand::Rng::with_seed(17);
    let folders = ["", "", "g/", "G\\", "mod/", "mif/", "../", "/", "g.mod/", "1/"];
    let files = ["g.mod", "g.mif", "G.MIF", "1.mif", "1.mod", "g", ".mod", "g.dll", "g.bar", ""];
    let mut accepted = 0;
    for _ in 0..500 {
        let mut pick = |names: [&'static str; 10]| names[random.usize(..10)];
        let mut paths = [(); 5].map(|()| [pick(folders), pick(folders), pick(files)].concat());
        paths.sort();
        let mut paths = Vec::from(paths);
        paths.dedup();
        accepted += usize::from(brew::from_zip(&zip_of(&paths.join(" "))).is_ok());
    }
    assert!((50..450).contains(&accepted), "{accepted} were accepted");
}
