//! The scene that a command works on.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use vector_path::{Agent, Scene};
use vector_path_cli::{Drawing, Query, Row, read_scenario};

use crate::{mismatch, terminal};

/// A scene that has been read and found sound.
pub struct Input {
    pub path: PathBuf,
    pub drawing: Drawing,
    pub agent: Agent,
    /// A saved index of it.
    pub index: Option<PathBuf>,
}

impl Input {
    pub fn read(path: &Path, agent: Agent, index: Option<PathBuf>) -> Result<Self> {
        let input = Self { path: path.to_owned(), drawing: Drawing::read(path)?, agent, index };
        input.scene().with_context(|| path.display().to_string())?;
        Ok(input)
    }

    pub fn scene(&self) -> Result<Scene> {
        self.drawing.scene_for(self.agent)
    }

    /// Reads a scenario, and warns if it seems to be for another scene.
    pub fn queries(&self, scenario: &Path) -> Result<Vec<Query>> {
        let rows: Vec<Row> = read_scenario(scenario)?;
        if let Some(sign) = mismatch::find(&rows, &self.drawing.scene(0)?, &self.path) {
            terminal::report("warning", &format!("{}: {sign}", scenario.display()));
        }
        Ok(rows.iter().map(|row: &Row| row.query).collect())
    }
}
