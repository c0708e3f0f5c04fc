//! Applets' files in the browser.

use std::collections::BTreeMap;
use std::io::{self, ErrorKind};

use aee_runtime::{FileName, Folder, Package, Storage};

use super::browser;

/// Every page of a site shares one storage, whoever made it. So a folder goes by its package's
/// first class as well as its name, and a stranger's package of the same name has another.
pub struct BrowserStorage {
    /// From each folder's own path to its path in the browser.
    folders: BTreeMap<String, String>,
}

impl BrowserStorage {
    pub fn new(packages: &[Package]) -> Self {
        let private = packages.iter().map(|package| {
            let path: String = Folder::Private(package.manifest().name.clone()).path();
            let class: u32 = package.manifest().class_ids().next().map_or(0, |class| class.0);
            (path.clone(), format!("{path}@{class:08x}/"))
        });
        Self { folders: private.chain([(Folder::Shared.path(), "shared/".into())]).collect() }
    }

    fn folder(&self, folder: &Folder) -> io::Result<&str> {
        Ok(self.folders.get(&folder.path()).ok_or(ErrorKind::NotFound)?)
    }

    fn path(&self, folder: &Folder, name: &FileName) -> io::Result<String> {
        Ok(format!("{}{name}", self.folder(folder)?))
    }
}

impl Storage for BrowserStorage {
    fn read(
        &self,
        folder: &Folder,
        name: &FileName,
        offset: u64,
        buffer: &mut [u8],
    ) -> io::Result<u64> {
        let length: Option<u32> =
            browser::read_file(&self.path(folder, name)?, offset as f64, buffer);
        Ok(length.ok_or(ErrorKind::NotFound)?.into())
    }

    fn write(&mut self, folder: &Folder, name: &FileName, bytes: &[u8]) -> io::Result<()> {
        self.path(folder, name).map(|path| browser::write_file(&path, bytes))
    }

    fn remove(&mut self, folder: &Folder, name: &FileName) -> io::Result<()> {
        let was_there: bool = browser::remove_file(&self.path(folder, name)?);
        if was_there { Ok(()) } else { Err(ErrorKind::NotFound.into()) }
    }

    fn list(&self, folder: &Folder) -> io::Result<Vec<(FileName, u64)>> {
        let names: Vec<String> = browser::list_files(self.folder(folder)?);
        let mut names: Vec<FileName> =
            names.iter().filter_map(|name| FileName::new(name)).collect();
        names.sort();
        names
            .into_iter()
            .map(|name| Ok((name.clone(), self.read(folder, &name, 0, &mut [])?)))
            .collect()
    }
}
