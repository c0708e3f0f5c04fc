//! Tanks, shells and terrain: how they move and collide. Nothing here decides anything.

mod shell;
mod tank;
mod walls;

pub use shell::{Gun, Shell, Side};
pub use tank::{Tank, TankId};
pub use walls::{Wall, Walls};
