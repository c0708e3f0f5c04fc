//! The scenes to experiment on.

use vector_path::{Point, Rectangle, Scene, SceneError};
use vector_path_compare::Grid;

use crate::text::{self, Phrase};

pub const WIDTH: i32 = 30;
pub const HEIGHT: i32 = 25;

pub struct Layout {
    pub name: Phrase,
    pub ends: [Point; 2],
    pub blocks: &'static [Rectangle],
}

const fn block(left: i32, top: i32, right: i32, bottom: i32) -> Rectangle {
    Rectangle { min: Point::new(left, top), max: Point::new(right, bottom) }
}

pub static SCENES: [Layout; 3] = [
    Layout {
        name: text::BLOCKS,
        ends: [Point::new(2, 22), Point::new(28, 3)],
        blocks: &[
            block(4, 3, 9, 7),
            block(4, 15, 8, 22),
            block(10, 10, 17, 14),
            block(13, 2, 16, 7),
            block(12, 18, 19, 21),
            block(20, 4, 26, 9),
            block(22, 13, 26, 19),
        ],
    },
    // The corner that looks best from the start leads the long way round.
    Layout {
        name: text::TRAP,
        ends: [Point::new(2, 10), Point::new(27, 10)],
        blocks: &[block(8, 5, 10, 12), block(10, 5, 21, 7), block(19, 7, 21, 22)],
    },
    Layout {
        name: text::ROOMS,
        ends: [Point::new(3, 3), Point::new(27, 22)],
        blocks: &[
            block(9, 0, 10, 5),
            block(9, 8, 10, 20),
            block(0, 12, 3, 13),
            block(6, 12, 16, 13),
            block(19, 3, 20, 25),
            block(20, 8, 27, 9),
            block(23, 16, 30, 17),
            block(13, 18, 19, 19),
        ],
    },
];

impl Layout {
    pub fn scene(&self) -> Result<Scene, SceneError> {
        let mut scene = Scene::new(block(0, 0, WIDTH, HEIGHT))?;
        for block in self.blocks {
            scene.add_rectangle(*block)?;
        }
        Ok(scene)
    }

    pub fn grid(&self) -> Grid {
        let mut rows: [u32; HEIGHT as usize] = [0; HEIGHT as usize];
        for Rectangle { min, max } in self.blocks {
            for row in &mut rows[min.y as usize..max.y as usize] {
                *row |= (1 << max.x) - (1 << min.x);
            }
        }
        Grid::new(WIDTH as u32, HEIGHT as u32, |x: u32, y: u32| rows[y as usize] >> x & 1 == 1)
    }
}
