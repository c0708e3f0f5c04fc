//! `cargo archives` builds AEE's programs for each system, and packs them with their licences.

mod archive;
mod cargo;
mod notices;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::Parser;
use walkdir::WalkDir;

use archive::{Entry, Format};
use cargo::Workspace;

const WINDOWS: &str = "x86_64-pc-windows-gnu";

/// Builds release archives, and prints their paths.
#[derive(Parser)]
#[command(bin_name = "cargo archives")]
struct Cli {
    /// A target to build for; repeat it for more [default: this system, and on Linux, Windows too]
    #[arg(long = "target", value_name = "TRIPLE")]
    targets: Vec<String>,
    /// The Cargo profile
    #[arg(long, value_name = "NAME", default_value = "release")]
    profile: String,
    /// Where to put them [default: target/archives]
    #[arg(short, long, value_name = "DIR")]
    output: Option<PathBuf>,
    /// Do not check that the preloaded packages and the web player match their source
    #[arg(long)]
    allow_stale: bool,
}

fn main() -> Result<()> {
    let Cli { mut targets, profile, output, allow_stale } = Cli::parse();
    let workspace = Workspace::open()?;
    if !allow_stale {
        cargo::check_assets()?;
    }
    if targets.is_empty() {
        targets.push(workspace.host.clone());
        targets.extend(cfg!(target_os = "linux").then(|| WINDOWS.into()));
    }
    let folder: PathBuf =
        output.unwrap_or_else(|| workspace.metadata.target_directory.join("archives").into());
    std::fs::create_dir_all(&folder).with_context(|| folder.display().to_string())?;
    for target in targets {
        let name: String = format!("aee-{}-{target}", env!("CARGO_PKG_VERSION"));
        let format: Format = if target.contains("windows") { Format::Zip } else { Format::TarGz };
        let path: PathBuf = folder.join(format!("{name}.{}", format.extension()));
        let bytes: Vec<u8> = format.pack(&name, &contents(&workspace, &target, &profile)?)?;
        std::fs::write(&path, bytes).with_context(|| path.display().to_string())?;
        println!("{}", path.display());
    }
    Ok(())
}

fn contents(workspace: &Workspace, target: &str, profile: &str) -> Result<Vec<Entry>> {
    let mut entries: Vec<Entry> = vec![
        Entry::text("README.txt", include_str!("../README.txt").into()),
        Entry::text("NOTICES.txt", notices::write(workspace, target)?),
    ];
    let root: &Path = workspace.root();
    for top in ["LICENSE-APACHE", "LICENSE-MIT", "docs"] {
        for found in WalkDir::new(root.join(top)).sort_by_file_name() {
            let path: PathBuf = found?.into_path();
            if path.is_file() {
                entries.push(Entry::read(&path, root)?);
            }
        }
    }
    for program in workspace.build(target, profile)? {
        let entry = Entry::read(&program, program.parent().unwrap_or(root))?;
        entries.push(Entry { is_program: true, ..entry });
    }
    Ok(entries)
}
