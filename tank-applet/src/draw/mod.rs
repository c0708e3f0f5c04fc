//! Everything that is seen.

mod ai_view;
pub mod art;
pub mod briefing;
mod camera;
mod canvas;
mod cell_pixels;
pub mod field;
mod hazards;
pub mod hud;
mod markers;
mod minimap;
mod pace;
pub mod palette;
mod polygon;
mod scale;
mod state_label;
mod terrain;
pub mod title;
pub mod widgets;

pub use canvas::Canvas;
pub use scale::Scale;
