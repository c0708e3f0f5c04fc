//! Small applets and helpers that the tests share.

mod busybody;
mod disk;
pub mod drills;
mod errand;
pub mod hostile;
mod packages;
pub mod pebble;

pub use busybody::busybodies;
pub use disk::Disk;
pub use errand::{Errand, MODULE, errand};
pub use packages::{guest, guest_text, linked, package_of};

/// Runs `action`, which must panic, and returns the message.
pub fn panic_message(action: impl FnOnce()) -> String {
    let panic = std::panic::catch_unwind(std::panic::AssertUnwindSafe(action))
        .expect_err("it should have failed");
    *panic.downcast::<String>().expect("the panic has a message")
}
