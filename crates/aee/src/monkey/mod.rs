//! Rounds of abuse, each from an applet's start to its exit, with the files kept between them.

mod mash;
mod round;
mod shrink;

use std::collections::BTreeSet;

use aee_runtime::{
    Account, Demo, Handset, Happening, Input, Manifest, MemoryStorage, Package, Purchase, Setup,
};
use aee_sdk::{ClassId, Event, Key, Millis};
use aee_session::{Replay, RunConfig, Session};
use aee_tools::explain;
use aee_tools::profiler::Coverage;
use anyhow::{Error, Result};
use fastrand::Rng;

use crate::monitor::Monitor;
use crate::terminal;
use mash::Masher;
use round::Symptom;

/// What an applet did wrong, and the run in which it did.
pub enum Failure {
    /// It crashed or overran. The run is as short as it can be made.
    Broke(Replay),
    Declined(Replay, Error),
}

pub struct Monkey {
    config: RunConfig,
    /// A copy, so that it cannot spoil anyone's saves.
    files: MemoryStorage,
    random: Rng,
    handled_keys: BTreeSet<Key>,
    pub wants_monitor: bool,
    pub coverage: Option<Coverage>,
    pub screens: BTreeSet<u64>,
    pub inputs: u64,
    pub rounds: u64,
    pub events: u64,
}

/// Says what went wrong in the run of a [`Failure::Broke`].
pub fn explanation(replay: &Replay) -> Result<String> {
    let session: Session = replay.run(())?;
    Ok(explain::failure(replay, session.handset().report()).unwrap_or_default())
}

/// Rounds take turns as a new demo, a purchase, a demo's last use and a purchase.
fn account(demo: Option<Demo>, round: u64) -> Account {
    let mut account = Account::default();
    match (demo, round % 4) {
        (Some(_), 0) => {}
        (Some(demo), 2) => account.uses = demo.uses.map_or(0, |uses| u32::from(uses.get()) - 1),
        _ => account.purchase = Some(Purchase::ForGood),
    }
    account
}

/// Lets every package with terms be launched in this round.
pub fn grant_terms(config: &RunConfig, files: &mut MemoryStorage, round: u64) -> Result<()> {
    for Manifest { name, terms, .. } in config.packages.iter().map(Package::manifest) {
        if let Some(terms) = terms {
            account(terms.demo, round).write(files, name)?;
        }
    }
    Ok(())
}

impl Monkey {
    pub fn new(config: RunConfig, files: MemoryStorage) -> Self {
        Self {
            random: Rng::with_seed(config.setup.seed),
            config,
            files,
            handled_keys: BTreeSet::new(),
            wants_monitor: false,
            coverage: None,
            screens: BTreeSet::new(),
            inputs: 0,
            rounds: 0,
            events: 0,
        }
    }

    /// Plays random rounds until it has given this many inputs in all, or something fails.
    pub fn mash(&mut self, inputs: u64) -> Result<Option<Failure>> {
        while self.inputs < inputs && !terminal::is_interrupted() {
            let masher = Masher::new(self.random.fork(), &self.handled_keys);
            let steps: Vec<(Millis, Input)> =
                masher.take((inputs - self.inputs) as usize).collect();
            if let Some(failure) = self.play(&steps)? {
                return Ok(Some(failure));
            }
        }
        Ok(None)
    }

    /// Plays one round.
    pub fn play(&mut self, steps: &[(Millis, Input)]) -> Result<Option<Failure>> {
        let Self { config, handled_keys, screens, .. } = self;
        let name: String = config.package()?.manifest().name.clone();
        let mut files: MemoryStorage = std::mem::take(&mut self.files);
        grant_terms(config, &mut files, self.rounds)?;
        let note = |handset: &Handset| {
            handled_keys.extend(keys_handled(handset, &name));
            screens.extend(frames_shown(handset, config.applet));
        };
        let mut session = Session::new(config.clone(), Box::new(files), note)?;
        let _monitor: Option<Monitor> =
            self.wants_monitor.then(|| Monitor::start(session.handset().heartbeat(), || {}));
        session.start()?;
        if let Err(refusal) = session.check_started() {
            return Ok(Some(Failure::Declined(session.replay(), refusal)));
        }
        let end: Millis = steps.last().map_or(Millis(0), |(at, _)| *at) + Millis(500);
        let symptom: Option<Symptom> = round::play(&mut session, steps, end);

        let replay: Replay = session.replay();
        self.inputs += replay.script.steps().len().max(1) as u64;
        self.rounds += 1;
        self.events += session.handset().report().events;
        if let Some(symptom) = symptom {
            log::info!("A failure came after {} inputs. Shrinking it...", self.inputs);
            return Ok(Some(Failure::Broke(shrink::shrink(replay, symptom)?)));
        }
        self.files = config.copy_files(session.storage())?;
        drop(session);
        self.coverage.iter().try_for_each(|coverage| coverage.add(replay.clone()))?;
        let Setup { seed, clock_seconds, .. } =
            Setup::new(config.setup.profile, self.random.u32(..).into());
        (config.setup.seed, config.setup.clock_seconds) = (seed, clock_seconds);
        Ok(None)
    }
}

fn frames_shown(handset: &Handset, applet: ClassId) -> impl Iterator<Item = u64> {
    handset.happenings().iter().filter_map(move |happening| match happening {
        Happening::Frame(frame) if frame.applet == applet => Some(frame.digest),
        _ => None,
    })
}

fn keys_handled<'a>(handset: &'a Handset, applet: &'a str) -> impl Iterator<Item = Key> + 'a {
    handset.happenings().iter().filter_map(move |happening| match happening {
        Happening::Event(record) if record.handled && *record.applet == *applet => {
            match record.event {
                Event::Key(key, _) | Event::KeyPress(key) => Some(key),
                _ => None,
            }
        }
        _ => None,
    })
}
