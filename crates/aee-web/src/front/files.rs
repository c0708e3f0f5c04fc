//! The files that a visitor brings and takes away: packages, saves and states.

use aee_runtime::{Manifest, Package};
use aee_session::{RunConfig, Saves, State};
use anyhow::{Result, ensure};
use wasm_bindgen::prelude::{JsError, wasm_bindgen};

use super::browser;
use super::sessions::{install, start};
use super::storage::BrowserStorage;
use super::{Emulator, for_script};

impl Emulator {
    fn config(&self) -> &RunConfig {
        self.player.session().config()
    }

    /// The applets must have been stopped.
    pub(super) fn start_again(&mut self, mut config: RunConfig) -> Result<()> {
        config.setup.clock_seconds = browser::local_seconds() as i64;
        self.player.load(start(config)?);
        Ok(())
    }

    fn try_install(&mut self, bytes: &[u8]) -> Result<String> {
        let mut config: RunConfig = self.config().clone();
        let package: Package = install(&mut config, bytes)?;
        let manifest: &Manifest = package.manifest();
        config.open(manifest)?;
        self.shut_down();
        self.start_again(config)?;
        Ok(manifest.name.clone())
    }

    fn try_load_saves(&mut self, bytes: &[u8]) -> Result<usize> {
        let saves = Saves::from_bytes(bytes)?;
        let config: RunConfig = self.config().clone();
        for owner in saves.owners() {
            let is_owner = |package: &Package| package.manifest().name.to_lowercase() == owner;
            ensure!(
                config.packages.iter().any(is_owner),
                "it has files of {owner}; install that first"
            );
        }
        let mut storage = BrowserStorage::new(&config.packages);
        saves.check_room(&storage, config.setup.profile)?;
        // An applet may save as it stops, and would write over what was loaded.
        self.shut_down();
        saves.write(&mut storage)?;
        self.start_again(config)?;
        Ok(saves.count())
    }
}

/// A file that is refused leaves the running applet as it was.
#[wasm_bindgen]
impl Emulator {
    /// Installs an `.aee` file and starts its applet. Answers the package's name.
    pub fn install(&mut self, bytes: &[u8]) -> Result<String, JsError> {
        for_script(self.try_install(bytes))
    }

    /// Loads an `.aeesave` file and starts again. Answers how many files it held.
    #[wasm_bindgen(js_name = loadSaves)]
    pub fn load_saves(&mut self, bytes: &[u8]) -> Result<usize, JsError> {
        for_script(self.try_load_saves(bytes))
    }

    /// Loads an `.aeestate` file, or has the menu ask about newer files first.
    #[wasm_bindgen(js_name = openState)]
    pub fn open_state(&mut self, bytes: &[u8]) -> Result<(), JsError> {
        for_script(self.player.open_state(bytes))
    }

    /// The applets' files as an `.aeesave` file, if they have any.
    pub fn saves(&self) -> Result<Option<Vec<u8>>, JsError> {
        let storage = BrowserStorage::new(&self.config().packages);
        let saves: Saves = for_script(Saves::collect(&storage, self.config().folders()))?;
        for_script((saves.count() > 0).then(|| saves.to_bytes()).transpose())
    }

    /// Starts again after a shutdown.
    pub fn restart(&mut self) -> Result<(), JsError> {
        for_script(self.start_again(self.config().clone()))
    }

    /// The most that a file may take to be worth reading.
    #[wasm_bindgen(js_name = maxFileBytes)]
    pub fn max_file_bytes(&self, is_state: bool) -> usize {
        if is_state { State::MAX_BYTES } else { Package::MAX_BYTES.max(Saves::MAX_BYTES) }
    }
}
