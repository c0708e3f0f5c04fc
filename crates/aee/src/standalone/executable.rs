//! Putting a payload into a copy of this program, and finding it there.
//!
//! A stamp among the program's constants describes the payload. So a copy whose end is lost still
//! knows that it is a game, and one that is signed later, which adds to its end, still works.

use std::path::{Path, PathBuf};

use aee_tools::disk::{self, At};
use anyhow::{Context, Result, anyhow, bail, ensure};
use xxhash_rust::xxh3::xxh3_64;

#[derive(Clone, Copy)]
#[repr(C)]
struct Stamp {
    /// Finds the stamp in the program's file.
    mark: [u8; 16],
    offset: u64,
    length: u64,
    digest: u64,
}

static STAMP: Stamp =
    Stamp { mark: *b"\xF0\x9DAEE game\x00\xC1\x7F\xE5\x8A\x1B", offset: 0, length: 0, digest: 0 };

#[allow(unsafe_code, reason = "the compiler must not take the stamp to be what it compiled")]
fn own_stamp() -> Stamp {
    // SAFETY: it points to a static that nothing writes while the program runs.
    unsafe { (&raw const STAMP).read_volatile() }
}

pub(super) fn has_payload() -> bool {
    own_stamp().length != 0
}

pub(super) fn read_payload(program: &Path) -> Result<Vec<u8>> {
    let stamp: Stamp = own_stamp();
    let payload: Vec<u8> = container::read(program, stamp)?;
    let cause: &str = if payload.len() as u64 != stamp.length {
        "part of it is missing"
    } else if xxh3_64(&payload) != stamp.digest {
        "its content has changed"
    } else {
        return Ok(payload);
    };
    bail!("this game is damaged: {cause}. Get a new copy; your saves are kept apart from it")
}

pub(super) fn write(path: &Path, payload: Vec<u8>) -> Result<()> {
    let own: PathBuf = std::env::current_exe().context("aee cannot find its own file")?;
    if path.canonicalize().is_ok_and(|real| own.canonicalize().is_ok_and(|own| own == real)) {
        return Err(anyhow!("that is aee itself")).at(path);
    }
    let mut program: Vec<u8> = std::fs::read(&own).at(&own)?;
    fill_in_stamp(&mut program, &payload).at(&own)?;
    disk::write(path, &container::join(program, payload).at(&own)?)?;
    #[cfg(unix)]
    make_executable(path).context("it could not be made executable").at(path)?;
    Ok(())
}

fn fill_in_stamp(program: &mut [u8], payload: &[u8]) -> Result<()> {
    let mark: [u8; 16] = own_stamp().mark;
    let places: Vec<usize> = memchr::memmem::find_iter(program, &mark).collect();
    ensure!(places.len() == 1, "it has been compressed or merged, and cannot be made into a game");
    let fields: [u64; 3] = [program.len() as u64, payload.len() as u64, xxh3_64(payload)];
    let after_mark = program[places[0] + mark.len()..].iter_mut();
    after_mark.zip(fields.into_iter().flat_map(u64::to_ne_bytes)).for_each(|(old, new)| *old = new);
    Ok(())
}

/// Whoever may read it may run it.
#[cfg(unix)]
fn make_executable(path: &Path) -> std::io::Result<()> {
    use std::os::unix::fs::PermissionsExt;

    let file: std::fs::Metadata = path.metadata()?;
    let mode: u32 = file.permissions().mode();
    if file.is_file() {
        std::fs::set_permissions(path, PermissionsExt::from_mode(mode | (mode & 0o444) >> 2))?;
    }
    Ok(())
}

/// Linux and Windows ignore what follows a program.
#[cfg(not(target_os = "macos"))]
mod container {
    use std::io::{Read, Seek, SeekFrom};

    use super::{Path, Result, Stamp};

    pub(super) fn join(program: Vec<u8>, payload: Vec<u8>) -> Result<Vec<u8>> {
        Ok([program, payload].concat())
    }

    pub(super) fn read(program: &Path, stamp: Stamp) -> Result<Vec<u8>> {
        let mut file = std::fs::File::open(program)?;
        let mut payload: Vec<u8> = Vec::new();
        file.seek(SeekFrom::Start(stamp.offset))?;
        file.take(stamp.length).read_to_end(&mut payload)?;
        Ok(payload)
    }
}

/// macOS runs only a signed program, so the payload becomes a section, and all is signed anew.
#[cfg(target_os = "macos")]
mod container {
    use super::{Path, Result, Stamp};

    const SECTION: &str = "aee_game";

    pub(super) fn join(program: Vec<u8>, payload: Vec<u8>) -> Result<Vec<u8>> {
        let mut joined: Vec<u8> = Vec::new();
        libsui::Macho::from(program)?
            .write_section(SECTION, payload)?
            .build_and_sign(&mut joined)?;
        Ok(joined)
    }

    pub(super) fn read(_: &Path, _: Stamp) -> Result<Vec<u8>> {
        Ok(libsui::find_section(SECTION)?.unwrap_or_default().into())
    }
}
