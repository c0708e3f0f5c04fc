//! `aee monkey`: random rounds of abuse, each from start to exit, with the files kept between them.

mod mash;
mod shrink;

use std::collections::BTreeSet;
use std::mem::{Discriminant, discriminant};
use std::path::{Path, PathBuf};

use aee_runtime::{Cause, Handset, Happening, Input, MemoryStorage, ModuleKind, Outcome, Report};
use aee_sdk::{Event, Key, Millis};
use aee_tools::recording::Recording;
use aee_tools::session::{Course, Observer, Plan, Session};
use aee_tools::{disk, explain};
use anyhow::Result;

use crate::args::Monkey;
use crate::data::DataFolder;
use crate::monitor::Monitor;
use crate::output::{UNMETERED, refusal_to_start};
use crate::target::Stage;
use crate::{Verdict, terminal};
use mash::Masher;

/// Runs with the same symptom count as the same failure.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Symptom(Outcome, Option<Discriminant<Cause>>);

impl Symptom {
    fn of(report: &Report) -> Option<Self> {
        let cause: Option<Discriminant<Cause>> =
            report.fault.as_ref().map(|fault| discriminant(&fault.cause));
        (report.outcome() != Outcome::Ok).then_some(Self(report.outcome(), cause))
    }
}

/// Plays inputs until they run out, the applet exits or something fails.
fn play(
    session: &mut Session,
    steps: impl Iterator<Item = (Millis, Input)>,
    end: Millis,
    observe: Observer<'_>,
) {
    let is_sound = |session: &Session| -> bool {
        !session.is_over() && Symptom::of(session.handset().report()).is_none()
    };
    let advance = |session: &mut Session, until: Millis, observe: Observer<'_>| {
        while is_sound(session) && session.handset().now() < until {
            session.run_until(
                session.handset().next_due().map_or(until, |due| due.min(until)),
                observe,
            );
        }
    };
    for (at, input) in steps {
        advance(session, at, observe);
        if !is_sound(session) {
            break;
        }
        session.input(input, observe);
    }
    advance(session, end, observe);
    session.finish(observe);
}

/// The course as far as it got, and its symptom if it failed.
fn attempt(course: &Course) -> Result<(Course, Option<Symptom>)> {
    let mut session: Session =
        Session::start(course.plan.clone(), Box::new(course.data.clone()), &mut |_| {})?;
    play(&mut session, course.script.steps().iter().copied(), course.end, &mut |_| {});
    Ok((session.course(), Symptom::of(session.handset().report())))
}

pub fn monkey(args: &Monkey) -> Result<Verdict> {
    let data: Option<DataFolder> = args
        .target
        .data
        .data_dir
        .as_deref()
        .map(|root| DataFolder::open(Some(root)))
        .transpose()?;
    let stage: Stage<'_> = Stage::new(&args.target, data)?;
    let mut plan: Plan = stage.plan()?;
    if plan.package()?.kind() != ModuleKind::Sandboxed {
        log::info!("{UNMETERED}");
    }
    // The monkey works on a copy, so it cannot spoil anyone's saves.
    let mut files: MemoryStorage = plan.copy_data(&*stage.storage())?;
    let mut random: fastrand::Rng = fastrand::Rng::with_seed(plan.setup.seed);
    let mut handled_keys: BTreeSet<Key> = BTreeSet::new();
    let (mut inputs, mut rounds, mut events): (u64, u64, u64) = (0, 0, 0);
    terminal::catch_interrupts();
    while inputs < args.events && !terminal::is_interrupted() {
        let steps: Vec<(Millis, Input)> = Masher::new(random.fork(), &handled_keys)
            .take((args.events - inputs) as usize)
            .collect();
        let mut session: Session = Session::new(plan.clone(), Box::new(files))?;
        let _monitor: Option<Monitor> =
            (!args.target.no_monitor).then(|| Monitor::start(session.handset().heartbeat(), || {}));
        session.start_applet(&mut |_| {})?;
        refusal_to_start(&session)?;
        let end: Millis = steps.last().map_or(Millis(0), |(at, _)| *at) + Millis(500);
        let name: String = plan.package()?.manifest().name.clone();
        play(&mut session, steps.into_iter(), end, &mut |handset| {
            handled_keys.extend(keys_handled(handset, &name))
        });

        let course: Course = session.course();
        (inputs, rounds) = (inputs + course.script.steps().len().max(1) as u64, rounds + 1);
        events += session.handset().report().events;
        if let Some(symptom) = Symptom::of(session.handset().report()) {
            log::info!("A failure came after {inputs} inputs. Shrinking it...");
            report_failure(args, &shrink::shrink(course, symptom)?)?;
            return Ok(Verdict::Failed);
        }
        files = plan.copy_data(session.storage())?;
        plan.setup = aee_runtime::Setup::new(plan.setup.profile, random.u32(..).into());
        plan.setup.language.clone_from(&stage.setup.language);
    }
    terminal::print(&format!(
        "No failure in {inputs} inputs, {events} events and {rounds} starts."
    ));
    Ok(Verdict::Fine)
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

fn report_failure(args: &Monkey, course: &Course) -> Result<()> {
    let session: Session = course.run(&mut |_| {})?;
    log::error!("{}", explain::failure(course, session.handset().report()).unwrap_or_default());
    let script: PathBuf = match &args.output {
        Some(path) => path.clone(),
        None => {
            tempfile::Builder::new().prefix("aee-monkey-").suffix(".script").tempfile()?.keep()?.1
        }
    };
    disk::write(&script, course.script.to_string().as_bytes())?;
    let command: String =
        if course.data == MemoryStorage::default() && args.target.data.data_dir.is_none() {
            run_command(args, course, &script)
        } else {
            // Only a recording carries the files that the failure needs.
            let path: PathBuf = script.with_extension("aeerec");
            Recording::of(course)?.write(&path)?;
            format!("aee replay {}", disk::quoted(&path))
        };
    let count: usize = course.script.steps().len();
    terminal::print(&format!(
        "It fails after {count} steps:\n\n{}\nRepeat it with:\n\n{command}",
        course.script
    ));
    Ok(())
}

fn run_command(Monkey { target, .. }: &Monkey, course: &Course, script: &Path) -> String {
    let mut words: Vec<String> =
        vec![format!("aee run {} --headless", disk::quoted(&target.applet))];
    words.extend(target.sandbox.then(|| "--sandbox".into()));
    words.extend(target.device.iter().map(|device| format!("--device {}", disk::quoted(device))));
    words.extend(target.class.map(|class| format!("--class {class}")));
    words.extend(
        target.language.iter().map(|language| format!("--language {}", disk::quoted(language))),
    );
    words.extend(target.args.iter().map(|arg| format!("--arg {}", disk::quoted(arg))));
    words.push(format!(
        "--seed {} --for {}ms --script {}",
        course.plan.setup.seed,
        course.end.0,
        disk::quoted(script)
    ));
    words.join(" ")
}
