//! Comparing the screen with a PNG.

use std::path::{Path, PathBuf};

use aee_runtime::{Package, Picture};
use aee_sdk::{Color, Point, Size};
use aee_tools::disk::{self, At};
use anyhow::Result;

use crate::{Phone, or_panic};

const UPDATE_VARIABLE: &str = "AEE_UPDATE_SCREENS";

impl Phone {
    /// Asserts that the screen is exactly the picture in a PNG file.
    ///
    /// If it is not, `NAME.new.png` and `NAME.diff.png` are written beside that file. To make or
    /// replace the file, run the test with the environment variable `AEE_UPDATE_SCREENS=1`.
    #[track_caller]
    pub fn assert_screen(&self, png: impl AsRef<Path>) -> &Self {
        if let Some(mismatch) = or_panic(compare(self.screen(), png.as_ref())) {
            self.fail(
                &format!("{mismatch}\nIf the screen is right, accept it with {UPDATE_VARIABLE}=1."),
                self.now(),
            );
        }
        self
    }
}

fn save(picture: &Picture, path: &Path) -> Result<()> {
    std::fs::create_dir_all(path.parent().unwrap_or(path)).at(path)?;
    disk::write(path, &picture.to_png()?)
}

/// Says how the screen differs, if it does.
fn compare(screen: &Picture, path: &Path) -> Result<Option<String>> {
    let (new, diff): (PathBuf, PathBuf) =
        (path.with_extension("new.png"), path.with_extension("diff.png"));
    if std::env::var_os(UPDATE_VARIABLE).is_some_and(|value| value == "1") {
        save(screen, path)?;
    }
    if !path.exists() {
        save(screen, &new)?;
        return Ok(Some(format!(
            "{} does not exist. The screen is in {}.",
            path.display(),
            new.display()
        )));
    }
    let expected = Picture::from_png(&disk::read(path, Package::MAX_BYTES)?).at(path)?;
    if expected == *screen {
        // They would be mistaken for news.
        [new, diff].iter().for_each(|stale| drop(std::fs::remove_file(stale)));
        return Ok(None);
    }
    let (count, picture): (usize, Picture) = difference(&expected, screen);
    save(screen, &new)?;
    save(&picture, &diff)?;
    Ok(Some(format!(
        "{count} pixels differ from {}. See {} and {}.",
        path.display(),
        new.display(),
        diff.display()
    )))
}

/// The pixels that differ are red, on a dimmed screen.
fn difference(expected: &Picture, screen: &Picture) -> (usize, Picture) {
    let one: Size = expected.size();
    let other: Size = screen.size();
    let mut count: usize = 0;
    let color_at = |point: Point| -> Color {
        match (expected.pixel(point), screen.pixel(point)) {
            (Some(was), Some(is)) if was == is => {
                let grey: u8 = is.to_rgb().map(|channel| channel / 8).iter().sum();
                Color::rgb(grey, grey, grey)
            }
            _ => {
                count += 1;
                Color::RED
            }
        }
    };
    let picture = Picture::from_fn(
        Size::new(one.width.max(other.width), one.height.max(other.height)),
        color_at,
    );
    (count, picture)
}
