//! The files that commands write, and what they put on the terminal.

use crate::sandpit::{Sandpit, painter};

const FLAGS: [&str; 5] = ["record", "gif", "trace", "report", "screenshot"];

fn names_in(pit: &Sandpit) -> Vec<String> {
    let entries = pit.path("").read_dir().unwrap();
    let mut names: Vec<_> =
        entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

/// With its signal ignored, a limit on the size of files fails a write as a full disk does.
#[test]
#[cfg(unix)]
fn a_write_that_fails_or_is_killed_leaves_the_earlier_file_whole() {
    let pit = Sandpit::new();
    pit.package("paint", &painter(1)).write("data/files/paint/save", "mine");
    let runs = FLAGS.map(|flag| format!("run paint.aee --headless --for 1s --{flag} out"));
    for words in runs.into_iter().chain(["files get paint save out --data-dir data".into()]) {
        for (trap, code) in [("trap '' XFSZ;", Some(2)), ("", None)] {
            pit.write("out", "earlier");
            let before = names_in(&pit);
            let script = format!("{trap} ulimit -c 0; ulimit -f 0; exec \"$0\" {words}");
            let mut shell = std::process::Command::new("sh");
            shell.args(["-c", &script, env!("CARGO_BIN_EXE_aee")]).current_dir(pit.path(""));
            let output = shell.output().unwrap();

            assert_eq!(
                (output.status.code(), pit.read("out")),
                (code, b"earlier".into()),
                "{words}"
            );
            assert!(code.is_none() || names_in(&pit) == before, "{words} left a file behind");
        }
    }
}

#[test]
fn a_run_that_does_not_start_touches_no_file() {
    let pit = Sandpit::new();
    pit.package("paint", &painter(1)).write("out", "earlier");
    let long = "x".repeat(5000);
    for flag in FLAGS {
        pit.run(&format!("run paint.aee --headless --arg {long} --{flag} out"))
            .expect(2, &["limit"]);
    }
    assert_eq!(pit.read("out"), b"earlier");
    assert_eq!(names_in(&pit), ["out", "paint.aee"]);
}

#[test]
#[cfg(unix)]
fn a_link_stays_a_link_a_file_keeps_its_permissions_and_a_pipe_is_written_to() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let pit = Sandpit::new();
    pit.package("paint", &painter(1)).write("reports/real.json", "earlier");
    std::fs::set_permissions(pit.path("reports/real.json"), PermissionsExt::from_mode(0o600))
        .unwrap();
    symlink("reports/real.json", pit.path("link.json")).unwrap();

    pit.run("run paint.aee --headless --for 1s --report link.json --trace /dev/stdout")
        .expect(0, &["traceEvents"]);

    assert!(pit.path("link.json").is_symlink());
    assert_eq!(pit.json("reports/real.json")["virtual_ms"], 1000);
    assert_eq!(pit.path("link.json").metadata().unwrap().permissions().mode() & 0o777, 0o600);
}

#[test]
#[cfg(unix)]
fn no_name_can_steer_the_terminal_or_start_a_line() {
    const NAME: &str = "a\u{1B}[31m\r\u{202E}\u{9B}\nFAKE";
    let pit = Sandpit::new();
    pit.package("paint", &painter(1)).write(&format!("data/packages/{NAME}.aee"), "damaged");
    pit.write(&format!("{NAME}.aee"), pit.read("paint.aee")).write("data/shared/a\u{202E}b", "x");
    pit.write(&format!("other{NAME}/format"), NAME).write(&format!("{NAME}.toml"), NAME);
    let commands = [
        "@",
        "new new@",
        "new .@/",
        "new made --sdk @",
        "pack @",
        "pack other@",
        "run @",
        "run other@",
        "run paint.aee --seed @",
        "run paint.aee --@",
        "run paint.aee --headless --for @",
        "run paint.aee --headless --device @",
        "run paint.aee --headless --device @.toml",
        "run paint.aee --headless --script @.toml",
        "run paint.aee --headless --for 1ms --language @",
        "run paint.aee --headless --report missing/@",
        "run tank --headless --for 1ms --arg @",
        "run @.aee --headless --for 1ms --data-dir data --record @.aeerec",
        "replay @.aeerec --applet @.toml",
        "replay @.aee",
        "monkey @",
        "install other@",
        "uninstall @",
        "list --data-dir data",
        "list --data-dir other@",
        "list --data-dir @.aee",
        "files list @",
        "files list :shared --data-dir data",
        "files get paint @",
        "files put paint @.aee",
        "files remove paint @",
    ];
    for words in commands {
        let mut command = pit.command("");
        command.args(words.split(' ').map(|word| word.replace('@', NAME)));
        let ran = crate::sandpit::Ran::of(command.spawn().unwrap());
        let shown = ran.out + &ran.err;
        let is_raw =
            shown.contains(['\u{1B}', '\r', '\u{202E}', '\u{9B}']) || shown.contains("\nFAKE");
        assert!(!shown.is_empty() && !is_raw, "aee {words}: {shown:?}");
    }
}

#[test]
fn a_language_by_its_name_is_understood_or_remarked_on() {
    let pit = Sandpit::new();
    pit.write("tank.aee", aee_session::preloaded::package("tank").unwrap().to_bytes().unwrap());
    let title = |language: &str, remark: &[&str]| {
        pit.run(&format!(
            "run tank.aee --headless --for 1s --language {language} --screenshot s.png"
        ))
        .expect(0, remark);
        pit.read("s.png")
    };
    assert!(title("Chinese", &[]) == title("zh", &[]));
    assert!(title("klingon", &["`klingon` is not a language tag"]) != title("zh", &[]));
}
