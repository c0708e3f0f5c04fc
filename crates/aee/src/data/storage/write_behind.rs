//! Changes to files that wait for a thread to commit them. Only a file's latest content waits.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, ErrorKind};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use aee_runtime::{FileName, Folder, Storage};

/// Between batches, so that a flood of changes is a trickle of commits.
const PAUSE: Duration = Duration::from_millis(100);

/// A file that has been removed has none.
pub(super) type Content = Option<Arc<[u8]>>;

#[derive(Clone)]
struct Change {
    content: Content,
    /// The disk has never had the file, so removing it again leaves nothing to do.
    is_new: bool,
}

type Batch = BTreeMap<(Folder, FileName), Change>;

#[derive(Default)]
struct State {
    waiting: Batch,
    committing: Batch,
    /// The folders whose last change succeeded.
    writable: BTreeSet<Folder>,
    has_thread: bool,
    is_finishing: bool,
}

#[derive(Clone, Default)]
struct Shared(Arc<Mutex<State>>);

#[derive(Default)]
pub(super) struct WriteBehind {
    shared: Shared,
    thread: Option<JoinHandle<()>>,
}

impl WriteBehind {
    /// A change that went straight to the disk now might overtake an earlier one.
    pub(super) fn is_busy(&self) -> bool {
        self.shared.lock().has_thread
    }

    pub(super) fn is_writable(&self, folder: &Folder) -> bool {
        self.shared.lock().writable.contains(folder)
    }

    /// What the file will hold, if the disk may not have that yet.
    pub(super) fn content(&self, folder: &Folder, name: &FileName) -> Option<Content> {
        let state: MutexGuard<'_, State> = self.shared.lock();
        let file: (Folder, FileName) = (folder.clone(), name.clone());
        Some(state.waiting.get(&file).or(state.committing.get(&file))?.content.clone())
    }

    /// Oldest first.
    pub(super) fn changes_in(&self, folder: &Folder) -> Vec<(FileName, Content)> {
        let state: MutexGuard<'_, State> = self.shared.lock();
        let changes = state.committing.iter().chain(&state.waiting);
        let inside = changes.filter(|((place, _), _)| place == folder);
        inside.map(|((_, name), change)| (name.clone(), change.content.clone())).collect()
    }

    /// Makes a change now, in the caller's thread.
    pub(super) fn commit(
        &self,
        disk: &mut impl Storage,
        folder: &Folder,
        name: &FileName,
        bytes: Option<&[u8]>,
    ) -> io::Result<()> {
        self.shared.commit(disk, folder, name, bytes)
    }

    /// Makes a change soon.
    pub(super) fn push(
        &mut self,
        disk: &(impl Storage + Clone + Send + 'static),
        folder: &Folder,
        name: &FileName,
        bytes: Option<&[u8]>,
        existed: bool,
    ) -> io::Result<()> {
        let mut state: MutexGuard<'_, State> = self.shared.lock();
        if !state.has_thread {
            let shared: Shared = self.shared.clone();
            let disk = disk.clone();
            self.thread = Some(thread::Builder::new().spawn(move || shared.commit_batches(disk))?);
            state.has_thread = true;
        }
        let file: (Folder, FileName) = (folder.clone(), name.clone());
        let is_new: bool = state.waiting.remove(&file).map_or(!existed, |earlier| earlier.is_new);
        if bytes.is_some() || !is_new {
            state.waiting.insert(file, Change { content: bytes.map(Arc::from), is_new });
        }
        Ok(())
    }

    /// Waits until every change is on the disk.
    pub(super) fn finish(&mut self) {
        if let Some(thread) = self.thread.take() {
            self.shared.lock().is_finishing = true;
            thread.thread().unpark();
            thread.join().ok();
            self.shared.lock().is_finishing = false;
        }
    }
}

impl Drop for WriteBehind {
    fn drop(&mut self) {
        self.finish();
    }
}

impl Shared {
    fn lock(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn commit(
        &self,
        disk: &mut impl Storage,
        folder: &Folder,
        name: &FileName,
        bytes: Option<&[u8]>,
    ) -> io::Result<()> {
        let outcome: io::Result<()> = match bytes {
            Some(bytes) => disk.write(folder, name, bytes),
            None => disk.remove(folder, name),
        };
        match &outcome {
            Ok(()) => self.lock().writable.extend(bytes.map(|_| folder.clone())),
            Err(error) if error.kind() == ErrorKind::NotFound && bytes.is_none() => {}
            Err(_) => _ = self.lock().writable.remove(folder),
        }
        outcome
    }

    fn commit_batches(&self, mut disk: impl Storage) {
        while let Some(batch) = self.next_batch() {
            for ((folder, name), change) in in_safe_order(&batch) {
                let bytes: Option<&[u8]> = change.content.as_deref();
                // The disk reports a failed write. The file that it was to succeed must stay.
                if bytes.is_some() || self.lock().writable.contains(folder) {
                    self.commit(&mut disk, folder, name, bytes).ok();
                }
            }
            self.lock().committing.clear();
            if !self.lock().is_finishing {
                thread::park_timeout(PAUSE);
            }
        }
    }

    fn next_batch(&self) -> Option<Batch> {
        let mut state: MutexGuard<'_, State> = self.lock();
        state.committing = std::mem::take(&mut state.waiting);
        state.has_thread = !state.committing.is_empty();
        state.has_thread.then(|| state.committing.clone())
    }
}

/// Removals come last, so that a crash cannot take an old save before its successor is there. One
/// that makes way for its own name in another letter case comes first: that may be the same file.
fn in_safe_order(batch: &Batch) -> Vec<(&(Folder, FileName), &Change)> {
    let fold = |(folder, name): &(Folder, FileName)| (folder.clone(), name.as_str().to_lowercase());
    let writes = batch.iter().filter(|(_, change)| change.content.is_some());
    let written: BTreeSet<(Folder, String)> = writes.map(|(file, _)| fold(file)).collect();
    let mut changes: Vec<(&(Folder, FileName), &Change)> = batch.iter().collect();
    changes.sort_by_cached_key(|(file, change)| {
        (!written.contains(&fold(file)), change.content.is_some())
    });
    changes
}
