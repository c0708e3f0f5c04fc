//! What `cargo archives` builds, unpacked and played. `AEE_ARCHIVES` is the folder that has them.

use std::path::PathBuf;
use std::process::Command;

use crate::desktop::{Desktop, RED, eventually, taps};
use crate::sandpit::{Ran, Sandpit, quoted};

const VERSION: &str = env!("CARGO_PKG_VERSION");

/// Answers the folder that it makes.
fn unpack(pit: &Sandpit, target: &str) -> String {
    let archives = PathBuf::from(std::env::var_os("AEE_ARCHIVES").expect("AEE_ARCHIVES is set"));
    let folder = format!("aee-{VERSION}-{target}");
    let (tool, flag, extension) =
        if target.contains("windows") { ("unzip", "-q", "zip") } else { ("tar", "-xzf", "tar.gz") };
    let archive = quoted(archives.join(format!("{folder}.{extension}")));
    let ran = Ran::of(pit.command_of(tool, &format!("{flag} {archive}")).spawn().unwrap());
    assert_eq!(ran.expect(0, &[]).err, "");
    for file in ["README.txt", "LICENSE-MIT", "LICENSE-APACHE", "docs/emulator.md"] {
        assert!(pit.path(&folder).join(file).is_file(), "{file}");
    }
    folder
}

/// `program` makes the command for a program in the sandpit, named without its extension.
fn play(
    target: &str,
    own_crate: &str,
    other_crate: &str,
    program: fn(&Sandpit, &str, &str) -> Command,
) -> Desktop {
    let desktop = Desktop::new();
    let pit = &desktop.pit;
    let folder = unpack(pit, target);
    let notices = String::from_utf8(pit.read(&format!("{folder}/NOTICES.txt"))).unwrap();
    for text in [
        "SIL OPEN FONT LICENSE",
        "\nwasmi ",
        "\ngilrs ",
        "Sam Lantinga",
        "\nwasm-bindgen ",
        own_crate,
    ] {
        assert!(notices.contains(text), "the notices lack {text}");
    }
    assert!(!notices.contains(other_crate), "{other_crate} is not linked");

    let run = |name: &str, words: &str| Ran::of(program(pit, name, words).spawn().unwrap());
    let aee = format!("{folder}/aee");
    run(&format!("{folder}/tank-level"), "new levels").expect(0, &[]);
    run(&aee, "export tank --desktop --arg level=1 -o game").expect(0, &[]);
    run("game", "--headless --for 5s").expect(0, &["level 1 started"]);

    let command = program(pit, &aee, "red.aee --data-dir data");
    let mut desktop = desktop.open_with(command);
    eventually("it is drawn", || desktop.count(|pixel| pixel == RED) > 200 * 300);
    desktop.tool("xdotool key Return");
    assert_eq!(desktop.close_by("kill -INT PROCESS").1, taps("select"));
    desktop
}

#[test]
#[ignore = "needs the archives, and Xvfb"]
fn the_linux_archive_plays() {
    let target = format!("{}-unknown-linux-gnu", std::env::consts::ARCH);
    play(&target, "\nlibudev-sys ", "\nwindows-sys ", |pit, name, words| {
        pit.command_of(pit.path(name).to_str().unwrap(), words)
    });
}

#[test]
#[ignore = "needs the archives, Wine and Xvfb"]
fn the_windows_archive_plays() {
    let desktop =
        play("x86_64-pc-windows-gnu", "\nwindows-sys ", "\nlibudev-sys ", |pit, name, words| {
            crate::wine::command(pit, &format!("{name}.exe {words}"))
        });
    desktop.tool("wineserver --wait");
}
