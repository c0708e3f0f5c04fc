//! Bad scenes are refused with their reason.

use vector_path::{COORDINATE_LIMIT, Point, Rectangle, Scene, SceneError};

use crate::scenes::{Plan, block, ring};

fn refusal(vertices: &[(i32, i32)]) -> String {
    let mut scene = Plan::square(20, vec![block(15, 15, 16, 16)]).scene();
    let message = scene.add_polygon(&ring(vertices)).unwrap_err().to_string();
    assert_eq!(scene.add_polygon(&block(1, 1, 2, 2)).unwrap().index(), 1);
    message
}

#[test]
fn a_polygon_that_is_not_simple_is_named() {
    assert_eq!(
        refusal(&[(0, 0), (6, 6), (6, 0), (1, 6)]),
        "obstacle 1 crosses or touches itself, on the edges from (0, 0) and from (6, 0)"
    );
    let figure_of_eight: &[_] = &[(0, 0), (3, 3), (6, 6), (6, 0), (3, 3), (0, 6)];
    let spike: &[_] = &[(0, 0), (9, 0), (5, 0), (5, 5)];
    let tip_on_edge: &[_] = &[(0, 0), (8, 0), (8, 8), (4, 0), (0, 8)];
    let twice_around: &[_] = &[(0, 0), (4, 0), (0, 4), (0, 0), (4, 0), (0, 4)];
    for vertices in [figure_of_eight, spike, tip_on_edge, twice_around] {
        assert!(
            refusal(vertices).starts_with("obstacle 1 crosses or touches itself"),
            "{vertices:?}"
        );
    }
}

#[test]
fn an_obstacle_needs_area() {
    for vertices in [&[][..], &[(1, 1)], &[(1, 1), (5, 5)], &[(1, 1), (3, 3), (5, 5)]] {
        assert_eq!(refusal(vertices), "obstacle 1 has no area");
    }
    let line = Rectangle::new(Point::new(1, 1), Point::new(1, 9));
    assert!(matches!(
        Plan::square(20, vec![]).scene().add_rectangle(line),
        Err(SceneError::NoArea(_))
    ));
}

#[test]
fn coordinates_past_the_limit_are_refused() {
    assert_eq!(
        refusal(&[(0, 0), (i32::MIN, 0), (0, 5)]),
        "obstacle 1 reaches past the coordinate limit of 1000000"
    );
    let up_to = |limit| Rectangle::new(Point::new(0, 0), Point::new(limit, limit));
    assert_eq!(Scene::new(up_to(COORDINATE_LIMIT + 1)).err(), Some(SceneError::BoundsTooLarge));
    assert_eq!(Scene::from_grid(u32::MAX, 1, |_, _| true).err(), Some(SceneError::BoundsTooLarge));
    let mut scene = Scene::with_radius(up_to(COORDINATE_LIMIT), 1).unwrap();
    for limit in [COORDINATE_LIMIT, i32::MAX] {
        assert!(matches!(scene.add_rectangle(up_to(limit)), Err(SceneError::ObstacleTooLarge(_))));
    }
}

#[test]
fn bounds_need_room_for_the_agent() {
    for radius in [10, 11, i32::MAX as u32, u32::MAX] {
        assert_eq!(Plan::square(20, vec![]).scene().grown(radius).err(), Some(SceneError::NoRoom));
    }
    assert_eq!(Scene::from_grid(0, 5, |_, _| false).err(), Some(SceneError::NoRoom));
}
