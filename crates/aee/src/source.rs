//! From the name on the command line to an applet's package.

use std::path::{Path, PathBuf};

use aee_runtime::Package;
use aee_session::{Firmware, LAUNCHER};
use aee_tools::disk::{self, At};
use aee_tools::project::{Progress, Project};
use aee_tools::source_tree;
use anyhow::{Result, anyhow};

use crate::data::{Installed, Origin};

/// Where an applet comes from.
pub enum Source {
    Installed(Package),
    File(PathBuf),
    Project { project: Box<Project>, is_sandboxed: bool },
}

impl Source {
    /// A project folder comes before an installed applet of the same name, so no edit is ignored.
    pub fn find(applet: &Path, installed: &[Installed], is_sandboxed: bool) -> Result<Self> {
        let name: String = applet.to_string_lossy().to_lowercase();
        let named: Option<&Installed> = installed
            .iter()
            .find(|installed| installed.package.manifest().name.to_lowercase() == name);
        match named {
            _ if applet.join("Cargo.toml").exists() => {
                Ok(Self::project(Project::open(applet)?, is_sandboxed))
            }
            Some(Installed { package, origin: Origin::Preloaded }) => {
                Self::preloaded(package, is_sandboxed)
            }
            Some(Installed { package, .. }) => Ok(Self::Installed(package.clone())),
            None if name == LAUNCHER => Ok(Self::Installed(Firmware::default().launcher()?)),
            None if applet.is_dir() => Ok(Self::project(Project::open(applet)?, is_sandboxed)),
            None if applet.exists() || applet.extension().is_some() => {
                Ok(Self::File(applet.into()))
            }
            None => {
                let names: Vec<&str> = installed
                    .iter()
                    .map(|installed| installed.package.manifest().name.as_str())
                    .collect();
                let names: String = names.join(", ");
                Err(anyhow!("no such applet, package or project folder (installed: {names})"))
                    .at(applet)
            }
        }
    }

    fn project(project: Project, is_sandboxed: bool) -> Self {
        Self::Project { project: Box::new(project), is_sandboxed }
    }

    /// Under `cargo run`, an edited preloaded applet is built from its source.
    fn preloaded(package: &Package, is_sandboxed: bool) -> Result<Self> {
        let name: &str = &package.manifest().name;
        let edited: Option<Project> =
            if is_in_build_folder() { source_tree::edited_project(name)? } else { None };
        let Some(project) = edited else { return Ok(Self::Installed(package.clone())) };
        let how: &str = if is_sandboxed { "for the sandbox" } else { "natively" };
        log::info!(
            "{name}'s source has changed since it was packed, so it is built {how}; \
             `cargo refresh` repacks it"
        );
        Ok(Self::project(project, is_sandboxed))
    }

    pub fn build(&self) -> Result<Package> {
        match self {
            Self::Installed(package) => Ok(package.clone()),
            Self::File(path) => disk::read_package(path),
            // Opening it again picks up an edited manifest.
            Self::Project { project, is_sandboxed: true } => {
                Project::open(project.folder())?.build_sandboxed(Progress::Shown)
            }
            Self::Project { project, is_sandboxed: false } => {
                Project::open(project.folder())?.build_native(Progress::Shown)
            }
        }
    }

    pub fn path(&self) -> Option<&Path> {
        match self {
            Self::Installed(_) => None,
            Self::File(path) => Some(path),
            Self::Project { project, .. } => Some(project.folder()),
        }
    }
}

/// Cargo marks its target folder as a cache. A copy of `aee` from anywhere else ignores the source.
pub fn is_in_build_folder() -> bool {
    let program: PathBuf = std::env::current_exe().unwrap_or_default();
    program.ancestors().nth(2).is_some_and(|folder| folder.join("CACHEDIR.TAG").exists())
}
