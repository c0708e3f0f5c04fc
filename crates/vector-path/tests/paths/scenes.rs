//! Scenes as plain data, and seeded makers of awkward ones.

use fastrand::Rng;
use vector_path::{Point, Rectangle, Scene, Table, Work};

#[derive(Clone, Debug)]
pub struct Plan {
    pub bounds: Rectangle,
    pub obstacles: Vec<Vec<Point>>,
}

impl Plan {
    pub fn square(size: i32, obstacles: Vec<Vec<Point>>) -> Self {
        Self { bounds: Rectangle::new(Point::new(0, 0), Point::new(size, size)), obstacles }
    }

    /// Few coordinates for many obstacles, so that they touch, overlap, line up and stick out.
    pub fn crowded(random: &mut Rng) -> Self {
        let size = random.i32(5..40);
        let mut plan = Self::square(size, Vec::new());
        let count = random.usize(2..14);
        while plan.obstacles.len() < count {
            let (x, y, reach) =
                (random.i32(-2..size), random.i32(-2..size), random.i32(1..=size / 2 + 1));
            let ring = if random.u8(..3) == 0 {
                block(x, y, x + random.i32(1..=reach), y + random.i32(1..=reach))
            } else {
                let vertices = random.usize(3..8);
                (0..vertices)
                    .map(|_| Point::new(x + random.i32(0..=reach), y + random.i32(0..=reach)))
                    .collect()
            };
            if Scene::new(plan.bounds).unwrap().add_polygon(&ring).is_ok() {
                plan.obstacles.push(ring);
            }
        }
        plan
    }

    /// One square obstacle for each solid cell.
    pub fn cells(random: &mut Rng) -> Self {
        let (size, percent) = (random.i32(3..10), random.u32(15..50));
        let solid = (0..size * size).filter(|_| random.u32(..100) < percent);
        Self::square(
            size,
            solid
                .map(|cell| block(cell % size, cell / size, cell % size + 1, cell / size + 1))
                .collect(),
        )
    }

    /// The same scene as [`Plan::cells`] describes, traced as a grid.
    pub fn grid(&self) -> Scene {
        let size = self.bounds.max.x as u32;
        Scene::from_grid(size, size, |x, y| {
            self.obstacles.iter().any(|ring| ring[0] == Point::new(x as i32, y as i32))
        })
        .unwrap()
    }

    pub fn mapped(&self, map: impl Fn(Point) -> Point) -> Self {
        Self {
            bounds: Rectangle::new(map(self.bounds.min), map(self.bounds.max)),
            obstacles: self
                .obstacles
                .iter()
                .map(|ring| ring.iter().map(|point| map(*point)).collect())
                .collect(),
        }
    }

    pub fn scene(&self) -> Scene {
        let mut scene = Scene::new(self.bounds).unwrap();
        for ring in &self.obstacles {
            scene.add_polygon(ring).unwrap();
        }
        scene
    }

    pub fn point(&self, random: &mut Rng) -> Point {
        let Rectangle { min, max } = self.bounds;
        match random.choice(self.obstacles.concat()) {
            Some(vertex) if random.u8(..4) == 0 => vertex,
            _ => Point::new(random.i32(min.x..=max.x), random.i32(min.y..=max.y)),
        }
    }
}

/// 75 blocks on a 1024 by 1024 field, for an agent of radius 7.
pub fn game_level(random: &mut Rng) -> Scene {
    let mut scene =
        Scene::with_radius(Rectangle::new(Point::new(0, 0), Point::new(1024, 1024)), 7).unwrap();
    for _ in 0..75 {
        let corner = Point::new(random.i32(0..980), random.i32(0..980));
        let opposite = Point::new(corner.x + random.i32(16..64), corner.y + random.i32(16..64));
        scene.add_rectangle(Rectangle::new(corner, opposite)).unwrap();
    }
    scene
}

pub fn ring(vertices: &[(i32, i32)]) -> Vec<Point> {
    vertices.iter().map(|(x, y)| Point::new(*x, *y)).collect()
}

pub fn block(left: i32, top: i32, right: i32, bottom: i32) -> Vec<Point> {
    ring(&[(left, top), (right, top), (right, bottom), (left, bottom)])
}

pub fn built(scene: Scene) -> Table {
    let mut table = Table::new(scene);
    assert!(table.advance(Work::UNLIMITED).is_complete());
    table
}

/// A table's corners and edges, in an order that can be compared.
pub fn contents(table: &Table) -> (Vec<Point>, Vec<(Point, Point)>) {
    let mut corners: Vec<_> = table.corners().collect();
    let mut edges: Vec<_> = table.edges().map(|(from, to)| (from.min(to), from.max(to))).collect();
    corners.sort();
    edges.sort();
    (corners, edges)
}
