//! The turret's priority array.

use tank_applet::internals::tuning::{GRADED_RANKS, LOCK_RADIUS, SLOT_RANKS};
use tank_applet::internals::{Heading, Lock, TankId, Target, Vector};

use crate::worlds::{FIRE, IDLE, at_bearing, guard_at, run};

fn target(id: u16, hour: u8) -> Target {
    Target { id: TankId(id), offset: at_bearing(f64::from(hour) * 30.0, LOCK_RADIUS / 2) }
}

fn held(lock: &mut Lock, hull: u8, targets: &[Target]) -> Option<u16> {
    lock.scan(Heading::new(hull), &SLOT_RANKS, targets.iter().copied()).map(|target| target.id.0)
}

fn every_pair() -> impl Iterator<Item = (u8, u8)> {
    (0..12).flat_map(|hull| (0..12).map(move |direction| (hull, direction)))
}

#[test]
fn every_bearing_falls_in_the_nearest_sector() {
    for tenth in (0..3600).filter(|tenth| tenth % 300 != 150) {
        let heading = Heading::toward(at_bearing(f64::from(tenth) / 10.0, LOCK_RADIUS));
        assert_eq!(
            heading.index() as i32,
            (tenth + 150) / 300 % 12,
            "at {tenth} tenths of a degree"
        );
    }
}

#[test]
fn a_newcomer_takes_the_lock_only_from_straight_ahead() {
    for (hull, direction) in every_pair() {
        for first_direction in 0..12 {
            let mut lock = Lock::default();
            let first = target(1, first_direction);
            assert_eq!(held(&mut lock, hull, &[first]), Some(1));
            let winner = if direction == hull && first_direction != hull { 2 } else { 1 };
            let both = [target(2, direction), first];
            assert_eq!(
                held(&mut lock, hull, &both),
                Some(winner),
                "{hull} {direction} {first_direction}"
            );
        }
    }
}

#[test]
fn with_graded_ranks_the_target_nearer_straight_ahead_wins_and_the_first_found_wins_a_tie() {
    for (hull, direction) in every_pair() {
        for first_direction in 0..12 {
            let mut lock = Lock::default();
            let first = target(1, first_direction);
            let mut held = |targets: &[Target]| {
                lock.scan(Heading::new(hull), &GRADED_RANKS, targets.iter().copied()).unwrap().id.0
            };
            let angle = |hour: u8| hour.abs_diff(hull).min(12 - hour.abs_diff(hull));
            let winner = if angle(direction) < angle(first_direction) { 2 } else { 1 };
            assert_eq!([held(&[first]), held(&[target(2, direction), first])], [1, winner]);
        }
    }
}

#[test]
fn each_direction_lands_in_its_own_slot() {
    let ring: Vec<Target> = (0..12).map(|hour| target(hour.into(), hour)).collect();
    for (hull, direction) in every_pair() {
        let mut ranks = [0; 12];
        ranks[usize::from((direction + 12 - hull) % 12)] = 1;
        let chosen = Lock::default().scan(Heading::new(hull), &ranks, ring.iter().copied());
        assert_eq!(chosen, Some(ring[usize::from(direction)]));
    }
}

#[test]
fn turning_the_hull_moves_the_lock_and_turning_away_gives_it_back() {
    let mut lock = Lock::default();
    let targets = [target(1, 3), target(2, 9)];
    assert_eq!([0, 9, 10].map(|hull| held(&mut lock, hull, &targets)), [1, 2, 1].map(Some));
}

#[test]
fn a_death_passes_the_lock_to_the_next_found() {
    let mut lock = Lock::default();
    let [first, second, third] = [target(1, 5), target(2, 5), target(3, 2)];
    held(&mut lock, 0, &[first]);
    held(&mut lock, 0, &[second, first]);
    assert_eq!(held(&mut lock, 0, &[third, second, first]), Some(1));
    assert_eq!(held(&mut lock, 0, &[third, second]), Some(2));
    assert_eq!(held(&mut lock, 0, &[third]), Some(3));
    assert_eq!(held(&mut lock, 0, &[]), None);
}

#[test]
fn a_target_that_leaves_loses_its_place() {
    let at = |distance| Target { id: TankId(1), offset: Vector::new(distance, 0) };
    let mut lock = Lock::default();
    let other = target(2, 7);
    assert_eq!(held(&mut lock, 0, &[at(LOCK_RADIUS), other]), Some(1));
    assert_eq!(held(&mut lock, 0, &[at(LOCK_RADIUS + 1), other]), Some(2));
    assert_eq!(held(&mut lock, 0, &[at(LOCK_RADIUS), other]), Some(2));
}

#[test]
fn a_locked_shot_hits_a_still_target_at_any_bearing_at_full_range() {
    for degrees in 0..360 {
        let mut world = guard_at(at_bearing(degrees.into(), LOCK_RADIUS));
        run(&mut world, 1, FIRE);
        run(&mut world, 40, IDLE);
        assert_eq!((world.scoreboard.shots, world.scoreboard.hits), (1, 1), "at {degrees} degrees");
    }
}
