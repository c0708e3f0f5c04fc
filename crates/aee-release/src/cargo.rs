//! Asking cargo to build the programs, and what is linked into them.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};

use anyhow::{Context, Result, ensure};
use cargo_metadata::{Message, Metadata, MetadataCommand, Package};

pub struct Workspace {
    pub metadata: Metadata,
    /// This system's target triple.
    pub host: String,
}

/// Answers what it printed. Its progress and errors go to the terminal.
fn cargo(words: &str, more: &[&str]) -> Result<String> {
    let mut cargo = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()));
    cargo.args(words.split(' ')).args(more).stderr(Stdio::inherit());
    let output: Output = cargo.output().context("cargo did not start")?;
    ensure!(output.status.success(), "`cargo {words}` failed");
    Ok(String::from_utf8(output.stdout)?)
}

/// The programs would carry stale ones, and have no source from which to notice that.
pub fn check_assets() -> Result<()> {
    cargo("refresh --check", &[]).map(drop)
}

/// Cargo's words for what an archive holds. Only Linux has to ask for gamepads.
fn programs(target: &str) -> String {
    let features: &str = if target.contains("linux") { " --features aee/gamepad" } else { "" };
    format!("--package aee --package tank-level{features}")
}

impl Workspace {
    pub fn open() -> Result<Self> {
        let metadata: String = cargo("metadata --locked --all-features --format-version 1", &[])?;
        let version: String = cargo("--version --verbose", &[])?;
        let host: Option<&str> = version.lines().find_map(|line| line.strip_prefix("host: "));
        Ok(Self {
            metadata: MetadataCommand::parse(metadata)?,
            host: host.context("cargo does not name this system")?.into(),
        })
    }

    pub fn root(&self) -> &Path {
        self.metadata.workspace_root.as_std_path()
    }

    /// Answers where the programs are.
    pub fn build(&self, target: &str, profile: &str) -> Result<BTreeSet<PathBuf>> {
        let mut choice: Vec<&str> = vec!["--profile", profile];
        // Naming this system would build everything again, in a folder of its own.
        if target != self.host {
            choice.extend(["--target", target]);
        }
        let words: String =
            format!("build --locked {} --message-format json-render-diagnostics", programs(target));
        let messages: String = cargo(&words, &choice).with_context(|| {
            format!("{target} did not build; docs/releasing.md lists what each system needs")
        })?;
        let programs =
            Message::parse_stream(messages.as_bytes()).filter_map(|message| match message {
                Ok(Message::CompilerArtifact(artifact)) => artifact.executable,
                _ => None,
            });
        Ok(programs.map(PathBuf::from).collect())
    }

    /// Other people's crates in the programs, and in the WebAssembly that they carry.
    pub fn linked_crates(&self, target: &str) -> Result<Vec<&Package>> {
        const TREE: &str = "tree --locked --edges normal,no-proc-macro --prefix none";
        let mut listed: String =
            cargo(&format!("{TREE} {} --target", programs(target)), &[target])?;
        let applets = aee_assets::projects().map(|embedded| embedded.project);
        for project in applets.chain([aee_assets::web::PROJECT]) {
            let manifest: PathBuf = self.root().join(project).join("Cargo.toml");
            let words: String = format!("{TREE} --target wasm32-unknown-unknown --manifest-path");
            listed += &cargo(&words, &[&manifest.to_string_lossy()])?;
        }
        let listed: BTreeSet<&str> = listed.lines().collect();
        let is_linked = |package: &&Package| -> bool {
            package.source.is_some()
                && listed.contains(&*format!("{} v{}", package.name, package.version))
        };
        Ok(self.metadata.packages.iter().filter(is_linked).collect())
    }
}
