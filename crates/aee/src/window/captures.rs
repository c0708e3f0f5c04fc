//! Screenshots, GIFs and copies of states go in the working folder, and never replace a file.

use std::io::{self, Write};
use std::path::PathBuf;

use aee_player::{CaptureFile, CaptureStore};
use aee_tools::disk::At;
use aee_tools::new_file::NewFile;
use anyhow::Result;

pub(super) struct WorkingFolder;

struct Capture {
    path: PathBuf,
    file: NewFile,
}

impl CaptureStore for WorkingFolder {
    fn create(&mut self, extension: &str) -> Result<Box<dyn CaptureFile>> {
        let mut paths =
            (1..).map(|number: u32| PathBuf::from(format!("aee-{number:03}.{extension}")));
        let path: PathBuf = paths.find(|path| !path.exists()).unwrap_or_default();
        Ok(Box::new(Capture { file: NewFile::create(&path).at(&path)?, path }))
    }
}

impl CaptureFile for Capture {
    fn name(&self) -> String {
        self.path.display().to_string()
    }

    fn commit(self: Box<Self>) -> Result<()> {
        self.file.commit().at(&self.path)
    }
}

impl Write for Capture {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}
