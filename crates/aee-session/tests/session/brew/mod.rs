//! From a BREW module's files to a package. The command's tests do so on a disk.

mod damage;
mod descriptions;
mod kit;
mod layouts;
