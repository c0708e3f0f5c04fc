//! Pixels, and the shapes and text that cover them. Nothing here knows of applets or cycles.

mod bitmap;
mod blending;
mod font;
#[cfg(feature = "brew")]
mod lent;
mod picture;
mod png;
mod runs;
mod saved;
mod screen;
mod shapes;
mod transform;
mod unpacked;

pub(crate) use bitmap::Bitmap;
pub(crate) use font::Face;
#[cfg(feature = "brew")]
pub(crate) use lent::HandsetRasteriser;
pub use picture::Picture;
pub(crate) use picture::area;
pub use png::ImageError;
pub(crate) use png::ImageHeader;
pub(crate) use saved::SavedBitmap;
pub(crate) use screen::Screen;
pub(crate) use shapes::{Shape, Span, rows};
pub(crate) use transform::Transform;
pub(crate) use unpacked::Unpacked;
