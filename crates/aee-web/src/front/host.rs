//! The browser, as the player sees it.

use aee_player::{Choice, Host, Settings, Slot, Surface};
use aee_runtime::Storage;
use aee_session::RunConfig;
use anyhow::Result;

use super::browser;
use super::storage::BrowserStorage;

/// Each choice is a file of its own here, named as in TOML, so two tabs cannot undo each other's.
const CHOICES: &str = "page/settings/";

pub struct Page;

/// What the visitor has chosen on any page of this site. Another page may be of another release,
/// so a choice that is not understood costs only itself.
pub fn settings() -> Settings {
    let usual = || Settings::usual(Surface::Page);
    let mut text = String::new();
    for name in browser::list_files(CHOICES) {
        let path: String = format!("{CHOICES}{name}");
        let mut value: Vec<u8> =
            vec![0; browser::read_file(&path, 0.0, &mut []).unwrap_or(0) as usize];
        browser::read_file(&path, 0.0, &mut value);
        let longer: String = format!("{text}{name} = {}\n", String::from_utf8_lossy(&value));
        match usual().with(&longer) {
            Ok(_) => text = longer,
            Err(error) => log::warn!("a setting is ignored: {error:#}"),
        }
    }
    usual().with(&text).unwrap_or_else(|_| usual())
}

impl Host for Page {
    fn local_seconds(&self) -> i64 {
        browser::local_seconds() as i64
    }

    fn keep_choices(&mut self, choices: &[Choice]) -> Result<()> {
        for Choice { table, name, value } in choices {
            let table: String = table.map(|table| format!("{table}.")).unwrap_or_default();
            browser::write_file(&format!("{CHOICES}{table}{name}"), value.as_bytes());
        }
        Ok(())
    }

    fn storage(&self, config: &RunConfig) -> Result<Box<dyn Storage>> {
        Ok(Box::new(BrowserStorage::for_run(config)))
    }

    fn read_state(&self, slot: &Slot) -> Result<Option<Vec<u8>>> {
        Ok(browser::read_state(&slot.path()))
    }

    fn write_state(&mut self, slot: &Slot, bytes: &[u8]) -> Result<()> {
        browser::write_state(&slot.path(), bytes);
        Ok(())
    }

    fn remove_state(&mut self, slot: &Slot) -> Result<()> {
        browser::remove_state(&slot.path());
        Ok(())
    }
}
