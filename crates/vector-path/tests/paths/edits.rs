//! Obstacles that come and go, and the sliced forms of the calls that make a scene.

use fastrand::Rng;
use vector_path::{
    Agent, Edit, Growth, Length, NoRoute, ObstacleId, Point, Rectangle, Scene, SceneError, Search,
    Status, Table, Work,
};

use crate::scenes::{Plan, block, built, contents, game_level};
use crate::uneven::made_uneven;

const LARGEST_STEP: u64 = 25_000;

fn any_quota(random: &mut Rng) -> Work {
    Work(1 << random.u32(6..21))
}

/// Makes an edit in the least slices, and checks that each is small.
fn in_steps(scene: &mut Scene, mut edit: Edit) -> Result<ObstacleId, SceneError> {
    loop {
        let before = edit.spent().0;
        let outcome = scene.apply(&mut edit, Work(1)).transpose();
        assert!(edit.spent().0 - before < LARGEST_STEP);
        if let Some(outcome) = outcome {
            assert_eq!(scene.apply(&mut edit, Work(1)), outcome.map(Some));
            return outcome;
        }
    }
}

/// Changes a table at random, with a build, an edit and a search all under way.
fn churn(mut plan: Plan, changes: usize, random: &mut Rng) {
    let mut scene = Scene::new(plan.bounds).unwrap();
    let mut ids: Vec<_> =
        plan.obstacles.iter().map(|ring| scene.add_polygon(ring).unwrap()).collect();
    let (mut table, mut search) = (Table::new(scene), Search::new());
    let (start, goal) = (plan.point(random), plan.point(random));
    let mut pending: Option<(Edit, Result<Vec<Point>, ObstacleId>)> = None;
    let mut left = changes;
    while left > 0 || pending.is_some() {
        table.advance(if random.u8(..8) == 0 { Work::UNLIMITED } else { any_quota(random) });
        let status = search.advance(&table, Work(random.u64(..3000)));
        if status != Status::Searching && status != Status::Failed(NoRoute::TableNotReady) {
            search.start(start, goal);
        }
        if let Some((edit, change)) = &mut pending
            && let Some(id) = table.apply(edit, any_quota(random)).unwrap()
        {
            if let Ok(ring) = change {
                ids.push(id);
                plan.obstacles.push(ring.clone());
            } else if let Some(place) = ids.iter().position(|other| *other == id) {
                ids.remove(place);
                plan.obstacles.remove(place);
            }
            pending = None;
        }
        if left == 0 || random.bool() {
            continue;
        }
        left -= 1;
        let ring = Plan::crowded(random).obstacles.remove(0);
        match (random.u8(..5), random.choice(0..ids.len())) {
            (0, Some(victim)) => {
                plan.obstacles.remove(victim);
                assert!(table.remove_obstacle(ids.remove(victim)));
            }
            (1, Some(victim)) if pending.is_none() => {
                pending = Some((Edit::remove(ids[victim]), Err(ids[victim])))
            }
            (2, _) if pending.is_none() => {
                pending = Some((Edit::add_polygon(ring.clone()), Ok(ring)))
            }
            (3, _) => {
                let Point { x, y } = ring[0];
                ids.push(
                    table.add_rectangle(Rectangle::new(ring[0], Point::new(x + 2, y + 3))).unwrap(),
                );
                plan.obstacles.push(block(x, y, x + 2, y + 3));
            }
            _ => {
                ids.push(table.add_convex(&ring).or_else(|_| table.add_polygon(&ring)).unwrap());
                plan.obstacles.push(ring);
            }
        }
    }
    table.advance(Work::UNLIMITED);
    let fresh = built(plan.scene());
    assert_eq!(contents(&table), contents(&fresh), "{plan:?}");
    let found = match search.advance(&table, Work::UNLIMITED) {
        Status::Failed(reason) => Err(reason),
        _ => Ok(Length::of_route(search.route()).to_f64()),
    };
    let expected = search.find(&fresh, start, goal).map(|route| Length::of_route(route).to_f64());
    assert_eq!(found.err(), expected.err(), "{plan:?}");
    assert!((found.unwrap_or(0.0) - expected.unwrap_or(0.0)).abs() < 1e-4, "{plan:?}");
    for point in (0..20).map(|_| plan.point(random)) {
        assert_eq!(table.scene().is_free(point), fresh.scene().is_free(point));
    }
}

