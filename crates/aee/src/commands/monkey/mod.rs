//! `aee monkey`: random rounds of abuse, each from start to exit, with the files kept between them.

mod mash;
mod round;
mod shrink;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use aee_runtime::{Handset, Happening, Input, MemoryStorage, Setup};
use aee_sdk::{ClassId, Event, Key, Millis};
use aee_session::{Replay, RunConfig, Session};
use aee_tools::profiler::Coverage;
use aee_tools::{disk, explain, recordings};
use anyhow::Result;

use crate::args::MonkeyArgs;
use crate::monitor::Monitor;
use crate::output;
use crate::run_builder::{Files, RunBuilder};
use crate::terminal;
use crate::verdict::Verdict;
use mash::Masher;
use round::Symptom;

pub fn monkey(args: &MonkeyArgs) -> Result<Verdict> {
    let files = Files::unless_named(args.target.data.data_dir.as_deref())?;
    let builder = RunBuilder::new(&args.target.applet, &args.handset, files, args.build.sandbox)?
        .without_state()?;
    let mut config: RunConfig = builder.build()?;
    let name: String = config.package()?.manifest().name.clone();
    output::note_if_unmetered(config.package()?.kind());
    config.check_module()?;
    let coverage: Option<Coverage> = Coverage::of(&config.package()?)?;
    let mut screens: BTreeSet<u64> = BTreeSet::new();
    // The monkey works on a copy, so it cannot spoil anyone's saves.
    let mut files: MemoryStorage = config.copy_files(&*builder.storage(&config)?)?;
    let mut random = fastrand::Rng::with_seed(config.setup.seed);
    let mut handled_keys: BTreeSet<Key> = BTreeSet::new();
    let mut inputs: u64 = 0;
    let mut rounds: u64 = 0;
    let mut events: u64 = 0;
    terminal::catch_interrupts();
    while inputs < args.events && !terminal::is_interrupted() {
        let masher = Masher::new(random.fork(), &handled_keys);
        let steps: Vec<(Millis, Input)> = masher.take((args.events - inputs) as usize).collect();
        let note = |handset: &Handset| {
            handled_keys.extend(keys_handled(handset, &name));
            screens.extend(frames_shown(handset, config.applet));
        };
        let mut session = Session::new(config.clone(), Box::new(files), note)?;
        let _monitor: Option<Monitor> =
            (!args.build.no_monitor).then(|| Monitor::start(session.handset().heartbeat(), || {}));
        session.start()?;
        session.check_started()?;
        let end: Millis = steps.last().map_or(Millis(0), |(at, _)| *at) + Millis(500);
        let symptom: Option<Symptom> = round::play(&mut session, &steps, end);

        let replay: Replay = session.replay();
        inputs += replay.script.steps().len().max(1) as u64;
        rounds += 1;
        events += session.handset().report().events;
        if let Some(symptom) = symptom {
            log::info!("A failure came after {inputs} inputs. Shrinking it...");
            report_failure(args, &shrink::shrink(replay, symptom)?)?;
            return Ok(Verdict::Failed);
        }
        files = config.copy_files(session.storage())?;
        drop(session);
        coverage.iter().try_for_each(|coverage| coverage.add(replay.clone()))?;
        let Setup { seed, clock_seconds, .. } =
            Setup::new(config.setup.profile, random.u32(..).into());
        (config.setup.seed, config.setup.clock_seconds) = (seed, clock_seconds);
    }
    let functions: String = match coverage.as_ref().map(Coverage::counts) {
        Some((reached, all)) => format!(", and reached {reached} of {all} functions."),
        None => ". Functions are counted only in the sandbox.".into(),
    };
    terminal::print(&format!(
        "No failure in {inputs} inputs, {events} events and {rounds} starts.\nIt saw {} distinct screens{functions}",
        screens.len()
    ));
    Ok(Verdict::Fine)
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

fn report_failure(args: &MonkeyArgs, replay: &Replay) -> Result<()> {
    let session: Session = replay.run(())?;
    log::error!("{}", explain::failure(replay, session.handset().report()).unwrap_or_default());
    let script: PathBuf = match &args.output {
        Some(path) => path.clone(),
        None => {
            tempfile::Builder::new().prefix("aee-monkey-").suffix(".script").tempfile()?.keep()?.1
        }
    };
    disk::write(&script, replay.script.to_string().as_bytes())?;
    let command: String =
        if replay.files == MemoryStorage::default() && args.target.data.data_dir.is_none() {
            run_command(args, replay, &script)
        } else {
            // Only a recording carries the files that the failure needs.
            let path: PathBuf = script.with_extension("aeerec");
            recordings::write(&path, replay.record()?)?;
            format!("aee replay {}", disk::quoted(&path))
        };
    let count: usize = replay.script.steps().len();
    terminal::print(&format!(
        "It fails after {count} steps:\n\n{}\nRepeat it with:\n\n{command}",
        replay.script
    ));
    Ok(())
}

fn run_command(
    MonkeyArgs { target, handset, build, .. }: &MonkeyArgs,
    replay: &Replay,
    script: &Path,
) -> String {
    let mut words: Vec<String> =
        vec![format!("aee run {} --headless", disk::quoted(&target.applet))];
    words.extend(build.sandbox.then(|| "--sandbox".into()));
    words.extend(handset.device.iter().map(|device| format!("--device {}", disk::quoted(device))));
    words.extend(handset.class.map(|class| format!("--class {class}")));
    words.extend(
        handset.language.iter().map(|language| format!("--language {}", disk::quoted(language))),
    );
    words.extend(handset.args.iter().map(|arg| format!("--arg {}", disk::quoted(arg))));
    words.push(format!(
        "--seed {} --for {}ms --script {}",
        replay.config.setup.seed,
        replay.end.0,
        disk::quoted(script)
    ));
    words.join(" ")
}
