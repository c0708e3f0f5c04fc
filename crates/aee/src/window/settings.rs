//! `settings.toml` in the data folder. Users write it, and `aee` only reads it.

use std::collections::BTreeMap;
use std::path::PathBuf;

use aee_formats::versioned;
use aee_tools::disk::{self, At};
use anyhow::{Result, ensure};
use serde::Deserialize;

use super::bindings::Bindings;
use crate::data::DataFolder;

#[derive(Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Settings {
    #[serde(rename = "format")]
    _format: Option<u32>,
    pub volume: u8,
    pub muted: bool,
    pub bare: bool,
    pub language: Option<String>,
    keys: BTreeMap<String, HostKeys>,
    #[serde(skip)]
    pub bindings: Bindings,
    #[serde(skip)]
    pub path: PathBuf,
}

#[derive(Deserialize)]
#[serde(
    untagged,
    expecting = "a key is named in quotes, such as \"Z\", or listed, such as [\"Z\", \"Up\"]"
)]
enum HostKeys {
    One(String),
    Many(Vec<String>),
}

impl Default for Settings {
    fn default() -> Self {
        let (keys, bindings, path) = Default::default();
        Self {
            _format: None,
            volume: 60,
            muted: false,
            bare: false,
            language: None,
            keys,
            bindings,
            path,
        }
    }
}

impl Settings {
    pub(super) fn read(data: Option<&DataFolder>) -> Result<Self> {
        let path: PathBuf =
            data.map(|folder| folder.root().join("settings.toml")).unwrap_or_default();
        let text: String = if path.exists() {
            disk::read_text(&path, versioned::MAX_BYTES)?
        } else {
            String::new()
        };
        Ok(Self { path: path.clone(), ..Self::parse(&text).at(&path)? })
    }

    fn parse(text: &str) -> Result<Self> {
        let mut settings: Self = versioned::parse(text, 1)?;
        ensure!(
            settings.volume <= 100,
            "`volume` is {}, and must be from 0 to 100",
            settings.volume
        );
        for (action, host_keys) in &settings.keys {
            settings.bindings.rebind(
                action,
                match host_keys {
                    HostKeys::One(name) => std::slice::from_ref(name),
                    HostKeys::Many(names) => names,
                },
            )?;
        }
        Ok(settings)
    }
}
