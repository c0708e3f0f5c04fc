//! Keeps an applet that floods the disk from slowing the handset.
//!
//! A listing or a commit takes a real disk hundreds of times longer than the tariff says. Calls go
//! straight to the disk for as long as that takes a small share of the time, which is always so for
//! an ordinary applet. Past that share, listings are reused and changes are committed in the
//! background. The applet gets the same answers either way.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::io::{self, ErrorKind, Read};
use std::time::{Duration, Instant};

use aee_runtime::{FileName, Folder, Storage};

use super::write_behind::{Content, WriteBehind};

/// The disk may take one part in this many of the time,
const SHARE: u32 = 10;
/// and may save up its share of this long.
const WINDOW: Duration = Duration::from_secs(1);

/// Decides whether there is time to go to the disk.
pub trait Allowance {
    fn has_time(&self) -> bool;
    fn spend(&self, time: Duration);
}

/// Holds the moment at which the time spent so far will have been the disk's fair share.
#[derive(Default)]
pub struct WallClockShare(Cell<Option<Instant>>);

impl Allowance for WallClockShare {
    fn has_time(&self) -> bool {
        self.0.get().is_none_or(|repaid| repaid <= Instant::now() + WINDOW)
    }

    fn spend(&self, time: Duration) {
        let now = Instant::now();
        self.0.set(Some(self.0.get().map_or(now, |repaid| repaid.max(now)) + time * SHARE));
    }
}

type Listing = BTreeMap<FileName, u64>;

pub struct Throttled<Disk, Time> {
    disk: Disk,
    allowance: Time,
    /// As last read from the disk, with every change that this handset has made.
    listings: RefCell<BTreeMap<Folder, Listing>>,
    deferred: WriteBehind,
}

impl<Disk: Storage + Clone + Send + 'static, Time: Allowance> Throttled<Disk, Time> {
    pub(super) fn new(disk: Disk, allowance: Time) -> Self {
        Self { disk, allowance, listings: RefCell::default(), deferred: WriteBehind::default() }
    }

    fn with_listing<T>(
        &self,
        folder: &Folder,
        work: impl FnOnce(&mut Listing) -> T,
    ) -> io::Result<T> {
        let mut listings = self.listings.borrow_mut();
        match listings.get_mut(folder).filter(|_| !self.allowance.has_time()) {
            Some(listing) => Ok(work(listing)),
            None => {
                listings.remove(folder);
                Ok(work(listings.entry(folder.clone()).or_insert(self.read_listing(folder)?)))
            }
        }
    }

    fn read_listing(&self, folder: &Folder) -> io::Result<Listing> {
        let start = Instant::now();
        // These come first, so that a change that is committed meanwhile is seen in one or the other.
        let changes: Vec<(FileName, Content)> = self.deferred.changes_in(folder);
        let files: io::Result<Vec<(FileName, u64)>> = self.disk.list(folder);
        self.allowance.spend(start.elapsed());
        let mut listing = Listing::from_iter(files?);
        for (name, content) in changes {
            note(&mut listing, &name, content.as_deref());
        }
        Ok(listing)
    }

    /// Writes a file, or with no bytes removes it.
    fn change(&mut self, folder: &Folder, name: &FileName, bytes: Option<&[u8]>) -> io::Result<()> {
        let must_wait: bool = !self.allowance.has_time() || self.deferred.is_busy();
        // Only the disk can say that it is full or read-only, so it must have taken a change before.
        if must_wait && self.deferred.is_writable(folder) {
            let existed: bool = self.with_listing(folder, |listing| note(listing, name, bytes))?;
            if bytes.is_none() && !existed {
                return Err(ErrorKind::NotFound.into());
            }
            return self.deferred.push(&self.disk, folder, name, bytes, existed).inspect_err(
                |_| {
                    self.listings.get_mut().remove(folder);
                },
            );
        }
        self.deferred.finish();
        let start = Instant::now();
        let outcome: io::Result<()> = self.deferred.commit(&mut self.disk, folder, name, bytes);
        self.allowance.spend(start.elapsed());
        if let (Ok(()), Some(listing)) = (&outcome, self.listings.get_mut().get_mut(folder)) {
            note(listing, name, bytes);
        }
        outcome
    }
}

/// Answers whether the file was listed before.
fn note(listing: &mut Listing, name: &FileName, bytes: Option<&[u8]>) -> bool {
    match bytes {
        Some(bytes) => listing.insert(name.clone(), bytes.len() as u64).is_some(),
        None => listing.remove(name).is_some(),
    }
}

impl<Disk: Storage + Clone + Send + 'static, Time: Allowance> Storage for Throttled<Disk, Time> {
    /// Opening a file takes about what it is charged, so reads are never held back.
    fn read(
        &self,
        folder: &Folder,
        name: &FileName,
        offset: u64,
        buffer: &mut [u8],
    ) -> io::Result<u64> {
        let Some(content) = self.deferred.content(folder, name) else {
            return self.disk.read(folder, name, offset, buffer);
        };
        let bytes: &[u8] = content.as_deref().ok_or(ErrorKind::NotFound)?;
        bytes.get(offset as usize..).unwrap_or_default().read(buffer).map(|_| bytes.len() as u64)
    }

    fn write(&mut self, folder: &Folder, name: &FileName, bytes: &[u8]) -> io::Result<()> {
        self.change(folder, name, Some(bytes))
    }

    fn remove(&mut self, folder: &Folder, name: &FileName) -> io::Result<()> {
        self.change(folder, name, None)
    }

    fn list(&self, folder: &Folder) -> io::Result<Vec<(FileName, u64)>> {
        self.with_listing(folder, |listing| {
            listing.iter().map(|(name, length)| (name.clone(), *length)).collect()
        })
    }

    fn flush(&mut self) {
        self.deferred.finish();
    }
}
