//! The window's picture: the screen, the handset around it, and the player's own displays.

mod budget_bar;
mod canvas;
mod composition;
mod keypad;
mod layout;
mod overlay;
mod palette;
mod skin;

pub(crate) use budget_bar::BudgetBar;
pub use canvas::Canvas;
pub(crate) use composition::{Scene, View};
pub use layout::{Surface, first_window_size};
pub(crate) use overlay::Overlay;
