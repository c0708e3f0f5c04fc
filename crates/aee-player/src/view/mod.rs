//! The window's picture: the screen, the handset around it, and the player's own displays.

mod budget_bar;
mod build_error;
mod canvas;
mod composition;
mod keypad;
mod layout;
mod menu;
mod palette;
mod shapes;
mod skin;
mod strip;

pub(crate) use budget_bar::BudgetBar;
pub use canvas::Canvas;
pub(crate) use composition::{Scene, View};
pub(crate) use layout::Layout;
pub use layout::window_size;
pub(crate) use strip::Strip;
