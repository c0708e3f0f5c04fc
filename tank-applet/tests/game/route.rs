//! Routes over random scenes, and tanks that drive them.

use fastrand::Rng;
use tank_applet::internals::tuning::ROUTE_MARGIN;
use tank_applet::internals::{
    Bricks, Crowd, Heading, PIXEL, PathFollower, PathRequest, Pathfinder, Tank, TankId, Vector,
    Walls,
};
use tank_level_format::PolygonKind;

use crate::worlds::{at_bearing, campaign, loaded};

const SIZE: Vector = Vector::pixels(400, 400);
const CLEARANCE: i32 = Tank::RADIUS + ROUTE_MARGIN;

type Polygon = Vec<Vector>;

fn distance(from: Vector, to: Vector) -> f64 {
    ((to - from).length_squared() as f64).sqrt()
}

fn length(start: Vector, route: &[Vector]) -> f64 {
    [start].iter().chain(route).zip(route).map(|(&from, &to)| distance(from, to)).sum()
}

fn edges(polygon: &[Vector]) -> impl Iterator<Item = (Vector, Vector)> {
    polygon.iter().copied().zip(polygon.iter().copied().cycle().skip(1))
}

/// Rectangles and slanted polygons, which may overlap. None lines up with another by chance.
fn random_walls(random: &mut Rng) -> Vec<Polygon> {
    let wall = |_| {
        let centre = Vector::new(random.i32(0..SIZE.x), random.i32(0..SIZE.y));
        let shape = if random.bool() {
            let width = random.i32(8..70);
            let height = random.i32(8..70);
            [(0, 0), (width, 0), (width, height), (0, height)]
                .map(|(x, y)| Vector::pixels(x, y))
                .to_vec()
        } else {
            let sides = random.i32(3..6);
            let turn = random.i32(0..360);
            let radius = random.i32(12..36);
            (0..sides)
                .map(|side| at_bearing((turn + side * 360 / sides).into(), radius * PIXEL))
                .collect()
        };
        shape.into_iter().map(|corner| centre + corner).collect()
    };
    (0..14).map(wall).collect()
}

/// The convex hull of a square of [`CLEARANCE`] set on each corner, by gift wrapping.
fn grown(polygon: &Polygon) -> Polygon {
    let square = [(-1, -1), (1, -1), (1, 1), (-1, 1)]
        .map(|(x, y)| Vector::new(x * CLEARANCE, y * CLEARANCE));
    let points: Polygon = polygon.iter().flat_map(|&corner| square.map(|to| corner + to)).collect();
    let mut hull = vec![*points.iter().min_by_key(|point| (point.x, point.y)).unwrap()];
    loop {
        let last = hull[hull.len() - 1];
        let outermost = |&&next: &&Vector| {
            next != last && points.iter().all(|&other| (next - last).cross(other - last) >= 0)
        };
        let next =
            points.iter().filter(outermost).max_by_key(|&&next| (next - last).length_squared());
        match *next.unwrap() {
            next if next == hull[0] => return hull,
            next => hull.push(next),
        }
    }
}

/// Whether a segment stays on the map and out of every obstacle's interior, by separating axes.
fn is_clear(obstacles: &[Polygon], from: Vector, to: Vector) -> bool {
    let inset = Vector::new(CLEARANCE, CLEARANCE);
    let misses = |polygon: &Polygon| {
        let sides = || polygon.iter().map(|&corner| (to - from).cross(corner - from));
        edges(polygon).any(|(a, b)| (b - a).cross(from - a) <= 0 && (b - a).cross(to - a) <= 0)
            || from != to && (sides().all(|side| side >= 0) || sides().all(|side| side <= 0))
    };
    [from, to].iter().all(|&end| end == end.clamped(inset, SIZE - inset))
        && obstacles.iter().all(misses)
}

/// The shortest length by brute force: relax every pair of corners until nothing changes.
fn oracle(obstacles: &[Polygon], start: Vector, goal: Vector) -> Option<f64> {
    let points: Polygon = [start, goal].into_iter().chain(obstacles.concat()).collect();
    let mut best = vec![f64::INFINITY; points.len()];
    best[0] = 0.0;
    let mut improved = vec![0];
    while !improved.is_empty() {
        let from = improved.remove(0);
        for to in 0..points.len() {
            let through = best[from] + distance(points[from], points[to]);
            if through < best[to] && is_clear(obstacles, points[from], points[to]) {
                best[to] = through;
                improved.push(to);
            }
        }
    }
    best[1].is_finite().then_some(best[1])
}

