//! Scenes whose walls do not spread evenly: their cost follows the table, and they are as exact.

use fastrand::Rng;
use vector_path::{
    COORDINATE_LIMIT, Index, Length, Point, Rectangle, Scene, SceneError, Search, Table, Work,
};

use crate::index::agrees_with_table;
use crate::scenes::{Plan, block, built, contents, ring};

const WIDE: i32 = COORDINATE_LIMIT;

fn cluster(x: i32, y: i32, count: i32) -> Vec<Vec<Point>> {
    let random = &mut Rng::with_seed(1);
    let square = |i| {
        let (x, y) = (
            x + 9 * (i % count.isqrt()) + random.i32(0..3),
            y + 9 * (i / count.isqrt()) + random.i32(0..3),
        );
        block(x, y, x + 6, y + 6)
    };
    (0..count).map(square).collect()
}

/// Each kind of scene, with about `count` times four walls in no order.
fn kinds(count: i32) -> Vec<(&'static str, Plan)> {
    let random = &mut Rng::with_seed(2);
    let each = |make: &dyn Fn(i32) -> Vec<Point>| (0..count).map(make).collect::<Vec<_>>();
    let level = |i| block(1000, 2000 + 15 * i, 990_000, 2005 + 15 * i);
    let upright = |i| block(2000 + 15 * i, 1000, 2005 + 15 * i, 990_000);
    let slanted = |x, y, run, rise| {
        ring(&[(x, y), (x + run, y + rise), (x + run - 2, y + rise + 2), (x - 2, y + 2)])
    };
    let field = (0..30).map(|_| (random.i32(0..990_000), random.i32(0..990_000)));
    let field = field.map(|(x, y)| block(x, y, x + 5000, y + 5000)).collect();
    let teeth = (0..count)
        .map(|i| 15 * i)
        .flat_map(|y| [(990_000, y), (990_000, y + 5), (20, y + 5), (20, y + 15)]);
    let comb = ring(&teeth.chain([(10, 15 * count), (10, 0)]).collect::<Vec<_>>());
    let mut kinds: Vec<_> = [
        ("wide", cluster(1000, 1000, count)),
        (
            "far",
            [cluster(1000, 1000, count), vec![block(990_000, 990_000, 990_005, 990_005)]].concat(),
        ),
        (
            "clusters",
            [cluster(1000, 1000, count / 2), cluster(900_000, 700_000, count / 2)].concat(),
        ),
        ("field", [cluster(500_000, 500_000, count), field].concat()),
        ("level slats", each(&level)),
        ("upright slats", each(&upright)),
        ("diagonal slats", each(&|i| slanted(300_000 - 5 * i, 1000 + 5 * i, 600_000, 600_000))),
        ("staggered slats", each(&|i| slanted(1000 + 9 * i, 1000 + 14 * i, 500_000, 170_001))),
        ("lattice", each(&|i| if i % 2 == 0 { level(i / 2) } else { upright(i / 2) })),
        ("row", each(&|i| block(15 * i, 15 * i, 15 * i + 6, 15 * i + 6))),
        ("comb", vec![comb]),
        ("nest", each(&|i| block(50_000 - 5 * i, 50_000 - 5 * i, 50_100 + 5 * i, 50_100 + 5 * i))),
    ]
    .map(|(name, obstacles)| (name, Plan::square(WIDE, obstacles)))
    .into();
    let strip = each(&|i| block(10 + 200 * i, i % 2 * 5, 15 + 200 * i, i % 2 * 5 + 7));
    let bounds = Rectangle::new(Point::new(0, 0), Point::new(WIDE, 12));
    kinds.push(("strip", Plan { bounds, obstacles: strip }));
    let bounds = Rectangle::new(Point::new(0, 0), Point::new(15 * count, 100));
    kinds.push((
        "tight row",
        Plan { bounds, obstacles: each(&|i| block(15 * i, 40, 15 * i + 6, 46)) },
    ));
    kinds.push(("tiny", Plan::square(8, each(&|i| block(1 + i % 3, 1 + i % 2, 5, 6)))));
    kinds.iter_mut().for_each(|(_, plan)| random.shuffle(&mut plan.obstacles));
    kinds
}

/// The work of a build, for each wall and edge.
fn price(table: &Table) -> u64 {
    table.spent().0 / (table.scene().edge_count() + table.edges().count()) as u64
}

#[test]
fn the_work_of_a_build_and_of_a_search_follows_the_tables_size() {
    for ((name, small), (_, large)) in kinds(250).into_iter().zip(kinds(1000)) {
        let (small, large) = (built(small.scene()), built(large.scene()));
        let prices = [price(&small), price(&large)];
        assert!(prices[1] < 150_000 && prices[1] < prices[0] * 8 / 5, "{name}: {prices:?}");
        let mut search = Search::new();
        _ = search.find(&large, Point::new(0, 3), Point::new(large.scene().bounds().max.x, 7));
        _ = search.find(&large, Point::new(990, 990), Point::new(1300, 1310));
        assert!(search.spent().0 < large.spent().0 / 10, "{name}: {:?}", search.spent());
    }
}

#[test]
fn wide_bounds_change_neither_the_table_nor_much_its_cost() {
    let [tight, wide] =
        [1400, WIDE].map(|size| built(Plan::square(size, cluster(1000, 1000, 1000)).scene()));
    assert_eq!(contents(&wide), contents(&tight));
    assert!(wide.spent().0 < 2 * tight.spent().0, "{:?} against {:?}", wide.spent(), tight.spent());
}

