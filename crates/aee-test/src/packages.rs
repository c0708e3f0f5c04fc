//! Ways to get the applet under test. Paths are from the package's folder, where `cargo test` runs.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::{Mutex, PoisonError};

use aee_runtime::Package;
use aee_session::preloaded;
use aee_tools::project::{AnyProject, Progress, Project};
use aee_tools::{brew_files, source_tree};
use anyhow::{Context, Result};

use crate::or_panic;

/// The tests of one program share each build, or its error.
#[track_caller]
fn once(key: String, make: impl FnOnce() -> Result<Package>) -> Package {
    static BUILDS: Mutex<BTreeMap<String, Result<Package, String>>> = Mutex::new(BTreeMap::new());
    let built: Result<Package, String> = BUILDS
        .lock()
        .unwrap_or_else(PoisonError::into_inner)
        .entry(key)
        .or_insert_with(|| make().map_err(|error| format!("{error:#}")))
        .clone();
    or_panic(built.map_err(anyhow::Error::msg))
}

/// Builds a project for the sandbox, where cycles and memory are measured.
///
/// # Panics
/// If it does not build. Without the wasm target, the message has the command that adds it.
#[track_caller]
pub fn build(project: impl AsRef<Path>) -> Package {
    let folder: &Path = project.as_ref();
    once(format!("sandboxed {folder:?}"), || {
        AnyProject::open(folder)?.build(true, Progress::Hidden)
    })
}

/// Builds a project as a dynamic library. That needs no extra target, and measures nothing.
///
/// # Panics
/// If it does not build.
#[track_caller]
pub fn build_native(project: impl AsRef<Path>) -> Package {
    let folder: &Path = project.as_ref();
    once(format!("native {folder:?}"), || Project::open(folder)?.build_native(Progress::Hidden))
}

/// A project's manifest and resources, around its `MODULE` as linked into this test. It needs no
/// build of its own, a debugger can step into it, and it measures nothing.
///
/// # Panics
/// If the project cannot be read.
#[track_caller]
pub fn linked(project: impl AsRef<Path>, module: aee_sdk::Module) -> Package {
    or_panic(Project::open(project.as_ref()).and_then(|project| project.linked(module)))
}

/// Reads an `.aee` package. With the feature `brew`, it may also be a BREW module: its `.mod`, its
/// folder or a zip of that.
///
/// # Panics
/// If it cannot be read.
#[track_caller]
pub fn load(package: impl AsRef<Path>) -> Package {
    or_panic(brew_files::read_any_package(package.as_ref()))
}

/// A package that comes with `aee`, such as `tank`. It is rebuilt if its source has been edited,
/// or if the environment variable `AEE_REBUILD_PRELOADED` is set.
///
/// # Panics
/// If there is none of this name, or as [`build`].
#[track_caller]
pub fn preloaded(name: &str) -> Package {
    once(format!("preloaded {name}"), || {
        if std::env::var_os("AEE_REBUILD_PRELOADED").is_some() {
            return source_tree::project(name)?.build_sandboxed(Progress::Hidden);
        }
        let Some(project) = source_tree::edited_project(name)? else {
            return preloaded::package(name);
        };
        project.build_sandboxed(Progress::Hidden).with_context(|| {
            format!("{name}'s source has changed, so its old package is not measured")
        })
    })
}
