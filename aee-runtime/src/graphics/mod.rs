//! Pixels, and the shapes and text that cover them. Nothing here knows of applets or cycles.

mod font;
mod picture;
mod png;
mod shapes;

pub(crate) use font::Face;
pub use picture::Picture;
pub(crate) use picture::area;
pub use png::ImageError;
pub(crate) use shapes::Shape;