#[test]
#[cfg(not(debug_assertions))]
#[ignore = "takes a minute and gigabytes"]
fn the_price_holds_at_the_limit_of_edges() {
    let count = (Scene::EDGE_LIMIT as i32 - 4) / 4;
    let slat = |i| block(1 - WIDE, 2 * i + 1 - WIDE, WIDE - 1, 2 * i + 2 - WIDE);
    let bounds = Rectangle::new(Point::new(-WIDE, -WIDE), Point::new(WIDE, WIDE));
    let table = built(Plan { bounds, obstacles: (0..count).map(slat).collect() }.scene());
    assert_eq!(table.corners().count(), 4 * count as usize);
    assert!(price(&table) < 150_000, "{}", price(&table));
}

/// The same scene with so many walls buried outside its bounds that its table uses a tree.
pub fn made_uneven(plan: &Plan) -> Plan {
    let Point { x, y } = plan.bounds.min;
    let mut plan = plan.clone();
    plan.obstacles.extend(vec![block(x - 9, y - 9, x - 5, y - 5); 130]);
    plan
}

fn awkward(seed: u64, random: &mut Rng) -> Plan {
    let mut plan = if seed.is_multiple_of(2) { Plan::crowded(random) } else { Plan::cells(random) };
    for _ in 0..seed % 4 {
        let (x, y) = (random.i32(0..30), random.i32(0..30));
        let more = Plan::crowded(random).mapped(|point| Point::new(point.x + x, point.y + y));
        plan.bounds.max = more.bounds.max;
        plan.obstacles.extend(more.obstacles);
    }
    let scale = [1, 1, 3, 10_007][random.usize(..4)];
    plan.mapped(|point| Point::new(point.x * scale, point.y * scale))
}

#[test]
fn an_uneven_scene_has_the_table_and_the_routes_of_an_even_one() {
    for seed in 0..800 {
        let random = &mut Rng::with_seed(seed);
        let plan = awkward(seed, random);
        let (even, uneven) = (built(plan.scene()), built(made_uneven(&plan).scene()));
        assert_eq!(contents(&uneven), contents(&even), "seed {seed}");
        let mut search = Search::new();
        for _ in 0..20 {
            let (start, goal) = (plan.point(random), plan.point(random));
            let [found, expected] = [&uneven, &even].map(|table| {
                search.find(table, start, goal).map(|route| Length::of_route(route).to_f64())
            });
            assert_eq!(found.err(), expected.err(), "seed {seed}: {start} to {goal}");
            assert!((found.unwrap_or(0.0) - expected.unwrap_or(0.0)).abs() < 1e-4, "seed {seed}");
        }
    }
}

#[test]
fn an_index_of_an_uneven_scene_agrees_with_its_table() {
    let mut labelled = 0;
    for seed in 0..60 {
        let random = &mut Rng::with_seed(seed);
        let plan = awkward(seed, random);
        let index = Index::new(made_uneven(&plan).scene());
        let index = Index::from_bytes(made_uneven(&plan).scene(), &index.to_bytes()).unwrap();
        labelled += (0..100)
            .filter(|_| agrees_with_table(&index, plan.point(random), plan.point(random)))
            .count();
    }
    assert!(labelled > 500, "only {labelled} queries used the labels");
}

#[test]
fn an_index_of_a_cluster_in_wide_bounds_stays_in_step_with_its_table() {
    let index = Index::new(Plan::square(WIDE, cluster(500_000, 500_000, 150)).scene());
    let bytes = [index.memory_bytes(), index.table().memory_bytes()];
    assert!(bytes[0] < 40 * bytes[1], "{bytes:?}");
    let random = &mut Rng::with_seed(0);
    let across = |(x, y)| (Point::new(x, y), Point::new(WIDE + 100 - x, WIDE + 100 - y));
    let ends = (0..100).map(|_| across((random.i32(100..WIDE), random.i32(100..WIDE))));
    let labelled = ends.filter(|(start, goal)| agrees_with_table(&index, *start, *goal)).count();
    assert!(labelled > 50, "only {labelled} queries used the labels");
}

#[test]
fn an_uneven_scene_is_built_in_small_steps_and_searched_without_allocating() {
    let plan = Plan::square(WIDE, cluster(1000, 1000, 200));
    let (mut table, mut search) = (Table::new(plan.scene()), Search::new());
    while !table.is_ready() {
        let (spent, progress) = (table.spent().0, table.progress());
        assert!(table.advance(Work(1)) >= progress);
        assert!(table.spent().0 - spent < 150_000, "{}", table.spent().0 - spent);
    }
    assert!(table.edges().eq(built(plan.scene()).edges()));
    _ = search.find(&table, Point::new(0, 0), Point::new(0, 0));
    let later = allocation_counter::measure(|| {
        for y in 990..1140 {
            search.find(&table, Point::new(990, y), Point::new(1200, 1060)).unwrap();
        }
    });
    assert_eq!(later.count_total, 0);

    let mut sparse = Table::sparse(plan.scene(), 1);
    sparse.advance(Work::UNLIMITED);
    assert!((1..=2 * sparse.corners().count()).contains(&sparse.edges().count()));
}

#[test]
fn a_polygon_of_many_long_edges_is_refused_if_two_meet() {
    let (_, plan) = kinds(400).into_iter().find(|(name, _)| *name == "comb").unwrap();
    for (rise, is_simple) in [(9, true), (10, false), (11, false)] {
        let mut comb = plan.obstacles[0].clone();
        comb[801].y += rise;
        let added = Scene::new(plan.bounds).unwrap().add_polygon(&comb);
        assert_eq!(matches!(added, Err(SceneError::SelfCrossing { .. })), !is_simple);
    }
}
