//! The index against the table, on scenes too large for the oracle.

use fastrand::Rng;
use vector_path::{Index, Length, Point, Rectangle, Scene, Search, Table};

use crate::scenes::{Plan, built, game_level};

/// Returns whether the query used the labels.
pub fn agrees_with_table(index: &Index, start: Point, goal: Point) -> bool {
    let expected = Search::new().find(index.table(), start, goal).map(Length::of_route);
    let found = index.find(start, goal);
    let case = || format!("{start} to {goal}: expected {expected:?}, found {found:?}");
    assert_eq!(found.as_ref().err(), expected.as_ref().err(), "{}", case());
    if let (Ok(route), Ok(length)) = (&found, expected) {
        let excess = Length::of_route(route).to_f64() - length.to_f64();
        assert!(excess.abs() <= 1e-4 + length.to_f64() / 3e6, "{}", case());
        assert_eq!((route[0], route[route.len() - 1]), (start, goal));
        let scene = index.table().scene();
        assert!(route.windows(2).all(|leg| scene.line_of_sight(leg[0], leg[1])), "{}", case());
    }
    index.hubs_weighed(start, goal).is_some_and(|hubs| hubs > 0)
}

fn anywhere(bounds: Rectangle, random: &mut Rng) -> Point {
    Point::new(random.i32(bounds.min.x..=bounds.max.x), random.i32(bounds.min.y..=bounds.max.y))
}

fn labelled_queries(index: &Index, queries: usize, random: &mut Rng) -> usize {
    let bounds = index.table().scene().bounds();
    (0..queries)
        .filter(|_| agrees_with_table(index, anywhere(bounds, random), anywhere(bounds, random)))
        .count()
}

#[test]
fn routes_on_noisy_grids_equal_the_tables() {
    for seed in 0..8 {
        let random = &mut Rng::with_seed(seed);
        let cells: Vec<bool> = (0..48 * 40).map(|_| random.u64(..100) < 3 + 4 * seed).collect();
        let index =
            Index::new(Scene::from_grid(48, 40, |x, y| cells[(y * 48 + x) as usize]).unwrap());
        assert!(labelled_queries(&index, 300, random) > 150);
    }
}

#[test]
fn routes_equal_the_tables_where_a_spot_is_many_points() {
    let mut labelled = 0;
    for seed in 0..12 {
        let random = &mut Rng::with_seed(seed);
        let scale = [512, 777, 16_000][seed as usize % 3];
        let plan = if seed % 2 == 0 { Plan::crowded(random) } else { Plan::cells(random) };
        let plan = plan.mapped(|point| Point::new(point.x * scale - 999, point.y * scale - 5));
        let index = Index::new(plan.scene());
        for _ in 0..400 {
            // Many ends lie on or beside the lines along which walls and shadows run.
            let [start, goal] = [(); 2].map(|()| {
                let (point, reach) = (plan.point(random), random.i32(0..scale / 20));
                let beside = plan.point(random).x + random.i32(-reach..=reach);
                if random.bool() { point } else { Point::new(beside, point.y) }
            });
            labelled += usize::from(agrees_with_table(&index, start, goal));
        }
    }
    assert!(labelled > 400, "only {labelled} queries used the labels");
}

#[test]
fn threads_share_one_index_and_progress_only_rises() {
    let mut reports = Vec::new();
    let index = Index::from_table(Table::new(game_level(&mut Rng::with_seed(3))), |done| {
        reports.push(done)
    });
    assert!(reports.len() > 10 && reports.is_sorted());
    assert_eq!(reports.iter().position(|done| done.is_complete()), Some(reports.len() - 1));
    std::thread::scope(|scope| {
        for seed in 0..4 {
            let index = &index;
            scope.spawn(move || {
                assert!(labelled_queries(index, 200, &mut Rng::with_seed(seed)) > 60)
            });
        }
    });
}

#[test]
fn a_scene_with_too_many_corners_is_searched_instead() {
    let scene = Scene::from_grid(300, 300, |x, y| {
        x % 2 == 1 && y % 2 == 1 || x % 20 == 1 && y % 20 != 0 || y % 20 == 1 && x % 20 != 10
    });
    let index = Index::new(scene.unwrap());
    assert!(index.table().corners().count() > 65_535);
    assert_eq!(labelled_queries(&index, 5, &mut Rng::with_seed(1)), 0);
}

#[test]
fn an_index_of_a_repaired_table_forgets_the_removed_obstacle() {
    let random = &mut Rng::with_seed(5);
    let mut scene = game_level(random);
    let block = Rectangle::new(Point::new(300, 300), Point::new(700, 700));
    let block = scene.add_rectangle(block).unwrap();
    let mut table = built(scene);
    table.remove_obstacle(block);
    assert!(labelled_queries(&Index::from_table(table, |_| {}), 200, random) > 60);
}
