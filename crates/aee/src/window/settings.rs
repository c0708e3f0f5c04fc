//! What makes a handset the user's own: their settings, clock and language.

use std::path::PathBuf;

use aee_formats::text::printable_path;
use aee_formats::versioned;
use aee_player::Settings;
use aee_runtime::Setup;
use aee_tools::disk::{self, At};
use anyhow::Result;
use time::OffsetDateTime;

use crate::args::HandsetOptions;
use crate::data::DataFolder;

/// Reads `settings.toml` in this folder, or in the user's own. `aee` never writes it.
pub(super) fn read(folder: Option<&DataFolder>) -> Result<Settings> {
    let Some(folder) = folder.cloned().or_else(|| DataFolder::open(None).ok()) else {
        return Ok(Settings::default());
    };
    let path: PathBuf = folder.root().join("settings.toml");
    let text: String =
        if path.exists() { disk::read_text(&path, versioned::MAX_BYTES)? } else { String::new() };
    let mut settings = Settings::parse(&text).at(&path)?;
    settings.location = printable_path(&path);
    settings.warnings.iter().for_each(|warning| log::warn!("{}: {warning}", settings.location));
    Ok(settings)
}

/// Gives the handset today's date, a new seed and the user's language, unless flags say otherwise.
pub(super) fn personalise(setup: &mut Setup, options: &HandsetOptions, settings: &Settings) {
    let now = OffsetDateTime::now_local().unwrap_or_else(|_| OffsetDateTime::now_utc());
    setup.clock_seconds = now.unix_timestamp() + i64::from(now.offset().whole_seconds());
    setup.seed = options.seed.unwrap_or(now.nanosecond().into());
    if options.language.is_none()
        && let Some(language) = settings.language.clone().or_else(system_language)
    {
        setup.language = language;
    }
}

fn system_language() -> Option<String> {
    aee_player::language_tag(sys_locale::get_locale()?.split('-').next()?).ok()
}
