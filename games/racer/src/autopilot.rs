//! The driver behind the title screen. It has only the player's controls.

use crate::race::{Controls, FULL_LOCK, Race};
use crate::track::{self, BEND, LANE, SEGMENT};
use crate::traffic;

pub fn controls(race: &Race) -> Controls {
    let lane: i32 = [-LANE, 0, LANE].into_iter().min_by_key(|&x| risk(race, x)).unwrap_or(0);
    let error: i32 = lane - race.x - (race.wheel + race.drift()) * 24 / race.stage().grip;
    let is_straight = |ahead: i32| track::curvature(race.segment() + ahead).abs() < 3 * BEND;
    let is_sliding_wide: bool = error * race.drift() < 0 && error.abs() > 200;
    let is_tailgating: bool = race.speed > traffic::SPEED
        && race.traffic.cars.iter().any(|car| {
            (0..SEGMENT + (race.speed - traffic::SPEED) * 6).contains(&(car.z - race.z))
                && (car.x - race.x).abs() < 440
        });
    Controls {
        steer: if error.abs() > 50 { error.signum() } else { 0 },
        brakes: is_tailgating || is_sliding_wide && race.drift().abs() > FULL_LOCK - 16,
        boosts: is_straight(0) && is_straight(24) && error.abs() < 300,
    }
}

fn risk(race: &Race, lane: i32) -> i32 {
    let mut risk: i32 = (lane - race.x).abs() + lane.abs() / 2;
    for car in &race.traffic.cars {
        let ahead: i32 = (car.z - race.z) / SEGMENT;
        let is_in_lane: bool = car.lane == lane || (car.x - lane).abs() < 450;
        let is_in_the_way: bool =
            (car.x - race.x) * (car.x - lane) < 0 && ahead < (race.speed - traffic::SPEED) / 24;
        if (is_in_lane || is_in_the_way) && ahead < 24 {
            risk += (26 - ahead) * 300;
        }
    }
    risk
}
