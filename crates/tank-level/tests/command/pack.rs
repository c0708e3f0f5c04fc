//! `tank-level pack`.

use aee_runtime::Package;
use tank_level_format::pack::{INDEX, Index};
use tank_level_format::{Level, Text};

use super::*;

#[track_caller]
fn packed(folder: &TempDir, words: &str) -> (Package, Index) {
    let output = run(folder, &format!("pack {words}"));
    assert!(output.status.success(), "{}", text(&output.stderr));
    let bytes = fs::read(folder.path().join(text(&output.stdout).trim())).unwrap();
    let package = Package::from_bytes(&bytes).unwrap();
    let index = Index::from_bytes(&package.resources()[INDEX]).unwrap();
    (package, index)
}

#[test]
fn a_pack_is_an_add_on_for_the_tank_with_its_levels_in_the_order_given() {
    let folder = folder_with(CAST);
    write_map(&folder, "a.tmx", &format!("{CAST}{WALL}"));
    let (package, index) =
        packed(&folder, "农场.tmx a.tmx --name caves --title-zh 洞穴 -o out.aee");
    let add_on = package.manifest().add_on.clone().unwrap();
    assert_eq!((&*add_on.for_package, add_on.args), ("tank", vec!["menu=caves".into()]));
    let title = Text { english: "caves".into(), chinese: "洞穴".into() };
    assert_eq!(index, Index { title, levels: 2 });
    let walls = |name: &str| Level::from_bytes(&package.resources()[name]).unwrap().polygons.len();
    assert_eq!(["1.level", "2.level"].map(walls), [0, 1]);
}

#[test]
fn a_name_with_spaces_is_the_title_and_has_hyphens_in_commands() {
    let folder = folder_with(CAST);
    let (package, index) = packed(&folder, "农场.tmx --name 'Deep Caves'");
    assert_eq!((&*package.manifest().name, &*index.title.chinese), ("Deep-Caves", "Deep Caves"));
    assert!(folder.path().join("Deep-Caves.aee").exists());
}

#[test]
fn a_pack_may_reach_its_limits() {
    let (maps, title) = ("农场.tmx ".repeat(99), "洞".repeat(32));
    let (_, index) = packed(&folder_with(CAST), &format!("{maps} --name a --title {title}"));
    assert_eq!((index.levels, index.title.english), (99, title));
}

#[test]
fn what_is_refused_says_why_and_writes_nothing() {
    let folder = folder_with(CAST);
    write_map(&folder, "bad.tmx", WALL);
    let long = "x".repeat(33);
    for (words, cause) in [
        ("bad.tmx --name a", "bad.tmx: the map: no player start"),
        ("bad.tmx gone.tmx --name a", "maps with problems: 2 of 3"),
        (&("农场.tmx ".repeat(99) + "--name a"), "100 maps, and a pack holds at most 99"),
        ("--name ../a", "--title takes any text"),
        ("--name Snake", "has that name"),
        (&format!("--name {long}"), "without --title"),
        (&format!("--name a --title-zh {long}"), "1 to 32 characters"),
        ("--name a --title ' '", "1 to 32 characters"),
        ("--name a --title \x1b[2J", "--title `\\u{1b}[2J`"),
        ("--name a -o bad.tmx", "must end in .aee"),
    ] {
        assert_refused(run(&folder, &format!("pack 农场.tmx {words}")), cause);
    }
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 2);
}
