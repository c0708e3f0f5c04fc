//! Scenes in which things touch exactly, with routes worked out beforehand.

use vector_path::{NoRoute, Point, Scene, Search};

use crate::scenes::{Plan, block, built, contents, ring};

fn route(
    obstacles: &[Vec<Point>],
    start: (i32, i32),
    goal: (i32, i32),
) -> Result<Vec<(i32, i32)>, NoRoute> {
    let (table, ends) = (built(Plan::square(12, obstacles.to_vec()).scene()), ring(&[start, goal]));
    Ok(Search::new()
        .find(&table, ends[0], ends[1])?
        .iter()
        .map(|point| (point.x, point.y))
        .collect())
}

#[test]
fn a_line_may_brush_one_side_and_later_the_other() {
    assert_eq!(
        route(&[block(2, 0, 4, 6), block(5, 6, 8, 12)], (0, 6), (12, 6)),
        Ok(vec![(0, 6), (12, 6)])
    );
}

#[test]
fn a_line_may_not_brush_both_sides_at_once() {
    for second in [block(4, 6, 8, 12), block(2, 6, 4, 12), ring(&[(3, 6), (5, 12), (1, 12)])] {
        assert_eq!(route(&[block(2, 0, 4, 6), second], (0, 6), (12, 6)), Err(NoRoute::Unreachable));
    }
}

#[test]
fn a_pinch_point_is_a_start_for_both_of_its_sides() {
    let blocks = [block(0, 0, 6, 6), block(6, 6, 12, 12)];
    assert_eq!(route(&blocks, (6, 6), (11, 1)), Ok(vec![(6, 6), (11, 1)]));
    assert_eq!(route(&blocks, (6, 6), (1, 11)), Ok(vec![(6, 6), (1, 11)]));
    assert_eq!(route(&blocks, (1, 11), (11, 1)), Err(NoRoute::Unreachable));
}

#[test]
fn a_seam_is_solid_though_its_mouth_is_free() {
    let blocks = [block(3, 2, 9, 6), block(3, 6, 9, 11)];
    assert_eq!(route(&blocks, (5, 6), (0, 0)), Err(NoRoute::StartBlocked));
    assert_eq!(route(&blocks, (3, 6), (9, 6)), Ok(vec![(3, 6), (3, 2), (9, 2), (9, 6)]));
    assert_eq!(route(&[block(3, 0, 9, 6)], (0, 0), (5, 0)), Err(NoRoute::GoalBlocked));
}

#[test]
fn corners_passed_without_bending_are_not_in_the_route() {
    let teeth = [block(2, 0, 3, 8), block(5, 0, 6, 8), block(8, 0, 9, 8)];
    assert_eq!(route(&teeth, (0, 1), (12, 1)), Ok(vec![(0, 1), (2, 8), (9, 8), (12, 1)]));
}

#[test]
fn a_route_to_the_start_has_two_points() {
    assert_eq!(route(&[block(2, 2, 4, 4)], (4, 4), (4, 4)), Ok(vec![(4, 4), (4, 4)]));
}

#[test]
fn ends_far_outside_are_blocked() {
    assert_eq!(route(&[], (i32::MIN, i32::MAX), (1, 1)), Err(NoRoute::StartBlocked));
    assert_eq!(route(&[], (1, 1), (13, 1)), Err(NoRoute::GoalBlocked));
    assert!(
        !Plan::square(12, vec![])
            .scene()
            .line_of_sight(Point::new(1, 1), Point::new(i32::MAX, i32::MIN))
    );
}

#[test]
fn the_table_of_two_blocks_has_their_sides_and_four_tangents() {
    let (corners, edges) =
        contents(&built(Plan::square(12, vec![block(1, 1, 3, 3), block(6, 7, 9, 9)]).scene()));
    let between: Vec<_> = edges
        .iter()
        .filter(|(from, to)| from.x <= 3 && to.x >= 6)
        .map(|edge| [edge.0, edge.1])
        .collect();
    assert_eq!((corners.len(), edges.len()), (8, 12));
    assert_eq!(
        between.concat(),
        ring(&[(1, 3), (6, 9), (1, 3), (9, 7), (3, 1), (6, 9), (3, 1), (9, 7)])
    );
}

#[test]
fn a_passage_must_be_wider_than_the_agent() {
    for (width, is_open) in [(4, false), (5, true)] {
        let scene = Scene::from_grid(20, 20, |x, y| y == 10 && !(8..8 + width).contains(&x))
            .unwrap()
            .grown(2)
            .unwrap();
        assert_eq!(
            Search::new().find(&built(scene), Point::new(2, 2), Point::new(2, 18)).is_ok(),
            is_open
        );
    }
}
