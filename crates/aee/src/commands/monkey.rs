//! `aee monkey`.

use std::path::{Path, PathBuf};

use aee_runtime::MemoryStorage;
use aee_session::{Replay, RunConfig};
use aee_tools::profiler::Coverage;
use aee_tools::{disk, recordings};
use anyhow::Result;

use crate::args::MonkeyArgs;
use crate::monkey::{Failure, Monkey, explanation};
use crate::run_builder::{Files, RunBuilder};
use crate::verdict::Verdict;
use crate::{output, terminal};

pub fn monkey(args: &MonkeyArgs) -> Result<Verdict> {
    let files = Files::unless_named(args.target.data.data_dir.as_deref())?;
    let builder = RunBuilder::new(&args.target.applet, &args.handset, files, args.build.sandbox)?
        .without_state()?;
    let config: RunConfig = builder.build()?;
    output::note_if_unmetered(config.package()?.kind());
    config.check_module()?;
    let coverage: Option<Coverage> = Coverage::of(&config.package()?)?;
    let files: MemoryStorage = config.copy_files(&*builder.storage(&config)?)?;
    let mut monkey = Monkey::new(config, files);
    (monkey.coverage, monkey.wants_monitor) = (coverage, !args.build.no_monitor);
    terminal::catch_interrupts();
    match monkey.mash(args.events)? {
        Some(Failure::Broke(replay)) => {
            report_failure(args, &replay)?;
            return Ok(Verdict::Failed);
        }
        Some(Failure::Declined(_, refusal)) => return Err(refusal),
        None => {}
    }
    let Monkey { coverage, inputs, events, rounds, screens, .. } = monkey;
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

fn report_failure(args: &MonkeyArgs, replay: &Replay) -> Result<()> {
    log::error!("{}", explanation(replay)?);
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
