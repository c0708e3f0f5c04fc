//! The road's shape. Each segment is worked out when asked for, so none is stored.

use crate::stages::{Prop, SECTIONS, STAGES, Stage};

/// A segment's length. All distances are in these units.
pub const SEGMENT: i32 = 256;
/// From the centre line to the kerb.
pub const HALF_WIDTH: i32 = 1024;
/// From the middle of one of the three lanes to the next.
pub const LANE: i32 = 680;
/// How many segments can be seen.
pub const DRAW_DISTANCE: i32 = 60;
/// The curvature of a bend of 1, in sixteenths of a unit for each segment squared.
pub const BEND: i32 = 44;
const SECTION: i32 = 40;
pub const STAGE_SEGMENTS: i32 = SECTION * SECTIONS as i32;
pub const ROUTE_SEGMENTS: i32 = STAGE_SEGMENTS * STAGES.len() as i32;

pub fn stage_number(segment: i32) -> usize {
    ((segment / STAGE_SEGMENTS) as usize).min(STAGES.len() - 1)
}

/// The last section goes on for ever, past the finish.
fn section(segment: i32) -> (&'static Stage, usize) {
    let number = (segment.clamp(0, ROUTE_SEGMENTS - 1) / SECTION) as usize;
    (&STAGES[number / SECTIONS], number % SECTIONS)
}

fn bend(segment: i32) -> i32 {
    let (stage, number) = section(segment);
    stage.bends[number].into()
}

/// Each bend eases in from the one before.
pub fn curvature(segment: i32) -> i32 {
    const EASE: i32 = 14;
    let eased: i32 = (segment % SECTION).min(EASE);
    (bend(segment - SECTION) * (EASE - eased) + bend(segment) * eased) * BEND / EASE
}

pub fn altitude(segment: i32) -> i32 {
    let at_start = |segment: i32| -> i32 {
        let (stage, number) = section(segment);
        i32::from(stage.heights[number] - b'0') * 560
    };
    let (from, along): (i32, i32) = (at_start(segment), segment % SECTION);
    let smoothstep: i32 = along * along * (3 * SECTION - 2 * along);
    from + (at_start(segment + SECTION) - from) * smoothstep / SECTION.pow(3)
}

/// What stands beside a segment, and how far right of the centre line.
pub fn prop(segment: i32) -> Option<(Prop, i32)> {
    if segment % 3 != 0 {
        return None;
    }
    let number: i32 = segment / 3;
    let coming: i32 = bend(segment + SECTION / 2);
    if coming.abs() >= 4 && number % 2 == 0 {
        return Some((Prop::Chevron, -coming.signum() * 1450));
    }
    let side: i32 = if coming.abs() >= 4 { coming.signum() } else { number % 2 * 2 - 1 };
    let prop: Prop = section(segment).0.props[(number / 2 % 4) as usize];
    let distance: i32 = match prop {
        Prop::Lamp => 1500,
        Prop::Tower => 2900,
        _ if number / 2 % 4 == 3 => 3000 + number * 371 % 900,
        _ => 1650 + number * 371 % 600,
    };
    Some((prop, side * distance))
}

/// Where a segment's boost cell is, if it has one. They come in rows of three.
pub fn cell(segment: i32) -> Option<i32> {
    let is_in_row: bool = matches!(segment % 160, 90 | 95 | 100) && segment < ROUTE_SEGMENTS;
    is_in_row.then(|| [0, LANE, -LANE, 0, -LANE, LANE, -LANE][segment as usize / 160 % 7])
}
