//! A copy of a scene's walls, in a binary tree of convex hulls.

use alloc::vec::Vec;
use core::ops::Range;

use super::hull;
use crate::geometry::{COORDINATE_LIMIT, Point, Rectangle, Vector};
use crate::sight::{Grazing, Sight};
use crate::wall::Wall;
use crate::work::{Work, price, tree_price};

#[derive(Clone, Debug)]
pub(crate) struct Node {
    pub extent: Rectangle,
    pub hull: Range<u32>,
    pub walls: Range<u32>,
    /// Where its subtree begins. A leaf's begins with itself.
    pub first: u32,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Tree {
    pub bounds: Rectangle,
    /// Neighbours in this order mostly lie close together.
    pub walls: Vec<Wall>,
    /// Each comes just after its subtree, so the root is the last.
    pub nodes: Vec<Node>,
    pub hulls: Vec<Point>,
}

/// A point, and how many solids cover the ground just left of due east of it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Sounding {
    pub point: Point,
    pub depth: i32,
}

impl Sounding {
    /// West of every wall, only the outside is solid.
    pub fn far_west(y: i32) -> Self {
        Self { point: Point::new(-COORDINATE_LIMIT - 1, y), depth: 1 }
    }
}

impl Tree {
    #[inline]
    pub fn hull(&self, node: &Node) -> &[Point] {
        &self.hulls[node.hull.start as usize..node.hull.end as usize]
    }

    #[inline]
    pub fn walls(&self, node: &Node) -> &[Wall] {
        &self.walls[node.walls.start as usize..node.walls.end as usize]
    }

    pub fn children(&self, node: usize) -> Option<[usize; 2]> {
        (self.nodes[node].first as usize != node)
            .then(|| [self.nodes[node - 1].first as usize - 1, node - 1])
    }

    /// The walls of each leaf that a segment may touch.
    pub fn along(&self, from: Point, to: Point) -> Leaves<'_> {
        Leaves { tree: self, from, to, unread: self.nodes.len(), work: Work(0) }
    }

    /// Counts the walls that are entered and left on the way from a point of known depth.
    pub fn sound(&self, known: Sounding, point: Point, work: &mut Work) -> Sounding {
        let way: Vector = known.point.to(point);
        let mut depth: i32 = known.depth;
        let mut leaves: Leaves = self.along(known.point, point);
        for wall in leaves.by_ref().flatten() {
            work.charge(price::DEPTH_CROSSING);
            let along: Vector = wall.from.to(wall.to);
            let is_inside = |end: Point| -> bool { is_left_once_nudged(along, wall.from.to(end)) };
            let is_right = |end: Point| -> bool { is_left_once_nudged(way, end.to(point)) };
            if is_right(wall.from) != is_right(wall.to) {
                depth += i32::from(is_inside(point)) - i32::from(is_inside(known.point));
            }
        }
        work.charge(leaves.work.0);
        Sounding { point, depth }
    }

    pub fn heap_bytes(&self) -> usize {
        size_of_val(&self.walls[..]) + size_of_val(&self.nodes[..]) + size_of_val(&self.hulls[..])
    }
}

/// Whether `offset` points left of `along` once its end has moved a hair, just left of due east.
fn is_left_once_nudged(along: Vector, offset: Vector) -> bool {
    (along.cross(offset), -along.y, along.x) > (0, 0, 0)
}

pub(crate) struct Leaves<'a> {
    tree: &'a Tree,
    from: Point,
    to: Point,
    unread: usize,
    work: Work,
}

impl<'a> Iterator for Leaves<'a> {
    type Item = &'a [Wall];

    #[inline]
    fn next(&mut self) -> Option<&'a [Wall]> {
        let span = Rectangle::new(self.from, self.to);
        loop {
            self.unread = self.unread.checked_sub(1)?;
            self.work.charge(tree_price::TREE_NODE);
            let node: &Node = &self.tree.nodes[self.unread];
            let Rectangle { min, max } = node.extent;
            if (max.x < span.min.x)
                | (span.max.x < min.x)
                | (max.y < span.min.y)
                | (span.max.y < min.y)
                || hull::misses(self.tree.hull(node), self.from, self.to)
            {
                self.unread = node.first as usize;
            } else if node.first as usize == self.unread {
                return Some(self.tree.walls(node));
            }
        }
    }
}

impl Sight for Tree {
    fn limits(&self) -> Rectangle {
        self.bounds
    }

    fn walls_near(&self, point: Point) -> impl Iterator<Item = &Wall> {
        self.along(point, point).flatten()
    }

    fn effort_near(&self, point: Point) -> usize {
        let mut leaves: Leaves = self.along(point, point);
        let walls: usize = leaves.by_ref().map(<[Wall]>::len).sum();
        walls + (2 * leaves.work.0 / price::LOCAL_WALL) as usize
    }

    fn depth_beside(&self, point: Point, work: &mut Work) -> i32 {
        self.sound(Sounding::far_west(point.y), point, work).depth
    }

    fn trace(&self, from: Point, to: Point, grazing: Grazing, work: &mut Work) -> bool {
        let along: Vector = from.to(to);
        let mut leaves: Leaves = self.along(from, to);
        // Many walls may start at one vertex of the line, and one test of it settles them all.
        let mut settled: Option<Point> = None;
        let is_clear: bool = !leaves.by_ref().flatten().any(|wall: &Wall| {
            work.charge(price::TRACE_WALL);
            let is_in_the_way: bool = match along.cross(from.to(wall.from)) {
                0 => settled.replace(wall.from) != Some(wall.from),
                start_side => (start_side ^ along.cross(from.to(wall.to))) < 0,
            };
            is_in_the_way && self.stops(wall, from, to, grazing, work)
        });
        work.charge(price::TRACE + leaves.work.0);
        is_clear
    }
}
