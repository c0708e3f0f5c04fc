//! The `vector-path` command, run as a user runs it.

use std::process::{Command, Output};

use serde_json::{Value, json};
use tempfile::TempDir;

const METHODS: [&str; 6] = ["indexed", "table", "greedy", "grid-astar", "grid-bfs", "grid-dfs"];
const MAP: &str = "type octile\nheight 4\nwidth 7\nmap\n..@..T.\n..@..@.\nG.@.S@.\n.....@.\n";
const SCENARIO: &str = "version 1\n0\tmy map.map\t7\t4\t0\t0\t4\t0\t9\n0\tm\t7\t4\t0\t0\t6\t0\t0\n";
const TRAP: &str = include_str!("../scenes/trap.json");

struct Folder(TempDir);

impl Folder {
    fn with(scene: &str, scenario: &str) -> Self {
        let folder = TempDir::new().unwrap();
        std::fs::write(folder.path().join("场景"), scene).unwrap();
        std::fs::write(folder.path().join("rows"), scenario).unwrap();
        Self(folder)
    }

    fn run(&self, line: &str) -> Output {
        let mut command = Command::new(env!("CARGO_BIN_EXE_vector-path"));
        command.current_dir(&self.0).args(line.split(' ')).output().unwrap()
    }

    fn json(&self, line: &str) -> Value {
        let output = self.run(&format!("{line} --json"));
        assert!(output.status.success() && output.stderr.is_empty(), "{line}: {output:?}");
        serde_json::from_slice(&output.stdout).unwrap()
    }

    fn refuses(&self, line: &str, words: &str) {
        let output = self.run(line);
        let message = String::from_utf8_lossy(&output.stderr);
        assert_eq!((output.status.code(), output.stdout.len()), (Some(2), 0), "{message}");
        assert!(message.contains(words), "{words:?} is not in {message:?}");
    }
}

#[test]
fn every_method_answers_one_query_or_says_why_not() {
    let folder = Folder::with(MAP, "");
    for method in METHODS {
        let solve = |ends: &str| folder.json(&format!("solve 场景 {ends} --method {method}"));
        assert_eq!(solve("--from 0,0 --to 1,0"), json!({"length": 1.0, "path": [[0, 0], [1, 0]]}));
        for (ends, reason) in [
            ("--from 0,0 --to 6,0", "cut the goal off"),
            ("--from -3,0 --to 1,0", "the start is inside"),
        ] {
            let answer = solve(ends);
            assert_eq!((&answer["length"], &answer["path"]), (&Value::Null, &Value::Null));
            assert!(answer["reason"].as_str().unwrap().contains(reason), "{method}: {answer}");
        }
    }
}

#[test]
fn a_scenario_reads_alike_however_it_was_saved() {
    let saved = |text: &str| {
        format!(
            "\u{feff}{}\r\n",
            text.replace('\n', "\r\n\r").replace("height", "Height").replace("version", "VERSION")
        )
    };
    for folder in [Folder::with(MAP, SCENARIO), Folder::with(&saved(MAP), &saved(SCENARIO))] {
        let answer = folder.json("solve 场景 --scen rows");
        let length = answer["lengths"][0].as_f64().unwrap();
        assert!((length - (13_f64.sqrt() + 1.0 + 10_f64.sqrt())).abs() < 1e-9, "{answer}");
        assert_eq!(answer["lengths"].as_array().unwrap()[1..], [Value::Null]);
        assert!(answer["build_ms"].is_u64() && answer["index_bytes"].as_u64() > Some(0));
        assert!(answer["mean_query_us"].is_f64());
    }
}

#[test]
fn the_greedy_steps_lose_in_the_trap() {
    let folder = Folder::with(TRAP, "0 trap 30 25 2 10 27 10 0");
    let path = |method: &str| {
        folder.json(&format!("solve 场景 --from 2,10 --to 27,10 --method {method}"))["path"].clone()
    };
    assert_eq!(path("table"), json!([[2, 10], [8, 5], [21, 5], [27, 10]]));
    assert_eq!(path("greedy"), json!([[2, 10], [8, 12], [8, 5], [21, 5], [27, 10]]));

    let rows = folder.json("compare 场景 --scen rows");
    let text = String::from_utf8(folder.run("compare 场景 --scen rows").stdout).unwrap();
    for (place, method) in METHODS.into_iter().enumerate() {
        assert_eq!(rows[place]["optimal"], usize::from(place < 2), "{method}");
        assert!(text.lines().nth(place + 1).unwrap().starts_with(method), "{text}");
    }
    assert!(text.lines().nth(3).unwrap().contains("1.1927"), "{text}");
}

