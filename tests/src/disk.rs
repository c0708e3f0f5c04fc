//! Files in memory that several sessions share.

use std::cell::RefCell;
use std::io;
use std::rc::Rc;

use aee_runtime::{FileName, Folder, MemoryStorage, Storage};

/// Outlives a session, as a disk does.
#[derive(Clone, Default)]
pub struct Disk(pub Rc<RefCell<MemoryStorage>>);

impl Storage for Disk {
    fn read(&self, folder: &Folder, name: &FileName, at: u64, to: &mut [u8]) -> io::Result<u64> {
        self.0.borrow().read(folder, name, at, to)
    }

    fn write(&mut self, folder: &Folder, name: &FileName, bytes: &[u8]) -> io::Result<()> {
        self.0.borrow_mut().write(folder, name, bytes)
    }

    fn remove(&mut self, folder: &Folder, name: &FileName) -> io::Result<()> {
        self.0.borrow_mut().remove(folder, name)
    }

    fn list(&self, folder: &Folder) -> io::Result<Vec<(FileName, u64)>> {
        self.0.borrow().list(folder)
    }
}
