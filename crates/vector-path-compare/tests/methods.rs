//! The comparison methods against the exact search.

use fastrand::Rng;
use vector_path::{Length, NoRoute, Point, Rectangle, Scene, Search, Table, Work};
use vector_path_compare::{Greedy, Grid, GridSearch, Order, Stepwise};

fn built(scene: Scene) -> Table {
    let mut table = Table::new(scene);
    table.advance(Work::UNLIMITED);
    table
}

fn moves(route: &[Point]) -> i32 {
    route.windows(2).map(|leg| (leg[0].x - leg[1].x).abs().max((leg[0].y - leg[1].y).abs())).sum()
}

#[test]
fn every_method_finds_a_clear_route_when_there_is_one_and_none_beats_the_table() {
    let length = |route: &[Point]| Length::of_route(route).to_f64();
    let mut routes = 0;
    for seed in 0..200 {
        let random = &mut Rng::with_seed(seed);
        let cells: Vec<bool> = (0..144).map(|_| random.u32(..100) < 28).collect();
        let is_solid = |x: u32, y: u32| cells[(y * 12 + x) as usize];
        let table = built(Scene::from_grid(12, 12, is_solid).unwrap());
        let mut greedy = Greedy::new(&table);
        let mut searches = [Order::DepthFirst, Order::BreadthFirst, Order::AStar]
            .map(|order| GridSearch::new(Grid::of_scene(table.scene()), order));
        for _ in 0..40 {
            let [start, goal] = [(); 2].map(|()| Point::new(random.i32(1..12), random.i32(1..12)));
            let best = Search::new().find(&table, start, goal).map(length);
            let mut found = vec![greedy.find(&table, start, goal)];
            // A point between two open cells that touch only there belongs to one of them.
            let is_pinch = |end: Point| {
                let (x, y) = (end.x as u32, end.y as u32);
                is_solid(x, y) == is_solid(x - 1, y - 1)
                    && is_solid(x - 1, y) == is_solid(x, y - 1)
                    && is_solid(x, y) != is_solid(x - 1, y)
            };
            if !is_pinch(start) && !is_pinch(goal) {
                found.extend(searches.iter_mut().map(|search| search.find(&(), start, goal)));
            }
            for route in &found {
                assert_eq!(route.err(), best.err(), "seed {seed}, {start} to {goal}");
                let (Ok(route), Ok(best)) = (route, best) else { continue };
                assert_eq!((route[0], route[route.len() - 1]), (start, goal));
                assert!(route.windows(2).all(|leg| table.scene().line_of_sight(leg[0], leg[1])));
                assert!(length(route) > best - 1e-4, "seed {seed}: {route:?}");
            }
            if let [_, Ok(deep), Ok(broad), Ok(shortest)] = found[..] {
                assert!(length(shortest) < length(deep).min(length(broad)) + 1e-4);
                assert!(moves(broad) <= moves(deep).min(moves(shortest)));
                routes += 1;
            }
        }
    }
    assert!(routes > 3000, "{routes}");
}

#[test]
fn a_cell_that_a_sliver_crosses_is_solid() {
    let mut scene = Scene::new(Rectangle::new(Point::new(-5, -5), Point::new(5, 5))).unwrap();
    scene.add_polygon(&[Point::new(-20, 0), Point::new(20, 1), Point::new(21, 1)]).unwrap();
    let mut search = GridSearch::new(Grid::of_scene(&scene), Order::AStar);
    let (start, beside) = (Point::new(-5, -5), Point::new(4, -5));
    assert_eq!(search.find(&(), start, beside), Ok(&[start, beside][..]));
    assert_eq!(search.find(&(), start, Point::new(5, 5)), Err(NoRoute::Unreachable));
    assert_eq!(search.find(&(), start, Point::new(i32::MAX, i32::MIN)), Err(NoRoute::GoalBlocked));
}
