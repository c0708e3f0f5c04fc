//! `cargo refresh` rebuilds the stale preloaded packages. With `--check`, it only fails if one is.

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
    Ok(())
}
