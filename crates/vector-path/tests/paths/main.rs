//! The library through its public interface, as one test program.

mod benchmark_data;
mod degenerate;
mod oracle;
mod properties;
mod refusals;
mod scenes;
mod slices;
