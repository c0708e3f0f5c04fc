//! Full-screen controls: a [`Menu`], a [`Dialog`] and a multi-tap [`TextEntry`].
//!
//! A control sees only the events that the applet hands it, and draws only when asked.
//!
//! ```
//! use aee_sdk::controls::{Menu, Response, Style};
//! use aee_sdk::{Event, Shell, log};
//!
//! fn handle(menu: &mut Menu, shell: &mut Shell, event: Event) -> bool {
//!     match (event, menu.handle_event(event)) {
//!         (Event::Start | Event::Resume, _) | (_, Response::Changed) => {}
//!         (_, Response::Done(item)) => log::info!("item {item}"),
//!         _ => return false,
//!     }
//!     menu.draw(&mut shell.display(), &Style::default());
//!     shell.display().update();
//!     true
//! }
//! ```

mod dialog;
mod menu;
mod response;
mod style;
mod text_entry;

pub use dialog::Dialog;
pub use menu::Menu;
pub use response::Response;
pub use style::Style;
pub use text_entry::TextEntry;
