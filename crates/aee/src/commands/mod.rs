//! One module for each command, or family of commands.

pub mod files;
pub mod monkey;
pub mod new;
pub mod packages;
pub mod replay;
pub mod run;
