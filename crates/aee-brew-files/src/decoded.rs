//! Pictures as their decoders give them.

use aee_sdk::{Color, Size};

/// A picture that has been read from a file.
pub struct Decoded {
    /// Its width and height.
    pub size: Size,
    /// Row by row from the top left.
    pub pixels: Vec<Texel>,
}

/// A pixel of such a picture.
#[derive(Clone, Copy)]
pub struct Texel {
    /// Its colour.
    pub color: Color,
    /// From 0, which is clear, to 255.
    pub opacity: u8,
}
