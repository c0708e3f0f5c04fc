//! What the benchmarks share: release 0.1 to measure beside, a clock for CPU time, and their table.

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode, Output};

use anyhow::{Context, Result, ensure};

pub const RELEASE_0_1: &str = "4c44c4a";

/// A figure's name, how it is measured, and its target.
pub type Row<'a> = (&'a str, &'a dyn Fn() -> Result<f64>, Range<f64>);

/// Prints each figure beside its target, and fails if one is missed.
pub fn report(rows: &[Row<'_>]) -> ExitCode {
    let mut code = ExitCode::SUCCESS;
    for (name, measure, target) in rows {
        let figure: Result<f64> = measure();
        let is_met: bool = figure.as_ref().is_ok_and(|figure| target.contains(figure));
        let shown: String =
            figure.map_or_else(|error| format!("{error:#}"), |figure| format!("{figure:.2}"));
        let verdict: &str = if is_met { "within" } else { "NOT within" };
        println!("{name:<66}{shown:>8}  {verdict} {target:?}");
        code = if is_met { code } else { ExitCode::FAILURE };
    }
    code
}

/// Runs a program in `folder`, and answers the CPU seconds that it and its children took.
pub fn run(folder: &Path, program: impl AsRef<Path>, words: &[&str]) -> Result<f64> {
    let mut shell = Command::new("bash");
    shell.args(["-c", r#"TIMEFORMAT='%3U %3S'; time "$@" >&2"#, "bash"]).arg(program.as_ref());
    shell.args(words).current_dir(folder).env("LC_NUMERIC", "C").env_remove("CARGO_TARGET_DIR");
    let Output { status, stderr, .. } = shell.output().context("bash did not start")?;
    let said = String::from_utf8_lossy(&stderr);
    ensure!(status.success(), "{words:?} failed in {}:\n{said}", folder.display());
    let times: &str = said.lines().last().unwrap_or_default();
    Ok(times.split(' ').map(str::parse::<f64>).sum::<Result<f64, _>>()?)
}

/// Makes `folder` a clean clone of this repository, at `commit`.
pub fn clone(commit: &str, folder: &Path) -> Result<()> {
    let root: PathBuf = aee_tools::source_tree::root();
    let place: &str = folder.to_str().context("the folder's name is not UTF-8")?;
    run(&root, "git", &["clone", "--quiet", ".", place])?;
    run(folder, "git", &["checkout", "--quiet", commit])?;
    run(folder, "cargo", &["fetch", "--locked"]).map(drop)
}
