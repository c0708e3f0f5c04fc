//! The runtime's fonts and file formats.

mod fonts;
mod formats;
mod zips;
