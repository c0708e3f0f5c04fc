//! Slicing, repair and reuse.

use fastrand::Rng;
use vector_path::{Length, NoRoute, Point, Rectangle, Scene, Search, Status, Table, Work};

use crate::scenes::{Plan, built, contents, game_level};

fn anywhere(random: &mut Rng) -> Point {
    Point::new(random.i32(0..1024), random.i32(0..1024))
}

#[test]
fn any_slicing_gives_the_same_table_and_routes() {
    for seed in 0..20 {
        let random = &mut Rng::with_seed(seed);
        let scene = game_level(random);
        let (whole, mut sliced) = (built(scene.clone()), Table::new(scene));
        let most = [1, 500, 20_000][seed as usize % 3];
        while !sliced.is_ready() {
            let before = sliced.progress();
            assert!(sliced.advance(Work(random.u64(0..most))) >= before);
        }
        assert_eq!(sliced.progress().out_of(120), 120);
        assert!(sliced.edges().eq(whole.edges()));
        let (mut at_once, mut in_slices) = (Search::new(), Search::new());
        for _ in 0..30 {
            let (start, goal) = (anywhere(random), anywhere(random));
            in_slices.start(start, goal);
            while in_slices.advance(&sliced, Work(random.u64(0..most))) == Status::Searching {}
            let expected =
                at_once.find(&whole, start, goal).map_or_else(Status::Failed, |_| Status::Found);
            assert_eq!(
                (in_slices.advance(&sliced, Work(0)), in_slices.route()),
                (expected, at_once.route())
            );
        }
    }
}

#[test]
fn a_slice_of_a_game_level_overshoots_its_quota_by_little() {
    const LARGEST_STEP: u64 = 25_000;
    for seed in 0..10 {
        let random = &mut Rng::with_seed(seed);
        let (mut table, mut search) = (Table::new(game_level(random)), Search::new());
        while !table.is_ready() {
            let before = table.spent();
            table.advance(Work(1));
            assert!((1..LARGEST_STEP).contains(&(table.spent().0 - before.0)));
        }
        for _ in 0..50 {
            search.start(anywhere(random), anywhere(random));
            let mut status = Status::Searching;
            while status == Status::Searching {
                let before = search.spent();
                status = search.advance(&table, Work(1));
                assert!((1..LARGEST_STEP).contains(&(search.spent().0 - before.0)));
            }
        }
    }
}

#[test]
fn repair_equals_rebuild_whenever_the_obstacles_are_removed() {
    for seed in 0..1000 {
        let random = &mut Rng::with_seed(seed);
        let mut plan = if seed % 2 == 0 { Plan::crowded(random) } else { Plan::cells(random) };
        let mut scene = Scene::new(plan.bounds).unwrap();
        let mut ids: Vec<_> =
            plan.obstacles.iter().map(|ring| scene.add_polygon(ring).unwrap()).collect();
        let (mut table, mut search) = (Table::new(scene), Search::new());
        for _ in 0..ids.len().min(5) {
            table.advance(Work(1 << random.u32(8..22)));
            let victim = random.usize(..ids.len());
            plan.obstacles.remove(victim);
            assert!(table.remove_obstacle(ids[victim]));
            assert!(!table.remove_obstacle(ids.remove(victim)));
        }
        table.advance(Work::UNLIMITED);
        let rebuilt = built(plan.scene());
        assert_eq!(contents(&table), contents(&rebuilt), "seed {seed}");
        let (start, goal) = (plan.point(random), plan.point(random));
        let [repaired, expected] =
            [&table, &rebuilt].map(|table| search.find(table, start, goal).map(Length::of_route));
        assert_eq!(repaired, expected, "seed {seed}");
    }
}

#[test]
fn a_repair_costs_far_less_than_a_build() {
    let mut scene = game_level(&mut Rng::with_seed(3));
    let extra =
        scene.add_rectangle(Rectangle::new(Point::new(500, 500), Point::new(532, 532))).unwrap();
    let mut table = built(scene);
    let build = table.spent().0;
    table.remove_obstacle(extra);
    table.advance(Work::UNLIMITED);
    assert!((table.spent().0 - build) * 3 < build, "{:?} after a build of {build}", table.spent());
}

#[test]
fn a_search_under_way_waits_for_a_repair_and_then_uses_it() {
    let mut scene = Scene::new(Rectangle::new(Point::new(0, 0), Point::new(90, 90))).unwrap();
    let wall = scene.add_rectangle(Rectangle::new(Point::new(40, 0), Point::new(50, 80))).unwrap();
    let (mut table, mut search) = (built(scene), Search::new());
    assert_eq!(search.advance(&table, Work(1)), Status::Failed(NoRoute::NotStarted));
    let (start, goal) = (Point::new(5, 5), Point::new(85, 5));
    search.start(start, goal);
    assert_eq!(search.advance(&table, Work(1)), Status::Searching);
    table.remove_obstacle(wall);
    assert!(table.scene().line_of_sight(start, goal));
    assert_eq!(search.advance(&table, Work::UNLIMITED), Status::Failed(NoRoute::TableNotReady));
    table.advance(Work::UNLIMITED);
    assert_eq!(search.advance(&table, Work::UNLIMITED), Status::Found);
    assert_eq!(search.route(), [start, goal]);
}

#[test]
fn after_its_first_query_a_search_allocates_nothing() {
    let random = &mut Rng::with_seed(7);
    let (table, mut search) = (built(game_level(random)), Search::new());
    let first =
        allocation_counter::measure(|| _ = search.find(&table, Point::new(0, 0), Point::new(0, 0)));
    let mut bends = 0;
    let later = allocation_counter::measure(|| {
        for _ in 0..500 {
            let (start, goal) = (anywhere(random), anywhere(random));
            table.scene().line_of_sight(start, goal);
            bends += search.find(&table, start, goal).map_or(0, |route| route.len() - 2);
        }
    });
    assert!(first.count_total > 0 && bends > 500);
    assert_eq!(later.count_total, 0);
}
