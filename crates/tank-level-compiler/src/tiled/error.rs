//! Why a file cannot be read, and where.

use std::fmt::Display;
use std::path::Path;
use std::rc::Rc;

use crate::remarks::Subject;

pub(super) type Result<T> = std::result::Result<T, ReadError>;

#[derive(Clone, Debug)]
pub(super) struct ReadError {
    /// Nothing for the map itself.
    file: Option<Rc<Path>>,
    line: Option<usize>,
    /// Shared, as a map may name one unreadable tileset many times.
    pub cause: Rc<str>,
    /// Such an error refuses the map even if the level could do without the file.
    pub is_past_limit: bool,
}

impl ReadError {
    pub fn new(line: Option<usize>, cause: impl Display) -> Self {
        Self { file: None, line, cause: cause.to_string().into(), is_past_limit: false }
    }

    pub fn past_limit(line: Option<usize>, cause: impl Display) -> Self {
        Self { is_past_limit: true, ..Self::new(line, cause) }
    }

    /// Names the file, unless the error is from another that this one refers to.
    pub fn in_file(mut self, path: &Path) -> Self {
        self.file.get_or_insert_with(|| path.into());
        self
    }

    pub fn subject(&self) -> Subject {
        match (&self.file, self.line) {
            (None, None) => Subject::map(),
            (None, Some(line)) => Subject(format!("line {line}")),
            (Some(file), None) => Subject(file.display().to_string()),
            (Some(file), Some(line)) => Subject(format!("{}, line {line}", file.display())),
        }
    }
}