#[test]
fn any_changes_at_any_moments_end_with_the_table_of_a_fresh_build() {
    for seed in 0..600 {
        let random = &mut Rng::with_seed(seed);
        churn(Plan::crowded(random), random.usize(1..25), random);
    }
}

#[test]
fn so_do_changes_that_outgrow_the_buckets_or_make_the_scene_uneven() {
    for seed in 0..120 {
        let random = &mut Rng::with_seed(seed);
        let mut plan = Plan::crowded(random);
        plan.bounds.max = Point::new(60, 60);
        plan = made_uneven(&plan);
        // Close below the counts of edges at which a tree, or new buckets, may be due.
        plan.obstacles.resize([122, 220][seed as usize % 2], block(-9, -9, -5, -5));
        churn(plan, random.usize(5..40), random);
    }
}

#[test]
fn a_door_that_opens_and_shuts_for_ever_costs_little_and_leaves_little() {
    let mut table = built(game_level(&mut Rng::with_seed(3)));
    let (build, bytes, expected) = (table.spent().0, table.memory_bytes(), contents(&table));
    for _ in 0..400 {
        let door = table
            .add_rectangle(Rectangle::new(Point::new(500, 500), Point::new(532, 510)))
            .unwrap();
        table.advance(Work::UNLIMITED);
        table.remove_obstacle(door);
        table.advance(Work::UNLIMITED);
        assert!(table.memory_bytes() < 2 * bytes && table.scene().edge_count() < 910);
    }
    assert_eq!(contents(&table), expected);
    assert!((table.spent().0 - build) / 800 < build / 3);
}

#[test]
fn a_table_that_outgrows_its_buckets_gets_new_ones_in_small_steps() {
    let bounds = Rectangle::new(Point::new(0, 0), Point::new(1000, 1000));
    let (mut table, mut scene) = (built(Scene::new(bounds).unwrap()), Scene::new(bounds).unwrap());
    for i in 0..300 {
        let (x, y) = (i % 20 * 50 + i / 20 % 2 * 25, i / 20 * 66);
        let brick = Rectangle::new(Point::new(x, y), Point::new(x + 45, y + 60));
        // New buckets would take one allocation for the lists and one for their places.
        let call = allocation_counter::measure(|| _ = table.add_rectangle(brick).unwrap());
        assert!(i != 224 || call.count_total == 0, "{call:?}");
        scene.add_rectangle(brick).unwrap();
    }
    while !table.is_ready() {
        let before = table.spent().0;
        table.advance(Work(1));
        assert!(table.spent().0 - before < LARGEST_STEP);
    }
    let fresh = built(scene);
    assert_eq!(contents(&table), contents(&fresh));
    assert!(table.spent().0 < fresh.spent().0 * 11 / 10);
}

