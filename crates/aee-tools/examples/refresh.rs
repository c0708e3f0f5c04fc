//! `cargo refresh [--check | --all]`: rebuilds the stale preloaded packages, names them, or
//! rebuilds every one.

use aee_tools::preloaded;
use aee_tools::project::Project;
use anyhow::{Result, bail, ensure};

fn main() -> Result<()> {
    let (only_checks, rebuilds_all): (bool, bool) = match std::env::args().nth(1).as_deref() {
        None => (false, false),
        Some("--check") => (true, false),
        Some("--all") => (false, true),
        Some(_) => bail!("usage: cargo refresh [--check | --all]"),
    };
    for name in preloaded::names() {
        let project: Option<Project> = if rebuilds_all {
            Some(preloaded::project(name)?)
        } else {
            preloaded::edited_project(name)?
        };
        if let Some(project) = project {
            ensure!(!only_checks, "the {name} package is stale; rebuild it with `cargo refresh`");
            println!("{}", preloaded::refresh(&project)?.display());
        }
    }
    Ok(())
}
