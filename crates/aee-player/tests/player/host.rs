//! A computer in memory.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::path::Path;
use std::rc::Rc;

use aee_end_to_end::Disk;
use aee_player::{Choice, Entry, EntryKind, Host, Listing, Slot};
use aee_runtime::Storage;
use aee_session::RunConfig;
use anyhow::{Result, ensure};

/// 2026-03-04 05:06:07
const NOW: i64 = 1_772_600_767;

#[derive(Clone, Default)]
pub struct MemoryHost {
    pub files: Disk,
    pub states: Rc<RefCell<BTreeMap<String, Vec<u8>>>>,
    pub choices: Rc<RefCell<BTreeMap<String, String>>>,
    pub is_read_only: bool,
}

impl MemoryHost {
    /// What has been kept, as the text of a `settings.toml`.
    pub fn settings(&self) -> String {
        self.choices.borrow().iter().map(|(name, value)| format!("{name} = {value}\n")).collect()
    }
}

impl Host for MemoryHost {
    fn local_seconds(&self) -> i64 {
        NOW
    }

    fn keep_choices(&mut self, choices: &[Choice]) -> Result<()> {
        ensure!(!self.is_read_only, "the disk is read-only");
        for Choice { table, name, value } in choices {
            let name = table.map_or(name.to_string(), |table| format!("{table}.{name}"));
            self.choices.borrow_mut().insert(name, value.clone());
        }
        Ok(())
    }

    fn storage(&self, _: &RunConfig) -> Result<Box<dyn Storage>> {
        Ok(Box::new(self.files.clone()))
    }

    fn read_state(&self, slot: &Slot) -> Result<Option<Vec<u8>>> {
        Ok(self.states.borrow().get(&slot.path()).cloned())
    }

    fn write_state(&mut self, slot: &Slot, bytes: &[u8]) -> Result<()> {
        ensure!(!self.is_read_only, "the disk is read-only");
        self.states.borrow_mut().insert(slot.path(), bytes.into());
        Ok(())
    }

    fn remove_state(&mut self, slot: &Slot) -> Result<()> {
        self.states.borrow_mut().remove(&slot.path());
        Ok(())
    }

    /// Every folder holds a folder and a package.
    fn list(&self, folder: Option<&Path>) -> Result<Listing> {
        let folder = folder.unwrap_or("top".as_ref());
        let entries = [("games", EntryKind::Folder), ("蛇.aee", EntryKind::Package)]
            .map(|(name, kind)| Entry { name: name.into(), path: folder.join(name), kind });
        Ok(Listing { place: folder.display().to_string(), entries: entries.into() })
    }
}
