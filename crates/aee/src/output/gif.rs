//! Frames as an animated GIF, in virtual time.

use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};

use aee_runtime::Picture;
use aee_sdk::{Color, Millis, Size};
use aee_tools::disk::At;
use anyhow::Result;

/// GIF counts in hundredths of a second, and viewers slow down any frame shorter than two.
const SHORTEST_DELAY: u64 = 2;

pub struct Gif {
    path: PathBuf,
    /// After the first error nothing more is written, and that error is the result.
    encoder: Result<gif::Encoder<BufWriter<File>>, gif::EncodingError>,
    /// A frame's delay is known only when the next one comes.
    waiting: (Millis, Picture),
    has_frame: bool,
}

impl Gif {
    pub fn create(path: &Path, size: Size) -> Result<Self> {
        let file: BufWriter<File> = BufWriter::new(File::create(path).at(path)?);
        let mut encoder: gif::Encoder<BufWriter<File>> =
            gif::Encoder::new(file, size.width as u16, size.height as u16, &[]).at(path)?;
        encoder.set_repeat(gif::Repeat::Infinite).at(path)?;
        let black: Picture = Picture::from_fn(size, |_| Color::BLACK);
        Ok(Self {
            path: path.into(),
            encoder: Ok(encoder),
            waiting: (Millis(0), black),
            has_frame: false,
        })
    }

    fn delay_until(&self, at: Millis) -> u64 {
        at.0 / 10 - self.waiting.0.0 / 10
    }

    pub fn add(&mut self, at: Millis, picture: &Picture) {
        if self.has_frame && *picture == self.waiting.1 {
            return;
        }
        if !self.has_frame {
            (self.waiting.0, self.has_frame) = (at, true);
        } else if self.delay_until(at) >= SHORTEST_DELAY {
            self.write_waiting(at);
        }
        self.waiting.1.clone_from(picture);
    }

    fn write_waiting(&mut self, until: Millis) {
        let Size { width, height } = self.waiting.1.size();
        let rgb: Vec<u8> = self.waiting.1.pixels().flat_map(Color::to_rgb).collect();
        let mut frame: gif::Frame<'_> =
            gif::Frame::from_rgb_speed(width as u16, height as u16, &rgb, 10);
        frame.delay = self.delay_until(until).clamp(SHORTEST_DELAY, u16::MAX.into()) as u16;
        if let Ok(Err(error)) = self.encoder.as_mut().map(|encoder| encoder.write_frame(&frame)) {
            self.encoder = Err(error);
        }
        self.waiting.0 = until;
    }

    pub fn finish(mut self, end: Millis) -> Result<()> {
        self.write_waiting(end.max(self.waiting.0));
        self.encoder.and_then(gif::Encoder::into_inner).at(&self.path)?.flush().at(&self.path)
    }
}
