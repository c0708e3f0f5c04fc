//! The library through its public interface, as one test program.

#![cfg(feature = "std")]

mod agents;
mod benchmark_data;
mod bounded;
mod degenerate;
mod edits;
mod files;
mod index;
mod oracle;
mod properties;
mod refusals;
mod scenes;
mod slices;
mod uneven;
