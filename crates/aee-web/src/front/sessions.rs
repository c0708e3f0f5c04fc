//! Starting a run in the page, and watching it.

use std::cell::RefCell;
use std::rc::Rc;

use aee_catalogue::ShopCounter;
use aee_formats::text::printable;
use aee_runtime::{Handset, Happening, Package};
use aee_session::{FrameCheck, Observer, RunConfig, Session, brew};
use anyhow::Result;

use super::browser;
use super::depot::BrowserDepot;
use super::library::Library;
use super::storage::BrowserStorage;
use crate::bundle::Storefront;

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
                Happening::Refusal(refusal) if self.0.is_none() => {
                    let text: String = format!("{}: {}", refusal.package, refusal.cause);
                    browser::offer_licence(&printable(&text), &refusal.link);
                }
                _ => {}
            }
        }
        self.0.iter_mut().for_each(|check| check.observe(handset));
    }
}

pub fn install(config: &mut RunConfig, bytes: &[u8]) -> Result<Package> {
    let package: Package = brew::from_zip(bytes)?;
    package.check(config.setup.profile)?;
    config.install(package.clone())?;
    Ok(package)
}

/// What outlasts a run.
#[derive(Default)]
pub struct Premises {
    /// Only a catalogue's page has one, and so a Shop that is open.
    pub storefront: Option<Rc<Storefront>>,
    pub library: Rc<RefCell<Library>>,
}

impl Premises {
    /// Starts a run at the visitor's date and time.
    pub fn start(&self, mut config: RunConfig) -> Result<Session<Witness>> {
        config.setup.clock_seconds = browser::local_seconds() as i64;
        let storage = Box::new(BrowserStorage::for_run(&config));
        let mut session = Session::new(config, storage, Witness(None))?;
        if let Some(storefront) = self.storefront.clone() {
            let depot =
                BrowserDepot { storefront, library: self.library.clone(), keeps_installs: true };
            session.open_shop(Box::new(ShopCounter::new(Box::new(depot))));
        }
        session.start()?;
        Ok(session)
    }
}
