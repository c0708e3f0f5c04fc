//! Loads a map with its templates and tilesets, within limits, and says where it went wrong.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::fs::{self, Metadata};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use tiled::{Loader, Map, ResourceReader};

use crate::remarks::{Remarks, Subject};
use crate::screening::{Piece, Refusal, screen};

/// For a map and all that it refers to.
const MOST_MIB: u64 = 8;
const MOST_FILES: usize = 256;

/// The map, and the files that were tried, whether or not it loaded.
pub(crate) fn load(path: &Path, remarks: &mut Remarks) -> (Option<Map>, Vec<PathBuf>) {
    let progress: RefCell<Progress> = RefCell::default();
    let loaded: tiled::Result<Map> = Loader::with_reader(Files(&progress)).load_tmx_map(path);
    let progress: Progress = progress.into_inner();
    let map: Option<Map> = remarks.unless_refused(
        &progress.subject(),
        loaded.map_err(|error: tiled::Error| match error {
            tiled::Error::ResourceLoadingError { err, .. } => err.to_string(),
            other => other.to_string(),
        }),
    );
    (map, progress.paths)
}

#[derive(Default)]
struct Progress {
    paths: Vec<PathBuf>,
    bytes: u64,
    /// Where the last tag came from.
    place: Option<Place>,
}

#[derive(Clone, Copy)]
struct Place {
    /// An index into the paths, of which the map's is the first.
    file: usize,
    line: usize,
}

impl Progress {
    fn subject(&self) -> Subject {
        match self.place {
            None => Subject::map(),
            Some(Place { file: 0, line }) => Subject(format!("line {line}")),
            Some(Place { file, line }) => {
                Subject(format!("{}, line {line}", self.paths[file].display()))
            }
        }
    }

    fn read(&mut self, path: &Path) -> io::Result<String> {
        self.paths.push(path.to_owned());
        let metadata: Metadata = fs::metadata(path)?;
        self.bytes = self.bytes.saturating_add(metadata.len());
        if !metadata.is_file() {
            Err(io::Error::other("not a file"))
        } else if self.bytes > MOST_MIB << 20 || self.paths.len() > MOST_FILES {
            Err(io::Error::other(format!(
                "a map with its templates and tilesets may be at most {MOST_MIB} MiB, \
                 in {MOST_FILES} files"
            )))
        } else {
            fs::read_to_string(path)
        }
    }
}

struct Files<'a>(&'a RefCell<Progress>);

impl<'a> ResourceReader for Files<'a> {
    type Resource = Feed<'a>;
    type Error = io::Error;

    fn read_from(&mut self, path: &Path) -> io::Result<Feed<'a>> {
        let progress: &mut Progress = &mut self.0.borrow_mut();
        let file: usize = progress.paths.len();
        let text: String = progress.read(path).map_err(|error: io::Error| {
            let name: String = if file == 0 { "it".to_owned() } else { path.display().to_string() };
            io::Error::other(format!("cannot read {name}: {error}"))
        })?;
        let pieces: VecDeque<Piece> = screen(&text).map_err(|Refusal { line, cause }| {
            progress.place = Some(Place { file, line });
            io::Error::other(cause)
        })?;
        Ok(Feed { file, pieces, progress: self.0 })
    }
}

/// Hands over one piece a read, so that the last piece read is the one that an error is about.
struct Feed<'a> {
    file: usize,
    pieces: VecDeque<Piece>,
    progress: &'a RefCell<Progress>,
}

impl Read for Feed<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while self.pieces.pop_front_if(|piece: &mut Piece| piece.bytes.is_empty()).is_some() {}
        let Some(piece) = self.pieces.front_mut() else { return Ok(0) };
        self.progress.borrow_mut().place = Some(Place { file: self.file, line: piece.line });
        piece.bytes.read(buffer)
    }
}
