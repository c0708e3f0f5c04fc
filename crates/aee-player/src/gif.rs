//! Frames as an animated GIF, in virtual time.

use std::io::Write;

use aee_runtime::Picture;
use aee_sdk::{Color, Millis, Size};
use anyhow::Result;

/// GIF counts in hundredths of a second, and viewers slow down any frame shorter than two.
const SHORTEST_DELAY: u64 = 2;

/// A GIF that is being written.
pub struct Gif<W: Write> {
    /// After the first error nothing more is written, and that error is the result.
    encoder: Result<gif::Encoder<W>, gif::EncodingError>,
    /// A frame's delay is known only when the next one comes.
    waiting: Picture,
    waiting_since: Option<Millis>,
}

impl<W: Write> Gif<W> {
    /// Begins one for a screen of this size.
    pub fn new(writer: W, size: Size) -> Result<Self> {
        let mut encoder = gif::Encoder::new(writer, size.width as u16, size.height as u16, &[])?;
        encoder.set_repeat(gif::Repeat::Infinite)?;
        let waiting = Picture::from_fn(size, |_| Color::BLACK);
        Ok(Self { encoder: Ok(encoder), waiting, waiting_since: None })
    }

    fn delay_until(&self, at: Millis) -> u64 {
        at.0 / 10 - self.waiting_since.unwrap_or(at).0 / 10
    }

    /// Adds the frame that was shown at this time.
    pub fn add(&mut self, at: Millis, picture: &Picture) {
        // A state may bring another handset, and a GIF has one size.
        if picture.size() != self.waiting.size() {
            return;
        }
        match self.waiting_since {
            None => self.waiting_since = Some(at),
            Some(_) if *picture == self.waiting => return,
            Some(_) if self.delay_until(at) >= SHORTEST_DELAY => self.write_waiting(at),
            Some(_) => {}
        }
        self.waiting.clone_from(picture);
    }

    fn write_waiting(&mut self, until: Millis) {
        let Size { width, height } = self.waiting.size();
        let rgb: Vec<u8> = self.waiting.pixels().flat_map(Color::to_rgb).collect();
        let mut frame = gif::Frame::from_rgb_speed(width as u16, height as u16, &rgb, 10);
        frame.delay = self.delay_until(until).clamp(SHORTEST_DELAY, u16::MAX.into()) as u16;
        if let Ok(Err(error)) = self.encoder.as_mut().map(|encoder| encoder.write_frame(&frame)) {
            self.encoder = Err(error);
        }
        self.waiting_since = Some(until);
    }

    /// Shows the last frame until `end`, and gives the writer back.
    pub fn finish(mut self, end: Millis) -> Result<W> {
        self.write_waiting(end);
        Ok(self.encoder?.into_inner()?)
    }
}
