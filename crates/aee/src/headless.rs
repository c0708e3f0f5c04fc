//! The front with no window: virtual time passes as fast as events can be run.

use aee_sdk::Millis;
use aee_session::{Observer, Session};

use crate::terminal;

/// How long a run without `--for` may go on after its script.
const DEFAULT_DURATION: Millis = Millis::seconds(600);

/// Runs to `end`, or without one until nothing more can happen.
pub fn play(session: &mut Session<impl Observer>, end: Option<Millis>) {
    let limit: Millis = end.unwrap_or(session.script_end().unwrap_or_default() + DEFAULT_DURATION);
    terminal::catch_interrupts();
    while !session.is_over() && !terminal::is_interrupted() {
        let Some(next) = session.next_due().or(end) else { return };
        session.run_until(next.min(limit));
        if next >= limit {
            if end.is_none() && !session.is_over() {
                let seconds: u64 = limit.0 / 1000;
                log::info!("Stopped after {seconds} s of virtual time; --for sets another limit.");
            }
            return;
        }
    }
}
