//! What lets a caller bound a scene's cost: convex obstacles, crowding and sparse tables.

use fastrand::Rng;
use vector_path::{Crowding, Length, Point, Rectangle, Scene, SceneError, Search, Table, Work};

use crate::scenes::{block, built, contents, game_level, ring};

fn field(radius: u32) -> Scene {
    Scene::with_radius(Rectangle::new(Point::new(0, 0), Point::new(255, 255)), radius).unwrap()
}

#[test]
fn a_convex_polygon_blocks_what_any_polygon_would_with_fewer_edges() {
    let mut added = 0;
    for seed in 0..200 {
        let random = &mut Rng::with_seed(seed);
        let radius = random.u32(..6);
        let (mut convex, mut general) = (field(radius), field(radius));
        for _ in 0..60 {
            let (x, y) = (random.i32(0..240), random.i32(0..240));
            let vertices: Vec<Point> = (0..random.usize(3..6))
                .map(|_| Point::new(x + 8 * random.i32(0..4), y + 8 * random.i32(0..4)))
                .collect();
            let edges = convex.edge_count();
            if convex.add_convex(&vertices).is_ok() {
                assert!(convex.edge_count() <= edges + vertices.len() + 4);
                general.add_polygon(&vertices).unwrap();
                added += 1;
            }
        }
        assert_eq!(contents(&built(convex)), contents(&built(general)), "seed {seed}");
    }
    assert!(added > 1000, "only {added} were convex");
}

#[test]
fn a_polygon_that_is_dented_backward_or_a_star_is_not_convex() {
    for vertices in [
        ring(&[(0, 0), (20, 0), (10, 5), (20, 20), (0, 20)]),
        ring(&[(0, 0), (0, 20), (20, 0)]),
        ring(&[(10, 0), (16, 20), (0, 7), (20, 7), (4, 20)]),
    ] {
        assert!(matches!(field(2).add_convex(&vertices), Err(SceneError::NotConvex(_))));
    }
}

#[test]
fn crowding_counts_each_edge_in_every_cell_that_it_crosses() {
    // The grid is 16 cells each way, and the bounds run through the outermost.
    let mut scene = field(0);
    let in_one_cell = block(100, 100, 104, 104);
    assert_eq!(scene.crowding_with(&in_one_cell), Ok(Crowding { cell: 4, line: 18, total: 68 }));
    (0..4).for_each(|_| _ = scene.add_convex(&in_one_cell).unwrap());
    let over_three = block(100, 100, 136, 104);
    assert_eq!(scene.crowding_with(&over_three), Ok(Crowding { cell: 19, line: 26, total: 88 }));
}

#[test]
fn a_sparse_table_has_few_links_and_its_routes_are_clear_and_nearly_shortest() {
    let random = &mut Rng::with_seed(0);
    let scene = game_level(random);
    let (full, mut sparse) = (built(scene.clone()), Table::sparse(scene, 3));
    assert!(sparse.advance(Work::UNLIMITED).is_complete());
    let most = 2 * 3 * sparse.corners().count();
    assert!(sparse.edges().count() <= most && full.edges().count() > most);

    let (mut search, mut shortest, mut found) = (Search::new(), 0, 0);
    for _ in 0..200 {
        let [start, goal] = [(); 2].map(|()| Point::new(random.i32(0..1024), random.i32(0..1024)));
        let Ok(route) = search.find(&full, start, goal) else { continue };
        shortest += Length::of_route(route).rounded();
        let route = search.find(&sparse, start, goal).unwrap();
        assert!(route.windows(2).all(|leg| full.scene().line_of_sight(leg[0], leg[1])));
        found += Length::of_route(route).rounded();
    }
    assert!(shortest > 0 && found <= shortest * 102 / 100, "{found} against {shortest}");
}
