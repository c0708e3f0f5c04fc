//! Finding a tank's neighbours.

use fastrand::Rng;
use tank_applet::internals::{Crowd, PIXEL, Vector};

#[test]
fn every_tank_within_reach_is_offered_in_order_however_they_move() {
    let mut random = Rng::with_seed(0);
    let mut crowd = Crowd::default();
    // The second side is past the largest map's.
    for (count, side) in [(130, 100), (130, 1100), (64, 40), (1, 10)] {
        let mut anywhere = || Vector::new(random.i32(0..side * PIXEL), random.i32(0..side * PIXEL));
        let mut tanks: Vec<Vector> = (0..count).map(|_| anywhere()).collect();
        crowd.clear();
        tanks.iter().for_each(|&tank| crowd.add(tank));
        for turn in 0..1000 {
            let (place, reach) = (anywhere(), (1 + turn as i32 % 40) * PIXEL);
            tanks[turn % count] = place;
            crowd.place(turn % count, place);
            let is_near = |(_, tank): &(usize, Vector)| (*tank - place).within(reach);
            let mut offered = Vec::new();
            crowd.find_near(place, reach, |index, tank| {
                offered.push((index, tank));
                false
            });
            offered.retain(is_near);
            let near: Vec<_> = tanks.iter().copied().enumerate().filter(is_near).collect();
            assert_eq!(offered, near, "{count} tanks, turn {turn}");
            let first = crowd.find_near(place, reach, |index, tank| is_near(&(index, tank)));
            assert_eq!(first, Some(near[0].1));
        }
    }
}
