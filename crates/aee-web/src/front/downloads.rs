//! Screenshots, GIFs and copies of states go to the browser's downloads.

use std::io::{self, Write};

use aee_player::{CaptureFile, CaptureStore};
use anyhow::Result;

use super::browser;

#[derive(Default)]
pub struct Downloads {
    count: u32,
}

struct Download {
    name: String,
    bytes: Vec<u8>,
}

impl CaptureStore for Downloads {
    fn create(&mut self, extension: &str) -> Result<Box<dyn CaptureFile>> {
        self.count += 1;
        Ok(Box::new(Download {
            name: format!("aee-{}.{extension}", self.count),
            bytes: Vec::new(),
        }))
    }
}

impl Write for Download {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.bytes.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl CaptureFile for Download {
    fn name(&self) -> String {
        self.name.clone()
    }

    fn commit(self: Box<Self>) -> Result<()> {
        browser::download(&self.name, &self.bytes);
        Ok(())
    }
}
