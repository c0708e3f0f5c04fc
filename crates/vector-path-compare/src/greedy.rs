//! The paper's steps as it gives them.

use alloc::collections::BinaryHeap;
use alloc::vec;
use alloc::vec::Vec;
use core::cmp::Reverse;
use core::iter;

use vector_path::Status;
use vector_path::{Length, NoRoute, Point, Table};

use crate::{Findings, Stepwise, extend_route};

/// A corner's neighbours are a chain of these.
#[derive(Clone, Copy, Debug)]
struct Link {
    corner: u32,
    next: Option<u32>,
}

/// Goes to the best corner in reach, again and again, until the goal is in sight.
///
/// The best corner is the one with the least distance to it and straight on to the goal. The paper
/// does not say what to do at a dead end: this goes back a corner, so it finds a route if there is
/// one. Pass it the table that it was made from.
#[derive(Clone, Debug)]
pub struct Greedy {
    corners: Vec<Point>,
    first_links: Vec<Option<u32>>,
    links: Vec<Link>,
    start: Point,
    goal: Point,
    /// The corners that the start may see, best first.
    openings: BinaryHeap<Reverse<(Length, u32)>>,
    is_tried: Vec<bool>,
    trail: Vec<u32>,
    last_visit: (Point, Point),
    visited: usize,
    status: Status,
    route: Vec<Point>,
}

impl Greedy {
    /// Copies the corners and edges of a finished table.
    pub fn new(table: &Table) -> Self {
        let mut corners: Vec<Point> = table.corners().collect();
        corners.sort_unstable();
        let mut first_links: Vec<Option<u32>> = vec![None; corners.len()];
        let mut links: Vec<Link> = Vec::new();
        for (from, to) in table.edges() {
            let [from, to]: [usize; 2] = [from, to]
                .map(|end: Point| corners.partition_point(|corner: &Point| *corner < end));
            for (near, far) in [(from, to), (to, from)] {
                let next: Option<u32> = first_links[near].replace(links.len() as u32);
                links.push(Link { corner: far as u32, next });
            }
        }
        Self {
            is_tried: vec![false; corners.len()],
            corners,
            first_links,
            links,
            start: Point::default(),
            goal: Point::default(),
            openings: BinaryHeap::new(),
            trail: Vec::new(),
            last_visit: Default::default(),
            visited: 0,
            status: Status::Failed(NoRoute::NotStarted),
            route: Vec::new(),
        }
    }

    fn rating(&self, from: Point, corner: u32) -> (Length, u32) {
        (Length::of_route(&[from, self.corners[corner as usize], self.goal]), corner)
    }

    fn best_neighbour(&self, corner: u32) -> Option<u32> {
        let link = |number: Option<u32>| -> Option<Link> { Some(self.links[number? as usize]) };
        iter::successors(link(self.first_links[corner as usize]), |last: &Link| link(last.next))
            .filter(|link: &Link| !self.is_tried[link.corner as usize])
            .map(|link: Link| self.rating(self.corners[corner as usize], link.corner))
            .min()
            .map(|(_, best): (Length, u32)| best)
    }

    fn go(&mut self, table: &Table, from: Point, corner: u32) {
        let point: Point = self.corners[corner as usize];
        self.is_tried[corner as usize] = true;
        self.trail.push(corner);
        self.last_visit = (from, point);
        self.visited += 1;
        if table.scene().line_of_sight(point, self.goal) {
            self.finish();
        }
    }

    fn finish(&mut self) {
        self.route.push(self.start);
        for corner in &self.trail {
            extend_route(&mut self.route, self.corners[*corner as usize]);
        }
        extend_route(&mut self.route, self.goal);
        self.status = Status::Found;
    }
}

impl Stepwise for Greedy {
    type Shared = Table;

    fn start(&mut self, table: &Table, start: Point, goal: Point) {
        (self.start, self.goal, self.visited) = (start, goal, 0);
        self.trail.clear();
        self.route.clear();
        self.is_tried.fill(false);
        if !table.scene().is_free(start) {
            self.status = Status::Failed(NoRoute::StartBlocked);
        } else if !table.scene().is_free(goal) {
            self.status = Status::Failed(NoRoute::GoalBlocked);
        } else if table.scene().line_of_sight(start, goal) {
            self.finish();
        } else {
            self.openings = (0..self.corners.len() as u32)
                .map(|corner: u32| Reverse(self.rating(start, corner)))
                .collect();
            self.status = Status::Searching;
        }
    }

    fn step(&mut self, table: &Table) -> Status {
        if self.status != Status::Searching {
            return self.status;
        }
        if let Some(&corner) = self.trail.last() {
            match self.best_neighbour(corner) {
                Some(next) => self.go(table, self.corners[corner as usize], next),
                None => _ = self.trail.pop(),
            }
        } else if let Some(Reverse((_, corner))) = self.openings.pop() {
            if !self.is_tried[corner as usize]
                && table.scene().line_of_sight(self.start, self.corners[corner as usize])
            {
                self.go(table, self.start, corner);
            }
        } else {
            self.status = Status::Failed(NoRoute::Unreachable);
        }
        self.status
    }

    fn findings(&self) -> Findings<'_> {
        Findings { route: &self.route, visited: self.visited, last_visit: self.last_visit }
    }
}
