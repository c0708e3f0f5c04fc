//! No event of the tank overruns its budget. The figures are exact, and need no wall clock.

use aee_end_to_end::guest;
use aee_runtime::{Cause, Outcome};
use aee_test::{Key, Millis, Package, Phone, Profile};

fn tank() -> Package {
    aee_test::preloaded("tank")
}

#[test]
fn slicing_off_overruns() {
    let mut phone = Phone::with(&tank()).profile(Profile::BASIC).arg("enemies=32").arg("slicing=off").start();
    phone.wait(Millis::seconds(3));
    assert_eq!(phone.report().outcome(), Outcome::Overrun);
}

#[test]
fn an_endless_loop_meets_the_watchdog() {
    let looping = guest("", "(loop $forever (br_if $forever (i32.eq (local.get $code) (i32.const 0x100))))");
    let mut phone = Phone::with(&looping).profile(Profile::BASIC).tolerate_faults().start();

    phone.tap(Key::Select);

    assert_eq!(phone.report().fault.as_ref().unwrap().cause, Cause::Watchdog);
    assert_eq!(phone.report().worst_event.as_ref().unwrap().cycles(), Some(Profile::BASIC.watchdog()));
}

fn played(package: &Package) -> Phone {
    let mut phone = Phone::with(package).profile(Profile::BASIC).seed(3).arg("level=1").arg("autopilot").start();
    phone.wait(Millis::seconds(10));
    phone
}

#[test]
fn two_runs_cost_the_same_cycles() {
    assert_eq!(played(&tank()).events(), played(&tank()).events());
}

#[test]
fn static_native_and_sandboxed_builds_draw_the_same_frames() {
    let sandboxed = played(&tank());
    assert!(sandboxed.report().frames > 200);
    for package in [aee_test::linked("../tank-applet", tank_applet::MODULE), aee_test::build_native("../tank-applet")] {
        assert_eq!(played(&package).report().frames_hash, sandboxed.report().frames_hash, "{package:?}");
    }
}
