//! What is installed on the page's handset, and switching it on.

use aee_formats::text::printable;
use aee_player::{Playback, Settings, language_tag};
use aee_runtime::{Handset, Happening, Package, Setup};
use aee_session::{FrameCheck, Observer, RunConfig, Session};
use anyhow::Result;

use super::browser;
use super::storage::BrowserStorage;
use super::visitor::Visitor;
use crate::bundle::{Bundle, Launch};

/// Passes the applets' log to the console, and checks the frames if the run is a replay.
pub struct Witness(pub Option<FrameCheck>);

impl Observer for Witness {
    fn observe(&mut self, handset: &Handset) {
        for happening in handset.happenings() {
            match happening {
                Happening::Log(line) => browser::info(&printable(&line.text)),
                Happening::Warning(line) => {
                    log::warn!("{}: {}", line.applet, printable(&line.text))
                }
                _ => {}
            }
        }
        self.0.iter_mut().for_each(|check| check.observe(handset));
    }
}

pub fn install(config: &mut RunConfig, bytes: &[u8]) -> Result<Package> {
    let package = Package::from_bytes(bytes)?;
    package.check(config.setup.profile)?;
    config.install(package.clone())?;
    Ok(package)
}

fn personalise(launch: Launch, visitor: &Visitor, settings: &Settings) -> RunConfig {
    let mut config: RunConfig = launch.config;
    let setup: &mut Setup = &mut config.setup;
    setup.clock_seconds = browser::local_seconds() as i64;
    if !launch.keeps_seed {
        setup.seed = visitor.seed.into();
    }
    let primary: &str = visitor.language.split('-').next().unwrap_or_default();
    let browsers: Option<String> = language_tag(primary).ok().filter(|_| !launch.keeps_language);
    if let Some(language) = settings.language.clone().or(browsers) {
        setup.language = language;
    }
    settings.put_on_chosen_handset(&mut config);
    for bytes in &visitor.packages {
        if let Err(error) = install(&mut config, bytes) {
            log::warn!("an installed package is left out: {error:#}");
        }
    }
    config
}

pub fn start(config: RunConfig) -> Result<Session<Witness>> {
    let storage = Box::new(BrowserStorage::new(&config.packages));
    let mut session = Session::new(config, storage, Witness(None))?;
    session.start()?;
    Ok(session)
}

pub fn switch_on(
    bundle: Bundle,
    visitor: &Visitor,
    settings: &Settings,
) -> Result<(Session<Witness>, Playback)> {
    match bundle {
        Bundle::Applet(launch) => Ok((
            start(personalise(launch, visitor, settings))?,
            Playback { end: None, takes_input: true },
        )),
        Bundle::Recording(recording) => {
            let (replay, check) = recording.into_check();
            let mut session: Session<Witness> = replay.session(Witness(Some(check)))?;
            session.start()?;
            Ok((session, Playback { end: Some(replay.end), takes_input: false }))
        }
    }
}
