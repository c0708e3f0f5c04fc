//! Where applets' files are kept.

use std::collections::BTreeMap;
use std::str::FromStr;
use std::sync::Arc;
use std::{fmt, io};

use aee_formats::text::{self, TextError};

use crate::profile::Profile;

/// One of a handset's folders.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Folder {
    /// The folder of the package with this name.
    Private(String),
    /// The folder that every module can read.
    Shared,
    /// The handset's own record of demos and purchases, which no module can reach.
    Licences,
}

impl Folder {
    /// A relative path that no other folder has, such as `files/notes`.
    pub fn path(&self) -> String {
        match self {
            Self::Private(name) => format!("files/{}", name.to_lowercase()),
            Self::Shared => "shared".into(),
            Self::Licences => "licences".into(),
        }
    }
}

/// A name that is one plain file on every system, and so cannot lead out of its folder.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct FileName(Arc<Spelling>);

/// Every write goes through all of a folder's names, so none is copied or folded each time.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Spelling {
    exact: String,
    lower_case: String,
}

/// The crate for this brings a regex engine, which would be a tenth of every web page.
fn suits_windows(name: &str) -> bool {
    let stem: String = name.split('.').next().unwrap_or_default().to_ascii_lowercase();
    let is_device: bool = matches!(
        stem.as_bytes(),
        b"con"
            | b"prn"
            | b"aux"
            | b"nul"
            | [b'c', b'o', b'm', b'0'..=b'9']
            | [b'l', b'p', b't', b'0'..=b'9']
    );
    !is_device && !name.contains(['/', '\\', '?', '<', '>', ':', '*', '|', '"'])
}

impl FileName {
    /// The name, if it has 1 to 64 bytes, no dot or space at either end, and suits Windows.
    pub fn new(name: &str) -> Option<Self> {
        let is_plain: bool = (1..=64).contains(&name.len())
            && name == name.trim_matches(['.', ' '])
            && !name.contains(char::is_control)
            && suits_windows(name);
        is_plain.then(|| {
            Self(Arc::new(Spelling { exact: name.into(), lower_case: name.to_lowercase() }))
        })
    }

    /// The name as text.
    pub fn as_str(&self) -> &str {
        &self.0.exact
    }
}

impl FromStr for FileName {
    type Err = TextError;

    /// As [`Self::new`], with an error that gives the rule.
    fn from_str(name: &str) -> Result<Self, TextError> {
        Self::new(name).ok_or_else(|| {
            text::error(format!(
                "{name}: an applet's file name has 1 to 64 bytes, no dot or space at either end, \
                 none of / \\ : * ? \" < > |, and no device name such as NUL"
            ))
        })
    }
}

impl fmt::Display for FileName {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.as_str())
    }
}

impl fmt::Debug for FileName {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_tuple("FileName").field(&self.as_str()).finish()
    }
}

/// Keeps files. The runtime checks privileges and quotas before it calls.
#[allow(clippy::missing_errors_doc)]
pub trait Storage {
    /// Fills `buffer` from `offset` as far as the file goes, and returns the file's whole length.
    fn read(
        &self,
        folder: &Folder,
        name: &FileName,
        offset: u64,
        buffer: &mut [u8],
    ) -> io::Result<u64>;

    /// Makes or replaces a file. Whatever happens, it is then either all old or all new.
    fn write(&mut self, folder: &Folder, name: &FileName, bytes: &[u8]) -> io::Result<()>;

    /// Removes a file.
    fn remove(&mut self, folder: &Folder, name: &FileName) -> io::Result<()>;

    /// Each file's name and length, in order of name. A folder never written to is empty.
    fn list(&self, folder: &Folder) -> io::Result<Vec<(FileName, u64)>>;

    /// Finishes any change that it has put off. The handset calls this when it shuts down.
    fn flush(&mut self) {}

    /// The whole of a file.
    fn read_all(&self, folder: &Folder, name: &FileName) -> io::Result<Vec<u8>> {
        let mut bytes: Vec<u8> = Vec::new();
        // Another process may replace the file between learning its length and reading it.
        loop {
            let length: usize = self.read(folder, name, 0, &mut bytes)? as usize;
            let has_all: bool = length <= bytes.len();
            bytes.resize(length, 0);
            if has_all {
                return Ok(bytes);
            }
        }
    }
}

/// The most that one more file in a folder could hold, once `replaced` is gone.
///
/// # Errors
/// `StorageFull` if there is no place for it, and `AlreadyExists` if another file's name differs
/// only in letter case, since some systems would take them for one file.
pub fn free_space(
    storage: &dyn Storage,
    folder: &Folder,
    replaced: Option<&FileName>,
    profile: Profile,
) -> io::Result<u64> {
    const MAX_FILES: usize = 256;
    let mut files: Vec<(FileName, u64)> = storage.list(folder)?;
    files.retain(|(name, _)| Some(name) != replaced);
    let folded: Option<&String> = replaced.map(|name| &name.0.lower_case);
    if let Some((twin, _)) = files.iter().find(|(name, _)| Some(&name.0.lower_case) == folded) {
        let cause: String = format!("{twin} has that name in another letter case");
        return Err(io::Error::new(io::ErrorKind::AlreadyExists, cause));
    }
    let used: u64 = files.iter().map(|(_, length)| length).sum();
    let room: Option<u64> = profile.storage_bytes().checked_sub(used);
    Ok(room.filter(|_| files.len() < MAX_FILES).ok_or(io::ErrorKind::StorageFull)?)
}

/// Files that last as long as the value.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct MemoryStorage {
    folders: BTreeMap<Folder, BTreeMap<FileName, Vec<u8>>>,
}

impl Storage for MemoryStorage {
    fn read(
        &self,
        folder: &Folder,
        name: &FileName,
        offset: u64,
        buffer: &mut [u8],
    ) -> io::Result<u64> {
        let bytes: &[u8] = self
            .folders
            .get(folder)
            .and_then(|files| files.get(name))
            .ok_or(io::ErrorKind::NotFound)?;
        io::Read::read(&mut bytes.get(offset as usize..).unwrap_or_default(), buffer)
            .map(|_| bytes.len() as u64)
    }

    fn write(&mut self, folder: &Folder, name: &FileName, bytes: &[u8]) -> io::Result<()> {
        self.folders.entry(folder.clone()).or_default().insert(name.clone(), bytes.to_vec());
        Ok(())
    }

    fn remove(&mut self, folder: &Folder, name: &FileName) -> io::Result<()> {
        self.folders
            .get_mut(folder)
            .and_then(|files| files.remove(name))
            .map(drop)
            .ok_or(io::ErrorKind::NotFound.into())
    }

    fn list(&self, folder: &Folder) -> io::Result<Vec<(FileName, u64)>> {
        let files = self.folders.get(folder).into_iter().flatten();
        Ok(files.map(|(name, bytes)| (name.clone(), bytes.len() as u64)).collect())
    }
}
