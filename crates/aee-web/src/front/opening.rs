//! From what a page carries, and what the browser keeps, to a handset that is switched on.

use std::rc::Rc;

use aee_formats::text::printable;
use aee_player::{Playback, Player, Settings, language_tag};
use aee_runtime::{Manifest, Package, Profile, Setup};
use aee_sdk::Size;
use aee_session::{Firmware, Recording, RunConfig, SHOP, Session};
use anyhow::{Context, Result};
use wasm_bindgen::prelude::{JsError, wasm_bindgen};

use super::downloads::Downloads;
use super::errand::Errand;
use super::host::{self, Page};
use super::library::{self, Library};
use super::painter::Painter;
use super::sessions::{Premises, Witness, install};
use super::visitor::Visitor;
use super::{Emulator, browser, for_script};
use crate::bundle::{Bundle, Launch, Storefront};

enum Content {
    Applet(Launch),
    Recording(Box<Recording>),
    /// With the title that the visitor has asked for, if any.
    Catalogue(Rc<Storefront>, Option<Result<Errand>>),
}

/// A page that is getting ready.
#[wasm_bindgen]
pub struct Opening {
    content: Content,
    visitor: Visitor,
}

#[wasm_bindgen]
impl Opening {
    /// `bundle` is what the page carries.
    #[wasm_bindgen(constructor)]
    pub fn new(bundle: &[u8], visitor: Visitor) -> Result<Self, JsError> {
        browser::send_log_to_console();
        let content: Content = match for_script(Bundle::from_bytes(bundle))? {
            Bundle::Applet(launch) => Content::Applet(launch),
            Bundle::Recording(recording) => Content::Recording(recording),
            Bundle::Catalogue(storefront) => Content::Catalogue(storefront.into(), None),
        };
        Ok(Self { content, visitor })
    }

    /// On a catalogue's page, the fingerprint of the key that this browser trusts.
    pub fn fingerprint(&self) -> Option<String> {
        let Content::Catalogue(storefront, _) = &self.content else { return None };
        Some(storefront.subscription().key.fingerprint())
    }

    /// On a catalogue's page, begins to fetch the visitor's title, and then answers how far that
    /// has got in percent. Answers nothing once there is no more to wait for.
    pub fn poll(&mut self) -> Option<usize> {
        let Content::Catalogue(storefront, errand) = &mut self.content else { return None };
        let name: &str = self.visitor.title.as_deref()?;
        let errand = errand.get_or_insert_with(|| Errand::start(storefront.clone(), name));
        let progress: Result<Option<usize>> = errand.as_mut().ok()?.poll();
        progress.map_err(|error| *errand = Err(error)).ok()?
    }

    /// Starts the handset.
    #[wasm_bindgen(js_name = switchOn)]
    pub fn switch_on(self) -> Result<Emulator, JsError> {
        for_script(self.try_switch_on())
    }
}

impl Opening {
    fn try_switch_on(self) -> Result<Emulator> {
        let Self { content, visitor } = self;
        let settings: Settings = host::settings();
        let mut premises = Premises::default();
        let mut playback = Playback { end: None, takes_input: true };
        let session: Session<Witness> = match content {
            Content::Applet(launch) => {
                let mut config: RunConfig = personalise(launch, &visitor, &settings);
                settings.put_on_chosen_handset(&mut config);
                add_kept(&mut config, &visitor, &mut premises.library.borrow_mut());
                premises.start(config)?
            }
            Content::Recording(recording) => {
                let (replay, check) = recording.into_check();
                playback = Playback { end: Some(replay.end), takes_input: false };
                let mut session: Session<Witness> = replay.session(Witness(Some(check)))?;
                session.start()?;
                session
            }
            Content::Catalogue(storefront, errand) => {
                let mut config: RunConfig = personalise(shop()?, &visitor, &settings);
                add_kept(&mut config, &visitor, &mut premises.library.borrow_mut());
                choose_start(&mut config, visitor.title.as_deref(), errand)?;
                settings.put_on_chosen_handset(&mut config);
                premises.storefront = Some(storefront);
                premises.start(config)?
            }
        };
        let downloads = Box::new(Downloads::default());
        let player =
            Player::new(session, playback, settings, Box::new(Page), downloads, Size::new(1, 1));
        Ok(Emulator { player, premises, inputs: Vec::new(), painter: Painter::default() })
    }
}

/// A handset with nothing installed, which starts in the Shop.
fn shop() -> Result<Launch> {
    let mut setup = Setup::new(Profile::default(), 0);
    setup.gives_own_screens = true;
    let config = RunConfig::new(setup, &Firmware::V3.shop().context(SHOP)?)?;
    Ok(Launch { config, keeps_seed: false, keeps_language: false })
}

fn personalise(launch: Launch, visitor: &Visitor, settings: &Settings) -> RunConfig {
    let mut config: RunConfig = launch.config;
    let setup: &mut Setup = &mut config.setup;
    if !launch.keeps_seed {
        setup.seed = visitor.seed.into();
    }
    let primary: &str = visitor.language.split('-').next().unwrap_or_default();
    let browsers: Option<String> = language_tag(primary).ok().filter(|_| !launch.keeps_language);
    if let Some(language) = settings.language.clone().or(browsers) {
        setup.language = language;
    }
    config
}

fn add_kept(config: &mut RunConfig, visitor: &Visitor, library: &mut Library) {
    for (bytes, origin) in &visitor.packages {
        match install(config, bytes) {
            Ok(package) => library.hold(library::holding(package.manifest(), origin)),
            Err(error) => log::warn!("an installed package is left out: {error:#}"),
        }
    }
}

/// The title on its own device. If it did not come, an installed copy does as well.
fn open_title(config: &RunConfig, name: &str) -> Result<RunConfig> {
    let mut manifests = config.packages.iter().map(Package::manifest);
    let title: &Manifest = manifests.find(|it| library::is_named(it, name)).context("not here")?;
    let mut opened: RunConfig = config.clone();
    opened.open(title)?;
    opened.setup.profile = opened.package()?.manifest().profile().unwrap_or_default();
    Ok(opened)
}

/// The title that was asked for, or else the launcher, unless that would be empty.
fn choose_start(
    config: &mut RunConfig,
    title: Option<&str>,
    errand: Option<Result<Errand>>,
) -> Result<()> {
    if !config.packages.is_empty() {
        config.open(config.firmware.launcher()?.manifest())?;
    }
    let Some((name, errand)) = title.zip(errand) else { return Ok(()) };
    let delivered: Result<()> = errand.and_then(|errand| errand.deliver(config));
    let opened: Result<()> = open_title(config, name).map(|opened| *config = opened);
    if let Err(error) = delivered.and(opened) {
        browser::report_catalogue(&printable(&format!("{name:.64} was not fetched: {error:#}")));
    }
    Ok(())
}
