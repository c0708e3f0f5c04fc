//! The files that a visitor brings and takes away: packages, licences, saves and states.

use aee_catalogue::{LicenceFile, PublicKey};
use aee_formats::text::printable;
use aee_runtime::{Day, Manifest, Package};
use aee_session::{RunConfig, Saves, State};
use anyhow::{Context, Result, ensure};
use wasm_bindgen::prelude::{JsError, wasm_bindgen};

use super::browser;
use super::library;
use super::sessions::install;
use super::storage::BrowserStorage;
use super::{Emulator, for_script};

impl Emulator {
    fn config(&self) -> &RunConfig {
        self.player.session().config()
    }

    /// The applets must have been stopped.
    pub(super) fn start_again(&mut self, config: RunConfig) -> Result<()> {
        self.player.load(self.premises.start(config)?);
        Ok(())
    }

    /// The run, with all that the Shop has installed and removed.
    fn changed_config(&self) -> Result<RunConfig> {
        let mut config: RunConfig = self.config().clone();
        self.premises.library.borrow().make_changes(&mut config)?;
        Ok(config)
    }

    /// A package that is in use is changed once it has closed.
    pub(super) fn follow_library(&mut self) {
        if !self.premises.library.borrow().has_changes() {
            return;
        }
        match self.changed_config().and_then(|config| self.player.change_packages(&config.packages))
        {
            Ok(false) => return,
            Ok(true) => {}
            Err(error) => browser::notify(&format!("Reload the page: {error:#}"), "bad"),
        }
        self.premises.library.borrow_mut().forget_changes();
    }

    fn try_add_licence(&mut self, bytes: &[u8]) -> Result<String> {
        let licence = LicenceFile::from_bytes(bytes)?;
        let mut config: RunConfig = self.config().clone();
        let mut manifests = config.packages.iter().map(Package::manifest);
        let manifest: Manifest = (manifests.find(|it| library::is_named(it, &licence.package)))
            .with_context(|| format!("it is for {}; open or install that first", licence.package))?
            .clone();
        let storefront = self.premises.storefront.as_ref();
        let publisher: Option<PublicKey> = storefront.map(|it| it.subscription().key);
        let today = Day::of(browser::local_seconds() as i64);
        let outcome: String = (self.player.stop())
            .change_files(|storage| licence.add(storage, &manifest, publisher.as_slice(), today))?;
        // Whoever was turned away wants to go in, but nobody's game is cut short.
        let is_installed = |open: &Package| config.packages.iter().any(|it| it.is_same_as(open));
        if !self.player.session().handset().open_packages().any(is_installed) {
            config.open(&manifest)?;
            self.shut_down();
            self.start_again(config)?;
        }
        Ok(outcome)
    }

    fn try_install(&mut self, bytes: &[u8]) -> Result<String> {
        let mut config: RunConfig = self.changed_config()?;
        let package: Package = install(&mut config, bytes)?;
        let manifest: &Manifest = package.manifest();
        config.open(manifest)?;
        self.shut_down();
        self.start_again(config)?;
        let mut library = self.premises.library.borrow_mut();
        library.forget_changes();
        library.hold(library::holding(manifest, ""));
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

/// What a page shows above the handset.
#[wasm_bindgen(getter_with_clone)]
pub struct Heading {
    /// In the handset's language.
    #[wasm_bindgen(readonly)]
    pub title: String,
    /// A PNG.
    #[wasm_bindgen(readonly)]
    pub icon: Option<Vec<u8>>,
}

/// A file that is refused leaves the running applet as it was.
#[wasm_bindgen]
impl Emulator {
    /// Installs an `.aee` file or a BREW module's zip, and starts its applet. Answers the package's name.
    pub fn install(&mut self, bytes: &[u8]) -> Result<String, JsError> {
        for_script(self.try_install(bytes))
    }

    /// Adds an `.aeelicence` file. Answers what the visitor now has, in words.
    #[wasm_bindgen(js_name = addLicence)]
    pub fn add_licence(&mut self, bytes: &[u8]) -> Result<String, JsError> {
        for_script(self.try_add_licence(bytes))
    }

    /// That of the applet that the run began with, unless it is built in.
    pub fn heading(&self) -> Option<Heading> {
        let (package, config): (Package, &RunConfig) =
            (self.config().package().ok()?, self.config());
        let manifest: &Manifest = package.manifest();
        config.packages.iter().any(|it| it.is_same_as(&package)).then(|| Heading {
            title: printable(manifest.title_in(&config.setup.language)),
            icon: manifest.icon.as_ref().and_then(|name| package.resources().get(name)).cloned(),
        })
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
