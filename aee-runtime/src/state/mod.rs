//! The parts of a running handset that several services share. All are plain data, and name each
//! other by ID: only a module's instance is an engine's own.

pub(crate) mod journal;
pub(crate) mod modules;
pub(crate) mod queue;
pub(crate) mod random;
pub(crate) mod registry;
pub(crate) mod stack;