#[test]
fn a_tenfold_scene_costs_the_table_the_same_nodes_and_a_grid_a_hundredfold() {
    let nodes = |scene: &str, scenario: &str| {
        let rows = Folder::with(scene, scenario).json("compare 场景 --scen rows");
        [1, 2, 3, 4].map(|row| rows[row]["mean_nodes_visited"].as_f64().unwrap())
    };
    let small = nodes(include_str!("../scenes/blocks.json"), include_str!("../scenes/blocks.scen"));
    let large =
        nodes(include_str!("../scenes/blocks-x10.json"), include_str!("../scenes/blocks-x10.scen"));
    assert_eq!(small[..2], large[..2]);
    assert!(large[2] > 50.0 * small[2] && large[3] > 90.0 * small[3], "{small:?} {large:?}");
}

#[test]
fn a_radius_keeps_the_route_off_the_walls() {
    let answer = Folder::with(TRAP, "").json("solve 场景 --from 2,10 --to 27,10 --radius 1");
    assert_eq!(answer["path"], json!([[2, 10], [7, 4], [22, 4], [27, 10]]));
}

#[test]
fn the_picture_shows_walls_and_the_route() {
    let folder = Folder::with(TRAP, "");
    folder.json("solve 场景 --from 2,10 --to 27,10 --png out.png");
    let picture = tiny_skia::Pixmap::load_png(folder.0.path().join("out.png")).unwrap();
    let red = |x: u32, y: u32| picture.pixel(x * 34, y * 34).unwrap().red();
    assert_eq!((picture.width(), red(1, 1), red(15, 6), red(15, 5)), (1020, 250, 62, 235));
    folder.refuses("solve 场景 --from 2,10 --to 27,10 --png no/out.png", "no/out.png: ");
}

