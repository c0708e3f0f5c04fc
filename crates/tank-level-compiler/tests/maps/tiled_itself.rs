//! Checks against the Tiled editor, and against maps that other people made with it.

use std::env;
use std::io::Cursor;
use std::path::{Path, PathBuf};
use std::process::Command;

use super::*;

fn real_map(name: &str) -> Compilation {
    let folder = env::var_os("TILED_DATA").expect("TILED_DATA names the folder of maps");
    // Cargo runs tests in the crate's folder; a relative path is meant from the repository's.
    compile(&repository().join(folder).join(name))
}

fn repository() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

#[track_caller]
fn assert_problems(compilation: &Compilation, starts: &[&str]) {
    let found = problems(compilation);
    assert_eq!(found.len(), starts.len(), "{found:#?}");
    for (problem, start) in found.iter().zip(starts) {
        assert!(problem.starts_with(start), "{problem:?} is not {start:?}");
    }
}

#[test]
#[ignore = "needs the maps in TILED_DATA"]
fn real_infinite_map() {
    let compilation = real_map("rs-tiled/assets/tiled_base64_zlib_infinite.tmx");
    let [rectangle, ellipse, polygon] = &compilation.walls[..] else { panic!("{compilation:?}") };
    assert_eq!(rectangle, &[[14.0, 9.0], [299.0, 9.0], [299.0, 144.0], [14.0, 144.0]]);
    for tip in [[329.0, 271.5], [431.0, 271.5], [380.0, 217.0], [380.0, 326.0]] {
        assert!(ellipse.contains(&tip), "{tip:?}");
    }
    assert_eq!((polygon.len(), polygon[0], polygon[5]), (6, [479.0, 84.0], [617.0, 210.0]));
    // The polygon looks as if it crossed itself, but two of its edges pass a pixel apart.
    assert_problems(&compilation, &["the map: it is infinite", NO_PLAYER, NO_ENEMY]);
}

const NO_PLAYER: &str = "the map: no player start";
const NO_ENEMY: &str = "the map: no enemy";

#[test]
#[ignore = "needs the maps in TILED_DATA"]
fn real_map_of_templates() {
    let compilation = real_map("rs-tiled/assets/tiled_object_template.tmx");
    assert_eq!((compilation.walls.len(), compilation.sources.len()), (0, 4));
    assert_problems(&compilation, &[NO_PLAYER, NO_ENEMY]);
}

#[test]
#[ignore = "needs the maps in TILED_DATA"]
fn real_platform_game() {
    let compilation = real_map("sticker-knight/map/sandbox.tmx");
    // Its only two rectangles are on a hidden layer; all else is tiles.
    assert_eq!(compilation.walls.len(), 0);
    assert_eq!(compilation.notes[0].to_string(), r#"layer "bounds": left out, as it is hidden"#);
    let found = problems(&compilation);
    let too_big = "the map: too big for the handset: 2528x1440";
    for start in [too_big, NO_PLAYER, r#"object 58 "hero" (hero): unknown class"#] {
        assert!(found.iter().any(|problem| problem.starts_with(start)), "{found:#?}");
    }
}

#[test]
#[ignore = "needs the tiled command"]
fn resaving_in_tiled_changes_no_level() {
    let folder = TempDir::new().unwrap();
    let mut maps: Vec<PathBuf> = fs::read_dir(repository().join("assets/levels"))
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .filter(|path| path.extension().is_some_and(|extension| extension == "tmx"))
        .collect();
    assert!(!maps.is_empty());
    maps.push(folder.path().join("example.tmx"));
    fs::write(maps.last().unwrap(), example()).unwrap();
    for map in maps {
        println!("{}", map.display());
        let resaved = folder.path().join("resaved.tmx");
        run(Command::new("tiled").args(["--export-map", "tmx"]).args([&map, &resaved]), &folder);
        assert_eq!(level(compile(&resaved)), level(compile(&map)));
        fs::remove_file(resaved).unwrap();
    }
}

#[test]
#[ignore = "needs the tmxrasterizer command"]
fn tiled_draws_tile_objects_where_the_tests_expect() {
    let folder = TempDir::new().unwrap();
    for (index, case) in tiles::CASES.iter().enumerate() {
        case.save(folder.path());
        run(Command::new("tmxrasterizer").args(["map.tmx", "map.png"]), &folder);
        assert_eq!(opaque_box(&folder.path().join("map.png")), case.drawn, "case {index}");
    }
}

/// Runs one of Tiled's programs with no screen, and with none of the user's settings.
fn run(command: &mut Command, folder: &TempDir) {
    command.current_dir(folder).env("QT_QPA_PLATFORM", "offscreen");
    let output =
        command.env("XDG_CONFIG_HOME", folder.path()).output().expect("Tiled is installed");
    assert!(output.status.success(), "{output:?}");
}

/// The left, top, right and bottom of what is drawn on a transparent picture.
fn opaque_box(path: &Path) -> [u32; 4] {
    let mut reader = png::Decoder::new(Cursor::new(fs::read(path).unwrap())).read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    let width = reader.next_frame(&mut pixels).unwrap().width;
    let opaque = (0..).zip(pixels.chunks(4)).filter(|(_, pixel)| pixel[3] > 127);
    opaque.fold([u32::MAX, u32::MAX, 0, 0], |[left, top, right, bottom], (index, _)| {
        let [x, y] = [index % width, index / width];
        [left.min(x), top.min(y), right.max(x + 1), bottom.max(y + 1)]
    })
}