#[test]
fn a_grid_comes_and_goes_in_small_steps_and_all_at_once_to_those_who_ask() {
    for seed in 0..30 {
        let random = &mut Rng::with_seed(seed);
        let (width, height) = (random.u32(1..50), random.u32(1..40));
        let cells: Vec<bool> = (0..width * height).map(|_| random.u64(..100) < seed * 3).collect();
        let is_solid = |x, y| cells[(y * width + x) as usize];
        let whole = Scene::from_grid(width, height, is_solid).unwrap();
        let mut scene = Scene::new(whole.bounds()).unwrap();
        let id = in_steps(&mut scene, Edit::add_grid(width, height, is_solid)).unwrap();
        assert_eq!(contents(&built(scene.clone())), contents(&built(whole.clone())));

        let (mut table, mut edit) = (built(scene.clone()), Edit::remove(id));
        let Rectangle { min, max } = whole.bounds();
        while table.apply(&mut edit, Work(2000)).unwrap().is_none() {
            assert!(table.is_ready());
            assert_eq!(table.scene().line_of_sight(min, max), whole.line_of_sight(min, max));
        }
        table.advance(Work::UNLIMITED);
        assert_eq!(table.corners().count(), 0);
        assert_eq!(in_steps(&mut scene, Edit::remove(id)), Ok(id));
        assert!(scene.line_of_sight(min, max) && !scene.remove_obstacle(id));
    }
}

#[test]
fn an_edit_takes_and_refuses_what_the_single_call_does() {
    let mut refused = 0;
    for seed in 0..1500 {
        let random = &mut Rng::with_seed(seed);
        let agent = [Agent::square, Agent::octagon][random.usize(..2)](random.u32(..4));
        let mut whole = Scene::with_agent(Plan::square(30, vec![]).bounds, agent).unwrap();
        let mut sliced = whole.clone();
        let mut coordinate = || match random.u8(..100) {
            0 => 999_999,
            1 => i32::MIN,
            _ => 5 * random.i32(1..5),
        };
        let ring: Vec<_> = (0..seed % 7).map(|_| Point::new(coordinate(), coordinate())).collect();
        let (expected, edit) = match ring[..] {
            [min, max] => (
                whole.add_rectangle(Rectangle { min, max }),
                Edit::add_rectangle(Rectangle { min, max }),
            ),
            _ => (whole.add_polygon(&ring), Edit::add_polygon(ring.clone())),
        };
        let kind = |outcome: Result<_, SceneError>| {
            outcome.map_err(|error| std::mem::discriminant(&error))
        };
        assert_eq!(kind(in_steps(&mut sliced, edit)), kind(expected), "{ring:?}");
        assert_eq!(contents(&built(sliced)), contents(&built(whole)), "{ring:?}");
        refused += usize::from(expected.is_err());
    }
    assert!((500..1300).contains(&refused), "{refused}");
    let mut scene = Plan::square(30, vec![]).scene();
    assert_eq!(
        in_steps(&mut scene, Edit::add_grid(u32::MAX, 1, |_, _| true)),
        Err(SceneError::BoundsTooLarge)
    );
}

#[test]
fn a_growth_gives_what_growing_at_once_does_even_if_the_scene_changes() {
    for seed in 0..200 {
        let random = &mut Rng::with_seed(seed);
        let mut scene =
            Plan::crowded(random).mapped(|point| Point::new(point.x * 3, point.y * 3)).scene();
        let [first, last] = [4, 20].map(|at| {
            scene
                .add_rectangle(Rectangle::new(Point::new(at, at), Point::new(at + 5, at + 2)))
                .unwrap()
        });
        let agent = [Agent::square, Agent::octagon][random.usize(..2)](random.u32(..9));
        let mut growth = Growth::new(agent);
        _ = growth.advance(&scene, Work(random.u64(..60_000)));
        scene.remove_obstacle(first);
        let grown = loop {
            let before = growth.spent().0;
            let outcome = growth.advance(&scene, Work(1)).transpose();
            assert!(growth.spent().0 - before < LARGEST_STEP);
            if let Some(outcome) = outcome {
                break outcome;
            }
        };
        let [sliced, whole] = [grown, scene.grown_for(agent)].map(|grown| {
            let mut grown = grown?;
            let before = contents(&built(grown.clone()));
            assert!(grown.remove_obstacle(last) && !grown.remove_obstacle(first));
            let added = grown.add_polygon(&block(9, 9, 11, 12))?;
            Ok::<_, SceneError>((before, added, contents(&built(grown))))
        });
        assert_eq!(sliced, whole, "seed {seed}");
    }
}
