//! The emulator's window.

mod bindings;
mod canvas;
mod capture;
mod emulator;
mod keyboard;
mod layout;
mod pacer;
mod panels;
mod settings;
mod skin;
mod speaker;
mod view;

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::Duration;

use aee_runtime::{Script, Setup};
use aee_tools::session::{self, Course, Plan, Session};
use anyhow::Result;

use crate::args::Run;
use crate::output::Witness;
use crate::target::Stage;
use crate::watch::Watcher;
use crate::{Verdict, terminal};
use emulator::{Emulator, Programme};
use settings::Settings;

/// News from `--watch`.
enum Build {
    Started,
    Failed(String),
    Done(Plan),
}

/// Call this first in `main`, while there is one thread.
#[allow(unsafe_code)]
pub fn prepare_process() {
    // minifb crashes if this names an input method that is not running, and a keypad needs none.
    if std::env::var_os("XMODIFIERS").is_some() {
        // SAFETY: no other thread exists yet to read the environment.
        unsafe { std::env::set_var("XMODIFIERS", "@im=none") };
    }
}

/// A handset in the user's hand has their clock and language, and a new seed each time.
fn personalise(setup: &mut Setup, args: &Run, settings: &Settings) {
    let now: time::OffsetDateTime =
        time::OffsetDateTime::now_local().unwrap_or_else(|_| time::OffsetDateTime::now_utc());
    setup.clock_seconds = now.unix_timestamp() + i64::from(now.offset().whole_seconds());
    setup.seed = args.target.seed.unwrap_or(now.nanosecond().into());
    let system = || -> Option<String> {
        let tag: String = sys_locale::get_locale()?.split('-').next()?.into();
        (2..=3).contains(&tag.len()).then_some(tag)
    };
    if let Some(language) =
        args.target.language.clone().or(settings.language.clone()).or_else(system)
    {
        setup.language = language.to_lowercase();
    }
}

fn checked_plan(stage: &Stage<'_>) -> Result<Plan> {
    let plan: Plan = Plan { has_home: true, ..stage.plan()? };
    plan.check_module()?;
    Ok(plan)
}

pub fn run(
    args: &Run,
    mut stage: Stage<'_>,
    script: &Script,
    watcher: Option<Watcher>,
) -> Result<Verdict> {
    let mut settings: Settings = Settings::read(stage.data.as_ref())?;
    settings.bare |= args.bare;
    personalise(&mut stage.setup, args, &settings);
    let (news, builds): (Sender<Build>, Receiver<Build>) = mpsc::channel();
    let plan: Plan = match checked_plan(&stage) {
        Err(error) if watcher.is_some() => {
            news.send(failure(&error))?;
            Plan::new(stage.setup.clone(), &session::launcher()?)?
        }
        plan => plan?,
    };
    let mut emulator: Emulator = Emulator::open(stage.setup.profile, settings)?;
    let is_closed: AtomicBool = AtomicBool::new(false);
    std::thread::scope(|scope| {
        if let Some(watcher) = watcher {
            let (stage, is_closed): (&Stage<'_>, &AtomicBool) = (&stage, &is_closed);
            scope.spawn(move || rebuild_on_save(stage, &watcher, &news, is_closed));
        }
        let programme: Programme<'_> = Programme {
            steps: script.steps(),
            end: args.duration,
            takes_input: true,
            builds: Some(&builds),
        };
        let verdict: Result<Verdict> =
            play_each_build(args, &stage, plan, &mut emulator, programme);
        is_closed.store(true, Ordering::Relaxed);
        drop(emulator);
        verdict
    })
}

fn failure(error: &anyhow::Error) -> Build {
    log::error!("{error:#}");
    Build::Failed(format!("{error:#}"))
}

fn rebuild_on_save(
    stage: &Stage<'_>,
    watcher: &Watcher,
    news: &Sender<Build>,
    is_closed: &AtomicBool,
) {
    while !is_closed.load(Ordering::Relaxed) {
        if watcher.has_changed(Duration::from_millis(200)) {
            news.send(Build::Started).ok();
            news.send(checked_plan(stage).map_or_else(|error| failure(&error), Build::Done)).ok();
        }
    }
}

fn play_each_build(
    args: &Run,
    stage: &Stage<'_>,
    mut plan: Plan,
    emulator: &mut Emulator,
    programme: Programme<'_>,
) -> Result<Verdict> {
    terminal::catch_interrupts();
    loop {
        let mut session: Session = Session::new(plan, stage.storage())?;
        let mut witness: Witness<'_> =
            Witness::start(&mut session, &args.outputs, !args.target.no_monitor)?;
        let next: Result<Option<Plan>> = if witness.has_refused_to_start() && !args.watch {
            Ok(None)
        } else {
            emulator.play(&mut session, &mut witness, programme)
        };
        // Whatever ended the run, the applets are stopped, and so can save.
        let finished: Result<Verdict> = witness.finish(&mut session);
        match (next?, finished) {
            (Some(next), _) => plan = next,
            // The window shows an overrun as it happens, and the player has done nothing wrong.
            (None, finished) => {
                return finished.map(|verdict| {
                    if session.handset().report().fault.is_some() { verdict } else { Verdict::Fine }
                });
            }
        }
    }
}

pub fn replay(session: &mut Session, witness: &mut Witness<'_>, course: &Course) -> Result<()> {
    let settings: Settings = Settings::read(crate::data::DataFolder::open(None).ok().as_ref())?;
    let programme: Programme<'_> = Programme {
        steps: course.script.steps(),
        end: Some(course.end),
        takes_input: false,
        builds: None,
    };
    terminal::catch_interrupts();
    Emulator::open(course.plan.setup.profile, settings)?.play(session, witness, programme).map(drop)
}
