//! Zips, read within limits and written repeatably.

use std::collections::BTreeMap;
use std::error::Error;
use std::io::{Cursor, Read, Write};

use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

/// Twice the resources that a package may have, which leaves room for entries that are folders.
const MAX_ENTRIES: usize = 8192;

/// A zip's files, by name.
pub type Files = BTreeMap<String, Vec<u8>>;

/// The files in a zip of at most `limit` bytes, packed or unpacked. `what` names it in errors.
pub fn unzip(bytes: &[u8], what: &str, limit: usize) -> Result<Files, String> {
    if bytes.len() > limit {
        return Err(format!("it is over the limit of {limit} bytes"));
    }
    let mut archive = ZipArchive::new(Cursor::new(bytes))
        .map_err(|error| format!("it is not {what}: {error}"))?;
    if archive.len() > MAX_ENTRIES {
        return Err(format!("it has {} entries, and the limit is {MAX_ENTRIES}", archive.len()));
    }
    let mut files = Files::new();
    let mut room: usize = limit;
    for index in 0..archive.len() {
        let (name, content): (String, Vec<u8>) = unzip_entry(&mut archive, index, room)
            .map_err(|error| format!("entry {}: {error}", index + 1))?;
        room = room.checked_sub(content.len()).ok_or_else(|| {
            format!("{name:.80} takes it past the limit of {limit} bytes unpacked")
        })?;
        if !name.ends_with('/') {
            files.insert(name, content);
        }
    }
    Ok(files)
}

/// Reads at most one byte more than `room`, whatever size the entry claims.
fn unzip_entry(
    archive: &mut ZipArchive<Cursor<&[u8]>>,
    index: usize,
    room: usize,
) -> Result<(String, Vec<u8>), Box<dyn Error>> {
    let entry: zip::read::ZipFile<'_, Cursor<&[u8]>> = archive.by_index(index)?;
    let name: String = entry.name()?.into_owned();
    let mut content: Vec<u8> = Vec::new();
    entry
        .take(room as u64 + 1)
        .read_to_end(&mut content)
        .map_err(|error| format!("{name:.80}: {error}"))?;
    Ok((name, content))
}

/// The same files always give the same bytes.
pub fn zip(files: impl Iterator<Item = (String, impl AsRef<[u8]>)>) -> std::io::Result<Vec<u8>> {
    let options = SimpleFileOptions::DEFAULT
        .compression_method(zip::CompressionMethod::Deflated)
        .system(zip::System::Unix);
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in files {
        archive.start_file(name, options)?;
        archive.write_all(content.as_ref())?;
    }
    Ok(archive.finish()?.into_inner())
}
