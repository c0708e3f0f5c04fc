//! `cargo refresh` rebuilds the stale preloaded packages and web player. With `--check`, it only
//! fails if one is stale.

use std::process::Command;

use aee_session::preloaded;
use aee_tools::source_tree;
use anyhow::{Result, bail, ensure};

fn main() -> Result<()> {
    let only_checks: bool = match std::env::args().nth(1).as_deref() {
        None => false,
        Some("--check") => true,
        Some(_) => bail!("usage: cargo refresh [--check]"),
    };
    for name in preloaded::names() {
        if let Some(project) = source_tree::edited_project(name)? {
            ensure!(!only_checks, "the {name} package is stale; rebuild it with `cargo refresh`");
            println!("{}", source_tree::refresh(&project)?.display());
        }
    }
    if source_tree::is_web_player_stale()? {
        ensure!(!only_checks, "the web player is stale; rebuild it with `cargo refresh`");
        // That is a program of its own, so that only those who need its tool wait for it to build.
        let mut cargo = Command::new(env!("CARGO"));
        cargo.args("run --quiet --package aee-tools --example bind --features bind".split(' '));
        ensure!(
            cargo.current_dir(source_tree::root()).status()?.success(),
            "the web player did not build"
        );
    }
    Ok(())
}
