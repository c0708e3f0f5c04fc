//! Octagons, and the points of other libraries.

use fastrand::Rng;
use vector_path::{Agent, Length, Point, Rectangle, Scene, SceneError, Search};

use crate::oracle::distance;
use crate::scenes::{Plan, block, built, contents};

fn distance_to_edge(point: Point, from: Point, to: Point) -> f64 {
    let [x, y, run, rise] =
        [point.x - from.x, point.y - from.y, to.x - from.x, to.y - from.y].map(f64::from);
    let share = ((x * run + y * rise) / (run * run + rise * rise)).clamp(0.0, 1.0);
    (x - share * run).hypot(y - share * rise)
}

#[test]
fn an_octagon_holds_its_circle_and_little_more() {
    for seed in 0..150 {
        let random = &mut Rng::with_seed(seed);
        let plan = Plan::crowded(random).mapped(|point| Point::new(point.x * 40, point.y * 40));
        let (scene, radius) = (plan.scene(), random.u32(1..40));
        let grown = scene.grown_for(Agent::octagon(radius)).unwrap();
        for point in (0..300).map(|_| plan.point(random)) {
            let edges =
                plan.obstacles.iter().flat_map(|ring| ring.iter().zip(ring.iter().cycle().skip(1)));
            let room = edges
                .map(|(from, to)| distance_to_edge(point, *from, *to))
                .fold(f64::MAX, f64::min);
            if room < f64::from(radius) - 1e-9 || !scene.is_free(point) {
                assert!(!grown.is_free(point), "seed {seed}: {point}");
            } else if room > 1.0824 * f64::from(radius) + 0.5 && grown.bounds().contains(point) {
                assert!(grown.is_free(point), "seed {seed}: {point}");
            }
        }
    }
}

#[test]
fn an_octagon_grows_a_shape_alike_however_it_is_added() {
    for radius in 0..30 {
        let empty =
            Scene::with_agent(Plan::square(300, vec![]).bounds, Agent::octagon(radius)).unwrap();
        let [mut special, mut general] = [empty.clone(), empty];
        special.add_rectangle(Rectangle::new(Point::new(60, 60), Point::new(90, 70))).unwrap();
        general.add_polygon(&block(60, 60, 90, 70)).unwrap();
        let random = &mut Rng::with_seed(radius.into());
        for _ in 0..20 {
            let ring = [(); 3]
                .map(|()| Point::new(100 + 20 * random.i32(0..7), 100 + 20 * random.i32(0..7)));
            if special.add_convex(&ring).is_ok() {
                general.add_polygon(&ring).unwrap();
            }
        }
        assert_eq!(contents(&built(special)), contents(&built(general)), "radius {radius}");
    }
    let too_wide = Scene::with_agent(Plan::square(300, vec![]).bounds, Agent::octagon(u32::MAX));
    assert_eq!(too_wide.err(), Some(SceneError::NoRoom));
}

#[test]
fn an_octagon_passes_between_corners_that_stop_a_square() {
    let scene = Plan::square(200, vec![block(0, 0, 92, 92), block(108, 108, 200, 200)]).scene();
    let (start, goal) = (Point::new(150, 50), Point::new(50, 150));
    let [square, octagon] = [Agent::square(10), Agent::octagon(10)].map(|agent| {
        Search::new()
            .find(&built(scene.grown_for(agent).unwrap()), start, goal)
            .map(Length::of_route)
    });
    assert!(square.is_err() && (octagon.unwrap().to_f64() - distance(start, goal)).abs() < 1e-4);
}

#[test]
#[cfg(feature = "glam")]
fn points_convert_to_and_from_glam() {
    let point = Point::new(-3, 1_000_000);
    assert_eq!(glam::IVec2::from(point), glam::ivec2(-3, 1_000_000));
    assert_eq!(Point::from(glam::IVec2::from(point)), point);
    assert_eq!(glam::Vec2::from(point).try_into(), Ok(point));
    assert_eq!(glam::dvec2(-2.5, 1_000_000.49).try_into(), Ok(point));
    assert_eq!(glam::vec2(-0.49, 0.5).try_into(), Ok(Point::new(0, 1)));
    for bad in [f32::NAN, f32::INFINITY, f32::MIN, 1_000_000.5] {
        assert!(Point::try_from(glam::vec2(0.0, bad)).is_err(), "{bad}");
    }
}

#[test]
#[cfg(feature = "mint")]
fn points_convert_to_and_from_mint() {
    let point = Point::new(-3, 7);
    assert_eq!(mint::Point2::<i32>::from(point), mint::Point2 { x: -3, y: 7 });
    assert_eq!(Point::from(mint::Vector2 { x: -3, y: 7 }), point);
    assert_eq!(mint::Vector2::<f32>::from(point).try_into(), Ok(point));
    assert_eq!(mint::Point2 { x: -3.2_f64, y: 6.5 }.try_into(), Ok(point));
    assert!(Point::try_from(mint::Point2 { x: f64::NAN, y: 0.0 }).is_err());
}
