//! The paper's three algorithms ([`scan`], [`lock`], [`route`]), and the drivers built on them.

pub mod autopilot;
pub mod corners;
pub mod drive;
pub mod lock;
pub mod navigator;
pub mod route;
pub mod scan;
pub mod tactics;
pub mod tuning;
