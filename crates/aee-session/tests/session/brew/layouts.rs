//! Where the files lie, and which of them are taken.

use aee_end_to_end::pebble;
use aee_formats::archive;
use aee_runtime::{ModuleKind, Package};
use aee_session::brew;

use super::kit::*;

fn resources(paths: &str) -> String {
    let package = brew::from_zip(&zip_of(paths)).unwrap_or_else(|error| panic!("{paths}: {error}"));
    assert_eq!(package.arm(), Some(pebble::PLAIN), "{paths}");
    let mut names: Vec<_> = package.resources().keys().map(|name| name.to_lowercase()).collect();
    names.sort();
    names.join(" ")
}

#[test]
fn every_layout_gives_the_same_files_in_any_letter_case_and_any_folder() {
    let mut random = fastrand::Rng::with_seed(1);
    for (mif, home) in [
        ("game.mif", "game/"),
        ("mif/game.mif", "mod/game/"),
        ("mif/game.mif", "mod/"),
        ("game.mif", ""),
        ("40213.mif", "40213/"),
        ("mif/40213.mif", "mod/40213/"),
        ("40213.mif", ""),
        ("game.mif", "build/arm/"),
    ] {
        for (outer, slash) in [("", "/"), ("./", "/"), ("my-phone/brew/", "/"), ("游戏/", "\\")] {
            let own = ["game.mod", "game.bar", "game.sig", "maps/1.map"];
            let paths = own.map(|name| format!("{home}{name}")).into_iter().chain([mif.into()]);
            let paths: Vec<_> =
                paths.map(|it| format!("{outer}{it}").replace('/', slash)).collect();
            // A folder is spelt one way, but its .mif and its .mod need not be spelt like it.
            let mut spell = |path: &String| -> String {
                let (folder, file) = path.split_at(path.rfind(slash).map_or(0, |place| place + 1));
                let flip = |it: char| if random.bool() { it.to_ascii_uppercase() } else { it };
                folder.to_uppercase() + &file.chars().map(flip).collect::<String>()
            };
            let mixed: Vec<_> = paths.iter().map(&mut spell).collect();
            for paths in [paths.join(" "), paths.join(" ").to_uppercase(), mixed.join(" ")] {
                assert_eq!(resources(&paths), ".icon.png game.bar game.mif maps/1.map", "{paths}");
            }
        }
    }
}

#[test]
fn litter_sources_and_what_lies_outside_its_folder_are_left_out() {
    let others = "readme.txt __MACOSX/g/._g.mod g/._g.mod g/.DS_Store g/Thumbs.db g/.git/HEAD \
        g/g.dll g/g.c g/g.html g/../up.dat g/old.mif";
    assert_eq!(resources(&format!("g.mif g/g.mod {others}")), ".icon.png g.mif");
}

#[test]
fn music_and_stray_builds_are_not_taken_for_a_second_module() {
    assert_eq!(resources("7.mif 7/music.mod 7/z.mod"), ".icon.png music.mod z.mif");
    assert_eq!(resources("a/g.mif a/g.mod b/test.mod"), ".icon.png g.mif");
}

#[test]
fn what_cannot_run_is_refused_for_what_it_is() {
    for (paths, cause) in [
        ("a.mif a/a.mod b.mif b/b.mod", "several BREW modules: a/a.mod, b/b.mod; open one"),
        ("g/g.mod g/g.bar", "g/g.mod: its .mif, which lists its applets, is missing; put g.mif"),
        ("g.mif g/g.bar", "a .mif, but no .mod"),
        ("g.mif g/g.dll", "g/g.dll: it is a Windows DLL"),
        ("g.mif g.elf", "g.elf: it is an ELF file"),
        ("music.mod", "music.mod: it does not start with ARM code"),
        ("go.mod main.go", "it has no manifest.toml"),
    ] {
        let said = refusal(&zip_of(paths)).replace('\\', "/");
        assert!(said.contains(cause), "{paths}: {said}");
    }
    assert!(refusal(pebble::PLAIN).contains("zip it with that and its other files"));
}

#[test]
fn the_aee_form_holds_the_same_and_has_a_format_that_earlier_releases_refuse() {
    let [plain, converted] = pebble::FORMS.map(pebble::package);
    assert!(!plain.is_same_as(&converted));
    let file = plain.to_bytes().unwrap();
    let read = Package::from_bytes(&file).unwrap();
    assert!(read.is_same_as(&plain) && read.kind() == ModuleKind::Brew);

    let files = |file: &[u8]| archive::unzip(file, "a zip", 1 << 20).unwrap();
    assert_eq!(files(&file)["module.mod"], pebble::PLAIN);
    assert!(files(&file)["manifest.toml"].starts_with(b"format = 2\n"));
    let sandboxed = aee_end_to_end::guest("", "").to_bytes().unwrap();
    assert!(files(&sandboxed)["manifest.toml"].starts_with(b"format = 1\n"));
}

#[test]
fn the_module_counts_towards_a_packages_size() {
    let resources = [("big".into(), vec![0; Package::MAX_BYTES - 8])].into();
    let manifest = aee_runtime::Manifest::new("big");
    let error = Package::brew(manifest, resources, pebble::PLAIN.into()).unwrap_err();
    assert!(error.to_string().contains("and the limit is"));
}
