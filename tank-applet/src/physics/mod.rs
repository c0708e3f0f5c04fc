//! Tanks, shells and terrain: how they move and collide. Nothing here decides anything.

mod bomb;
mod crowd;
mod outline;
mod shell;
mod tank;
mod wall_grid;
mod walls;

pub use bomb::Bomb;
pub use crowd::Crowd;
pub use shell::{Gun, Shell, Side};
pub use tank::{Face, Tank, TankId};
pub use walls::{Wall, Walls};
