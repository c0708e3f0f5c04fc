//! `aee replay`.

use std::path::Path;

use aee_formats::text::printable_path;
use aee_runtime::Package;
use aee_sdk::Millis;
use aee_session::{FrameCheck, Recording, Replay, RunConfig, Session};
use aee_tools::recordings;
use anyhow::{Result, ensure};

use crate::args::ReplayArgs;
use crate::data::{DataFolder, Installed};
use crate::output::{self, Reporter};
use crate::source::Source;
use crate::verdict::Verdict;
use crate::{headless, terminal, window};

pub fn replay(args: &ReplayArgs) -> Result<Verdict> {
    let mut recording: Recording = recordings::read(&args.file)?;
    choose_build(args, &mut recording)?;
    let (replay, frame_check): (Replay, FrameCheck) = recording.into_check();
    let end: Millis = replay.end;
    let mut reporter = Reporter::new(&args.outputs, !args.no_monitor);
    reporter.frame_check = Some(frame_check);
    let mut session: Session<Reporter> = reporter.repeat(&replay)?;
    let conclude = |session: &mut Session<Reporter>| -> Result<Verdict> {
        let was_stopped: bool = session.now() < end && !session.is_over();
        let verdict: Verdict = output::finish(session)?;
        let Some(frame_check) = session.observer().frame_check.as_ref().filter(|_| !was_stopped)
        else {
            log::info!("The replay was stopped at {}, before its end.", session.now());
            return Ok(verdict);
        };
        let result: Result<String, String> = frame_check.result();
        terminal::print(result.as_ref().unwrap_or_else(|difference| difference));
        Ok(if result.is_ok() { verdict } else { Verdict::Failed })
    };
    if args.window {
        return conclude(window::replay(session, end)?.stop());
    }
    headless::play(&mut session, Some(end), None);
    conclude(&mut session)
}

/// An author replays to see what a fix changed, so the applet's present build comes first.
fn choose_build(args: &ReplayArgs, recording: &mut Recording) -> Result<()> {
    if recording.replay.has_states() {
        ensure!(
            args.applet.is_none(),
            "{}: it holds a state, which fits only the build that was recorded",
            printable_path(&args.file)
        );
        return Ok(());
    }
    let config: &RunConfig = &recording.replay.config;
    let recorded: Package = config.package()?;
    let was_native: bool = recorded.wasm().is_some_and(<[u8]>::is_empty);
    let present: Option<&Path> =
        config.source.as_deref().filter(|source| source.exists() && !args.as_recorded);
    let Some(applet) = args.applet.as_deref().or(present) else {
        ensure!(
            !was_native,
            "{}: {} ran natively, so the recording has no copy of it; name its project with \
             --applet",
            printable_path(&args.file),
            recorded.manifest().name
        );
        return Ok(());
    };
    let installed: Vec<Installed> =
        if applet.exists() { Vec::new() } else { DataFolder::open(None)?.installed()? };
    let source = Source::find(applet, &installed, args.sandbox || !was_native)?;
    let package: Package = source.build()?;
    if !recording.has_build(&package) {
        log::info!("{} is not the build that was recorded.", printable_path(applet));
    }
    recording.replay.config.source = source.path().map(Into::into);
    recording.replay.config.replace_package(package)
}
