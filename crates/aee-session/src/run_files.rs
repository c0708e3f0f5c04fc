//! The files that a run's applets see: the user's own, but for folders that a state stands in for.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::io;
use std::rc::Rc;

use aee_runtime::{FileName, Folder, MemoryStorage, Storage};

/// What each changed file held before, if it was there.
pub(crate) type Undo = BTreeMap<(Folder, FileName), Option<Vec<u8>>>;

/// Clones are the same files, so that a session keeps hold of what it gives to a handset.
#[derive(Clone)]
pub(crate) struct RunFiles(Rc<RefCell<Layers>>);

struct Layers {
    own: Box<dyn Storage>,
    /// Changes to these folders stay in memory, which leaves the user's newer files as they are.
    stand_ins: BTreeMap<Folder, MemoryStorage>,
    /// Kept only for a run that can be rewound.
    undo: Option<Undo>,
}

impl Layers {
    fn of(&self, folder: &Folder) -> &dyn Storage {
        self.stand_ins.get(folder).map_or(&*self.own, |stand_in| stand_in)
    }

    fn set(&mut self, folder: &Folder, name: &FileName, bytes: Option<&[u8]>) -> io::Result<()> {
        let storage: &mut dyn Storage = match self.stand_ins.get_mut(folder) {
            Some(stand_in) => stand_in,
            None => &mut *self.own,
        };
        match bytes {
            Some(bytes) => storage.write(folder, name, bytes),
            None => storage.remove(folder, name),
        }
    }

    fn change(&mut self, folder: &Folder, name: &FileName, bytes: Option<&[u8]>) -> io::Result<()> {
        let file = (folder.clone(), name.clone());
        if self.undo.as_ref().is_none_or(|undo| undo.contains_key(&file)) {
            return self.set(folder, name, bytes);
        }
        let before: io::Result<Vec<u8>> = self.of(folder).read_all(folder, name);
        self.set(folder, name, bytes)?;
        let before: Option<Vec<u8>> = match before {
            Ok(before) => Some(before),
            Err(error) if error.kind() == io::ErrorKind::NotFound => None,
            // What could not be read cannot be put back, and must not be taken for missing.
            Err(_) => return Ok(()),
        };
        self.undo.get_or_insert_default().insert(file, before);
        Ok(())
    }
}

impl RunFiles {
    pub(crate) fn new(own: Box<dyn Storage>) -> Self {
        Self(Rc::new(RefCell::new(Layers { own, stand_ins: BTreeMap::new(), undo: None })))
    }

    /// Hides the user's folder behind an empty one.
    pub(crate) fn stand_in_for(&self, folder: &Folder) {
        self.0.borrow_mut().stand_ins.insert(folder.clone(), MemoryStorage::default());
    }

    pub(crate) fn has_stand_ins(&self) -> bool {
        !self.0.borrow().stand_ins.is_empty()
    }

    pub(crate) fn replace_own(&self, own: Box<dyn Storage>) {
        std::mem::replace(&mut self.0.borrow_mut().own, own).flush();
    }

    /// What undoes the changes since the last call. From the first call on, they are noted.
    pub(crate) fn take_undo(&self) -> Undo {
        self.0.borrow_mut().undo.replace(Undo::new()).unwrap_or_default()
    }

    pub(crate) fn undo(&self, undo: &Undo) {
        for ((folder, name), before) in undo {
            let undone: io::Result<()> = self.0.borrow_mut().set(folder, name, before.as_deref());
            // A file that was made and removed again is gone already.
            if let Some(error) =
                undone.err().filter(|error| error.kind() != io::ErrorKind::NotFound)
            {
                log::warn!("{}/{name} could not be rewound: {error}", folder.path());
            }
        }
    }
}

impl Storage for RunFiles {
    fn read(
        &self,
        folder: &Folder,
        name: &FileName,
        offset: u64,
        buffer: &mut [u8],
    ) -> io::Result<u64> {
        self.0.borrow().of(folder).read(folder, name, offset, buffer)
    }

    fn write(&mut self, folder: &Folder, name: &FileName, bytes: &[u8]) -> io::Result<()> {
        self.0.borrow_mut().change(folder, name, Some(bytes))
    }

    fn remove(&mut self, folder: &Folder, name: &FileName) -> io::Result<()> {
        self.0.borrow_mut().change(folder, name, None)
    }

    fn list(&self, folder: &Folder) -> io::Result<Vec<(FileName, u64)>> {
        self.0.borrow().of(folder).list(folder)
    }

    fn flush(&mut self) {
        self.0.borrow_mut().own.flush();
    }

    fn read_all(&self, folder: &Folder, name: &FileName) -> io::Result<Vec<u8>> {
        self.0.borrow().of(folder).read_all(folder, name)
    }
}
