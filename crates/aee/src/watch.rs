//! `--watch`: notices when an applet's sources are saved.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use anyhow::Result;
use notify::{EventKind, RecursiveMode, Watcher as _};

use crate::terminal;

/// One save is often several writes.
const QUIET_TIME: Duration = Duration::from_millis(100);

pub struct Watcher {
    changes: Receiver<()>,
    /// The system's thread reads them too.
    sources: Arc<Mutex<Vec<PathBuf>>>,
    watcher: notify::RecommendedWatcher,
}

fn lock(sources: &Mutex<Vec<PathBuf>>) -> MutexGuard<'_, Vec<PathBuf>> {
    sources.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The name by which the system reports a file, even one that is not there yet.
fn real_path(path: PathBuf) -> PathBuf {
    let in_real_folder = || -> Option<PathBuf> {
        Some(
            std::path::absolute(&path).ok()?.parent()?.canonicalize().ok()?.join(path.file_name()?),
        )
    };
    path.canonicalize().ok().or_else(in_real_folder).unwrap_or(path)
}

impl Watcher {
    pub fn new(first_sources: Vec<PathBuf>) -> Result<Self> {
        let (sender, changes) = mpsc::channel::<()>();
        let sources: Arc<Mutex<Vec<PathBuf>>> = Arc::default();
        let watched: Arc<Mutex<Vec<PathBuf>>> = sources.clone();
        let matters = move |path: &PathBuf| -> bool {
            !aee_tools::project::is_litter(path.file_name().unwrap_or_default())
                && lock(&watched).iter().any(|source| path.starts_with(source))
        };
        let watcher: notify::RecommendedWatcher =
            notify::recommended_watcher(move |event: notify::Result<notify::Event>| {
                if event.is_ok_and(|event| {
                    !matches!(event.kind, EventKind::Access(_)) && event.paths.iter().any(&matters)
                }) {
                    sender.send(()).ok();
                }
            })?;
        let mut watcher = Self { changes, sources, watcher };
        watcher.follow(first_sources)?;
        Ok(watcher)
    }

    /// Watches these from now on, since a save may bring in a new source.
    pub fn follow(&mut self, sources: Vec<PathBuf>) -> Result<()> {
        let sources: Vec<PathBuf> = sources.into_iter().map(real_path).collect();
        if std::mem::replace(&mut *lock(&self.sources), sources.clone()) == sources {
            return Ok(());
        }
        // Editors save by replacing a file, which only its folder sees.
        for folder in sources
            .iter()
            .filter_map(|source| source.parent())
            .filter(|folder| Path::is_dir(folder))
        {
            self.watcher.watch(folder, RecursiveMode::NonRecursive)?;
        }
        for folder in sources.iter().filter(|source| source.is_dir()) {
            self.watcher.watch(folder, RecursiveMode::Recursive)?;
        }
        Ok(())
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