#[test]
fn a_bad_scene_is_refused_with_its_file_place_and_cause() {
    let obstacles = |rings: &str| format!(r#"{{"bounds": [9, 9], "obstacles": [{rings}]}}"#);
    for (scene, words) in [
        (String::new(), "场景: the file ends before"),
        (MAP.replace("G.@", "G."), "场景: line 7: 6 cells in a map 7 wide"),
        (MAP.replace("height 4", "height 5"), "ends after 4 of its 5 rows"),
        (MAP.replace("height 4", "height 3"), "line 8: more rows"),
        (MAP.replace("width 7", "width -7"), "line 3: the width must be"),
        (MAP.replace("width 7", "width 4000000000"), "limit of 16777216 cells"),
        (obstacles("[[0,0],[1,0],[0,1]], [[0,0],[4,4],[4,0],[0,4]]"), "场景: obstacle 1 crosses"),
        (obstacles("[[0,0],[1.5,0],[0,1]]"), "1.5 is not a whole number"),
        (obstacles("[[0,0],[2000000,0],[0,1]]"), "at line 1 column"),
        (obstacles(&"[".repeat(100_000)), "at line 1 column"),
        (obstacles(&format!("[{}[0,0]]", "[0,0],".repeat(50_000))), "limit of 50000 vertices"),
        (obstacles(&format!("{}[]", "[[0,0]],".repeat(200_001))), "limit of 200000"),
        (" ".repeat((32 << 20) + 1), "limit of 32 MiB"),
    ] {
        Folder::with(&scene, "").refuses("solve 场景 --from 0,0 --to 1,1", words);
    }
    let wide = Folder::with(r#"{"bounds": [1e6, 1e6], "obstacles": []}"#, "");
    wide.refuses("solve 场景 --from 0,0 --to 1,1 --method grid-bfs", "limit of 16777216");
}

#[test]
fn a_bad_scenario_or_argument_is_refused() {
    for (scenario, words) in [
        ("version 1\n".to_owned(), "rows: there are no queries"),
        ("version 1\n\n0 m 7 4 0 0\n".to_owned(), "rows: line 3: expected 9 fields"),
        ("0 m 7 4 0 x 1 1 0".to_owned(), "rows: line 1: the start's y"),
        ("0 m 7 4 0 0 1 1 0\n".repeat(100_001), "limit of 100000 queries"),
    ] {
        Folder::with(MAP, &scenario).refuses("compare 场景 --scen rows", words);
    }
    let folder = Folder::with(MAP, SCENARIO);
    folder.refuses("solve missing.map --scen rows", "missing.map: ");
    folder.refuses("solve 场景 --from 1,1", "--to");
    folder.refuses("solve 场景 --from 1 --to 1,1", "two whole numbers");
    folder.refuses("solve 场景 --scen rows --png out.png", "cannot be used with");
}

/// What a command that succeeds says on standard error, with `MAP` saved as `small.map`.
fn warnings(command: &str, scenario: &str) -> String {
    let folder = Folder::with("", scenario);
    std::fs::write(folder.0.path().join("small.map"), MAP).unwrap();
    let output = folder.run(&format!("{command} small.map --scen rows --json"));
    assert!(output.status.success(), "{output:?}");
    serde_json::from_slice::<Value>(&output.stdout).unwrap();
    String::from_utf8(output.stderr).unwrap()
}

#[test]
fn a_scenario_of_another_map_gets_one_warning() {
    for (row, sign) in [
        ("big.map 512 512 0 0 300 200", "made for a map of 512 by 512, but small.map is 7 by 4"),
        ("small.map 4 7 0 0 1 1", "made for a map of 4 by 7, but small.map is 7 by 4"),
        ("maps/my twin.map 7 4 0 0 1 1", "made for maps/my twin.map, not for small.map"),
        ("small.map 7 4 0 0 8 1", "8,1 is not free in small.map, so it may be for another map"),
        ("small.map 7 4 0 0 -2147483648 1", "-2147483648,1 is not free in small.map, so it may"),
    ] {
        let scenario = format!("version 1\n0 small.map 7 4 0 0 1 1 0\n0 {row} 0\n0 {row} 0\n");
        for command in ["solve", "compare"] {
            let text = warnings(command, &scenario);
            assert!(text.starts_with(&format!("warning: rows: line 3: {sign}")), "{text}");
            assert!(text.ends_with(" (2 of 3 queries)\n") && text.lines().count() == 1, "{text}");
        }
    }
}

#[test]
fn a_scenario_of_this_map_gets_no_warning() {
    for map in ["maps/dao/small.map 7 4", r"C:\My maps\SMALL.MAP 7 4", "small.json 7 4", "- 0 0"] {
        assert_eq!(warnings("solve", &format!("0 {map} 0 0 7 4 0")), "");
    }
    assert_eq!(warnings("solve --radius 1", "0 small.map 7 4 0 0 1 1 0"), "");
}

#[test]
fn names_stay_text_on_a_terminal() {
    let name = "a\u{1b}[2J\r\n\u{202e}b";
    let folder = Folder::with(MAP, SCENARIO);
    for line in [
        format!("solve {name} --scen rows"),
        format!("solve 场景 --scen {name}"),
        format!("solve 场景 --from 0,0 --to 1,1 --png {name}/out.png"),
        format!("solve 场景 --from {name} --to 1,1"),
        format!("solve 场景 --scen rows --method {name}"),
        name.to_owned(),
    ] {
        folder.refuses(&line, r"a\u{1b}[2J\r\n\u{202e}b");
    }
    let text = warnings("solve", "0 a\u{1b}\u{202e}.map 7 4 0 0 1 1 0");
    assert!(text.contains(r"made for a\u{1b}\u{202e}.map"), "{text}");
}

#[test]
fn a_saved_index_answers_as_a_new_one_and_only_for_its_own_scene() {
    let folder = Folder::with(TRAP, MAP);
    let saved = folder.json("index 场景 -o saved");
    let mut file = std::fs::read(folder.0.path().join("saved")).unwrap();
    assert_eq!(saved["file_bytes"], file.len());
    let solve = "solve 场景 --from 2,10 --to 27,10";
    assert_eq!(folder.json(&format!("{solve} --index saved")), folder.json(solve));

    file[100] ^= 1;
    std::fs::write(folder.0.path().join("bad"), file).unwrap();
    folder.refuses(&format!("{solve} --index bad"), "bad: the index is damaged");
    folder.refuses(&format!("{solve} --index rows"), "rows: not a vector-path index");
    folder.refuses(
        &format!("{solve} --index saved --radius 1"),
        "saved: the index was made for another",
    );
    folder.refuses("solve rows --from 0,0 --to 1,0 --index saved", "made for another scene");
    folder.refuses(&format!("{solve} --index saved --method table"), "--index is for the method");
    folder.refuses("index 场景 -o ./场景", "would replace its own scene");
    folder.refuses("index 场景 -o nowhere/saved", "nowhere/saved: ");
}

#[test]
fn an_octagon_cuts_a_corner_closer_than_a_square() {
    let folder =
        Folder::with(r#"{"bounds": [99, 99], "obstacles": [[[0,0],[50,0],[50,50],[0,50]]]}"#, "");
    let solve = "solve 场景 --from 20,70 --to 70,20";
    let bends = |flags: &str| folder.json(&format!("{solve} --radius 10{flags}"))["path"].clone();
    assert_eq!(bends(""), json!([[20, 70], [60, 60], [70, 20]]));
    assert_eq!(bends(" --shape octagon"), json!([[20, 70], [55, 60], [60, 55], [70, 20]]));
    folder.refuses(&format!("{solve} --shape octagon"), "--radius");
}
