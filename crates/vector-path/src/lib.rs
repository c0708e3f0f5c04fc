//! Exact any-angle shortest routes among polygons, in bounded slices of work.
//!
//! A shortest route bends only at the convex corners of obstacles. A [`Table`] records which
//! corners of a [`Scene`] reach which in a straight line, and a [`Search`] runs A* over it.
//! Both advance by a quota of [`Work`], so they fit in a frame or an event handler. Every decision
//! is made in integers: routes and slices are the same on every machine.
//!
//! ```
//! use vector_path::{Point, Rectangle, Scene, Search, Status, Table, Work};
//!
//! // An agent of radius 2, and one wall in its way.
//! let bounds = Rectangle::new(Point::new(0, 0), Point::new(100, 100));
//! let mut scene = Scene::with_radius(bounds, 2)?;
//! let wall = scene.add_rectangle(Rectangle::new(Point::new(40, 0), Point::new(60, 70)))?;
//!
//! let mut table = Table::new(scene);
//! while !table.advance(Work(50_000)).is_complete() {
//!     // Draw a progress bar.
//! }
//!
//! let (start, goal) = (Point::new(10, 10), Point::new(90, 10));
//! let mut search = Search::new();
//! search.start(start, goal);
//! while search.advance(&table, Work(20_000)) == Status::Searching {
//!     // Draw a frame.
//! }
//! assert_eq!(search.route(), [start, Point::new(38, 72), Point::new(62, 72), goal]);
//!
//! table.remove_obstacle(wall);
//! table.advance(Work::UNLIMITED);
//! assert_eq!(search.find(&table, start, goal)?, [start, goal]);
//!
//! table.add_rectangle(Rectangle::new(Point::new(50, 0), Point::new(52, 20)))?;
//! table.advance(Work::UNLIMITED);
//! assert_eq!(search.find(&table, start, goal)?.len(), 4);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Where memory is plentiful and the scene stays put, an `Index` (feature `std`, on by default)
//! answers the same queries in about a microsecond.
//!
//! # What is solid
//!
//! The union of the obstacles, and everything outside the bounds. A route may touch an outline and
//! run along it, but never passes through a gap of zero width: between two obstacles that share an
//! edge or a point, or between an obstacle and the bounds that it touches.

#![no_std]

extern crate alloc;
#[cfg(feature = "std")]
extern crate std;

mod agent;
mod buckets;
mod corner;
mod crowding;
mod edit;
mod error;
mod frontier;
mod geometry;
mod grid_sight;
mod growth;
#[cfg(feature = "std")]
mod index;
#[cfg(any(feature = "glam", feature = "mint"))]
mod interop;
mod length;
mod links;
mod obstacle_id;
mod outline;
mod relayout;
mod scene;
mod search;
mod sight;
mod sweep;
mod table;
mod tracing;
#[cfg(feature = "large-scenes")]
mod tree_table;
#[cfg(feature = "large-scenes")]
mod uneven;
mod upkeep;
mod wall;
mod work;

pub use agent::Agent;
pub use crowding::Crowding;
pub use edit::Edit;
pub use error::{NoRoute, SceneError};
pub use geometry::{COORDINATE_LIMIT, Point, Rectangle};
pub use growth::Growth;
#[cfg(feature = "std")]
pub use index::{Index, LoadError};
#[cfg(any(feature = "glam", feature = "mint"))]
pub use interop::OutOfRange;
pub use length::Length;
pub use obstacle_id::ObstacleId;
pub use scene::Scene;
pub use search::{Search, Status};
pub use table::Table;
pub use work::{Progress, Work};
