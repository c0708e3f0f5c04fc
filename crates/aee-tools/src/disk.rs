//! Reading and writing users' files, with errors that name them.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;

use aee_runtime::Package;
use anyhow::{Context, Result, ensure};

/// Reads a file of at most `limit` bytes.
pub fn read(path: &Path, limit: usize) -> Result<Vec<u8>> {
    let mut bytes: Vec<u8> = Vec::new();
    File::open(path)
        .and_then(|file| file.take(limit as u64 + 1).read_to_end(&mut bytes))
        .at(path)?;
    ensure!(bytes.len() <= limit, "{}: it is over the limit of {limit} bytes", path.display());
    Ok(bytes)
}

pub fn read_text(path: &Path, limit: usize) -> Result<String> {
    String::from_utf8(read(path, limit)?).context("it is not UTF-8 text").at(path)
}

pub fn read_package(path: &Path) -> Result<Package> {
    let is_brew = |extension: &std::ffi::OsStr| {
        ["mod", "mif"].iter().any(|brew| extension.eq_ignore_ascii_case(brew))
    };
    ensure!(
        !path.extension().is_some_and(is_brew),
        "{}: this is a real BREW file, and ARM modules are not supported; aee runs .aee packages",
        path.display()
    );
    Package::from_bytes(&read(path, Package::MAX_BYTES)?).at(path)
}

pub fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    std::fs::write(path, bytes).at(path)
}

/// Finds out before a long run that its result would have nowhere to go.
pub fn check_writable(path: &Path) -> Result<()> {
    let folder: &Path =
        path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(".".as_ref());
    ensure!(folder.is_dir(), "{}: there is no folder {}", path.display(), folder.display());
    ensure!(!path.is_dir(), "{}: it is a folder", path.display());
    Ok(())
}

/// Starts the name of each file that [`replace`] makes on its way.
pub const SCRATCH_PREFIX: &str = ".aee-";

/// Makes or replaces a file in one step, by way of the folder `scratch` on the same disk.
pub fn replace(path: &Path, bytes: &[u8], scratch: &Path) -> io::Result<()> {
    let mut builder: tempfile::Builder<'_, '_> = tempfile::Builder::new();
    builder.prefix(SCRATCH_PREFIX);
    // A temporary file is private by default, which the finished one should not be.
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
    let mut file: tempfile::NamedTempFile = builder.tempfile_in(scratch)?;
    file.write_all(bytes)?;
    file.as_file().sync_all()?;
    file.persist(path)?;
    Ok(())
}

/// A path or an argument as it would be typed in a command.
pub fn quoted(word: impl AsRef<std::ffi::OsStr>) -> String {
    shell_words::quote(&word.as_ref().to_string_lossy()).into_owned()
}

pub trait At<T> {
    /// Puts a file's name before an error.
    fn at(self, path: &Path) -> Result<T>;
}

impl<T, E: Into<anyhow::Error>> At<T> for Result<T, E> {
    fn at(self, path: &Path) -> Result<T> {
        self.map_err(|error| error.into().context(path.display().to_string()))
    }
}
