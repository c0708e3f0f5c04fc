//! `tank-level new`.

use std::path::PathBuf;

use aee_runtime::Picture;
use tank_level_compiler::{compile, words};
use tank_level_format::{EnemyKind, Heading, Level, Objective, Point};

use super::*;

fn project() -> (TempDir, PathBuf) {
    let folder = TempDir::new().unwrap();
    let output = run(&folder, "new '我的 maps'");
    assert!(output.status.success(), "{}", text(&output.stderr));
    assert!(text(&output.stdout).contains("tank-level play sample.tmx --watch"));
    let path = folder.path().join("我的 maps");
    (folder, path)
}

#[track_caller]
fn sound_level(map: PathBuf) -> Level {
    let compilation = compile(&map);
    assert_eq!((compilation.problems, compilation.notes), (Vec::new(), Vec::new()));
    compilation.level.unwrap()
}

#[test]
fn the_sample_has_no_problems_and_no_notes() {
    let output = run(&project().0, "check '我的 maps/sample.tmx'");
    assert!(text(&output.stdout).ends_with("; project: levels.tiled-project\n"));
    assert_eq!((output.status.code(), text(&output.stderr)), (Some(0), ""));
}

#[test]
fn each_object_of_the_sample_shows_the_sprite_of_its_class() {
    let (_folder, path) = project();
    let sample = fs::read_to_string(path.join("sample.tmx")).unwrap();
    let without_own_class = |line: &str| match line.split_once(" gid=") {
        Some((start, end)) => format!("{} gid={end}", start.split(" type=").next().unwrap()),
        None => line.into(),
    };
    let by_tiles: String = sample.lines().map(without_own_class).collect();
    fs::write(path.join("tiles.tmx"), by_tiles).unwrap();
    assert_eq!(sound_level(path.join("tiles.tmx")), sound_level(path.join("sample.tmx")));
}

#[test]
fn every_template_can_be_placed_and_defaults_override_nothing() {
    let (_folder, path) = project();
    let templates = fs::read_dir(path.join("templates")).unwrap().map(|entry| entry.unwrap());
    let objects = templates.enumerate().map(|(index, template)| {
        let (x, y) = (120 + index % 6 * 140, 120 + index / 6 * 140);
        let name = template.file_name().into_string().unwrap();
        format!(r#"<object template="templates/{name}" x="{x}" y="{y}" rotation="90"/>"#)
    });
    let map = format!(
        r#"<map class="level" orientation="orthogonal" width="128" height="128" tilewidth="8"
        tileheight="8"><objectgroup>{}</objectgroup></map>"#,
        objects.collect::<String>()
    );
    fs::write(path.join("all.tmx"), map).unwrap();
    let level = sound_level(path.join("all.tmx"));
    let counts = [level.enemies.len(), level.power_ups.len(), level.polygons.len()];
    assert_eq!(counts, [words::<EnemyKind>().len(), 6, 4]);
    assert_eq!((level.objective, level.start_heading), (Objective::Reach, Heading(3)));
    for enemy in level.enemies {
        let Point { x, y } = enemy.position;
        assert_eq!((enemy.heading, x % 140, y % 140), (Heading(3), 120, 120));
    }
}

#[test]
fn each_sprite_is_a_picture_of_its_own_at_the_maps_scale() {
    let (_folder, path) = project();
    let read = |entry: std::io::Result<fs::DirEntry>| fs::read(entry.unwrap().path()).unwrap();
    let sprites: Vec<_> = fs::read_dir(path.join("sprites")).unwrap().map(read).collect();
    for (index, png) in sprites.iter().enumerate() {
        let size = Picture::from_png(png).unwrap().size();
        assert!(size.width == size.height && (12..=32).contains(&size.width), "{size:?}");
        assert!(!sprites[..index].contains(png));
    }
}

#[test]
fn nothing_is_overwritten() {
    let folder = folder_with(CAST);
    assert_refused(run(&folder, "new 农场.tmx"), "农场.tmx: it is not a folder");
    fs::write(folder.path().join("sprites.tsx"), "mine").unwrap();
    assert_refused(run(&folder, "new ."), "sprites.tsx: it is there already");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 2);
    fs::remove_file(folder.path().join("sprites.tsx")).unwrap();
    assert!(run(&folder, "new .").status.success());
}

#[test]
#[ignore = "needs the tiled command"]
fn the_sample_is_the_same_level_once_tiled_has_saved_it() {
    let (folder, path) = project();
    let mut tiled = Command::new("tiled");
    tiled.args(["--export-map", "tmx", "sample.tmx", "saved.tmx"]).current_dir(&path);
    tiled.env("QT_QPA_PLATFORM", "offscreen").env("XDG_CONFIG_HOME", folder.path());
    assert!(tiled.status().expect("Tiled is installed").success());
    assert_eq!(sound_level(path.join("saved.tmx")), sound_level(path.join("sample.tmx")));
}
