//! `aee replay`.

use std::path::Path;

use aee_runtime::Package;
use aee_tools::recording::{self, Frame, Recording};
use aee_tools::session::{Plan, Session};
use anyhow::{Result, ensure};

use crate::args::Replay;
use crate::data::{DataFolder, Installed};
use crate::output::Witness;
use crate::target::Source;
use crate::{Verdict, terminal, window};

pub fn replay(args: &Replay) -> Result<Verdict> {
    let Recording { mut course, frames, digests } = Recording::read(&args.file)?;
    choose_build(args, &mut course.plan, &digests)?;
    let mut session: Session = Session::new(course.plan.clone(), Box::new(course.data.clone()))?;
    let mut witness: Witness<'_> =
        Witness::start_comparing(&mut session, &args.outputs, !args.no_monitor)?;
    if args.window {
        window::replay(&mut session, &mut witness, &course)?;
    } else {
        super::run::play(&mut session, &mut witness, course.script.steps(), Some(course.end));
    }
    let was_cut_short: bool = session.handset().now() < course.end && !session.is_over();
    witness.shut_down(&mut session);
    let shown: Vec<Frame> = witness.frames().to_vec();
    let verdict: Verdict = witness.finish(&mut session)?;
    if was_cut_short {
        log::info!("The replay was stopped at {}, before its end.", session.handset().now());
        return Ok(verdict);
    }
    let difference: Option<String> = first_difference(&frames, &shown);
    terminal::print(
        difference
            .as_ref()
            .unwrap_or(&format!("The replay matches: all {} frames are the same.", frames.len())),
    );
    Ok(if difference.is_some() { Verdict::Failed } else { verdict })
}

/// An author replays to see what a fix changed, so the applet's present build comes first.
fn choose_build(args: &Replay, plan: &mut Plan, digests: &[String]) -> Result<()> {
    let recorded: Package = plan.package()?;
    let name: &str = &recorded.manifest().name;
    let was_native: bool = recorded.wasm().is_some_and(<[u8]>::is_empty);
    let present: Option<&Path> =
        plan.source.as_deref().filter(|source| source.exists() && !args.as_recorded);
    let Some(applet) = args.applet.as_deref().or(present) else {
        ensure!(
            !was_native,
            "{}: {name} ran natively, so the recording has no copy of it; name its project with --applet",
            args.file.display()
        );
        return Ok(());
    };
    let installed: Vec<Installed> =
        if applet.exists() { Vec::new() } else { DataFolder::open(None)?.installed()? };
    let source: Source = Source::find(applet, &installed, args.sandbox || !was_native)?;
    let package: Package = source.build()?;
    if !digests.contains(&recording::module_digest(&package)) {
        log::info!("{} is not the build that was recorded.", applet.display());
    }
    plan.source = source.path().map(Into::into);
    plan.replace_package(package)
}

fn first_difference(recorded: &[Frame], shown: &[Frame]) -> Option<String> {
    let index: usize = (0..recorded.len().max(shown.len()))
        .find(|&index| recorded.get(index) != shown.get(index))?;
    let how: String = match (recorded.get(index), shown.get(index)) {
        (Some((then, _)), Some((now, _))) if then == now => {
            format!("at {now}, its pixels are different")
        }
        (Some((then, _)), Some((now, _))) => {
            format!("it was recorded at {then}, and came at {now}")
        }
        (Some((then, _)), None) => format!("it was recorded at {then}, and never came"),
        (None, now) => format!("it came at {}, after the last recorded frame", now?.0),
    };
    Some(format!("The replay differs at frame {} of {}: {how}.", index + 1, recorded.len()))
}
