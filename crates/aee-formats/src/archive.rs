//! Zips, read within limits and written repeatably.

use std::collections::BTreeMap;
use std::error::Error;
use std::io::{Cursor, Read, Write};

use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

/// Twice the resources that a package may have, which leaves room for entries that are folders.
pub const MAX_ENTRIES: usize = 8192;

/// A zip's files, by name.
pub type Files = BTreeMap<String, Vec<u8>>;

/// A file or a folder in a zip.
#[non_exhaustive]
pub struct Entry {
    /// Its name as the zip spells it.
    pub name: String,
    /// Otherwise the name is in some system's code page, and was read as code page 437.
    pub has_utf8_name: bool,
    /// A symbolic link's content is the path that it leads to.
    pub is_link: bool,
    /// Its bytes, unpacked.
    pub content: Vec<u8>,
}

/// The files in a zip of at most `limit` bytes, packed or unpacked. `what` names it in errors.
pub fn unzip(bytes: &[u8], what: &str, limit: usize) -> Result<Files, String> {
    let files = entries(bytes, what, limit)?.into_iter().filter(|entry| !entry.name.ends_with('/'));
    Ok(files.map(|entry| (entry.name, entry.content)).collect())
}

/// As [`unzip`], with all that is known of each entry.
pub fn entries(bytes: &[u8], what: &str, limit: usize) -> Result<Vec<Entry>, String> {
    first_entries(bytes, what, limit, MAX_ENTRIES)
}

/// As [`entries`], but it unpacks no more than `count`.
pub fn first_entries(
    bytes: &[u8],
    what: &str,
    limit: usize,
    count: usize,
) -> Result<Vec<Entry>, String> {
    if bytes.len() > limit {
        return Err(format!("it is over the limit of {limit} bytes"));
    }
    let mut archive =
        ZipArchive::new(Cursor::new(bytes)).map_err(|error| match other_format(bytes) {
            Some(format) => format!("it is not {what}: it is {format}, and must be a zip"),
            None if !bytes.starts_with(b"PK") => format!("it is not {what}: it is not a zip"),
            None => format!("it is not {what}: it is cut short or damaged ({error})"),
        })?;
    if archive.len() > MAX_ENTRIES {
        return Err(format!("it has {} entries, and the limit is {MAX_ENTRIES}", archive.len()));
    }
    let mut entries: Vec<Entry> = Vec::new();
    let mut room: usize = limit;
    for index in 0..archive.len().min(count) {
        let entry: Entry = unzip_entry(&mut archive, index, room)
            .map_err(|error| format!("entry {}: {error}", index + 1))?;
        room = room.checked_sub(entry.content.len()).ok_or_else(|| {
            format!("{:.80} takes it past the limit of {limit} bytes unpacked", entry.name)
        })?;
        entries.push(entry);
    }
    Ok(entries)
}

/// Some tools pick the format by the file's extension, and fall back on their own.
fn other_format(bytes: &[u8]) -> Option<&'static str> {
    const SIGNATURES: [(usize, &[u8], &str); 4] = [
        (0, b"7z\xBC\xAF", "a 7z archive"),
        (0, b"Rar!", "a RAR archive"),
        (0, b"\x1F\x8B", "a gzip file"),
        (257, b"ustar", "a tar archive"),
    ];
    SIGNATURES.into_iter().find_map(|(offset, signature, format)| {
        bytes.get(offset..)?.starts_with(signature).then_some(format)
    })
}

/// Reads at most one byte more than `room`, whatever size the entry claims.
fn unzip_entry(
    archive: &mut ZipArchive<Cursor<&[u8]>>,
    index: usize,
    room: usize,
) -> Result<Entry, Box<dyn Error>> {
    let header: zip::read::ZipFileEntry<'_> = archive.by_index_data(index)?;
    let name: String = header.name()?.into_owned();
    if header.encrypted() {
        return Err(format!("{name:.80} is encrypted; zip it without a password").into());
    }
    let method: CompressionMethod = header.compression();
    if ![CompressionMethod::Stored, CompressionMethod::Deflated].contains(&method) {
        let advice: &str = "zip it with Deflate, or with no compression";
        return Err(format!("{name:.80} has the compression method {method}; {advice}").into());
    }
    let has_utf8_name: bool = str::from_utf8(header.name_raw()).is_ok();
    let is_link: bool = header.is_symlink();
    let mut content: Vec<u8> = Vec::new();
    archive
        .by_index(index)?
        .take(room as u64 + 1)
        .read_to_end(&mut content)
        .map_err(|error| format!("{name:.80}: {error}"))?;
    Ok(Entry { name, has_utf8_name, is_link, content })
}

/// The same files always give the same bytes.
pub fn zip(files: impl Iterator<Item = (String, impl AsRef<[u8]>)>) -> std::io::Result<Vec<u8>> {
    let options = SimpleFileOptions::DEFAULT
        .compression_method(CompressionMethod::Deflated)
        .system(zip::System::Unix);
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in files {
        archive.start_file(name, options)?;
        archive.write_all(content.as_ref())?;
    }
    Ok(archive.finish()?.into_inner())
}
