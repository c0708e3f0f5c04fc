//! Checks that everything stands on the map, clear of the terrain and of each other.

use tank_level_format::limits::{BASE_RADIUS, TANK_RADIUS};
use tank_level_format::{Point, Polygon, PolygonKind};

use crate::convex::{edges, turn};
use crate::draft::Draft;
use crate::remarks::{Named, Remarks, Subject};

const STOPS_TANKS: &[PolygonKind] = &[PolygonKind::Wall, PolygonKind::Brick, PolygonKind::Water];
/// Bricks can be shot away.
pub(crate) const STOPS_TANKS_FOR_GOOD: &[PolygonKind] = &[PolygonKind::Wall, PolygonKind::Water];

/// A tank or the base.
struct Body<'a> {
    subject: &'a Subject,
    centre: Point,
    radius: i16,
    delay_seconds: u16,
}

pub(crate) fn check(draft: &Draft, remarks: &mut Remarks) {
    let bodies: Vec<Body> = bodies(draft);
    for (index, body) in bodies.iter().enumerate() {
        remarks.unless_refused(body.subject, room(draft, body.centre, body.radius, STOPS_TANKS));
        if let Some(other) = bodies[..index].iter().find(|other: &&Body| overlap(body, other)) {
            remarks.problem(body.subject, format!("it overlaps {}", other.subject));
        }
    }
    for Named { subject, value: enemy } in &draft.enemies {
        for &stop in &enemy.patrol {
            if let Err(cause) = room_for_tank(draft, stop) {
                remarks.problem(subject, format!("on its patrol, {cause}"));
            }
        }
    }
    for Named { subject, value: power_up } in &draft.power_ups {
        remarks.unless_refused(subject, room_for_power_up(draft, power_up.position));
    }
}

pub(crate) fn room_for_tank(draft: &Draft, centre: Point) -> Result<(), String> {
    room(draft, centre, TANK_RADIUS, STOPS_TANKS)
}

pub(crate) fn room_for_power_up(draft: &Draft, centre: Point) -> Result<(), String> {
    room(draft, centre, 0, STOPS_TANKS_FOR_GOOD)
}

fn bodies(draft: &Draft) -> Vec<Body<'_>> {
    let mut bodies: Vec<Body> = Vec::new();
    for (body, radius) in [(&draft.start, TANK_RADIUS), (&draft.base, BASE_RADIUS)] {
        if let Some(Named { subject, value }) = body {
            bodies.push(Body { subject, centre: *value, radius, delay_seconds: 0 });
        }
    }
    for Named { subject, value } in &draft.enemies {
        let centre: Point = value.position;
        let delay_seconds: u16 = value.delay_seconds;
        bodies.push(Body { subject, centre, radius: TANK_RADIUS, delay_seconds });
    }
    bodies
}

fn overlap(first: &Body, second: &Body) -> bool {
    first.delay_seconds == second.delay_seconds
        && distance_squared(first.centre, second.centre)
            < i64::from(first.radius + second.radius).pow(2)
}

fn room(draft: &Draft, centre: Point, radius: i16, solid: &[PolygonKind]) -> Result<(), String> {
    let (Point { x, y }, size): (Point, Point) = (centre, draft.size());
    if !(radius..=size.x - radius).contains(&x) || !(radius..=size.y - radius).contains(&y) {
        return Err(format!("at {x},{y} it is not wholly on the map"));
    }
    let is_in_the_way = |polygon: &&Named<Polygon>| {
        solid.contains(&polygon.value.kind) && touches(&polygon.value.corners, centre, radius)
    };
    let Some(Named { subject, value }) = draft.polygons.iter().find(is_in_the_way) else {
        return Ok(());
    };
    let terrain: &str = if value.kind == PolygonKind::Water { "water" } else { "a wall" };
    Err(if touches(&value.corners, centre, 0) {
        format!("at {x},{y} it is inside {terrain}, {subject}")
    } else {
        format!("at {x},{y} it is partly inside {terrain}, {subject}; keep {radius} pixels clear")
    })
}

/// Whether a convex, clockwise ring holds `centre`, or comes nearer to it than `radius`.
fn touches(ring: &[Point], centre: Point, radius: i16) -> bool {
    let reach = i64::from(radius).pow(2);
    let is_near = |(from, to): (Point, Point)| -> bool {
        let length: i64 = distance_squared(from, to);
        let to_start: i64 = distance_squared(from, centre);
        let to_end: i64 = distance_squared(to, centre);
        let is_alongside: bool = (to_start - to_end).abs() < length;
        to_start < reach || (is_alongside && turn(from, to, centre).pow(2) < reach * length)
    };
    edges(ring).all(|(from, to)| turn(from, to, centre) >= 0) || edges(ring).any(is_near)
}

pub(crate) fn distance_squared(from: Point, to: Point) -> i64 {
    (i64::from(to.x) - i64::from(from.x)).pow(2) + (i64::from(to.y) - i64::from(from.y)).pow(2)
}
