//! A brute-force oracle that shares no idea with the library's handling of degenerate cases.
//!
//! It magnifies the scene, nudges each vertex a hair into every sector around it, and joins the
//! nudged points by segments that touch no edge at all. Gaps of zero width then close by themselves.

use vector_path::{NoRoute, Point};

use crate::scenes::Plan;

type Fine = (i128, i128);
const MAGNIFICATION: i128 = 1 << 30;

pub struct Oracle {
    bounds: Vec<Fine>,
    rings: Vec<Vec<Fine>>,
    nodes: Vec<(Point, Fine)>,
    clear: Vec<Vec<bool>>,
}

impl Oracle {
    pub fn new(plan: &Plan) -> Self {
        let magnified =
            |ring: &Vec<Point>| ring.iter().map(|point| fine(*point)).collect::<Vec<_>>();
        let (min, max) = (plan.bounds.min, plan.bounds.max);
        let mut oracle = Self {
            bounds: magnified(&crate::scenes::block(min.x, min.y, max.x, max.y)),
            rings: plan.obstacles.iter().map(magnified).collect(),
            nodes: Vec::new(),
            clear: Vec::new(),
        };
        let mut vertices = plan.obstacles.concat();
        vertices.sort();
        vertices.dedup();
        oracle.nodes = vertices.iter().flat_map(|vertex| oracle.nudges(*vertex)).collect();
        let row = |from: Fine| oracle.nodes.iter().map(|to| oracle.is_clear(from, to.1)).collect();
        oracle.clear = oracle.nodes.iter().map(|from| row(from.1)).collect();
        oracle
    }

    pub fn is_free(&self, point: Point) -> bool {
        !self.nudges(point).is_empty()
    }

    pub fn shortest(&self, start: Point, goal: Point) -> Result<f64, NoRoute> {
        let (starts, goals) = (self.nudges(start), self.nudges(goal));
        let sees =
            |ends: &[(Point, Fine)], from: Fine| ends.iter().any(|end| self.is_clear(from, end.1));
        if starts.is_empty() {
            return Err(NoRoute::StartBlocked);
        } else if goals.is_empty() {
            return Err(NoRoute::GoalBlocked);
        } else if starts.iter().any(|from| sees(&goals, from.1)) {
            return Ok(distance(start, goal));
        }
        let first_leg = |node: &(Point, Fine)| {
            if sees(&starts, node.1) { distance(start, node.0) } else { f64::MAX }
        };
        let mut best: Vec<f64> = self.nodes.iter().map(first_leg).collect();
        let mut open: Vec<usize> = (0..best.len()).collect();
        let mut shortest = None;
        while let Some(&node) = open
            .iter()
            .filter(|n| best[**n] < f64::MAX)
            .min_by(|a, b| best[**a].total_cmp(&best[**b]))
        {
            open.retain(|other| *other != node);
            let (point, place) = self.nodes[node];
            if sees(&goals, place) {
                shortest =
                    Some((best[node] + distance(point, goal)).min(shortest.unwrap_or(f64::MAX)));
            }
            for &other in open.iter().filter(|other| self.clear[node][**other]) {
                best[other] = best[other].min(best[node] + distance(point, self.nodes[other].0));
            }
        }
        shortest.ok_or(NoRoute::Unreachable)
    }

    /// Whether an obstacle or the outside meets the square that reaches a hair more (`hair` = 1) or
    /// less (-1) than `radius` from `centre`.
    pub fn meets_square(&self, centre: Point, radius: i32, hair: i128) -> bool {
        let ((x, y), reach) = (fine(centre), i128::from(radius) * MAGNIFICATION + hair);
        let square = [
            (x - reach, y - reach),
            (x + reach, y - reach),
            (x + reach, y + reach),
            (x - reach, y + reach),
        ];
        edges(&square).any(|(from, to)| !self.is_open(from) || !self.is_clear(from, to))
            || self.rings.iter().any(|ring| is_inside(&square, ring[0]))
    }

    fn edges(&self) -> impl Iterator<Item = (Fine, Fine)> {
        self.rings.iter().chain([&self.bounds]).flat_map(|ring| edges(ring))
    }

    fn nudges(&self, point: Point) -> Vec<(Point, Fine)> {
        let centre = fine(point);
        let mut rays: Vec<Fine> = (self.edges())
            .filter(|(from, to)| lies_on(centre, *from, *to))
            .flat_map(|(from, to)| [from, to])
            .filter(|end| *end != centre)
            .map(|end| ((end.0 - centre.0) / MAGNIFICATION, (end.1 - centre.1) / MAGNIFICATION))
            .collect();
        rays.sort_by(|a, b| (*a < (0, 0)).cmp(&(*b < (0, 0))).then(0.cmp(&side((0, 0), *a, *b))));
        rays.dedup_by(|a, b| (*a < (0, 0)) == (*b < (0, 0)) && side((0, 0), *a, *b) == 0);
        let mut offsets: Vec<Fine> = edges(&rays)
            .map(|(a, b)| match side((0, 0), a, b) {
                0 => (-a.1, a.0),
                sign => (sign * (a.0 + b.0), sign * (a.1 + b.1)),
            })
            .collect();
        if offsets.is_empty() {
            offsets.push((0, 0));
        }
        let nudged =
            offsets.iter().map(|offset| (point, (centre.0 + offset.0, centre.1 + offset.1)));
        nudged.filter(|node| self.is_open(node.1)).collect()
    }

    fn is_open(&self, place: Fine) -> bool {
        is_inside(&self.bounds, place) && !self.rings.iter().any(|ring| is_inside(ring, place))
    }

    fn is_clear(&self, from: Fine, to: Fine) -> bool {
        !self.edges().any(|edge| meet((from, to), edge))
    }
}

pub fn distance(from: Point, to: Point) -> f64 {
    f64::from(to.x - from.x).hypot(f64::from(to.y - from.y))
}

fn fine(point: Point) -> Fine {
    (i128::from(point.x) * MAGNIFICATION, i128::from(point.y) * MAGNIFICATION)
}

fn edges(ring: &[Fine]) -> impl Iterator<Item = (Fine, Fine)> {
    ring.iter().copied().zip(ring.iter().copied().cycle().skip(1))
}

fn side(from: Fine, to: Fine, place: Fine) -> i128 {
    ((to.0 - from.0) * (place.1 - from.1) - (to.1 - from.1) * (place.0 - from.0)).signum()
}

fn lies_on(place: Fine, from: Fine, to: Fine) -> bool {
    from.min(to) <= place && place <= from.max(to) && side(from, to, place) == 0
}

fn meet((a, b): (Fine, Fine), (c, d): (Fine, Fine)) -> bool {
    let in_line = side(a, b, c) == 0 && side(a, b, d) == 0 && side(c, d, a) == 0;
    a.min(b) <= c.max(d)
        && c.min(d) <= a.max(b)
        && (in_line || (side(a, b, c) * side(a, b, d) <= 0 && side(c, d, a) * side(c, d, b) <= 0))
}

fn is_inside(ring: &[Fine], place: Fine) -> bool {
    let crossed = |(from, to): &(Fine, Fine)| {
        (from.1 > place.1) != (to.1 > place.1) && (side(*from, *to, place) > 0) == (to.1 > from.1)
    };
    edges(ring).filter(crossed).count() % 2 == 1
}
