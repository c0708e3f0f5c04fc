//! The data folder.
//!
//! - `format`: the version of this layout
//! - `packages/NAME.aee`: installed packages
//! - `removed/NAME`: marks a preloaded package as uninstalled
//! - `catalogues.toml` and `owners/NAME.toml`: the added catalogues, and which one a name is from
//! - `licences/`: the record of demos and purchases
//! - `files/NAME/` and `shared/`: applets' files
//! - `preloaded/NAME/`: the files of a preloaded package whose name a user's package may have
//! - `settings.toml`: the window's settings
//! - `states/NAME/` and `playtest-states/NAME/`: the slots of the window's menu
//! - `games/NAME/`: the whole data folder of an exported game
//! - `tmp/` and `lock`: for replacing files in one step, and for installing one package at a time

mod catalogues;
mod owners;
mod packages;
mod storage;

use std::ffi::OsString;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use aee_formats::text::{printable, printable_path};
use aee_tools::disk::{self, At};
use aee_tools::new_file;
use anyhow::{Context, Result, ensure};

use crate::standalone;
pub use owners::Provenance;
pub use packages::{Installed, Origin, Stamp, check_module, install_news};

const FORMAT: &str = "1";

#[derive(Clone)]
pub struct DataFolder {
    root: PathBuf,
    /// The names that mean a preloaded package's files, and not those of a user's package.
    pub standbys: Vec<String>,
}

fn own_root() -> Option<PathBuf> {
    let chosen: Option<OsString> = std::env::var_os("AEE_DATA_DIR").filter(|root| !root.is_empty());
    let usual = || Some(directories::ProjectDirs::from("", "", "aee")?.data_dir().into());
    let mut root: PathBuf = chosen.map(PathBuf::from).or_else(usual)?;
    if let Some(game) = standalone::carried() {
        root.extend(["games", &game.start.name.to_lowercase()]);
    }
    Some(root)
}

fn remove_if_present(path: &Path) -> Result<bool> {
    let is_present: bool = path.exists();
    if is_present {
        fs::remove_file(path).at(path)?;
    }
    Ok(is_present)
}

impl DataFolder {
    /// Opens `root`, or the user's own data folder. Nothing is made until something is written.
    pub fn open(root: Option<&Path>) -> Result<Self> {
        let root: PathBuf = root
            .map(PathBuf::from)
            .or_else(own_root)
            .context("there is no home folder; name a folder with --data-dir")?;
        ensure!(root.is_dir() || !root.exists(), "{}: it is not a folder", printable_path(&root));
        let marker: PathBuf = root.join("format");
        if marker.exists() {
            let format: String = disk::read_text(&marker, 64)?;
            ensure!(
                format.trim() == FORMAT,
                "{}: the folder has format {}, and this aee reads format {FORMAT}",
                printable_path(&marker),
                printable(format.trim())
            );
        }
        let folder = Self { root, standbys: Vec::new() };
        new_file::remove_abandoned(&folder.scratch());
        Ok(folder)
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    fn scratch(&self) -> PathBuf {
        self.root.join("tmp")
    }

    fn package_path(&self, name: &str) -> PathBuf {
        self.root.join("packages").join(format!("{}.aee", name.to_lowercase()))
    }

    /// Holds off other installers until the file is dropped.
    fn lock(&self) -> Result<File> {
        let path: PathBuf = self.root.join("lock");
        let file: File = fs::create_dir_all(&self.root)
            .and_then(|()| File::options().append(true).read(true).create(true).open(&path))
            .at(&self.root)?;
        file.lock().at(&path)?;
        Ok(file)
    }

    /// Makes or replaces a file in the folder, in one step.
    pub fn replace(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        let scratch: PathBuf = self.scratch();
        let marker: PathBuf = self.root.join("format");
        fs::create_dir_all(&scratch)?;
        if !marker.exists() {
            disk::replace(&marker, format!("{FORMAT}\n").as_bytes(), &scratch)?;
        }
        fs::create_dir_all(path.parent().unwrap_or(&self.root))?;
        disk::replace(path, bytes, &scratch)
    }
}
