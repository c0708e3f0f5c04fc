//! A project in any language.

use std::path::{Path, PathBuf};

use aee_runtime::Package;
use anyhow::Result;

use super::brew::BrewProject;
use super::c::CProject;
use super::settings::Settings;
use super::{Progress, Project};

/// An applet's folder.
pub enum AnyProject {
    /// It has a `Cargo.toml`.
    Rust(Box<Project>),
    /// It has an `aee.toml`, and C or C++ under `src`.
    C(Box<CProject>),
    /// Its `aee.toml` has a `[brew]` table.
    Brew(Box<BrewProject>),
}

impl AnyProject {
    /// Whether the folder looks like a project.
    pub fn is_in(folder: &Path) -> bool {
        folder.join("Cargo.toml").exists() || folder.join(Settings::FILE).exists()
    }

    /// Reads the project in this folder.
    pub fn open(folder: &Path) -> Result<Self> {
        if folder.join("Cargo.toml").exists() || !folder.join(Settings::FILE).exists() {
            return Ok(Self::Rust(Project::open(folder)?.into()));
        }
        let mut settings = Settings::read(folder)?;
        Ok(match settings.brew.take() {
            Some(brew) => Self::Brew(BrewProject::new(folder, settings, brew)?.into()),
            None => Self::C(CProject::new(folder, settings)?.into()),
        })
    }

    /// Where it is.
    pub fn folder(&self) -> &Path {
        match self {
            Self::Rust(project) => project.folder(),
            Self::C(project) => &project.folder,
            Self::Brew(project) => &project.folder,
        }
    }

    /// The files and folders that the package is made from. Some may not exist.
    pub fn sources(&self) -> Vec<PathBuf> {
        match self {
            Self::Rust(project) => project.sources(),
            Self::C(project) => project.sources(),
            Self::Brew(project) => project.sources(),
        }
    }

    /// Builds it. Only Rust has the choice: C is built for the sandbox, and BREW for ARM.
    pub fn build(&self, is_sandboxed: bool, progress: Progress) -> Result<Package> {
        match self {
            Self::Rust(project) if is_sandboxed => project.build_sandboxed(progress),
            Self::Rust(project) => project.build_native(progress),
            Self::C(project) => project.build(progress),
            Self::Brew(project) => project.build(progress),
        }
    }
}
