//! The checks that a package must pass to be published.

use std::path::{Path, PathBuf};

use aee_runtime::{Input, Manifest, MemoryStorage, Package, Picture, Script, Setup};
use aee_sdk::{ClassId, Key, Millis};
use aee_session::{Replay, RunConfig, Session, add_ons};
use aee_tools::{disk, recordings};
use anyhow::{Context, Result};

use crate::monkey::{self, Failure, Monkey};
use crate::terminal;

/// For each applet.
const INPUTS: u64 = 5000;
const MAX_SCREENSHOTS: usize = 3;
/// Most applets go from their title to their game on the select key.
const TOUR: &str = "2s tap select\n4s tap select\n6s tap select\n8s tap select\n20s tap up";
const PHOTO_INTERVAL: Millis = Millis(2000);
const PHOTO_CHANCES: u64 = 5;

pub(super) struct Rejection {
    cause: String,
    /// A module that does not load has none.
    replay: Option<Replay>,
}

impl Rejection {
    fn of(failure: Failure) -> Result<Self> {
        let (cause, replay): (String, Replay) = match failure {
            Failure::Broke(replay) => (monkey::explanation(&replay)?, replay),
            Failure::Declined(replay, refusal) => (refusal.to_string(), replay),
        };
        Ok(Self { cause, replay: Some(replay) })
    }

    /// The recording goes in the temporary folder.
    pub(super) fn report(&self, name: &str) -> Result<()> {
        log::error!("{name} is refused: {}", self.cause);
        let Some(replay) = &self.replay else { return Ok(()) };
        let prefix = format!("aee-{name}-");
        let path: PathBuf =
            tempfile::Builder::new().prefix(&prefix).suffix(".aeerec").tempfile()?.keep()?.1;
        recordings::write(&path, replay.record()?)?;
        let command: String = format!("aee replay {}", disk::quoted(&path));
        terminal::print(&format!("Repeat what {name} did with:\n\n{command}"));
        Ok(())
    }
}

/// What no run of the dice may miss: every key with no room to save, a call, and the end.
fn ordeal() -> Vec<(Millis, Input)> {
    let stays = |key: &&Key| -> bool { !matches!(key, Key::End | Key::Clr) };
    let keys = Key::ALL.iter().filter(stays).map(|&key| Input::Tap(key));
    let call = [Input::Call, Input::Hangup];
    let inputs = [Input::StorageFull].into_iter().chain(call).chain(keys).chain(call);
    (0..).map(|place: u64| Millis(200 * place)).zip(inputs).collect()
}

/// A package, on a handset with what it needs.
pub(super) struct Trial<'a> {
    pub package: &'a Package,
    pub companions: Vec<Package>,
    /// Its file or project, which a replay then runs as it is by then.
    pub source: Option<&'a Path>,
}

impl Trial<'_> {
    /// One for each applet. An add-on is opened by its applet, and classes alone have none.
    fn runs(&self) -> Result<Vec<RunConfig>> {
        let manifest: &Manifest = self.package.manifest();
        let runner: &Package = match manifest.add_on {
            Some(_) => add_ons::reader(manifest, &self.companions, Package::manifest)?,
            None if manifest.applets.is_empty() => return Ok(Vec::new()),
            None => self.package,
        };
        let profile = manifest.profile().or(runner.manifest().profile()).unwrap_or_default();
        let mut config = RunConfig::new(Setup::new(profile, 0), runner)?;
        for package in self.companions.iter().chain([self.package]) {
            config.install(package.clone())?;
        }
        config.open(manifest)?;
        if manifest.add_on.is_some() {
            return Ok(vec![config]);
        }
        config.source = self.source.map(PathBuf::from);
        let run_of = |applet: ClassId| RunConfig { applet, ..config.clone() };
        Ok(manifest.applets.iter().map(|applet| run_of(applet.class)).collect())
    }

    pub(super) fn certify(&self) -> Result<Option<Rejection>> {
        let runs: Vec<RunConfig> = self.runs()?;
        let profile = runs.first().map(|run| run.setup.profile);
        let profile = profile.or(self.package.manifest().profile()).unwrap_or_default();
        for package in [self.package].into_iter().chain(&self.companions) {
            if let Err(error) = package.check(profile) {
                let cause = format!("{} does not load: {error}", package.manifest().name);
                return Ok(Some(Rejection { cause, replay: None }));
            }
        }
        let (tour, ordeal): (Script, Vec<(Millis, Input)>) = (TOUR.parse()?, ordeal());
        for config in runs {
            let mut monkey = Monkey::new(config, MemoryStorage::default());
            // Rounds take turns as a demo and as purchased, so each of these comes twice.
            for steps in [&ordeal, &ordeal, tour.steps(), tour.steps()] {
                if let Some(failure) = monkey.play(steps)? {
                    return Rejection::of(failure).map(Some);
                }
            }
            if let Some(failure) = monkey.mash(INPUTS)? {
                return Rejection::of(failure).map(Some);
            }
        }
        Ok(None)
    }

    /// PNGs: those that its manifest names, or else its first screens and its last on the tour.
    pub(super) fn screenshots(&self) -> Result<Vec<Vec<u8>>> {
        let names: &[String] = &self.package.manifest().screenshots;
        if !names.is_empty() {
            let named = |name: &String| self.package.resources().get(name).cloned();
            return names
                .iter()
                .map(named)
                .collect::<Option<_>>()
                .context("a screenshot is missing");
        }
        let Some(config) = self.runs()?.into_iter().next() else { return Ok(Vec::new()) };
        let mut files = MemoryStorage::default();
        monkey::grant_terms(&config, &mut files, 0)?;
        let applet: ClassId = config.applet;
        let mut session = Session::new(config, Box::new(files), ())?;
        session.schedule(&TOUR.parse()?);
        session.start()?;
        let mut pictures: Vec<Picture> = Vec::new();
        for chance in 1..=PHOTO_CHANCES {
            session.run_until(Millis(chance * PHOTO_INTERVAL.0 - 1));
            let screen: &Picture = session.handset().screen();
            if session.handset().stack().last() == Some(applet) && !pictures.contains(screen) {
                if pictures.len() == MAX_SCREENSHOTS {
                    pictures.pop();
                }
                pictures.push(screen.clone());
            }
        }
        pictures.iter().map(|picture| Ok(picture.to_png()?)).collect()
    }
}