fn router_for(polygons: &[Polygon]) -> Pathfinder {
    let mut pathfinder = Pathfinder::new(SIZE, false).unwrap();
    let mut walls = Walls::new(SIZE);
    polygons.iter().for_each(|corners| walls.add(PolygonKind::Wall, 0, corners));
    while !pathfinder.build_table(&walls).unwrap() {}
    pathfinder
}

fn find(pathfinder: &mut Pathfinder, start: Vector, goal: Vector) -> Option<Polygon> {
    let request = PathRequest { start, goal, bricks: Bricks::BreakIfNeeded };
    pathfinder.request(TankId(1));
    let slice = |_| {
        pathfinder.search(|_| Some(request));
        pathfinder.answers().next().map(|(_, route)| route.map(<[Vector]>::to_vec))
    };
    (0..1000).find_map(slice).expect("the search ends")
}

/// Calls `check` with the walls, the same walls grown, two free points and the route between them.
fn for_random_routes(
    scenes: u64,
    mut check: impl FnMut(&[Polygon], &[Polygon], [Vector; 2], Option<Polygon>),
) {
    for seed in 0..scenes {
        let mut random = Rng::with_seed(seed);
        let walls = random_walls(&mut random);
        let obstacles: Vec<Polygon> = walls.iter().map(grown).collect();
        let mut pathfinder = router_for(&walls);
        let mut free_points =
            std::iter::repeat_with(|| Vector::new(random.i32(0..SIZE.x), random.i32(0..SIZE.y)))
                .filter(|&point| is_clear(&obstacles, point, point));
        for _ in 0..10 {
            let ends = [(); 2].map(|()| free_points.next().unwrap());
            check(&walls, &obstacles, ends, find(&mut pathfinder, ends[0], ends[1]));
        }
    }
}

#[test]
fn a_tank_anywhere_across_a_corridor_can_be_reached_and_can_leave() {
    let wall = |left: i32| {
        let corners = [(left, 100), (left + 60, 100), (left + 60, 300), (left, 300)];
        corners.map(|(x, y)| Vector::pixels(x, y)).to_vec()
    };
    let mut pathfinder = router_for(&[wall(100), wall(190)]);
    let outside = Vector::pixels(40, 40);
    // Up to 9 pixels from the strip that routes use, as a tank can be beside a slanted wall.
    for inside in (164..=186).map(|x| Vector::pixels(x, 200)) {
        assert!(find(&mut pathfinder, outside, inside).is_some(), "to {inside:?}");
        assert!(find(&mut pathfinder, inside, outside).is_some(), "from {inside:?}");
    }
}

#[test]
fn routes_are_as_short_as_a_brute_force_oracles() {
    let mut bent = 0;
    let mut cut_off = 0;
    for_random_routes(60, |_, obstacles, [start, goal], route| {
        let shortest = oracle(obstacles, start, goal);
        assert_eq!(route.is_some(), shortest.is_some(), "from {start:?} to {goal:?}");
        let Some((route, shortest)) = route.zip(shortest) else { return cut_off += 1 };
        assert_eq!(route.last(), Some(&goal));
        assert!(
            [start]
                .iter()
                .chain(&route)
                .zip(&route)
                .all(|(&from, &to)| is_clear(obstacles, from, to))
        );
        assert!((length(start, &route) - shortest).abs() < 1.0, "{route:?} against {shortest}");
        bent += usize::from(route.len() > 1);
    });
    assert!(bent > 200 && cut_off > 0, "the scenes are too easy: {bent} bent, {cut_off} cut off");
}

fn distance_to_wall(point: Vector, wall: &Polygon) -> f64 {
    let to_edge = |(from, to): (Vector, Vector)| {
        let along = (point - from).dot(to - from) as f64 / (to - from).length_squared() as f64;
        distance(point, from + (to - from).scaled((along.clamp(0.0, 1.0) * 65536.0) as i32, 65536))
    };
    edges(wall).map(to_edge).fold(f64::INFINITY, f64::min)
}

