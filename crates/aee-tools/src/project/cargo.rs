//! Running cargo as its user would from the project's folder, with the configuration found there.

use std::path::{Path, PathBuf};
use std::process::Command;

use aee_formats::text::printable_path;
use anyhow::{Context, Result, ensure};
use cargo_config2::{Config, ResolveOptions};
use cargo_metadata::{Metadata, MetadataCommand};

use crate::disk::At;

/// These name folders from where the user is, not from the project.
const FOLDER_VARIABLES: [&str; 4] =
    ["CARGO_TARGET_DIR", "CARGO_BUILD_TARGET_DIR", "CARGO_BUILD_BUILD_DIR", "CARGO_HOME"];

fn folder_variables() -> impl Iterator<Item = (&'static str, PathBuf)> {
    FOLDER_VARIABLES
        .into_iter()
        .filter_map(|name| Some((name, std::path::absolute(std::env::var_os(name)?).ok()?)))
}

pub(super) fn command(folder: &Path) -> Command {
    let mut cargo = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()));
    cargo.current_dir(folder).envs(folder_variables());
    cargo
}

/// Asks cargo about the workspace that holds `folder`.
pub fn workspace(folder: &Path) -> Result<Metadata> {
    let manifest: PathBuf = folder.join("Cargo.toml");
    ensure!(
        manifest.is_file(),
        "{}: there is no Cargo.toml, so it is not an applet's project",
        printable_path(folder)
    );
    // Cargo looks for the workspace above the path that it is given. A link may lead into a
    // workspace, or be a member of one, and only one of its two paths then finds it.
    let real: PathBuf = dunce::canonicalize(folder).at(folder)?;
    let named: PathBuf = std::path::absolute(folder).at(folder)?;
    let answer = match metadata(&real) {
        Err(error) if named != real => metadata(&named).map_err(|_| error),
        answer => answer,
    };
    answer.at(&manifest)
}

fn metadata(folder: &Path) -> cargo_metadata::Result<Metadata> {
    let mut cargo = MetadataCommand::new();
    for (name, path) in folder_variables() {
        cargo.env(name, path);
    }
    cargo.current_dir(folder).manifest_path(folder.join("Cargo.toml")).no_deps().exec()
}

/// What `.cargo/config.toml` and the environment say for a build in `folder`.
pub(super) fn config(folder: &Path) -> Result<Config> {
    let folders = folder_variables().map(|(name, path)| (name.into(), path.into()));
    Config::load_with_options(
        folder,
        ResolveOptions::default().env(std::env::vars_os().chain(folders)),
    )
    .context("cargo's configuration cannot be read")
    .at(folder)
}

/// Gives every crate that is built for `target` these flags, on top of the user's own.
///
/// Cargo takes flags from one place only: the environment, or else the tables of matching targets,
/// or else `[build]`. Flags that were simply added would displace the user's, or be ignored.
pub(super) fn add_rustflags(
    cargo: &mut Command,
    config: &Config,
    target: &str,
    added: Vec<String>,
) -> Result<()> {
    // To the configuration's reader, flags from the environment are those of `[build]`.
    match config.rustflags(target)?.filter(|own| config.build.rustflags.as_ref() == Some(own)) {
        Some(mut flags) => {
            flags.flags.extend(added);
            cargo.env("CARGO_ENCODED_RUSTFLAGS", flags.encode()?);
        }
        // A table of our own that matches any target, since a list cannot be merged with a string.
        None => {
            let list = toml::Value::from(added);
            cargo.arg(format!("--config=target.'cfg(any(all(), aee))'.rustflags={list}"));
        }
    }
    Ok(())
}
