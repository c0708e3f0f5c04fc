//! A project's `aee.toml`. Every key is optional, and so is the file.

use std::collections::BTreeMap;
use std::num::NonZeroU16;
use std::path::{Path, PathBuf};

use aee_formats::versioned;
use aee_runtime::{AppletEntry, Manifest, Privileges, Resources, Terms};
use aee_sdk::ClassId;
use anyhow::Result;
use serde::Deserialize;

use super::brew_settings::BrewSettings;
use super::files;
use crate::disk::{self, At};

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Settings {
    #[serde(rename = "format")]
    _format: Option<u32>,
    pub name: Option<String>,
    resources: Option<PathBuf>,
    /// Other files and folders that a build reads.
    sources: Vec<PathBuf>,
    /// A Cargo project has its own.
    pub version: Option<String>,
    stack_kib: Option<NonZeroU16>,
    device: Option<String>,
    icon: Option<String>,
    privileges: Privileges,
    classes: Vec<u32>,
    title: Option<String>,
    titles: BTreeMap<String, String>,
    author: Option<String>,
    description: Option<String>,
    descriptions: BTreeMap<String, String>,
    screenshots: Vec<String>,
    needs: Vec<String>,
    terms: Option<Terms>,
    #[serde(rename = "applet")]
    applets: Vec<Applet>,
    /// Only a classic BREW project has this.
    pub brew: Option<BrewSettings>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Applet {
    class: Option<u32>,
    title: Option<String>,
    #[serde(default)]
    titles: BTreeMap<String, String>,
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

    /// The linker's usual stack for Rust is twice `basic`'s whole memory.
    pub(super) fn stack_bytes(&self) -> u32 {
        1024 * self.stack_kib.map_or(64, |kib| u32::from(kib.get()))
    }

    fn resource_folder(&self, project: &Path) -> PathBuf {
        project.join(self.resources.as_deref().unwrap_or("resources".as_ref()))
    }

    /// What the package is made from, whatever its language.
    pub(super) fn sources(&self, project: &Path) -> Vec<PathBuf> {
        let named = self.sources.iter().map(|path| project.join(path));
        named.chain([project.join(Self::FILE), self.resource_folder(project)]).collect()
    }

    pub(super) fn read_resources(&self, project: &Path) -> Result<Resources> {
        let folder: PathBuf = self.resource_folder(project);
        let is_expected: bool = folder.exists() || self.resources.is_some();
        if is_expected { files::read_folder(&folder) } else { Ok(Resources::new()) }
    }

    /// Whether the first applet's class is given here.
    pub(super) fn has_first_class(&self) -> bool {
        self.applets.first().is_some_and(|applet| applet.class.is_some())
    }

    /// The manifest of a project that has no `Cargo.toml`.
    pub(super) fn manifest_of(&self, project: &Path) -> Manifest {
        let usual_name: String = project.file_name().unwrap_or_default().to_string_lossy().into();
        self.manifest(
            self.name.as_deref().unwrap_or(&usual_name),
            self.version.as_deref().unwrap_or("0.1.0"),
        )
    }

    pub(super) fn manifest(&self, name: &str, version: &str) -> Manifest {
        let mut manifest = Manifest::new(name);
        let default_class: ClassId = manifest.applets[0].class;
        if !self.applets.is_empty() || !self.classes.is_empty() {
            let entry = |applet: &Applet| -> AppletEntry {
                let mut entry = AppletEntry::new(
                    applet.class.map_or(default_class, ClassId),
                    applet.title.as_deref().unwrap_or(name),
                );
                entry.titles = applet.titles.clone();
                entry
            };
            manifest.applets = self.applets.iter().map(entry).collect();
        }
        manifest.version = version.into();
        manifest.device = self.device.clone();
        manifest.icon = self.icon.clone();
        manifest.privileges = self.privileges;
        manifest.classes = self.classes.iter().copied().map(ClassId).collect();
        (manifest.title, manifest.titles) = (self.title.clone(), self.titles.clone());
        manifest.author = self.author.clone();
        manifest.description = self.description.clone();
        manifest.descriptions = self.descriptions.clone();
        manifest.screenshots = self.screenshots.clone();
        manifest.needs = self.needs.clone();
        manifest.terms = self.terms.clone();
        manifest
    }
}
