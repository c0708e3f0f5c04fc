//! What makes a handset the user's own: their settings, clock and language.

use std::path::{Path, PathBuf};

use aee_formats::text::printable_path;
use aee_formats::versioned;
use aee_player::{Choice, Settings};
use aee_runtime::Setup;
use aee_tools::disk::{self, At};
use anyhow::Result;

use super::settings_text;
use crate::args::HandsetOptions;
use crate::clock::{local_seconds, local_time};
use crate::data::DataFolder;

fn path_in(folder: &DataFolder) -> PathBuf {
    folder.root().join("settings.toml")
}

fn text_of(path: &Path) -> Result<String> {
    if path.exists() { disk::read_text(path, versioned::MAX_BYTES) } else { Ok(String::new()) }
}

pub(super) fn read(folder: Option<&DataFolder>) -> Result<Settings> {
    let Some(path) = folder.map(path_in) else { return Ok(Settings::default()) };
    let settings = Settings::parse(&text_of(&path)?).at(&path)?;
    settings.warnings.iter().for_each(|warning| log::warn!("{}: {warning}", printable_path(&path)));
    Ok(settings)
}

/// The file is read afresh, since the user or another window may have changed it meanwhile. One
/// with a mistake in it is left as it is.
pub(super) fn keep(folder: &DataFolder, choices: &[Choice]) -> Result<()> {
    let path: PathBuf = path_in(folder);
    let text: String = text_of(&path)?;
    Settings::parse(&text).at(&path)?;
    let edited: String = settings_text::edit(&text, choices).at(&path)?;
    Settings::parse(&edited).at(&path)?;
    // People link their settings to a folder of their own, so the link stays and its file changes.
    if path.is_symlink() {
        return disk::write(&path.canonicalize().at(&path)?, edited.as_bytes());
    }
    folder.replace(&path, edited.as_bytes()).at(&path)
}

/// Gives the handset today's date, a new seed and the user's language, unless flags say otherwise.
pub(super) fn personalise(setup: &mut Setup, options: &HandsetOptions, settings: &Settings) {
    setup.clock_seconds = local_seconds();
    setup.seed = options.seed.unwrap_or(local_time().nanosecond().into());
    if options.language.is_none()
        && let Some(language) = settings.language.clone().or_else(system_language)
    {
        setup.language = language;
    }
}

fn system_language() -> Option<String> {
    aee_player::language_tag(sys_locale::get_locale()?.split('-').next()?).ok()
}
