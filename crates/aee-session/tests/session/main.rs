//! Whole runs: their recordings and states, and BREW modules as packages.

mod brew;
mod recordings;
mod states;
