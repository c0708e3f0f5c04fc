//! The paper's three algorithms ([`scan`], [`lock`], [`route`]), and the drivers built on them.
//!
//! The AI knows tanks and walls, but not the world, which tells it what it needs in each tick.

pub mod corners;
pub mod course;
pub mod follower;
pub mod lock;
pub mod navigator;
mod obstacles;
pub mod route;
pub mod scan;
pub mod tactics;
pub mod tuning;
