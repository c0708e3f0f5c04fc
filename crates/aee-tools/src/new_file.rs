//! Writing a file so that a failure, or a killed process, leaves the earlier one whole.

use std::fs::{self, File};
use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use tempfile::TempPath;

/// Starts the name of each file that is still being written.
pub(crate) const SCRATCH_PREFIX: &str = ".aee-";
const MAX_LINKS: usize = 40;
const RENAME_ATTEMPTS: u32 = 200;
const RENAME_PAUSE: Duration = Duration::from_millis(5);

/// A file that takes its place only when it is [committed](Self::commit).
pub struct NewFile {
    writer: BufWriter<File>,
    /// Where it is being written and where it goes, unless it is a pipe or a device.
    rename: Option<(TempPath, PathBuf)>,
}

/// A pipe or a device has no earlier content to lose, and must not be replaced by a plain file.
pub(crate) fn is_stream(path: &Path) -> bool {
    let is_special = |metadata: fs::Metadata| -> bool { !metadata.is_file() && !metadata.is_dir() };
    path.metadata().is_ok_and(is_special) || path.starts_with("/dev/fd") || path == "/dev/stdout"
}

/// Deletes what killed processes left half written in a folder. A newer file may still be in use.
pub fn remove_abandoned(folder: &Path) {
    const ABANDONED: Duration = Duration::from_secs(3600);
    for entry in folder.read_dir().into_iter().flatten().flatten() {
        let modified: io::Result<SystemTime> = entry.metadata().and_then(|file| file.modified());
        let age: Option<Duration> = modified.ok().and_then(|time| time.elapsed().ok());
        let is_scratch: bool = entry.file_name().to_string_lossy().starts_with(SCRATCH_PREFIX);
        if is_scratch && age > Some(ABANDONED) {
            fs::remove_file(entry.path()).ok();
        }
    }
}

/// A link stays a link, and the file that it leads to is replaced.
fn follow_links(path: &Path) -> io::Result<PathBuf> {
    let mut path: PathBuf = std::path::absolute(path)?;
    for _ in 0..MAX_LINKS {
        let Ok(target) = path.read_link() else { return Ok(path) };
        path.pop();
        path.push(target);
    }
    Err(io::Error::other("its links go round in a circle"))
}

/// Windows does not replace a file that another program has open, as a virus scanner briefly does.
fn rename_patiently(from: &Path, to: &Path) -> io::Result<()> {
    const SHARING_VIOLATION: Option<i32> = Some(32);
    let is_in_use = |error: &io::Error| -> bool {
        cfg!(windows)
            && (error.kind() == ErrorKind::PermissionDenied
                || error.raw_os_error() == SHARING_VIOLATION)
    };
    for _ in 0..RENAME_ATTEMPTS {
        match fs::rename(from, to) {
            Err(error) if is_in_use(&error) => std::thread::sleep(RENAME_PAUSE),
            result => return result,
        }
    }
    Err(io::Error::new(ErrorKind::ResourceBusy, "another program has it open"))
}

impl NewFile {
    /// Begins a file that the user named.
    pub fn create(path: &Path) -> io::Result<Self> {
        if is_stream(path) {
            return Ok(Self { writer: BufWriter::new(File::create(path)?), rename: None });
        }
        let path: PathBuf = follow_links(path)?;
        let folder: &Path = path.parent().unwrap_or(&path);
        if path.is_dir() {
            return Err(io::Error::new(ErrorKind::IsADirectory, "it is a folder"));
        }
        if !folder.is_dir() {
            return Err(io::Error::new(ErrorKind::NotFound, "its folder does not exist"));
        }
        let file = Self::by_way_of(folder, &path)?;
        if let Ok(earlier) = path.metadata() {
            if earlier.permissions().readonly() {
                return Err(io::Error::new(ErrorKind::PermissionDenied, "it is read-only"));
            }
            // Not every file system has permissions to keep.
            file.writer.get_ref().set_permissions(earlier.permissions()).ok();
        }
        Ok(file)
    }

    /// Begins `path` in the folder `scratch`, which is on the same disk. No link is followed.
    pub fn by_way_of(scratch: &Path, path: &Path) -> io::Result<Self> {
        // Opened in the ordinary way, it gets an ordinary file's permissions and attributes.
        let file = tempfile::Builder::new()
            .prefix(SCRATCH_PREFIX)
            .make_in(scratch, |path| File::create_new(path))?;
        let (file, temporary): (File, TempPath) = file.into_parts();
        Ok(Self { writer: BufWriter::new(file), rename: Some((temporary, path.into())) })
    }

    /// Puts the file in its place, in one step.
    pub fn commit(self) -> io::Result<()> {
        let file: File = self.writer.into_inner()?;
        let Some((mut temporary, path)) = self.rename else { return Ok(()) };
        file.sync_all()?;
        drop(file);
        rename_patiently(&temporary, &path)?;
        temporary.disable_cleanup(true);
        Ok(())
    }
}

impl Write for NewFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.writer.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer.flush()
    }
}
