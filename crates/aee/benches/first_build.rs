//! A newcomer's waits, in CPU time over release 0.1's: `cargo bench -p aee --bench first_build`.
//!
//! It builds the last commit, and not what has been edited since.

mod common;

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::thread;

use anyhow::{Result, anyhow};
use common::run;

/// The two commits run at once, so that whatever else the machine does falls on both.
fn over_release(clones: &[PathBuf; 2], wait: fn(&Path) -> Result<f64>) -> Result<f64> {
    let [today, release] = thread::scope(|scope| {
        let threads = clones.each_ref().map(|clone| scope.spawn(move || wait(clone)));
        threads.map(|thread| thread.join().unwrap_or_else(|_| Err(anyhow!("it panicked"))))
    });
    let (today, release): (f64, f64) = (today?, release?);
    println!("{today:.0} CPU seconds, and {release:.0} for 0.1:");
    Ok(today / release)
}

fn first_run(clone: &Path) -> Result<f64> {
    run(clone, "cargo", &["run", "--release", "--", "--version"])
}

fn first_test(clone: &Path) -> Result<f64> {
    run(clone, "cargo", &["test"])
}

fn new_projects_first_test(clone: &Path) -> Result<f64> {
    let parent: tempfile::TempDir = tempfile::tempdir()?;
    run(parent.path(), clone.join("target/release/aee"), &["new", "hello"])?;
    first_test(&parent.path().join("hello"))
}

fn main() -> Result<ExitCode> {
    let scratch: tempfile::TempDir = tempfile::tempdir()?;
    let clones: [PathBuf; 2] = ["today", "release"].map(|name| scratch.path().join(name));
    common::clone("HEAD", &clones[0])?;
    common::clone(common::RELEASE_0_1, &clones[1])?;
    Ok(common::report(&[
        ("cargo run --release, over 0.1's", &|| over_release(&clones, first_run), 0.0..1.3),
        ("cargo test, over 0.1's", &|| over_release(&clones, first_test), 0.0..1.3),
        (
            "a new project's first cargo test, over 0.1's",
            &|| over_release(&clones, new_projects_first_test),
            0.0..0.5,
        ),
    ]))
}
