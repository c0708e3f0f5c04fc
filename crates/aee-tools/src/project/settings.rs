//! A project's `aee.toml`. Every key is optional, and so is the file.

use std::path::{Path, PathBuf};

use aee_formats::versioned;
use aee_runtime::{AppletEntry, Manifest, Privileges};
use aee_sdk::ClassId;
use anyhow::Result;
use serde::Deserialize;

use crate::disk::{self, At};

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Settings {
    #[serde(rename = "format")]
    _format: Option<u32>,
    pub name: Option<String>,
    pub resources: Option<PathBuf>,
    /// Other files and folders that a build reads.
    pub sources: Vec<PathBuf>,
    icon: Option<String>,
    privileges: Privileges,
    classes: Vec<u32>,
    #[serde(rename = "applet")]
    applets: Vec<Applet>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Applet {
    class: Option<u32>,
    title: Option<String>,
}

impl Settings {
    pub(super) const FILE: &str = "aee.toml";

    pub(super) fn read(folder: &Path) -> Result<Self> {
        let path: PathBuf = folder.join(Self::FILE);
        if !path.exists() {
            return Ok(Self::default());
        }
        versioned::parse(&disk::read_text(&path, versioned::MAX_BYTES)?, 1).at(&path)
    }

    pub(super) fn manifest(&self, name: &str, version: &str) -> Manifest {
        let mut manifest = Manifest::new(name);
        let default_class: ClassId = manifest.applets[0].class;
        if !self.applets.is_empty() || !self.classes.is_empty() {
            let entry = |applet: &Applet| -> AppletEntry {
                AppletEntry::new(
                    applet.class.map_or(default_class, ClassId),
                    applet.title.as_deref().unwrap_or(name),
                )
            };
            manifest.applets = self.applets.iter().map(entry).collect();
        }
        manifest.version = version.into();
        manifest.icon = self.icon.clone();
        manifest.privileges = self.privileges;
        manifest.classes = self.classes.iter().copied().map(ClassId).collect();
        manifest
    }
}
