//! From the name on the command line to an applet's package.

use std::path::{Path, PathBuf};

use aee_runtime::Package;
use aee_session::{Firmware, LAUNCHER, SHOP};
use aee_tools::disk::At;
use aee_tools::project::{AnyProject, Progress, Project};
use aee_tools::{brew_files, source_tree};
use anyhow::{Context, Result, anyhow, bail};

use crate::data::{Installed, Origin};
use crate::standalone;

/// Where an applet comes from.
pub enum Source {
    Installed(Package),
    /// An `.aee` package, or a BREW module's file, folder or zip.
    File(PathBuf),
    Project {
        project: AnyProject,
        is_sandboxed: bool,
    },
}

impl Source {
    /// A project folder comes before an installed applet of the same name, so no edit is ignored.
    pub fn find(applet: &Path, installed: &[Installed], is_sandboxed: bool) -> Result<Self> {
        match Installed::named(installed, applet) {
            Some(one) if standalone::is_game() => Ok(Self::Installed(one.package.clone())),
            _ if AnyProject::is_in(applet) => Self::project(applet, is_sandboxed),
            Some(one) => Self::installed(one, is_sandboxed),
            None if applet.as_os_str().eq_ignore_ascii_case(LAUNCHER) => {
                Ok(Self::Installed(Firmware::default().launcher()?))
            }
            None if applet.as_os_str().eq_ignore_ascii_case(SHOP) && !applet.is_file() => {
                Firmware::V3.shop().map(Self::Installed).context(SHOP)
            }
            None if brew_files::are_in(applet) => Ok(Self::File(applet.into())),
            None if applet.is_dir() => Self::project(applet, is_sandboxed),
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

    pub fn installed(
        Installed { package, origin }: &Installed,
        is_sandboxed: bool,
    ) -> Result<Self> {
        match origin {
            Origin::Preloaded | Origin::Standby => Self::preloaded(package, is_sandboxed),
            Origin::Downloaded => Ok(Self::Installed(package.clone())),
        }
    }

    fn project(folder: &Path, is_sandboxed: bool) -> Result<Self> {
        Ok(Self::Project { project: AnyProject::open(folder)?, is_sandboxed })
    }

    /// Under `cargo run`, an edited preloaded applet is built from its source.
    fn preloaded(package: &Package, is_sandboxed: bool) -> Result<Self> {
        let name: &str = &package.manifest().name;
        let edited: Option<Project> = ask_source_tree(|| source_tree::edited_project(name));
        let Some(project) = edited else { return Ok(Self::Installed(package.clone())) };
        let how: &str = if is_sandboxed { "for the sandbox" } else { "natively" };
        log::info!(
            "{name}'s source has changed since it was packed, so it is built {how}; \
             `cargo refresh` repacks it"
        );
        Ok(Self::Project { project: AnyProject::Rust(project.into()), is_sandboxed })
    }

    pub fn build(&self) -> Result<Package> {
        match self {
            Self::Installed(package) => Ok(package.clone()),
            Self::File(path) => brew_files::read_any_package(path),
            // Opening it again picks up an edited manifest.
            Self::Project { project, is_sandboxed } => {
                AnyProject::open(project.folder())?.build(*is_sandboxed, Progress::Shown)
            }
        }
    }

    /// Its package, if that is an add-on.
    pub fn add_on(&self) -> Option<Package> {
        if matches!(self, Self::Project { .. }) {
            return None;
        }
        self.build().ok().filter(|package| package.manifest().add_on.is_some())
    }

    pub fn is_shop(&self) -> bool {
        let Self::Installed(package) = self else { return false };
        Firmware::V3.shop().is_some_and(|shop| shop.is_same_as(package))
    }

    /// What `--watch` follows.
    pub fn files(&self) -> Result<Vec<PathBuf>> {
        match self {
            Self::Project { project, .. } => Ok(project.sources()),
            Self::File(path) => Ok(vec![path.clone()]),
            Self::Installed(package) => bail!(
                "{}: --watch needs a project folder or a package file",
                package.manifest().name
            ),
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

/// Asks what has been edited. A copy of `aee` from outside the build folder ignores the source.
pub fn ask_source_tree<T: Default>(question: impl FnOnce() -> Result<T>) -> T {
    let follows_source: bool = is_in_build_folder() && !standalone::is_game();
    let answer: Result<T> = if follows_source { question() } else { Ok(T::default()) };
    answer.unwrap_or_else(|error| {
        log::warn!("any edit to AEE's source is ignored, since cargo could not read it: {error:#}");
        T::default()
    })
}

/// Cargo marks its target folder as a cache.
fn is_in_build_folder() -> bool {
    let program: PathBuf = std::env::current_exe().unwrap_or_default();
    program.ancestors().nth(2).is_some_and(|folder| folder.join("CACHEDIR.TAG").exists())
}
