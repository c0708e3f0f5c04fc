//! Reads files within a limit on their size and number, and remembers which they were.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::fmt::Display;
use std::fs::{self, File, Metadata};
use std::io::Read;
use std::path::{Path, PathBuf};

use encoding_rs::{Encoding, UTF_8};
use imagesize::ImageSize;

use super::element::Element;
use super::error::{ReadError, Result};
use super::{json, xml};

/// For a map and all that it refers to, pictures aside.
const MOST_MIB: u64 = 8;
const MOST_FILES: usize = 256;
/// A picture's size is sought this far into it. A photograph's comes after its thumbnail.
const PICTURE_HEADER_BYTES: u64 = 256 << 10;

#[derive(Default)]
pub(super) struct Files {
    /// Those that were tried, whether or not they could be read.
    tried: Vec<PathBuf>,
    pictures: BTreeSet<PathBuf>,
    bytes: u64,
}

impl Files {
    /// The text of a file, which errors call `name` and place on the `line` that refers to it.
    pub fn text(&mut self, path: &Path, name: impl Display, line: Option<usize>) -> Result<String> {
        let unreadable =
            |cause: &dyn Display| ReadError::new(line, format!("cannot read {name}: {cause}"));
        let past_limit = || {
            let cause: String = format!(
                "cannot read {name}: a map with its templates and tilesets may be at most \
                 {MOST_MIB} MiB, in {MOST_FILES} files"
            );
            ReadError::past_limit(line, cause)
        };
        self.tried.push(path.to_owned());
        if self.tried.len() > MOST_FILES {
            return Err(past_limit());
        }
        let metadata: Metadata = fs::metadata(path).map_err(|error| unreadable(&error))?;
        if !metadata.is_file() {
            return Err(unreadable(&"not a file"));
        }
        self.bytes = self.bytes.saturating_add(metadata.len());
        if self.bytes > MOST_MIB << 20 {
            return Err(past_limit());
        }
        let bytes: Vec<u8> = fs::read(path).map_err(|error| unreadable(&error))?;
        decode(&bytes).map_err(|cause: String| unreadable(&cause))
    }

    /// The width and height of a picture, if it is there and in a common format.
    pub fn picture_size(&mut self, path: &Path) -> Option<[f64; 2]> {
        if !path.is_file() {
            return None;
        }
        self.pictures.insert(path.to_owned());
        let mut header: Vec<u8> = Vec::new();
        File::open(path).ok()?.take(PICTURE_HEADER_BYTES).read_to_end(&mut header).ok()?;
        let ImageSize { width, height } = imagesize::blob_size(&header).ok()?;
        Some([width as f64, height as f64])
    }

    pub fn into_paths(self) -> impl Iterator<Item = PathBuf> {
        self.tried.into_iter().chain(self.pictures)
    }
}

/// By the byte order mark, or else the XML declaration, or else as UTF-8.
fn decode(bytes: &[u8]) -> std::result::Result<String, String> {
    let (text, encoding, is_malformed): (Cow<str>, &Encoding, bool) =
        xml::declared_encoding(bytes).unwrap_or(UTF_8).decode(bytes);
    if is_malformed {
        let before: &str = text.split(char::REPLACEMENT_CHARACTER).next().unwrap_or_default();
        let line: usize = 1 + xml::count_newlines(before.as_bytes());
        let name: &str = encoding.name();
        return Err(format!("line {line} is not {name} text; save it as UTF-8, as Tiled does"));
    }
    Ok(text.into_owned())
}

/// Parses XML or JSON whose outermost tag must be `root`.
pub(super) fn parse(text: &str, root: &str) -> Result<Element> {
    let element: Element =
        if json::is_json(text) { json::to_element(&json::parse(text)?) } else { xml::parse(text)? };
    if element.name != root {
        return Err(element.error(format!("it holds <{:.40}>, and not <{root}>", element.name)));
    }
    Ok(element)
}

/// The path of what `file` refers to as `reference`.
pub(super) fn beside(file: &Path, reference: &str) -> PathBuf {
    file.parent().unwrap_or(file).join(reference)
}
