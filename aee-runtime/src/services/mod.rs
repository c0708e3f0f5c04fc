//! The handlers of the host calls, the same for every kind of module.
//!
//! Each file has a service's own state, and a `…Service` that lasts for one call and borrows only
//! what its handlers need. Calls to classes run other modules, so their handlers are in
//! `system/classes.rs`.

pub(crate) mod call;
pub(crate) mod display;
pub(crate) mod drawing;
pub(crate) mod files;
pub(crate) mod objects;
pub(crate) mod pixels;
pub(crate) mod shell;
pub(crate) mod sound;
pub(crate) mod tariff;
pub(crate) mod timers;
