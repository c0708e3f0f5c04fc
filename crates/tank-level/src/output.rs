//! Results to standard output, and remarks on maps to standard error.

use std::io::{self, Write};
use std::path::Path;

use aee_formats::text::printable_path;
use anyhow::{Context, Result};
use tank_level_compiler::{Compilation, Remark, compile};

/// The exit code for bad usage, and for a map with problems.
pub const BAD_INPUT: u8 = 2;

/// A reader that has stopped listening is no error.
pub fn print(text: &str) -> Result<()> {
    match writeln!(io::stdout(), "{text}") {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        written => written.context("cannot write to standard output"),
    }
}

pub fn say(line: &str) {
    _ = io::stderr().write_all(format!("{line}\n").as_bytes());
}

/// Compiles a map, and says its notes.
pub fn compile_with_notes(map: &Path) -> Compilation {
    let compilation: Compilation = compile(map);
    for note in &compilation.notes {
        say(&format!("{}: note: {note}", printable_path(map)));
    }
    compilation
}

/// Compiles a map, and says its notes and its problems.
pub fn compile_aloud(map: &Path) -> Compilation {
    let compilation: Compilation = compile_with_notes(map);
    problem_lines(map, &compilation).iter().for_each(|line: &String| say(line));
    compilation
}

pub fn problem_lines(map: &Path, compilation: &Compilation) -> Vec<String> {
    let line = |problem: &Remark| format!("{}: {problem}", printable_path(map));
    compilation.problems.iter().map(line).collect()
}
