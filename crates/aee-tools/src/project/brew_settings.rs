//! The `[brew]` table of `aee.toml`.

use std::collections::BTreeMap;
use std::num::NonZeroU16;
use std::path::PathBuf;

use serde::Deserialize;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct BrewSettings {
    /// The files and folders to compile.
    pub code: Option<Vec<PathBuf>>,
    pub include: Vec<PathBuf>,
    pub defines: Vec<String>,
    pub flags: Vec<String>,
    /// Ready-made files for the module's folder, besides the resources.
    pub files: Vec<PathBuf>,
    pub copyright: String,
    /// The items of the `.bar`, by the names that the code knows them by.
    pub strings: BTreeMap<String, Text>,
    pub images: BTreeMap<String, Image>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table such as { id = 1001, text = \"Hello\" }")]
pub(super) struct Text {
    pub id: NonZeroU16,
    pub text: String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table such as { id = 5001, file = \"logo.png\" }")]
pub(super) struct Image {
    pub id: NonZeroU16,
    pub file: PathBuf,
}
