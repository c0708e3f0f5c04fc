//! The `.aee` file: a zip of `manifest.toml`, `module.wasm` and `resources/`.

use std::error::Error;
use std::io::{Cursor, Read, Write};

use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use super::{Manifest, Package, Resources};

const MANIFEST: &str = "manifest.toml";
const MODULE: &str = "module.wasm";
const RESOURCES: &str = "resources/";

/// Leaves room for folder entries beside the resources.
const MAX_ENTRIES: usize = 2 * Package::MAX_RESOURCES;

pub(super) fn read(bytes: &[u8]) -> Result<(Manifest, Vec<u8>, Resources), String> {
    let mut files: Resources = unzip(bytes, "an .aee package", Package::MAX_BYTES)?;
    let mut take = |name: &str| -> Result<Vec<u8>, String> {
        files.remove(name).ok_or_else(|| format!("it has no {name}"))
    };
    let in_manifest = |cause: &dyn Error| -> String { format!("{MANIFEST}: {cause}") };
    let text: String = String::from_utf8(take(MANIFEST)?).map_err(|error| in_manifest(&error))?;
    let manifest: Manifest = Manifest::from_toml(&text).map_err(|error| in_manifest(&error))?;
    let wasm: Vec<u8> = take(MODULE)?;
    let resources: Resources = files
        .into_iter()
        .filter_map(|(name, bytes)| Some((name.strip_prefix(RESOURCES)?.to_owned(), bytes)))
        .collect();
    Ok((manifest, wasm, resources))
}

/// The files in a zip of at most `limit` bytes, packed or unpacked. `what` names it in errors.
#[doc(hidden)]
pub fn unzip(bytes: &[u8], what: &str, limit: usize) -> Result<Resources, String> {
    if bytes.len() > limit {
        return Err(format!("it is over the limit of {limit} bytes"));
    }
    let mut archive: ZipArchive<Cursor<&[u8]>> = ZipArchive::new(Cursor::new(bytes))
        .map_err(|error| format!("it is not {what}: {error}"))?;
    if archive.len() > MAX_ENTRIES {
        return Err(format!("it has {} entries, and the limit is {MAX_ENTRIES}", archive.len()));
    }
    let mut files: Resources = Resources::new();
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

pub(super) fn write(
    manifest: &Manifest,
    wasm: &[u8],
    resources: &Resources,
) -> Result<Vec<u8>, Box<dyn Error>> {
    let manifest: String = toml::to_string(manifest)?;
    let resources =
        resources.iter().map(|(name, content)| (format!("{RESOURCES}{name}"), content.as_slice()));
    Ok(zip([(MANIFEST.into(), manifest.as_bytes()), (MODULE.into(), wasm)]
        .into_iter()
        .chain(resources))?)
}

/// The same files always give the same bytes.
#[doc(hidden)]
pub fn zip(files: impl Iterator<Item = (String, impl AsRef<[u8]>)>) -> std::io::Result<Vec<u8>> {
    let options: SimpleFileOptions = SimpleFileOptions::DEFAULT
        .compression_method(zip::CompressionMethod::Deflated)
        .system(zip::System::Unix);
    let mut archive: ZipWriter<Cursor<Vec<u8>>> = ZipWriter::new(Cursor::default());
    for (name, content) in files {
        archive.start_file(name, options)?;
        archive.write_all(content.as_ref())?;
    }
    Ok(archive.finish()?.into_inner())
}
