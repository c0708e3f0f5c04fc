//! The versions in `Cargo.lock` that one crate's build uses.
//!
//! Cargo could say, but only by downloading the crates, and differently on each system.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use anyhow::Result;
use cargo_metadata::semver::Version;
use cargo_metadata::{Dependency, DependencyKind, Metadata, Package};
use serde::Deserialize;

use crate::disk::{self, At};

const MAX_BYTES: usize = 16 << 20;

#[derive(Deserialize)]
struct LockFile {
    #[serde(default, rename = "package")]
    crates: Vec<LockedCrate>,
}

#[derive(Deserialize)]
struct LockedCrate {
    name: String,
    version: Version,
    source: Option<String>,
    checksum: Option<String>,
    /// Each is a name, then as much of a version and a source as tells it from the others.
    #[serde(default)]
    dependencies: Vec<String>,
}

/// The part of a workspace's lock file that starts at one of its members.
pub(super) struct Lock {
    path: PathBuf,
    root: String,
    /// What each member needs for this build. The file also lists its tests' dependencies, and
    /// those of all its features.
    needs: BTreeMap<String, Vec<Dependency>>,
}

impl Lock {
    pub(super) fn new(workspace: &Metadata, root: &Package) -> Self {
        let mut needs: BTreeMap<String, Vec<Dependency>> =
            workspace.packages.iter().map(|member| (member.name.to_string(), Vec::new())).collect();
        let mut seen: BTreeSet<(&str, &str)> = BTreeSet::new();
        let mut waiting: Vec<(&Package, &str)> = vec![(root, ""), (root, "default")];
        while let Some((member, feature)) = waiting.pop() {
            if !seen.insert((&member.name, feature)) {
                continue;
            }
            let implied = member.features.get(feature).into_iter().flatten();
            waiting.extend(implied.map(|implied| (member, implied.as_str())));
            for (dependency, asked) in brought_in(member, feature) {
                // `name?/feature` acts only if something else brings the dependency in.
                if !feature.contains('?') {
                    needs.entry(member.name.to_string()).or_default().push(dependency.clone());
                }
                let mut members = workspace.packages.iter().filter(|_| dependency.path.is_some());
                if let Some(other) = members.find(|other| *other.name == dependency.name) {
                    let default = dependency.uses_default_features.then_some("default");
                    let listed = dependency.features.iter().map(String::as_str);
                    let features = listed.chain(default).chain(asked).chain([""]);
                    waiting.extend(features.map(|feature| (other, feature)));
                }
            }
        }
        let path: PathBuf = workspace.workspace_root.join("Cargo.lock").into();
        Self { path, root: root.name.to_string(), needs }
    }

    /// A line for each crate, sorted. There are none until the first build has made the file.
    pub(super) fn versions(&self) -> Result<BTreeSet<String>> {
        let mut versions: BTreeSet<String> = BTreeSet::new();
        if !self.path.exists() {
            return Ok(versions);
        }
        let file: LockFile =
            toml::from_str(&disk::read_text(&self.path, MAX_BYTES)?).at(&self.path)?;
        let is_root = |locked: &&LockedCrate| locked.name == self.root && locked.source.is_none();
        let mut waiting: Vec<&LockedCrate> = file.crates.iter().filter(is_root).collect();
        while let Some(user) = waiting.pop() {
            if versions.insert(user.line()) {
                let listed: Vec<&LockedCrate> =
                    user.dependencies.iter().filter_map(|entry| file.find(entry)).collect();
                waiting.extend(listed.iter().filter(|used| self.is_needed(user, used, &listed)));
            }
        }
        Ok(versions)
    }

    fn is_needed(&self, user: &LockedCrate, used: &LockedCrate, listed: &[&LockedCrate]) -> bool {
        let Some(needs) = self.needs.get(&user.name).filter(|_| user.source.is_none()) else {
            return true;
        };
        let is_only_version: bool =
            listed.iter().filter(|other| other.name == used.name).count() == 1;
        needs.iter().any(|need| {
            need.name == used.name && (is_only_version || need.req.matches(&used.version))
        })
    }
}

/// The dependencies that one entry of a feature names, each with the feature that it asks of it.
/// The empty entry stands for the crate itself, and names those that are not optional.
fn brought_in<'a>(
    member: &'a Package,
    entry: &'a str,
) -> impl Iterator<Item = (&'a Dependency, Option<&'a str>)> {
    let asked: Option<(&str, &str)> = entry.split_once('/');
    let named: Option<&str> =
        asked.map(|(name, _)| name.trim_end_matches('?')).or(entry.strip_prefix("dep:"));
    let is_meant = move |dependency: &&Dependency| -> bool {
        let name: &str = dependency.rename.as_deref().unwrap_or(&dependency.name);
        dependency.kind != DependencyKind::Development
            && (named == Some(name) || (entry.is_empty() && !dependency.optional))
    };
    let meant = member.dependencies.iter().filter(is_meant);
    meant.map(move |dependency| (dependency, asked.map(|(_, feature)| feature)))
}

impl LockFile {
    fn find(&self, entry: &str) -> Option<&LockedCrate> {
        let mut words = entry.split(' ');
        let name: &str = words.next()?;
        let version: Option<Version> = words.next().and_then(|version| version.parse().ok());
        let source: Option<&str> = words.next().map(|source| source.trim_matches(['(', ')']));
        self.crates.iter().find(|locked| {
            let own_source: &str = locked.source.as_deref().unwrap_or_default();
            locked.name == name
                && version.as_ref().is_none_or(|version| *version == locked.version)
                && source.is_none_or(|source| own_source.starts_with(source))
        })
    }
}

impl LockedCrate {
    /// It says what the crate is, and not where it was found: a repository may be on this machine.
    fn line(&self) -> String {
        let commit: Option<&str> =
            self.source.as_deref().and_then(|url| Some(url.rsplit_once('#')?.1));
        let content: &str = self.checksum.as_deref().or(commit).unwrap_or_default();
        format!("{} {} {content}\n", self.name, self.version)
    }
}
