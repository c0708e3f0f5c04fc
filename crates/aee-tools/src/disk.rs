//! Reading and writing users' files, with errors that name them.

use std::ffi::OsStr;
use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;

use aee_formats::text::{printable, printable_path};
use aee_runtime::Package;
use anyhow::{Context, Result, anyhow};

use crate::new_file::{self, NewFile};

/// Reads a file of at most `limit` bytes.
pub fn read(path: &Path, limit: usize) -> Result<Vec<u8>> {
    let mut bytes: Vec<u8> = Vec::new();
    File::open(path)
        .and_then(|file| file.take(limit as u64 + 1).read_to_end(&mut bytes))
        .at(path)?;
    if bytes.len() > limit {
        return Err(anyhow!("it is over the limit of {limit} bytes")).at(path);
    }
    Ok(bytes)
}

/// Reads UTF-8 text of at most `limit` bytes.
pub fn read_text(path: &Path, limit: usize) -> Result<String> {
    String::from_utf8(read(path, limit)?).context("it is not UTF-8 text").at(path)
}

/// Reads an `.aee` file.
pub fn read_package(path: &Path) -> Result<Package> {
    Package::from_bytes(&read(path, Package::MAX_BYTES)?).at(path)
}

/// Makes or replaces a file, in one step.
pub fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    NewFile::create(path).and_then(|file| fill(file, bytes)).at(path)
}

/// As [`write()`], by way of the folder `scratch` on the same disk, and following no link.
pub fn replace(path: &Path, bytes: &[u8], scratch: &Path) -> io::Result<()> {
    fill(NewFile::by_way_of(scratch, path)?, bytes)
}

fn fill(mut file: NewFile, bytes: &[u8]) -> io::Result<()> {
    file.write_all(bytes)?;
    file.commit()
}

/// Finds out before a long run that its result would have nowhere to go.
pub fn check_writable(path: &Path) -> Result<()> {
    // Opening a pipe and closing it again would end its reader.
    if !new_file::is_stream(path) {
        NewFile::create(path).at(path)?;
    }
    Ok(())
}

/// A path or an argument as it would be typed in this system's shell.
pub fn quoted(word: impl AsRef<OsStr>) -> String {
    let word: String = printable(&word.as_ref().to_string_lossy());
    let is_plain =
        |letter: char| -> bool { letter.is_alphanumeric() || r"\/:._-~".contains(letter) };
    match cfg!(windows) {
        false => shell_words::quote(&word).into_owned(),
        true if !word.is_empty() && word.chars().all(is_plain) => word,
        true => format!("\"{}\"", word.replace('"', "\"\"")),
    }
}

/// Names the file that an error is about.
pub trait At<T> {
    /// Puts a file's name before an error.
    fn at(self, path: &Path) -> Result<T>;
}

impl<T, E: Into<anyhow::Error>> At<T> for Result<T, E> {
    fn at(self, path: &Path) -> Result<T> {
        self.map_err(|error| error.into().context(printable_path(path)))
    }
}

/// Whether the name ends in one of these extensions, in any letter case.
pub fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension()
        .is_some_and(|own| extensions.iter().any(|known| own.eq_ignore_ascii_case(known)))
}
