//! Saving, loading and rewinding a handset.

mod damage;
mod exactness;
mod files;
mod installs;
mod kit;
mod modules;
mod recordings;
mod rewinding;
