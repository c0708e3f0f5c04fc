//! The catalogues that the user has added, with their pinned keys.

use std::fs::File;
use std::path::PathBuf;

use aee_catalogue::Subscription;
use aee_formats::versioned;
use aee_tools::disk::{self, At};
use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};

use super::DataFolder;

const FORMAT: u32 = 1;
const MAX_CATALOGUES: usize = 32;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Catalogues {
    format: Option<u32>,
    #[serde(default, rename = "catalogue")]
    added: Vec<Subscription>,
}

impl DataFolder {
    fn catalogues_path(&self) -> PathBuf {
        self.root.join("catalogues.toml")
    }

    /// In the order that they were added.
    pub fn subscriptions(&self) -> Result<Vec<Subscription>> {
        let path: PathBuf = self.catalogues_path();
        if !path.exists() {
            return Ok(Vec::new());
        }
        let text: String = disk::read_text(&path, versioned::MAX_BYTES)?;
        Ok(versioned::parse::<Catalogues>(&text, FORMAT).at(&path)?.added)
    }

    /// Nothing is written after an error.
    pub fn change_subscriptions<T>(
        &self,
        change: impl FnOnce(&mut Vec<Subscription>) -> Result<T>,
    ) -> Result<T> {
        let _lock: File = self.lock()?;
        let mut added: Vec<Subscription> = self.subscriptions()?;
        let answer: T = change(&mut added)?;
        ensure!(added.len() <= MAX_CATALOGUES, "the limit is {MAX_CATALOGUES} catalogues");
        let text: String = toml::to_string(&Catalogues { format: Some(FORMAT), added })?;
        let path: PathBuf = self.catalogues_path();
        self.replace(&path, text.as_bytes()).at(&path)?;
        Ok(answer)
    }
}
