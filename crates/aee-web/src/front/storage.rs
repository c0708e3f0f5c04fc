//! Applets' files in the browser.

use std::collections::BTreeMap;
use std::io::{self, ErrorKind};

use aee_runtime::{FileName, Folder, Package, Storage};
use aee_session::RunConfig;

use super::browser;

/// Every page of a site shares one storage, whoever made it. So a package's folder and its licence
/// go by its first class as well as its name, and a stranger's package of the same name has others.
pub struct BrowserStorage {
    /// From each package's name, in lower case, to what follows that name in the browser.
    suffixes: BTreeMap<String, String>,
}

impl BrowserStorage {
    pub fn new(packages: &[Package]) -> Self {
        let suffix = |package: &Package| -> (String, String) {
            let class: u32 = package.manifest().class_ids().next().map_or(0, |class| class.0);
            (package.manifest().name.to_lowercase(), format!("@{class:08x}"))
        };
        Self { suffixes: packages.iter().map(suffix).collect() }
    }

    /// It has been told the date, by which terms are checked.
    pub fn for_run(config: &RunConfig) -> Self {
        let mut storage = Self::new(&config.packages);
        config.tell_date(&mut storage, browser::local_seconds() as i64);
        storage
    }

    fn folder(&self, folder: &Folder) -> io::Result<String> {
        let suffix: &str = match folder {
            Folder::Private(name) => {
                self.suffixes.get(&name.to_lowercase()).ok_or(ErrorKind::NotFound)?
            }
            _ => "",
        };
        Ok(format!("{}{suffix}/", folder.path()))
    }

    /// What follows a file's name in the browser.
    fn suffix(&self, folder: &Folder, name: &str) -> &str {
        self.suffixes.get(name).filter(|_| *folder == Folder::Licences).map_or("", String::as_str)
    }

    fn path(&self, folder: &Folder, name: &FileName) -> io::Result<String> {
        Ok(format!("{}{name}{}", self.folder(folder)?, self.suffix(folder, name.as_str())))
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
        let names: Vec<String> = browser::list_files(&self.folder(folder)?);
        let own_name = |stored: &String| -> Option<FileName> {
            let licensed = stored.split_once('@').filter(|_| *folder == Folder::Licences);
            let name: &str = licensed.map_or(stored, |(name, _)| name);
            FileName::new(name).filter(|_| stored[name.len()..] == *self.suffix(folder, name))
        };
        let mut names: Vec<FileName> = names.iter().filter_map(own_name).collect();
        names.sort();
        names
            .into_iter()
            .map(|name| Ok((name.clone(), self.read(folder, &name, 0, &mut [])?)))
            .collect()
    }
}
