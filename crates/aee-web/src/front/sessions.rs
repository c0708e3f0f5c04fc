//! What is installed on the page's handset, and starting it afresh when that or its files change.

use aee_formats::text::printable;
use aee_player::{Playback, language_tag};
use aee_runtime::{Handset, Happening, Manifest, Package, Setup};
use aee_session::{FrameCheck, Observer, RunConfig, Saves, Session};
use anyhow::{Result, ensure};
use wasm_bindgen::prelude::{JsError, wasm_bindgen};

use super::storage::BrowserStorage;
use super::{Emulator, Visitor, browser, for_script};
use crate::bundle::{Bundle, Launch};

/// Passes the applets' log to the console, and checks the frames if the run is a replay.
pub struct Witness(pub Option<FrameCheck>);

impl Observer for Witness {
    fn observe(&mut self, handset: &Handset) {
        for happening in handset.happenings() {
            if let Happening::Log(line) = happening {
                browser::info(&printable(&line.text));
            }
        }
        self.0.iter_mut().for_each(|check| check.observe(handset));
    }
}

fn install(config: &mut RunConfig, bytes: &[u8]) -> Result<Package> {
    let package = Package::from_bytes(bytes)?;
    package.check(config.setup.profile)?;
    config.install(package.clone())?;
    Ok(package)
}

fn personalise(launch: Launch, visitor: &Visitor) -> RunConfig {
    let mut config: RunConfig = launch.config;
    let setup: &mut Setup = &mut config.setup;
    setup.clock_seconds = visitor.local_seconds as i64;
    if !launch.keeps_seed {
        setup.seed = visitor.seed.into();
    }
    let primary: &str = visitor.language.split('-').next().unwrap_or_default();
    if let Some(language) = language_tag(primary).ok().filter(|_| !launch.keeps_language) {
        setup.language = language;
    }
    for bytes in &visitor.packages {
        if let Err(error) = install(&mut config, bytes) {
            log::warn!("an installed package is left out: {error:#}");
        }
    }
    config
}

fn start(config: RunConfig) -> Result<Session<Witness>> {
    let storage = Box::new(BrowserStorage::new(&config.packages));
    let mut session = Session::new(config, storage, Witness(None))?;
    session.start()?;
    Ok(session)
}

pub fn switch_on(bundle: Bundle, visitor: &Visitor) -> Result<(Session<Witness>, Playback)> {
    match bundle {
        Bundle::Applet(launch) => {
            Ok((start(personalise(launch, visitor))?, Playback { end: None, takes_input: true }))
        }
        Bundle::Recording(recording) => {
            let (replay, check) = recording.into_check();
            let mut session: Session<Witness> = replay.session(Witness(Some(check)))?;
            session.start()?;
            Ok((session, Playback { end: Some(replay.end), takes_input: false }))
        }
    }
}

impl Emulator {
    fn config(&self) -> &RunConfig {
        self.player.session().config()
    }

    /// The applets must have been stopped.
    fn start_again(&mut self, mut config: RunConfig) -> Result<()> {
        config.setup.clock_seconds += (self.player.session().handset().now().0 / 1000) as i64;
        self.player.load(start(config)?);
        Ok(())
    }

    fn try_install(&mut self, bytes: &[u8]) -> Result<String> {
        let mut config: RunConfig = self.config().clone();
        let package: Package = install(&mut config, bytes)?;
        let manifest: &Manifest = package.manifest();
        if let Some(applet) = manifest.applets.first().filter(|new| new.class != config.applet) {
            (config.applet, config.args) = (applet.class, Vec::new());
        }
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
    #[wasm_bindgen(getter, js_name = maxFileBytes)]
    pub fn max_file_bytes(&self) -> usize {
        Package::MAX_BYTES.max(Saves::MAX_BYTES)
    }
}
