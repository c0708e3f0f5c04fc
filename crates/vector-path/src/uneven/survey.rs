//! Decides, in slices, whether a scene needs a tree, and then plants one.

use super::planting::Planting;
use super::tree::Tree;
use crate::scene::Scene;
use crate::work::{Work, price};

/// The grid is quick enough for this many walls, however they lie.
pub(crate) const FEW_WALLS: usize = 512;
/// Within a cell, each pair of corners is traced against each wall. A scene is uneven if that,
/// and counting along a row to each wall, comes to more than this for each wall.
const MOST_EFFORT: u64 = 6000;

#[derive(Clone, Debug)]
pub(crate) enum Survey {
    Measure { row: i32, effort: u64 },
    Gather { obstacle: usize, planting: Planting },
    Plant(Planting),
}

pub(crate) enum Finding {
    Even,
    Uneven(Tree),
}

impl Survey {
    pub const START: Self = Self::Measure { row: 0, effort: 0 };

    /// For a scene that is known to be uneven.
    pub fn planting(scene: &Scene) -> Self {
        let mut planting: Planting = Planting::within(scene.bounds());
        planting.add(scene.bounding_walls());
        Self::Gather { obstacle: 0, planting }
    }

    /// The scene may change between steps. The tree then holds a changed obstacle whole or not at all.
    pub fn step(&mut self, scene: &Scene, work: &mut Work) -> Option<Finding> {
        match self {
            Self::Measure { effort, .. } if *effort > MOST_EFFORT * scene.walls.len() as u64 => {
                *self = Self::planting(scene)
            }
            Self::Measure { row, .. } if *row >= scene.layout.rows => return Some(Finding::Even),
            Self::Measure { row, effort } => {
                work.charge_each(scene.layout.columns as usize, price::DEPTH_CELL);
                *effort = effort.saturating_add(effort_in(scene, *row));
                *row += 1;
            }
            Self::Gather { obstacle, planting } if *obstacle < scene.obstacles.len() => {
                planting.add(scene.walls_of(*obstacle));
                *obstacle += 1;
            }
            Self::Gather { planting, .. } => *self = Self::Plant(core::mem::take(planting)),
            Self::Plant(planting) => return planting.step(work).map(Finding::Uneven),
        }
        None
    }
}

fn effort_in(scene: &Scene, row: i32) -> u64 {
    let mut passed: u64 = 0;
    (0..scene.layout.columns).fold(0, |effort: u64, column: i32| {
        let walls: u64 = scene.cells.get(scene.layout.cell(column, row)).len() as u64;
        passed += walls + 1;
        effort.saturating_add(walls.saturating_mul(walls * walls + passed))
    })
}