/// The tank's place and hull after each tick. No wall is there to hold it to the route.
fn drive(start: Vector, route: &[Vector], hull: Heading, speed: i32) -> Vec<Tank> {
    let mut follower = PathFollower::default();
    let mut tank = Tank::new(TankId(1), start, hull, speed, 1);
    follower.follow(start, route);
    let open_ground = Walls::new(SIZE);
    let mut trail = vec![tank.clone()];
    while !follower.has_arrived() {
        assert!(trail.len() < 10_000, "it never arrives on {route:?}");
        tank.drive(follower.steer(&tank), &open_ground, &Crowd::default());
        trail.push(tank.clone());
    }
    trail
}

#[test]
fn a_tank_drives_a_route_cleanly_with_twelve_headings() {
    let mut random = Rng::with_seed(1);
    let mut total_length = 0.0;
    let mut total_turns_back = 0;
    for_random_routes(150, |walls, _, [start, goal], route| {
        let Some(route) = route else { return };
        let speed = random.i32(PIXEL * 3 / 8..=PIXEL * 3 / 2);
        let trail = drive(start, &route, Heading::new(random.u8(0..12)), speed);
        let places: Polygon = trail.iter().map(|tank| tank.position).collect();

        let miss = distance(places[places.len() - 1], goal);
        assert!(miss <= f64::from(2 * PIXEL), "it stops {miss} short on {route:?}");
        let gaps = places
            .iter()
            .flat_map(|&place| walls.iter().map(move |wall| distance_to_wall(place, wall)));
        assert!(
            gaps.fold(f64::INFINITY, f64::min) > f64::from(Tank::RADIUS),
            "it hits a wall on {route:?}"
        );
        let ratio = length(start, &places) / length(start, &route);
        assert!(ratio <= 1.06, "it drives {ratio} times {route:?}");

        // Jitter is turning back within a quarter of a second, or often.
        let steps = trail.windows(2).map(|pair| pair[1].hull.relative_to(pair[0].hull).index());
        let turns: Vec<(usize, usize)> = steps.enumerate().filter(|&(_, step)| step != 0).collect();
        assert!(turns.iter().all(|&(_, step)| step == 1 || step == 11));
        for pair in turns.windows(2).filter(|pair| pair[0].1 != pair[1].1) {
            assert!(pair[1].0 - pair[0].0 >= 8, "it jitters at tick {} on {route:?}", pair[1].0);
            total_turns_back += 1;
        }
        total_length += length(start, &route);
    });
    let tank_lengths_per_turn = total_length / f64::from(total_turns_back * 2 * Tank::RADIUS);
    assert!(
        tank_lengths_per_turn > 2.0,
        "it turns back every {tank_lengths_per_turn} tank lengths"
    );
}

#[test]
fn a_tank_pressed_against_a_wall_still_gets_a_route() {
    let mut random = Rng::with_seed(2);
    for (number, level) in campaign() {
        let mut world = loaded(level);
        let start = world.player.tank.position;
        let mut position = start;
        for _ in 0..200 {
            let step = Heading::new(random.u8(0..12)).vector(PIXEL);
            (0..60).for_each(|_| position = world.walls.fit_tank(position + step));
            let route = find(&mut world.pathfinder, start, position);
            assert!(route.is_some(), "level {number}: no way to {:?}", position.scaled(1, PIXEL));
        }
    }
}

#[test]
fn every_enemy_patrol_stop_and_power_up_of_the_campaign_has_a_route_to_it() {
    for (number, level) in campaign() {
        let mut world = loaded(level.clone());
        let posts =
            level.enemies.iter().flat_map(|enemy| enemy.patrol.iter().chain([&enemy.position]));
        for &place in posts.chain(level.power_ups.iter().map(|item| &item.position)) {
            let route = find(&mut world.pathfinder, level.start.into(), place.into());
            let miss = route.and_then(|mut route| route.pop()).map(|end| end - place.into());
            assert!(
                miss.is_some_and(|miss| miss.within(Tank::RADIUS)),
                "level {number}: {place:?}"
            );
        }
    }
}
