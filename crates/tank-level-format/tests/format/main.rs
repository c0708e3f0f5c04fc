//! Compiled levels, and packs of them.

mod bytes;
mod pack;
