//! The library through its public interface, as one test program.

#![cfg(feature = "std")]

mod benchmark_data;
mod bounded;
mod degenerate;
mod index;
mod oracle;
mod properties;
mod refusals;
mod scenes;
mod slices;
