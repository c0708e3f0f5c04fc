//! The stress arena: 42 blocks between streets, and as many hunters as asked for.

use fastrand::Rng;

use super::{Kind, Level, Spawn, Theme, block};
use crate::geometry::Vector;
use crate::heading::Heading;

pub const MOST_HUNTERS: u32 = 128;

const COLUMNS: i32 = 7;
const ROWS: i32 = 6;
/// From one street to the next, in pixels.
const PITCH: i32 = 80;
const STREET: i32 = 32;
/// The side of the square that each block stands somewhere in.
const PLOT: i32 = PITCH - STREET;
const SMALLEST_SIDE: i32 = 16;

impl Level {
    /// An arena with up to 128 hunters.
    pub fn arena(hunters: u32, theme: Theme, random: &mut Rng) -> Self {
        let start: Vector = street_point(COLUMNS, ROWS + 2);
        let mut places: Vec<Vector> = street_points().filter(|&place| place != start).collect();
        let hunter = |_| -> Spawn {
            // A `usize` would draw different numbers in the sandbox.
            let position: Vector = places.swap_remove(random.u32(..places.len() as u32) as usize);
            let heading: Heading = Heading::toward(start - position);
            Spawn { kind: Kind::Hunter, position, heading, patrol: Vec::new(), alerted: true }
        };
        Self {
            theme,
            size: Vector::pixels(COLUMNS * PITCH + STREET, ROWS * PITCH + STREET),
            start,
            enemies: (0..hunters.min(MOST_HUNTERS)).map(hunter).collect(),
            walls: (0..COLUMNS * ROWS).map(|plot| random_block(plot, random)).collect(),
            repair_kits: Vec::new(),
        }
    }
}

/// The middle of a street, counted in half pitches.
fn street_point(across: i32, down: i32) -> Vector {
    Vector::pixels((STREET + across * PITCH) / 2, (STREET + down * PITCH) / 2)
}

fn street_points() -> impl Iterator<Item = Vector> {
    (0..=2 * ROWS).flat_map(|down| {
        let on_a_street = move |across: &i32| across % 2 == 0 || down % 2 == 0;
        (0..=2 * COLUMNS).filter(on_a_street).map(move |across| street_point(across, down))
    })
}

fn random_block(plot: i32, random: &mut Rng) -> Vec<Vector> {
    let mut span = |place: i32| -> (i32, i32) {
        let side: i32 = random.i32(SMALLEST_SIDE..=PLOT);
        (STREET + place * PITCH + random.i32(0..=PLOT - side), side)
    };
    let ((x, width), (y, height)): ((i32, i32), (i32, i32)) =
        (span(plot % COLUMNS), span(plot / COLUMNS));
    block(x, y, width, height)
}
