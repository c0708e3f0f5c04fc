//! The screenshot and GIF keys.

use std::io::Write;

use aee_runtime::Picture;
use aee_sdk::Millis;
use anyhow::Result;

use crate::gif::Gif;

/// Where a front puts the user's screenshots, GIFs and copies of states.
pub trait CaptureStore {
    /// Begins a file with this extension, under a name that no other has.
    fn create(&mut self, extension: &str) -> Result<Box<dyn CaptureFile>>;
}

/// One of those that is being written.
pub trait CaptureFile: Write {
    /// What the user knows it by.
    fn name(&self) -> String;

    /// Keeps it. A file that is dropped without this leaves nothing behind.
    fn commit(self: Box<Self>) -> Result<()>;
}

pub(crate) struct Captures {
    store: Box<dyn CaptureStore>,
    gif: Option<Gif<Box<dyn CaptureFile>>>,
    /// How much of the run has been rewound. A GIF's clock never goes back.
    pub rewound: Millis,
}

fn save(file: Box<dyn CaptureFile>) -> Result<String> {
    let news: String = format!("Saved {}", file.name());
    file.commit().map(|()| news)
}

/// Each method's text is news for the user.
impl Captures {
    pub(crate) fn new(store: Box<dyn CaptureStore>) -> Self {
        Self { store, gif: None, rewound: Millis(0) }
    }

    pub(crate) fn keep(&mut self, extension: &str, bytes: &[u8]) -> Result<String> {
        let mut file: Box<dyn CaptureFile> = self.store.create(extension)?;
        file.write_all(bytes)?;
        save(file)
    }

    pub(crate) fn screenshot(&mut self, screen: &Picture) -> Result<String> {
        self.keep("png", &screen.to_png()?)
    }

    pub(crate) fn toggle_gif(&mut self, now: Millis, screen: &Picture) -> Result<String> {
        if let Some(news) = self.stop_gif(now) {
            return news;
        }
        let file: Box<dyn CaptureFile> = self.store.create("gif")?;
        let news: String = format!("Recording {}", file.name());
        self.gif = Some(Gif::new(file, screen.size())?);
        self.add_frame(now, screen);
        Ok(news)
    }

    pub(crate) fn stop_gif(&mut self, now: Millis) -> Option<Result<String>> {
        Some(self.gif.take()?.finish(now + self.rewound).and_then(save))
    }

    pub(crate) fn add_frame(&mut self, now: Millis, screen: &Picture) {
        if let Some(gif) = &mut self.gif {
            gif.add(now + self.rewound, screen);
        }
    }

    pub(crate) fn is_recording(&self) -> bool {
        self.gif.is_some()
    }
}
