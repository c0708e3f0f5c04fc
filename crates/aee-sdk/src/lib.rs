//! Write applets for AEE, a BREW-style handset runtime.
//!
//! An applet is a value that implements [`Applet`]. The handset hands it one [`Event`] at a time,
//! with a [`Shell`] that leads to every service. Each event has a budget of cycles, so a handler
//! does a little and returns; a long job goes on through [`Shell::continue_later`].
//!
//! ```
//! use aee_sdk::{Applet, Color, Event, Font, Point, Shell};
//!
//! #[derive(Default)]
//! struct Hello;
//!
//! impl Applet for Hello {
//!     fn handle_event(&mut self, shell: &mut Shell, event: Event) -> bool {
//!         let (Event::Start | Event::Resume) = event else { return false };
//!         let mut display = shell.display();
//!         display.clear(Color::BLACK);
//!         display.text("Hello!", Point::new(8, 8), Font::Normal, Color::WHITE);
//!         display.update();
//!         true
//!     }
//! }
//!
//! aee_sdk::export!(Hello);
//! ```
//!
//! The same source builds as a sandboxed, a native and a static module.
#![no_std]

extern crate alloc;
#[cfg(feature = "std")]
extern crate std;

pub mod abi;
mod add_ons;
mod angle;
mod applet;
mod bitmap;
mod class;
mod class_id;
mod color;
pub mod controls;
mod device;
mod display;
#[cfg(feature = "embedded-graphics")]
mod draw_target;
mod error;
mod event;
mod files;
mod geometry;
mod held_keys;
mod instrument;
mod key;
mod licence;
mod module;
mod names;
mod off_screen;
mod pixels;
mod placement;
mod sheet;
mod shell;
mod sound;
mod text;
mod time;

pub use angle::Angle;
pub use applet::Applet;
pub use bitmap::Bitmap;
pub use class::{Class, Interface, Object};
pub use class_id::ClassId;
pub use color::Color;
pub use device::{AppletInfo, DateTime};
pub use display::{Blit, Display, Font};
#[cfg(feature = "embedded-graphics")]
pub use draw_target::Graphics;
pub use error::Error;
pub use event::{Event, JobId, TimerId, UserEvent};
pub use files::Files;
pub use geometry::{Point, Rect, Size};
pub use held_keys::HeldKeys;
pub use instrument::{Instrument, Wave};
pub use key::{Key, KeyFlags};
pub use licence::Licence;
/// The `log` crate. Its lines reach the terminal, the report and tests.
pub use log;
pub use module::Module;
pub use names::Names;
pub use placement::{Blend, Placement};
pub use sheet::{BitmapFont, Sheet};
pub use shell::Shell;
pub use sound::{Note, Sound, Voice};
pub use text::Align;
pub use time::Millis;

#[cfg(doctest)]
#[doc = include_str!("../../../docs/games.md")]
struct GamesGuide;
