//! The screenshot and GIF keys. Their files go in the working folder, and never replace one.

use std::path::PathBuf;

use aee_runtime::Handset;
use aee_tools::disk;
use anyhow::Result;

use crate::output::gif::Gif;

#[derive(Default)]
pub(super) struct Capture {
    gif: Option<(Gif, PathBuf)>,
}

fn unused_name(extension: &str) -> PathBuf {
    (1..)
        .map(|number: u32| PathBuf::from(format!("aee-{number:03}.{extension}")))
        .find(|path| !path.exists())
        .unwrap_or_default()
}

/// Each method's text is news for the user.
impl Capture {
    pub(super) fn screenshot(handset: &Handset) -> Result<String> {
        let path: PathBuf = unused_name("png");
        disk::write(&path, &handset.screen().to_png()?)?;
        Ok(format!("Saved {}", path.display()))
    }

    pub(super) fn start_gif(&mut self, handset: &Handset) -> Result<String> {
        let path: PathBuf = unused_name("gif");
        let news: String = format!("Recording {}", path.display());
        self.gif = Some((Gif::create(&path, handset.screen().size())?, path));
        self.add_frame(handset);
        Ok(news)
    }

    pub(super) fn add_frame(&mut self, handset: &Handset) {
        if let Some((gif, _)) = &mut self.gif {
            gif.add(handset.now(), handset.screen());
        }
    }

    pub(super) fn is_recording(&self) -> bool {
        self.gif.is_some()
    }

    pub(super) fn stop_gif(&mut self, handset: &Handset) -> Option<Result<String>> {
        let (gif, path): (Gif, PathBuf) = self.gif.take()?;
        Some(gif.finish(handset.now()).map(|()| format!("Saved {}", path.display())))
    }
}
