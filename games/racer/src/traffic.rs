//! The other cars.

use aee_sdk::Shell;

use crate::track::{self, DRAW_DISTANCE, LANE, SEGMENT};

/// They all keep one speed, so they never close up into a wall.
pub const SPEED: i32 = 112;
const MODELS: u32 = 5;
/// From this stage on, cars change lanes and drive in pairs.
const FIRST_BUSY_STAGE: usize = 2;

pub struct Car {
    pub x: i32,
    pub z: i32,
    /// The middle of the lane that it wants.
    pub lane: i32,
    pub model: u16,
    /// Whether it has been passed or hit, and so cannot earn a near miss.
    pub is_met: bool,
}

/// The cars in sight, nearest first.
#[derive(Default)]
pub struct Traffic {
    pub cars: Vec<Car>,
    next_gap: i32,
}

impl Traffic {
    pub fn step(&mut self, shell: &mut Shell, player_z: i32, gap: i32) {
        for car in &mut self.cars {
            car.z += SPEED;
            if car.z - player_z < 36 * SEGMENT {
                car.x += (car.lane - car.x).clamp(-18, 18);
            }
        }
        self.cars.retain(|car| car.z > player_z - 2 * SEGMENT);
        let horizon: i32 = player_z + (DRAW_DISTANCE - 4) * SEGMENT;
        let has_room: bool = self.cars.last().is_none_or(|car| horizon - car.z > self.next_gap);
        if has_room && horizon / SEGMENT < track::ROUTE_SEGMENTS - DRAW_DISTANCE {
            self.next_gap = (gap + shell.random_below(gap as u32 / 2) as i32) * SEGMENT;
            self.spawn(shell, horizon);
        }
    }

    fn spawn(&mut self, shell: &mut Shell, z: i32) {
        let first: u32 = shell.random_below(3);
        let x: i32 = (first as i32 - 1) * LANE;
        let other: i32 = ((first + 1 + shell.random_below(2)) % 3) as i32 * LANE - LANE;
        let is_busy: bool = track::stage_number(z / SEGMENT) >= FIRST_BUSY_STAGE;
        let roll: u32 = shell.random_below(5);
        let mut add = |x: i32, lane: i32| {
            let model = shell.random_below(MODELS) as u16;
            self.cars.push(Car { x, z, lane, model, is_met: false });
        };
        match roll {
            0 if is_busy => {
                add(x, x);
                add(other, other);
            }
            1 if is_busy => add(x, x + (other - x).signum() * LANE),
            _ => add(x, x),
        }
    }
}
