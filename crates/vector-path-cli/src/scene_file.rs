//! A scene's file, in either format.

use std::path::Path;

use anyhow::Result;
use vector_path::{Agent, Scene};

use crate::map::Map;
use crate::polygons::Polygons;
use crate::text_file::parse_file;

/// A scene as its file gives it.
pub enum Drawing {
    Map(Map),
    Polygons(Polygons),
}

impl Drawing {
    pub fn read(path: &Path) -> Result<Self> {
        parse_file(path, |text: &str| {
            if text.trim_start().starts_with('{') {
                Polygons::parse(text).map(Self::Polygons)
            } else {
                Map::parse(text).map(Self::Map)
            }
        })
    }

    /// The scene for a square agent of this radius.
    pub fn scene(&self, radius: u32) -> Result<Scene> {
        self.scene_for(Agent::square(radius))
    }

    pub fn scene_for(&self, agent: Agent) -> Result<Scene> {
        let scene: Scene = match self {
            Self::Map(map) => Scene::from_grid(map.width, map.height, |x, y| map.is_solid(x, y))?,
            Self::Polygons(polygons) => polygons.scene()?,
        };
        Ok(if agent.radius() == 0 { scene } else { scene.grown_for(agent)? })
    }
}
