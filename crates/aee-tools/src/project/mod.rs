//! An applet's Cargo project: its manifest, resources and sources.

mod any;
pub mod brew;
mod brew_settings;
mod build;
mod c;
pub mod c_header;
mod cargo;
mod clang;
mod files;
mod generated;
mod hints;
mod lock;
mod settings;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use aee_runtime::{Manifest, Package, Resources};
use anyhow::{Context, Result, anyhow};
use cargo_metadata::{DependencyKind, Metadata, Target};
use xxhash_rust::xxh3::Xxh3;

pub use any::AnyProject;
pub use build::Progress;
pub use cargo::workspace;
pub use files::is_litter;
use lock::Lock;
use settings::Settings;

use crate::disk::At;

/// A folder with a `Cargo.toml`, whose library is an applet.
pub struct Project {
    folder: PathBuf,
    package: cargo_metadata::Package,
    settings: Settings,
    /// This project's folder, then those of the workspace's crates that it is built from.
    crates: Vec<PathBuf>,
    /// Where cargo runs, and so finds its configuration.
    working_folder: PathBuf,
    lock: Lock,
}

fn member<'a>(workspace: &'a Metadata, folder: &Path) -> Option<&'a cargo_metadata::Package> {
    let manifest: PathBuf = folder.join("Cargo.toml").canonicalize().ok()?;
    workspace
        .packages
        .iter()
        .find(|package| package.manifest_path.canonicalize().is_ok_and(|path| path == manifest))
}

impl Project {
    /// Reads the project in this folder.
    pub fn open(folder: &Path) -> Result<Self> {
        Self::in_workspace(&workspace(folder)?, folder)
    }

    /// As [`Self::open`], when cargo has been asked about its [`workspace`] already.
    pub fn in_workspace(workspace: &Metadata, folder: &Path) -> Result<Self> {
        let package: &cargo_metadata::Package = member(workspace, folder)
            .context("it is a workspace; name the folder of one applet")
            .at(folder)?;
        let settings = Settings::read(folder)?;
        if settings.version.is_some() {
            return Err(anyhow!("the `version` of a Rust project goes in Cargo.toml"))
                .at(&folder.join(Settings::FILE));
        }
        if settings.brew.is_some() {
            return Err(anyhow!("[brew] is for C and C++, and this project has a Cargo.toml"))
                .at(&folder.join(Settings::FILE));
        }
        let real: PathBuf = dunce::canonicalize(folder).at(folder)?;
        let folder: PathBuf = package.manifest_path.parent().map_or(real.clone(), PathBuf::from);
        let mut crates: Vec<PathBuf> = vec![folder.clone()];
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
        // From inside a member that is a link, the way up does not lead to its workspace.
        let working_folder: PathBuf =
            if folder == real { real } else { workspace.workspace_root.clone().into() };
        let lock = Lock::new(workspace, package);
        Ok(Self { folder, package: package.clone(), settings, crates, working_folder, lock })
    }

    /// Where it is.
    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// The name of its package.
    pub fn name(&self) -> &str {
        self.settings.name.as_deref().unwrap_or(&self.package.name)
    }

    /// The files and folders that the package is made from. Some may not exist. The lock file is
    /// not among them: builds write it, so whoever watches these would build again.
    pub fn sources(&self) -> Vec<PathBuf> {
        let of_crates = self
            .crates
            .iter()
            .flat_map(|folder| ["Cargo.toml", "build.rs", "src"].map(|name| folder.join(name)));
        of_crates
            .chain(self.sources_outside_src())
            .chain(self.settings.sources(&self.folder))
            .collect()
    }

    /// `[lib] path` may put the code anywhere.
    fn sources_outside_src(&self) -> Option<PathBuf> {
        let root: &Path = self.library().ok()?.src_path.as_std_path();
        let root: &Path = root.strip_prefix(self.package.manifest_path.parent()?).ok()?;
        let outermost: &Path = root.iter().next()?.as_ref();
        let source: &Path = if outermost == Path::new("..") { root } else { outermost };
        (source != Path::new("src")).then(|| self.folder.join(source))
    }

    /// A digest of the [sources](Self::sources), and of the locked versions of their dependencies.
    pub fn source_digest(&self) -> Result<String> {
        self.add_versions(files::hash_sources(&self.sources())?)
    }

    fn add_versions(&self, mut hasher: Xxh3) -> Result<String> {
        self.lock.versions()?.iter().for_each(|line| hasher.update(line.as_bytes()));
        Ok(format!("{:032x}", hasher.digest128()))
    }

    /// Gathers the rest of a package around `build`. The sources are read before it, so that an edit
    /// made meanwhile shows as one, and the lock file after it, since a build may write that.
    fn contents<T>(&self, build: impl FnOnce() -> Result<T>) -> Result<(Manifest, Resources, T)> {
        let sources: Xxh3 = files::hash_sources(&self.sources())?;
        let resources: Resources = self.settings.read_resources(&self.folder)?;
        let module: T = build()?;
        let mut manifest: Manifest =
            self.settings.manifest(self.name(), &self.package.version.to_string());
        manifest.source_digest = Some(self.add_versions(sources)?);
        self.describe(&mut manifest);
        Ok((manifest, resources, module))
    }

    /// Fills in from `Cargo.toml` what `aee.toml` leaves out, if it fits. No one's address is taken.
    fn describe(&self, manifest: &mut Manifest) {
        let authors = self.package.authors.iter().filter_map(|author| author.split('<').next());
        let names: Vec<&str> = authors.map(str::trim).filter(|name| !name.is_empty()).collect();
        let mut keep_if_valid = |fill: &dyn Fn(&mut Manifest)| {
            let mut filled: Manifest = manifest.clone();
            fill(&mut filled);
            if filled.check_listed().is_ok() {
                *manifest = filled;
            }
        };
        if !names.is_empty() {
            keep_if_valid(&|filled| _ = filled.author.get_or_insert(names.join(", ")));
        }
        if let Some(text) = &self.package.description {
            keep_if_valid(&|filled| _ = filled.description.get_or_insert(text.trim().into()));
        }
    }

    fn library(&self) -> Result<&Target> {
        let mut targets = self.package.targets.iter();
        let found = targets.find(|target| {
            let is_for_rust: bool = target.is_lib() || target.is_rlib() || target.is_dylib();
            is_for_rust || target.is_cdylib() || target.is_staticlib()
        });
        found
            .ok_or_else(|| anyhow!("an applet is a library, and this project has no src/lib.rs"))
            .at(&self.folder)
    }

    /// The project's manifest and resources, around a module that is linked into this program.
    pub fn linked(&self, module: aee_sdk::Module) -> Result<Package> {
        let (manifest, resources, ()) = self.contents(|| Ok(()))?;
        Package::linked(manifest, resources, module).at(&self.folder)
    }
}
