//! Reads a text file of bounded size, however its lines end.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, ensure};

const FILE_LIMIT: u64 = 32 << 20;

/// Any error begins with the file's name.
pub(crate) fn parse_file<T>(path: &Path, parse: impl FnOnce(&str) -> Result<T>) -> Result<T> {
    let read = || -> Result<T> {
        let mut bytes: Vec<u8> = Vec::new();
        File::open(path)?.take(FILE_LIMIT + 1).read_to_end(&mut bytes)?;
        ensure!(
            bytes.len() as u64 <= FILE_LIMIT,
            "larger than the limit of {} MiB",
            FILE_LIMIT >> 20
        );
        let text: &str = str::from_utf8(&bytes).context("not UTF-8 text")?;
        parse(&text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n"))
    };
    read().with_context(|| path.display().to_string())
}

/// The lines that are not blank, each with its number.
pub(crate) fn numbered_lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    (1..).zip(text.lines()).filter(|(_, line): &(usize, &str)| !line.trim().is_empty())
}
