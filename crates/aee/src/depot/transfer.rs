//! Fetching one file of a catalogue, on a thread of its own.

use std::fs::File;
use std::io::{ErrorKind, Read};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Arc, Weak};
use std::time::Duration;

use aee_catalogue::{Progress, Transfer};
use anyhow::{Context, Result, bail, ensure};

use super::location::Location;
use super::web;

/// Whether asking after a transfer waits for its end.
#[derive(Clone, Copy)]
pub enum Pace {
    /// A command has nothing else to do, and a headless run must not depend on the network's speed.
    Waiting,
    /// The window goes on meanwhile.
    Background,
}

pub(super) struct Fetching {
    /// The thread stops when it finds this gone.
    received: Arc<AtomicUsize>,
    outcome: Receiver<Result<Vec<u8>>>,
    pace: Pace,
}

fn open_in(folder: &Path, path: &str) -> Result<File> {
    let root: PathBuf = folder.canonicalize().context("the catalogue's folder cannot be opened")?;
    let real: PathBuf =
        (folder.join(path).canonicalize()).with_context(|| format!("the folder has no {path}"))?;
    ensure!(real.starts_with(root), "it is a link that leaves the catalogue");
    // Reading a pipe would never end.
    ensure!(real.is_file(), "it is not a plain file");
    Ok(File::open(real)?)
}

/// Reads `limit` bytes and one more at most, by which the caller knows a file that is too large.
fn fetch(
    location: &Location,
    path: &str,
    limit: usize,
    received: &Weak<AtomicUsize>,
) -> Result<Vec<u8>> {
    let source: Box<dyn Read> = match location {
        Location::Web(address) => Box::new(web::get(address, path)?),
        Location::Folder(folder) => Box::new(open_in(folder, path)?),
    };
    let mut source = source.take(limit as u64 + 1);
    let mut bytes: Vec<u8> = Vec::new();
    let mut part: Vec<u8> = vec![0; 64 << 10];
    loop {
        match source.read(&mut part) {
            Ok(0) => return Ok(bytes),
            Ok(count) => bytes.extend_from_slice(&part[..count]),
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            Err(error) => return Err(web::explain(error.into())),
        }
        received.upgrade().context("it was cancelled")?.store(bytes.len(), Ordering::Relaxed);
    }
}

/// As a transfer would, but on this thread.
pub fn fetch_now(location: &Location, path: &str, limit: usize) -> Result<Vec<u8>> {
    fetch(location, path, limit, &Arc::downgrade(&Arc::default()))
}

pub(super) fn start(location: Location, path: &str, limit: usize, pace: Pace) -> Fetching {
    let received = Arc::<AtomicUsize>::default();
    let (sender, outcome) = mpsc::channel::<Result<Vec<u8>>>();
    let (path, counter): (String, Weak<AtomicUsize>) = (path.into(), Arc::downgrade(&received));
    std::thread::spawn(move || sender.send(fetch(&location, &path, limit, &counter)).ok());
    Fetching { received, outcome, pace }
}

impl Transfer for Fetching {
    fn poll(&mut self) -> Result<Progress<Vec<u8>>> {
        let patience: Duration = match self.pace {
            Pace::Waiting => Duration::MAX,
            Pace::Background => Duration::ZERO,
        };
        match self.outcome.recv_timeout(patience) {
            Ok(outcome) => outcome.map(Progress::Done),
            Err(RecvTimeoutError::Timeout) => {
                Ok(Progress::Received(self.received.load(Ordering::Relaxed)))
            }
            Err(RecvTimeoutError::Disconnected) => bail!("the transfer broke off"),
        }
    }
}
