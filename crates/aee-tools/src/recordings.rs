//! Recordings on disk.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use aee_session::{RecordedSource, Recording};
use anyhow::Result;

use crate::disk::{self, At};

fn creation_time(path: &Path) -> Option<SystemTime> {
    path.metadata().ok()?.created().ok()
}

/// Writes a recording, with the place that its applet came from.
pub fn write(path: &Path, mut recording: Recording) -> Result<()> {
    let source: Option<&Path> = recording.replay.config.source.as_deref();
    let source: Option<PathBuf> = source.map(std::path::absolute).transpose()?;
    recording.source = source
        .filter(|source| source.to_str().is_some())
        .map(|path| RecordedSource { created: creation_time(&path), path });
    disk::write(path, &recording.to_bytes().at(path)?)
}

/// Reads a recording. Its run keeps the applet's source only if that can be trusted.
pub fn read(path: &Path) -> Result<Recording> {
    let mut recording = Recording::from_bytes(&disk::read(path, Recording::MAX_BYTES)?).at(path)?;
    // Building a project runs its code, so a stranger's recording must not get to pick one.
    let is_trusted = |RecordedSource { path, created }: &RecordedSource| -> bool {
        path.is_absolute() && (path.is_file() || creation_time(path) == *created)
    };
    recording.replay.config.source =
        recording.source.take().filter(is_trusted).map(|source| source.path);
    Ok(recording)
}
