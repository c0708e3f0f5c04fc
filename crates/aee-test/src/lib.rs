//! Drives a headless handset from `cargo test`.
//!
//! Time is virtual and cycles are exact, so a test gives the same figures on every machine. A
//! failed assertion explains itself, and saves a recording that `aee replay` repeats.
//!
//! ```no_run
//! use aee_test::{Key, Millis, Phone, Profile};
//!
//! let mut phone = Phone::start(&aee_test::build("."), Profile::BASIC);
//!
//! phone.tap(Key::Select).hold(Key::Up, Millis::seconds(2));
//! phone.call().wait(Millis::seconds(5)).hang_up();
//!
//! phone.assert_within_budget();
//! phone.assert_screen("tests/screens/paused.png");
//! ```
//!
//! Whatever goes wrong is a panic, as tests expect.

mod assertions;
mod chain;
mod packages;
mod phone;
mod snapshot;
mod state;

pub use aee_runtime::{
    Cause, Cost, Cycles, EventRecord, Fault, Handset, Input, Outcome, Package, Picture, Profile,
    Report,
};
pub use aee_sdk::{ClassId, Color, Event, Key, Licence, Millis, Point};
pub use chain::Chain;
pub use packages::{build, build_native, linked, load, preloaded};
pub use phone::{Phone, PhoneBuilder};
pub use state::State;

#[track_caller]
fn or_panic<T>(result: anyhow::Result<T>) -> T {
    match result {
        Ok(value) => value,
        Err(error) => panic!("{error:#}"),
    }
}
