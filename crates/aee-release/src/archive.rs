//! Archives with one folder in them. The same files always give the same bytes.

use std::io::{Cursor, Write};
use std::path::Path;

use anyhow::{Context, Result};
use flate2::Compression;
use flate2::write::GzEncoder;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

/// 1980, which is also what a zip says. GNU tar warns of a file from 1970.
const MODIFIED_SECONDS: u64 = 315_532_800;

pub struct Entry {
    pub name: String,
    pub bytes: Vec<u8>,
    pub is_program: bool,
}

impl Entry {
    pub fn text(name: &str, text: String) -> Self {
        Self { name: name.into(), bytes: text.into(), is_program: false }
    }

    /// Named by its path from `folder`.
    pub fn read(path: &Path, folder: &Path) -> Result<Self> {
        Ok(Self {
            name: path.strip_prefix(folder)?.to_string_lossy().replace('\\', "/"),
            bytes: std::fs::read(path).with_context(|| path.display().to_string())?,
            is_program: false,
        })
    }

    fn mode(&self) -> u32 {
        if self.is_program { 0o755 } else { 0o644 }
    }
}

#[derive(Clone, Copy)]
pub enum Format {
    TarGz,
    Zip,
}

impl Format {
    pub fn extension(self) -> &'static str {
        match self {
            Self::TarGz => "tar.gz",
            Self::Zip => "zip",
        }
    }

    pub fn pack(self, folder: &str, entries: &[Entry]) -> Result<Vec<u8>> {
        match self {
            Self::TarGz => tar_gz(folder, entries),
            Self::Zip => zip(folder, entries),
        }
    }
}

fn tar_gz(folder: &str, entries: &[Entry]) -> Result<Vec<u8>> {
    let mut archive = tar::Builder::new(GzEncoder::new(Vec::new(), Compression::default()));
    for entry in entries {
        let mut header = tar::Header::new_gnu();
        header.set_size(entry.bytes.len() as u64);
        header.set_mode(entry.mode());
        header.set_mtime(MODIFIED_SECONDS);
        header.set_uid(0);
        header.set_gid(0);
        archive.append_data(&mut header, format!("{folder}/{}", entry.name), &entry.bytes[..])?;
    }
    Ok(archive.into_inner()?.finish()?)
}

fn zip(folder: &str, entries: &[Entry]) -> Result<Vec<u8>> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for entry in entries {
        let options = SimpleFileOptions::DEFAULT.unix_permissions(entry.mode());
        archive.start_file(format!("{folder}/{}", entry.name), options)?;
        archive.write_all(&entry.bytes)?;
    }
    Ok(archive.finish()?.into_inner())
}
