//! An applet's Cargo project: its manifest, resources and sources.

mod build;
mod settings;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use aee_runtime::{Manifest, Package, Resources};
use anyhow::{Context, Result, anyhow, ensure};
use cargo_metadata::{DependencyKind, Metadata, MetadataCommand};
use walkdir::WalkDir;
use xxhash_rust::xxh3::Xxh3;

pub use build::Progress;
use settings::Settings;

use crate::disk::{self, At};

pub struct Project {
    folder: PathBuf,
    package: cargo_metadata::Package,
    settings: Settings,
    /// This project's folder, then those of the workspace's crates that it is built from.
    crates: Vec<PathBuf>,
}

/// Asks cargo about the workspace that holds `folder`.
pub fn workspace(folder: &Path) -> Result<Metadata> {
    let manifest: PathBuf = folder.join("Cargo.toml");
    ensure!(
        manifest.is_file(),
        "{}: there is no Cargo.toml, so it is not an applet's project",
        folder.display()
    );
    MetadataCommand::new().manifest_path(&manifest).no_deps().exec().at(&manifest)
}

fn member<'a>(workspace: &'a Metadata, folder: &Path) -> Option<&'a cargo_metadata::Package> {
    let manifest: PathBuf = folder.join("Cargo.toml").canonicalize().ok()?;
    workspace
        .packages
        .iter()
        .find(|package| package.manifest_path.canonicalize().is_ok_and(|path| path == manifest))
}

/// Editors and file managers leave such files beside the real ones.
pub fn is_litter(name: &std::ffi::OsStr) -> bool {
    name.as_encoded_bytes().starts_with(b".") || name.as_encoded_bytes().ends_with(b"~")
}

/// The files at or under `path`, in order of name, each with its name from there.
fn files_under(path: &Path) -> Result<Vec<(String, PathBuf)>> {
    let is_wanted =
        |entry: &walkdir::DirEntry| -> bool { entry.depth() == 0 || !is_litter(entry.file_name()) };
    let mut files: Vec<(String, PathBuf)> = Vec::new();
    for entry in WalkDir::new(path)
        .follow_links(true)
        .sort_by_file_name()
        .into_iter()
        .filter_entry(is_wanted)
    {
        let entry: walkdir::DirEntry = entry?;
        if entry.file_type().is_file() {
            let parts: Option<Vec<&str>> =
                entry.path().strip_prefix(path)?.iter().map(|part| part.to_str()).collect();
            files.push((
                parts.context("its name is not UTF-8").at(entry.path())?.join("/"),
                entry.into_path(),
            ));
        }
    }
    Ok(files)
}

impl Project {
    pub fn open(folder: &Path) -> Result<Self> {
        Self::in_workspace(&workspace(folder)?, folder)
    }

    pub fn in_workspace(workspace: &Metadata, folder: &Path) -> Result<Self> {
        let package: &cargo_metadata::Package = member(workspace, folder)
            .context("it is a workspace; name the folder of one applet")
            .at(folder)?;
        let mut crates: Vec<PathBuf> = vec![folder.canonicalize().at(folder)?];
        let mut waiting: Vec<&cargo_metadata::Package> = vec![package];
        let mut seen: BTreeSet<&str> = BTreeSet::new();
        while let Some(user) = waiting.pop() {
            for dependency in user
                .dependencies
                .iter()
                .filter(|dependency| dependency.kind != DependencyKind::Development)
            {
                if let Some(path) = &dependency.path
                    && seen.insert(path.as_str())
                {
                    crates.push(path.into());
                    waiting.extend(member(workspace, path.as_ref()));
                }
            }
        }
        Ok(Self {
            folder: crates[0].clone(),
            package: package.clone(),
            settings: Settings::read(folder)?,
            crates,
        })
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    pub fn name(&self) -> &str {
        self.settings.name.as_deref().unwrap_or(&self.package.name)
    }

    fn resource_folder(&self) -> PathBuf {
        self.folder.join(self.settings.resources.as_deref().unwrap_or("resources".as_ref()))
    }

    /// The files and folders that the package is made from. Some may not exist.
    pub fn sources(&self) -> Vec<PathBuf> {
        let of_crates = self
            .crates
            .iter()
            .flat_map(|folder| ["Cargo.toml", "build.rs", "src"].map(|name| folder.join(name)));
        let named = self.settings.sources.iter().map(|path| self.folder.join(path));
        of_crates
            .chain(named)
            .chain([self.folder.join(Settings::FILE), self.resource_folder()])
            .collect()
    }

    /// It is the same wherever the sources lie, and whatever their line endings.
    pub fn source_digest(&self) -> Result<String> {
        let mut hasher: Xxh3 = Xxh3::new();
        for source in self.sources().iter().filter(|source| source.exists()) {
            for (name, path) in files_under(source)? {
                let mut bytes: Vec<u8> = disk::read(&path, Package::MAX_BYTES)?;
                if let Ok(text) = str::from_utf8(&bytes) {
                    bytes = text.replace("\r\n", "\n").into();
                }
                hasher.update(format!("{name}\0{}\0", bytes.len()).as_bytes());
                hasher.update(&bytes);
            }
        }
        Ok(format!("{:032x}", hasher.digest128()))
    }

    fn contents(&self) -> Result<(Manifest, Resources)> {
        let mut manifest: Manifest =
            self.settings.manifest(self.name(), &self.package.version.to_string());
        manifest.source_digest = Some(self.source_digest()?);
        let folder: PathBuf = self.resource_folder();
        let mut resources: Resources = Resources::new();
        if folder.exists() || self.settings.resources.is_some() {
            for (name, path) in files_under(&folder)? {
                resources.insert(name, disk::read(&path, Package::MAX_BYTES)?);
            }
        }
        Ok((manifest, resources))
    }

    fn library(&self) -> Result<&cargo_metadata::Target> {
        let mut targets = self.package.targets.iter();
        let found =
            targets.find(|target| target.is_lib() || target.is_rlib() || target.is_cdylib());
        found
            .ok_or_else(|| anyhow!("an applet is a library, and this project has no src/lib.rs"))
            .at(&self.folder)
    }

    /// The project's manifest and resources, around a module that is linked into this program.
    pub fn linked(&self, module: aee_sdk::Module) -> Result<Package> {
        let (manifest, resources): (Manifest, Resources) = self.contents()?;
        Package::linked(manifest, resources, module).at(&self.folder)
    }
}
