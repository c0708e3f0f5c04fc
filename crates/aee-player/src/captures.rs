//! The screenshot and GIF keys.

use std::io::Write;

use aee_runtime::Handset;
use anyhow::Result;

use crate::gif::Gif;

/// Where a front keeps the user's screenshots and GIFs.
pub trait CaptureStore {
    /// Begins a file with this extension, under a name that no other has.
    fn create(&mut self, extension: &str) -> Result<Box<dyn CaptureFile>>;
}

/// A screenshot or a GIF that is being written.
pub trait CaptureFile: Write {
    /// What the user knows it by.
    fn name(&self) -> String;

    /// Keeps it. A file that is dropped without this leaves nothing behind.
    fn commit(self: Box<Self>) -> Result<()>;
}

pub(crate) struct Captures {
    store: Box<dyn CaptureStore>,
    gif: Option<Gif<Box<dyn CaptureFile>>>,
}

fn save(file: Box<dyn CaptureFile>) -> Result<String> {
    let news: String = format!("Saved {}", file.name());
    file.commit().map(|()| news)
}

/// Each method's text is news for the user.
impl Captures {
    pub(crate) fn new(store: Box<dyn CaptureStore>) -> Self {
        Self { store, gif: None }
    }

    pub(crate) fn screenshot(&mut self, handset: &Handset) -> Result<String> {
        let mut file: Box<dyn CaptureFile> = self.store.create("png")?;
        file.write_all(&handset.screen().to_png()?)?;
        save(file)
    }

    pub(crate) fn toggle_gif(&mut self, handset: &Handset) -> Result<String> {
        if let Some(news) = self.stop_gif(handset) {
            return news;
        }
        let file: Box<dyn CaptureFile> = self.store.create("gif")?;
        let news: String = format!("Recording {}", file.name());
        self.gif = Some(Gif::new(file, handset.screen().size())?);
        self.add_frame(handset);
        Ok(news)
    }

    pub(crate) fn stop_gif(&mut self, handset: &Handset) -> Option<Result<String>> {
        Some(self.gif.take()?.finish(handset.now()).and_then(save))
    }

    pub(crate) fn add_frame(&mut self, handset: &Handset) {
        if let Some(gif) = &mut self.gif {
            gif.add(handset.now(), handset.screen());
        }
    }

    pub(crate) fn is_recording(&self) -> bool {
        self.gif.is_some()
    }
}
