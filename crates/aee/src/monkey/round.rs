//! One start of the applet, played until it fails.

use std::mem::{Discriminant, discriminant};

use aee_runtime::{Cause, Input, Outcome, Report};
use aee_sdk::Millis;
use aee_session::{Observer, Session};

/// Runs with the same symptom count as the same failure.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Symptom(Outcome, Option<Discriminant<Cause>>);

impl Symptom {
    fn of(report: &Report) -> Option<Self> {
        let cause: Option<Discriminant<Cause>> =
            report.fault.as_ref().map(|fault| discriminant(&fault.cause));
        (report.outcome() != Outcome::Ok).then_some(Self(report.outcome(), cause))
    }
}

fn is_sound(session: &Session<impl Observer>) -> bool {
    !session.is_over() && Symptom::of(session.handset().report()).is_none()
}

fn advance(session: &mut Session<impl Observer>, until: Millis) {
    while is_sound(session) && session.handset().now() < until {
        session.run_until(session.next_due().map_or(until, |due| due.min(until)));
    }
}

/// Plays inputs until they run out, the applet exits or something fails, and then shuts down.
pub(super) fn play(
    session: &mut Session<impl Observer>,
    steps: &[(Millis, Input)],
    end: Millis,
) -> Option<Symptom> {
    for &(at, input) in steps {
        advance(session, at);
        if !is_sound(session) {
            break;
        }
        session.input(input);
    }
    advance(session, end);
    session.shut_down();
    Symptom::of(session.handset().report())
}
