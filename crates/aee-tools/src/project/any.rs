//! A project in either language.

use std::path::{Path, PathBuf};

use aee_runtime::Package;
use anyhow::Result;

use super::c::CProject;
use super::{Progress, Project};

/// An applet's folder.
pub enum AnyProject {
    /// It has a `Cargo.toml`.
    Rust(Box<Project>),
    /// It has an `aee.toml`, and C or C++ under `src`.
    C(Box<CProject>),
}

impl AnyProject {
    /// Whether the folder looks like a project.
    pub fn is_in(folder: &Path) -> bool {
        folder.join("Cargo.toml").exists() || CProject::is_in(folder)
    }

    /// Reads the project in this folder.
    pub fn open(folder: &Path) -> Result<Self> {
        Ok(if !folder.join("Cargo.toml").exists() && CProject::is_in(folder) {
            Self::C(CProject::open(folder)?.into())
        } else {
            Self::Rust(Project::open(folder)?.into())
        })
    }

    /// Where it is.
    pub fn folder(&self) -> &Path {
        match self {
            Self::Rust(project) => project.folder(),
            Self::C(project) => &project.folder,
        }
    }

    /// The files and folders that the package is made from. Some may not exist.
    pub fn sources(&self) -> Vec<PathBuf> {
        match self {
            Self::Rust(project) => project.sources(),
            Self::C(project) => project.sources(),
        }
    }

    /// Builds it. C is built for the sandbox, whatever is asked.
    pub fn build(&self, is_sandboxed: bool, progress: Progress) -> Result<Package> {
        match self {
            Self::Rust(project) if is_sandboxed => project.build_sandboxed(progress),
            Self::Rust(project) => project.build_native(progress),
            Self::C(project) => project.build(progress),
        }
    }
}
