//! `aee run`, and `aee` alone.

use std::path::Path;

use aee_runtime::{Input, Script};
use aee_sdk::Millis;
use aee_tools::disk::{self, At};
use aee_tools::session::{self, Plan, Session};
use anyhow::Result;

use crate::args::{Run, Target};
use crate::data::DataFolder;
use crate::output::Witness;
use crate::target::Stage;
use crate::watch::Watcher;
use crate::{Verdict, terminal, window};

const MAX_SCRIPT_BYTES: usize = 32 << 20;
/// How long a headless run without `--for` may go on after its script.
const DEFAULT_DURATION: Millis = Millis::seconds(600);

/// The tank, or the launcher if the tank has been uninstalled.
pub fn default() -> Result<Verdict> {
    let has_tank: bool = DataFolder::open(None)?
        .installed()?
        .iter()
        .any(|installed| installed.package.manifest().name == "tank");
    let applet: &str = if has_tank { "tank" } else { session::LAUNCHER };
    run(&Run { target: Target { applet: applet.into(), ..Target::default() }, ..Run::default() })
}

fn read_script(path: &Path) -> Result<Script> {
    disk::read_text(path, MAX_SCRIPT_BYTES)?.parse::<Script>().at(path)
}

pub fn run(args: &Run) -> Result<Verdict> {
    let script: Script = args.script.as_deref().map(read_script).transpose()?.unwrap_or_default();
    let named_folder: Option<&Path> = args.target.data.data_dir.as_deref();
    let data: Option<DataFolder> = (named_folder.is_some() || !args.headless)
        .then(|| DataFolder::open(named_folder))
        .transpose()?;
    let stage: Stage<'_> = Stage::new(&args.target, data)?;
    let watcher: Option<Watcher> = args.watch.then(|| Watcher::new(&stage.source)).transpose()?;
    match watcher {
        _ if !args.headless => window::run(args, stage, &script, watcher),
        None => headless(args, &stage, &script),
        Some(watcher) => loop {
            let verdict: Verdict = headless(args, &stage, &script).unwrap_or_else(|error| {
                log::error!("{error:#}");
                Verdict::Failed
            });
            log::info!("Waiting for a change; Ctrl-C ends.");
            if !watcher.wait() {
                return Ok(verdict);
            }
        },
    }
}

fn headless(args: &Run, stage: &Stage<'_>, script: &Script) -> Result<Verdict> {
    let plan: Plan = stage.plan()?;
    let mut session: Session = Session::new(plan, stage.storage())?;
    let mut witness: Witness<'_> =
        Witness::start(&mut session, &args.outputs, !args.target.no_monitor)?;
    play(&mut session, &mut witness, script.steps(), args.duration);
    witness.finish(&mut session)
}

/// Runs as fast as it can, to `duration` or until nothing more can happen.
pub fn play(
    session: &mut Session,
    witness: &mut Witness<'_>,
    mut steps: &[(Millis, Input)],
    duration: Option<Millis>,
) {
    let end: Millis =
        duration.unwrap_or(steps.last().map_or(Millis(0), |(at, _)| *at) + DEFAULT_DURATION);
    terminal::catch_interrupts();
    while !session.is_over() && !terminal::is_interrupted() {
        let next: Option<Millis> =
            steps.first().map(|(at, _)| *at).into_iter().chain(session.handset().next_due()).min();
        let Some(until) = next.or(duration).map(|next| next.min(end)) else { return };
        steps = session.play(steps, until, &mut |handset| witness.observe(handset));
        if until == end {
            if duration.is_none() && !session.is_over() {
                log::info!(
                    "Stopped after {} s of virtual time; --for sets another limit.",
                    end.0 / 1000
                );
            }
            return;
        }
    }
}
