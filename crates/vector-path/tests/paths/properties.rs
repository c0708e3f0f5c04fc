//! Seeded comparisons with the oracle.

use fastrand::Rng;
use vector_path::{COORDINATE_LIMIT, Index, Length, Point, Rectangle, Scene, Search};

use crate::oracle::{Oracle, distance};
use crate::scenes::{Plan, block, built, contents};

const SEEDS: u64 = 400;

fn agrees_with_oracle(plan: &Plan, scene: Scene, random: &mut Rng) {
    let (oracle, index, mut search) = (Oracle::new(plan), Index::new(scene), Search::new());
    let table = index.table();
    for _ in 0..25 {
        let (start, goal) = (plan.point(random), plan.point(random));
        let expected = oracle.shortest(start, goal);
        let looked_up = index.find(start, goal);
        for found in
            [search.find(table, start, goal), looked_up.as_deref().map_err(|reason| *reason)]
        {
            let case =
                || format!("{start} to {goal}: expected {expected:?}, found {found:?} in {plan:?}");
            assert_eq!(table.scene().is_free(start), oracle.is_free(start), "{}", case());
            assert_eq!(found.err(), expected.err(), "{}", case());
            let is_straight = expected.is_ok_and(|length| length < distance(start, goal) + 1e-9);
            assert_eq!(table.scene().line_of_sight(start, goal), is_straight, "{}", case());
            if let (Ok(route), Ok(length)) = (found, expected) {
                assert!((Length::of_route(route).to_f64() - length).abs() < 1e-4, "{}", case());
                assert_eq!((route[0], route[route.len() - 1]), (start, goal));
                assert!(
                    route.windows(2).all(|leg| table.scene().line_of_sight(leg[0], leg[1])),
                    "{}",
                    case()
                );
            }
        }
    }
}

#[test]
fn routes_on_crowded_grids_equal_the_oracles() {
    for seed in 0..SEEDS {
        let random = &mut Rng::with_seed(seed);
        let plan = Plan::cells(random);
        agrees_with_oracle(&plan, plan.grid(), random);
        assert_eq!(contents(&built(plan.grid())), contents(&built(plan.scene())), "{plan:?}");
    }
}

#[test]
fn routes_among_random_polygons_equal_the_oracles() {
    for seed in 0..SEEDS * 3 {
        let random = &mut Rng::with_seed(seed);
        let plan = Plan::crowded(random);
        agrees_with_oracle(&plan, plan.scene(), random);
    }
}

#[test]
fn a_scene_stretched_to_the_coordinate_limit_has_the_same_table() {
    for seed in 0..SEEDS {
        let plan = Plan::crowded(&mut Rng::with_seed(seed));
        let points = plan.obstacles.concat().into_iter().chain([plan.bounds.max]);
        let scale =
            2 * COORDINATE_LIMIT / (points.map(|point| point.x.max(point.y)).max().unwrap() + 2);
        let stretch = |point: Point| {
            Point::new(
                (point.x + 2) * scale - COORDINATE_LIMIT,
                (point.y + 2) * scale - COORDINATE_LIMIT,
            )
        };
        let (corners, edges) = contents(&built(plan.scene()));
        let expected = (
            corners.into_iter().map(stretch).collect(),
            edges.into_iter().map(|(from, to)| (stretch(from), stretch(to))).collect(),
        );
        assert_eq!(contents(&built(plan.mapped(stretch).scene())), expected, "{plan:?}");
    }
}

#[test]
fn a_grown_scene_is_free_where_the_agents_square_fits() {
    for seed in 0..SEEDS {
        let random = &mut Rng::with_seed(seed);
        let (plan, radius) = (Plan::crowded(random), random.i32(1..3));
        let (oracle, grown) = (Oracle::new(&plan), plan.scene().grown(radius as u32).unwrap());
        for _ in 0..100 {
            let point = plan.point(random);
            let fits_with_room = !oracle.meets_square(point, radius, 1);
            if fits_with_room || oracle.meets_square(point, radius, -1) {
                assert_eq!(
                    grown.is_free(point),
                    fits_with_room,
                    "{point}, radius {radius} in {plan:?}"
                );
            }
        }
    }
}

#[test]
fn routes_for_a_wide_agent_equal_the_oracles_around_larger_blocks() {
    for seed in 0..SEEDS / 4 {
        let random = &mut Rng::with_seed(seed);
        let (plan, radius) = (
            Plan::cells(random).mapped(|point| Point::new(point.x * 4, point.y * 4)),
            random.i32(1..4),
        );
        let mut rectangles = Scene::with_radius(plan.bounds, radius as u32).unwrap();
        let mut larger = Plan { bounds: rectangles.bounds(), obstacles: Vec::new() };
        for ring in &plan.obstacles {
            rectangles.add_rectangle(Rectangle::new(ring[0], ring[2])).unwrap();
            larger.obstacles.push(block(
                ring[0].x - radius,
                ring[0].y - radius,
                ring[2].x + radius,
                ring[2].y + radius,
            ));
        }
        agrees_with_oracle(&larger, rectangles, random);
        agrees_with_oracle(&larger, plan.scene().grown(radius as u32).unwrap(), random);
    }
}

#[test]
fn lengths_are_good_to_two_millionths() {
    let random = &mut Rng::with_seed(1);
    for _ in 0..100_000 {
        let reach = COORDINATE_LIMIT >> random.u32(0..20);
        let [from, to] =
            [(); 2].map(|()| Point::new(random.i32(-reach..=reach), random.i32(-reach..=reach)));
        let length = Length::of_route(&[from, to]);
        assert!(
            (length.to_f64() - distance(from, to)).abs() < 2e-6,
            "{from} to {to}: {}",
            length.to_f64()
        );
        assert_eq!(length.rounded(), length.to_f64().round() as u64);
    }
}
