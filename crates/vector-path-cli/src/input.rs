//! The scene that a command works on.

use std::path::Path;

use anyhow::{Context, Result};
use vector_path::Scene;
use vector_path_cli::Drawing;

/// A scene that has been read and found sound.
pub struct Input {
    /// For messages.
    pub name: String,
    pub drawing: Drawing,
    pub radius: u32,
}

impl Input {
    pub fn read(path: &Path, radius: u32) -> Result<Self> {
        let name: String = path.display().to_string().replace(char::is_control, "?");
        let input = Self { name, drawing: Drawing::read(path)?, radius };
        input.scene().with_context(|| input.name.clone())?;
        Ok(input)
    }

    pub fn scene(&self) -> Result<Scene> {
        self.drawing.scene(self.radius)
    }
}
