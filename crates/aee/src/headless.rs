//! The front with no window: virtual time passes as fast as events can be run.

use aee_sdk::{ClassId, Millis};
use aee_session::{Observer, RunConfig, Session};
use anyhow::Result;

use crate::depot::Pace;
use crate::library::Library;
use crate::terminal;

/// How long a run without `--for` may go on after its script.
const DEFAULT_DURATION: Millis = Millis::seconds(600);

/// Runs to `end`, or without one until nothing more can happen.
/// With a library, the Shop is open, and what it installs is put on the handset.
pub fn play(
    session: &mut Session<impl Observer>,
    end: Option<Millis>,
    mut library: Option<Library>,
) {
    library.iter().for_each(|library| session.open_shop(library.counter(Pace::Waiting)));
    let limit: Millis = end.unwrap_or(session.script_end().unwrap_or_default() + DEFAULT_DURATION);
    terminal::catch_interrupts();
    while !session.is_over() && !terminal::is_interrupted() {
        let Some(next) = session.next_due().or(end) else { return };
        session.run_until(next.min(limit));
        if let Some(Err(error)) = library.as_mut().map(|it| follow_installs(session, it)) {
            log::warn!("the launcher shows no change until the next start: {error:#}");
        }
        if next >= limit {
            if end.is_none() && !session.is_over() {
                let seconds: u64 = limit.0 / 1000;
                log::info!("Stopped after {seconds} s of virtual time; --for sets another limit.");
            }
            return;
        }
    }
}

fn follow_installs(session: &mut Session<impl Observer>, library: &mut Library) -> Result<()> {
    let open: Vec<ClassId> = session.handset().stack().collect();
    if library.has_news(&open)? {
        let config = RunConfig { packages: library.packages(), ..session.config().clone() };
        session.storage().flush();
        if !session.change_packages(&config.packages, library.storage(&config))? {
            library.waits_for = Some(open);
        }
    }
    Ok(())
}
