//! `--watch`: notices when an applet's sources are saved.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use anyhow::{Result, bail};
use notify::{EventKind, RecursiveMode, Watcher as _};

use crate::source::Source;
use crate::terminal;

/// One save is often several writes.
const QUIET_TIME: Duration = Duration::from_millis(100);

pub struct Watcher {
    changes: Receiver<()>,
    _watcher: notify::RecommendedWatcher,
}

impl Watcher {
    pub fn new(source: &Source) -> Result<Self> {
        let sources: Vec<PathBuf> = match source {
            Source::Project { project, .. } => project.sources(),
            Source::File(path) => vec![std::path::absolute(path)?],
            Source::Installed(package) => bail!(
                "{}: --watch needs a project folder or a package file",
                package.manifest().name
            ),
        };
        let sources: Vec<PathBuf> =
            sources.into_iter().map(|path| path.canonicalize().unwrap_or(path)).collect();
        let (sender, changes) = mpsc::channel::<()>();
        let watched: Vec<PathBuf> = sources.clone();
        let matters = move |path: &PathBuf| -> bool {
            !aee_tools::project::is_litter(path.file_name().unwrap_or_default())
                && watched.iter().any(|source| path.starts_with(source))
        };
        let mut watcher: notify::RecommendedWatcher =
            notify::recommended_watcher(move |event: notify::Result<notify::Event>| {
                if event.is_ok_and(|event| {
                    !matches!(event.kind, EventKind::Access(_)) && event.paths.iter().any(&matters)
                }) {
                    sender.send(()).ok();
                }
            })?;
        // Editors save by replacing a file, which only its folder sees.
        for folder in sources
            .iter()
            .filter_map(|source| source.parent())
            .filter(|folder| Path::is_dir(folder))
        {
            watcher.watch(folder, RecursiveMode::NonRecursive)?;
        }
        for folder in sources.iter().filter(|source| source.is_dir()) {
            watcher.watch(folder, RecursiveMode::Recursive)?;
        }
        Ok(Self { changes, _watcher: watcher })
    }

    /// Whether something was saved, waiting at most `patience` for the first sign of it.
    pub fn has_changed(&self, patience: Duration) -> bool {
        let has_changed: bool = self.changes.recv_timeout(patience).is_ok();
        while has_changed && self.changes.recv_timeout(QUIET_TIME).is_ok() {}
        has_changed
    }

    /// Waits for a save. Answers `false` on Ctrl-C.
    pub fn wait(&self) -> bool {
        terminal::catch_interrupts();
        while !terminal::is_interrupted() && !self.has_changed(QUIET_TIME) {}
        !terminal::is_interrupted()
    }
}
