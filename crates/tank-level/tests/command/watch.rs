//! `tank-level play --watch`.

use std::io::{BufRead, BufReader};
use std::process::{Child, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use super::*;

/// It only ends a test that has failed. The first run may have to build the game.
const PATIENCE: Duration = Duration::from_secs(600);

struct Watching {
    child: Child,
    lines: Receiver<String>,
}

impl Watching {
    fn start(folder: &TempDir) -> Self {
        let mut command = command(folder, "play 农场.tmx --watch --headless --for 1s");
        let mut child = command.stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
        let said = BufReader::new(child.stderr.take().unwrap()).lines().map_while(Result::ok);
        let (sender, lines) = mpsc::channel();
        std::thread::spawn(move || said.into_iter().try_for_each(|line| sender.send(line)));
        Self { child, lines }
    }

    /// What it says until it waits again.
    fn next_run(&self) -> String {
        let lines = std::iter::repeat_with(|| self.lines.recv_timeout(PATIENCE).unwrap() + "\n");
        lines.take_while(|line| !line.starts_with("Waiting for a change")).collect()
    }
}

impl Drop for Watching {
    fn drop(&mut self) {
        _ = self.child.kill().and_then(|()| self.child.wait());
    }
}

#[test]
fn it_outlasts_problems_and_follows_a_template_that_the_map_comes_to_use() {
    let folder = folder_with(WALL);
    fs::create_dir(folder.path().join("parts")).unwrap();
    let watching = Watching::start(&folder);
    assert!(watching.next_run().contains("农场.tmx: the map: no player start"));

    let instance = r#"<object id="3" template="parts/thing.tx" x="99" y="99"/>"#;
    write_map(&folder, "农场.tmx", &format!("{CAST}{instance}"));
    assert!(watching.next_run().contains("cannot read"));

    let template = r#"<template><object type="repair"><point/></object></template>"#;
    fs::write(folder.path().join("parts/thing.tx"), template).unwrap();
    let said = watching.next_run();
    assert!(!said.contains("error"), "{said}");
}
