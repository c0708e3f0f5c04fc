//! `cargo refresh` rebuilds the stale embedded packages and web player, or only the packages that
//! it is given by name. With `--check`, it only fails if one is stale.

mod level_pack;

use std::process::Command;

use aee_assets::LEVEL_PACK;
use aee_runtime::Package;
use aee_tools::project::Progress;
use aee_tools::source_tree;
use anyhow::{Result, ensure};

fn refresh_package(name: &str, only_checks: bool) -> Result<()> {
    let stale = || format!("the {name} package is stale; rebuild it with `cargo refresh`");
    let package: Package = if name == LEVEL_PACK.name {
        let pack: Package = level_pack::build(&source_tree::root().join(LEVEL_PACK.project))?;
        if Package::from_bytes(LEVEL_PACK.bytes).is_ok_and(|old| old.is_same_as(&pack)) {
            return Ok(());
        }
        ensure!(!only_checks, stale());
        pack
    } else {
        let Some(project) = source_tree::edited_project(name)? else { return Ok(()) };
        ensure!(!only_checks, stale());
        project.build_sandboxed(Progress::Shown)?
    };
    println!("{}", source_tree::store(&package)?.display());
    Ok(())
}

fn main() -> Result<()> {
    let mut names: Vec<String> = std::env::args().skip(1).collect();
    let only_checks: bool = names.extract_if(.., |word| word == "--check").count() > 0;
    let has_flag: bool = names.iter().any(|word| word.starts_with('-'));
    ensure!(!has_flag, "usage: cargo refresh [--check] [PACKAGE...]");
    let does_all: bool = names.is_empty();
    if does_all {
        names.extend(aee_assets::projects().chain([&LEVEL_PACK]).map(|one| one.name.into()));
    }
    for name in &names {
        refresh_package(name, only_checks)?;
    }
    if does_all && source_tree::is_web_player_stale()? {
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
