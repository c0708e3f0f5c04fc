//! Projects the road, and paints it and the sky row by row as palette indices.

use aee_sdk::{Display, Point, Rect, Size};

use crate::look::{GROUND, HAZE_LEVELS, KERB, MARK, MATERIALS, ROAD, SKY, SKY_BANDS};
use crate::track::{self, DRAW_DISTANCE, HALF_WIDTH, SEGMENT};

pub const SCREEN: Size = Size::new(120, 160);
pub const HORIZON: i32 = 76;
/// How many segments the camera is behind the player's car.
const CAMERA_LAG: i32 = 4;
const CAMERA_HEIGHT: i32 = 1000;
const FOCAL_LENGTH: i32 = 77;
const WIDTH: usize = SCREEN.width as usize;
/// Bits after the point in a slice's place and scale.
const FRACTION: i32 = 16;

/// The near edge of a segment, as the camera sees it.
#[derive(Clone, Copy)]
pub struct Slice {
    pub segment: i32,
    x: i32,
    y: i32,
    /// Pixels for each unit.
    scale: i32,
    /// Nearer road hides this row and those below it.
    pub crest: i32,
}

impl Slice {
    /// The slice that is `along` units from this one towards the next.
    pub fn towards(self, next: Self, along: i32) -> Self {
        let between = |from: i32, to: i32| -> i32 { from + (to - from) / SEGMENT * along };
        let (x, y): (i32, i32) = (between(self.x, next.x), between(self.y, next.y));
        Self { x, y, scale: between(self.scale, next.scale), ..self }
    }

    /// The spot on the ground that is `x` right of the centre line.
    pub fn point(self, x: i32) -> Point {
        Point::new((self.x + x * self.scale) >> FRACTION, self.y >> FRACTION)
    }

    pub fn pixels(self, units: i32) -> i32 {
        (units * self.scale + (1 << (FRACTION - 1))) >> FRACTION
    }
}

pub struct Road {
    /// Nearest first.
    pub slices: Vec<Slice>,
    sky: Vec<u8>,
    ground: Vec<u8>,
    /// The highest row that the ground reaches.
    top: i32,
}

impl Road {
    pub fn new() -> Self {
        let mut sky: Vec<u8> = vec![GROUND + (HAZE_LEVELS - 1) * MATERIALS; WIDTH * 160];
        let (rows, _) = sky.as_chunks_mut::<WIDTH>();
        for (y, row) in (0..HORIZON).zip(rows) {
            row.fill(SKY + (y * i32::from(SKY_BANDS) / HORIZON) as u8);
        }
        Self { slices: Vec::new(), ground: vec![0; sky.len()], sky, top: 0 }
    }

    /// Looks down the road from behind a car at `z`.
    pub fn project(&mut self, camera_x: i32, z: i32) {
        let (car, along): (i32, i32) = (z / SEGMENT, z % SEGMENT);
        let climb: i32 = track::altitude(car + 1) - track::altitude(car);
        let eye: i32 = track::altitude(car) + climb * along / SEGMENT + CAMERA_HEIGHT;
        // Both are in sixteenths. The road is straight up to the car, so the car stays on it.
        let (mut offset, mut slant): (i32, i32) = (0, 0);
        self.slices.clear();
        self.top = SCREEN.height;
        for ahead in 2 - CAMERA_LAG..DRAW_DISTANCE - CAMERA_LAG {
            let segment: i32 = car + ahead;
            let depth: i32 = (ahead + CAMERA_LAG) * SEGMENT - along;
            let scale: i32 = (FOCAL_LENGTH << FRACTION) / depth;
            let slice = Slice {
                segment,
                x: ((SCREEN.width / 2) << FRACTION) + (offset / 16 - camera_x) * scale,
                y: (HORIZON << FRACTION) + (eye - track::altitude(segment)) * scale,
                scale,
                crest: self.top,
            };
            if ahead >= 0 {
                let share: i32 = if ahead == 0 { SEGMENT - along } else { SEGMENT };
                slant += track::curvature(segment) * share / SEGMENT;
                offset += slant;
            }
            if let Some(&near) = self.slices.last().filter(|_| slice.y >> FRACTION < self.top) {
                self.paint(
                    near,
                    slice,
                    (ahead.max(0) * i32::from(HAZE_LEVELS) / DRAW_DISTANCE) as u8,
                );
            }
            self.slices.push(slice);
        }
    }

    // Inlined, it would be charged for the hidden segments too.
    #[inline(never)]
    fn paint(&mut self, near: Slice, far: Slice, haze: u8) {
        let top: i32 = (far.y >> FRACTION).max(0);
        let height: i32 = ((near.y >> FRACTION) - top).max(1);
        let shade: u8 = haze * MATERIALS + (near.segment / 3 % 2) as u8;
        let is_line: bool = matches!(near.segment % track::STAGE_SEGMENTS, 0 | 1);
        let (rows, _) = self.ground.as_chunks_mut::<WIDTH>();
        for y in top..self.top {
            let centre: i32 = far.x + (near.x - far.x) / height * (y - top);
            let half: i32 =
                (far.scale + (near.scale - far.scale) * (y - top) / height) * HALF_WIDTH;
            let row: &mut [u8; WIDTH] = &mut rows[y as usize];
            row.fill(GROUND + shade);
            span(row, centre, half + half / 7, KERB + shade);
            span(row, centre, half, shade + if is_line { KERB } else { ROAD });
            if shade.is_multiple_of(2) {
                span(row, centre - half / 3, half / 44, MARK + shade);
                span(row, centre + half / 3, half / 44, MARK + shade);
            }
        }
        self.top = top;
    }

    pub fn draw_sky(&self, display: &mut Display) {
        display.write_indexed(Rect::new(0, 0, SCREEN.width, self.top), &self.sky);
    }

    pub fn draw_ground(&self, display: &mut Display) {
        let area = Rect::new(0, self.top, SCREEN.width, SCREEN.height - self.top);
        display.write_indexed(area, &self.ground[self.top as usize * WIDTH..]);
    }
}

/// The spot on the ground under the player's car, when that is `x` right of the camera.
pub fn under_car(x: i32) -> Point {
    let project = |units: i32| -> i32 { units * FOCAL_LENGTH / (CAMERA_LAG * SEGMENT) };
    Point::new(SCREEN.width / 2 + project(x), HORIZON + project(CAMERA_HEIGHT))
}

fn span(row: &mut [u8; WIDTH], centre: i32, half: i32, index: u8) {
    let left = ((centre - half) >> FRACTION).max(0) as usize;
    let right = ((centre + half) >> FRACTION).clamp(0, SCREEN.width) as usize;
    if let Some(pixels) = row.get_mut(left..right) {
        pixels.fill(index);
    }
}
