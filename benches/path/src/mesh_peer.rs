//! The `polyanya` crate at its best: traced outlines, triangulated, merged until stable, and baked.

use std::collections::{BTreeSet, HashSet};

use glam::Vec2;
use polyanya::{Mesh, Path, Triangulation};
use vector_path::Point;
use vector_path_cli::{Map, Query};

use crate::grid_peer::{SIDES, region};

/// For each of `SIDES`, the cell's corner from which its edge runs that way, with the cell on the left.
const EDGE_STARTS: [(i32, i32); 4] = [(0, 0), (1, 0), (1, 1), (0, 1)];

/// One mesh for each region in which a query starts.
pub struct MeshPeer {
    meshes: Vec<Mesh>,
    mesh_of_cell: Vec<Option<u16>>,
    width: i32,
}

impl MeshPeer {
    pub fn new(map: &Map, queries: &[Query]) -> Self {
        let mut peer = Self {
            meshes: Vec::new(),
            mesh_of_cell: vec![None; map.solid.len()],
            width: map.width as i32,
        };
        for query in queries {
            if peer.mesh_at(query.start).is_none() {
                let cells: HashSet<Point> = region(map, query.start);
                for cell in &cells {
                    peer.mesh_of_cell[(cell.y * peer.width + cell.x) as usize] =
                        Some(peer.meshes.len() as u16);
                }
                peer.meshes.push(mesh(&cells));
            }
        }
        peer
    }

    pub fn find(&self, query: Query) -> Option<Path> {
        self.mesh_at(query.start)?.path(place(query.start), place(query.goal))
    }

    fn mesh_at(&self, cell: Point) -> Option<&Mesh> {
        self.meshes
            .get(usize::from((*self.mesh_of_cell.get((cell.y * self.width + cell.x) as usize)?)?))
    }
}

fn place(point: Point) -> Vec2 {
    Vec2::new(point.x as f32, point.y as f32)
}

fn mesh(cells: &HashSet<Point>) -> Mesh {
    let mut rings = outlines(cells).into_iter();
    let mut triangulation = Triangulation::from_outer_edges(&rings.next().unwrap_or_default());
    triangulation.add_obstacles(rings);
    let mut mesh: Mesh = triangulation.as_navmesh();
    while mesh.merge_polygons() {}
    mesh.bake();
    mesh
}

/// The region's outlines, the outer one first, with a vertex only where they turn.
fn outlines(cells: &HashSet<Point>) -> Vec<Vec<Vec2>> {
    let mut edges: BTreeSet<(Point, usize)> = BTreeSet::new();
    for cell in cells {
        for (way, ((right, down), (x, y))) in SIDES.into_iter().zip(EDGE_STARTS).enumerate() {
            if !cells.contains(&Point::new(cell.x + down, cell.y - right)) {
                edges.insert((Point::new(cell.x + x, cell.y + y), way));
            }
        }
    }
    let mut rings: Vec<Vec<Vec2>> = Vec::new();
    while let Some((first, mut way)) = edges.pop_first() {
        let mut ring: Vec<Vec2> = vec![place(first)];
        let mut at: Point = first;
        loop {
            at = Point::new(at.x + SIDES[way].0, at.y + SIDES[way].1);
            // Turning toward the solid first keeps every ring simple where two solids touch.
            let turns: [usize; 3] = [3, 0, 1].map(|turn: usize| (way + turn) % 4);
            let Some(next) =
                turns.into_iter().find(|next: &usize| at != first && edges.remove(&(at, *next)))
            else {
                break;
            };
            if next != way {
                ring.push(place(at));
            }
            way = next;
        }
        rings.push(ring);
    }
    rings
}
