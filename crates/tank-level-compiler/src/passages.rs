//! Notes the passages that the player fits, and that enemies' routes do not.

use tank_level_format::limits::{ROUTE_MARGIN, TANK_RADIUS};
use tank_level_format::{Point, PolygonKind};

use crate::draft::Draft;
use crate::gap::{Gap, SLACK};
use crate::remarks::{Named, Remarks, Subject};

const PLAYER_WIDTH: f64 = (2 * TANK_RADIUS) as f64;
const ROUTE_WIDTH: f64 = (2 * (TANK_RADIUS + ROUTE_MARGIN)) as f64;
/// A maze of narrow passages is meant to be one, and a list of them all would bury other notes.
const MOST_NOTES: usize = 8;

/// A convex piece of what stops tanks.
struct Side<'a> {
    /// Nothing for the map's edge.
    subject: Option<&'a Subject>,
    ring: Vec<Point>,
    is_brick: bool,
}

struct Passage<'a> {
    sides: [&'a Side<'a>; 2],
    gap: Gap,
}

pub(crate) fn check(draft: &Draft, remarks: &mut Remarks) {
    if draft.enemies.is_empty() {
        return;
    }
    let sides: Vec<Side> = sides(draft);
    let mut stretches: Vec<Passage> = Vec::new();
    for (index, first) in sides.iter().enumerate() {
        stretches
            .extend(sides[index + 1..].iter().filter_map(|second| narrow([first, second], &sides)));
    }
    let passages: Vec<Passage> = narrowest_of_each(stretches);
    passages.iter().take(MOST_NOTES).for_each(|passage: &Passage| note(passage, remarks));
    if passages.len() > MOST_NOTES {
        let more: usize = passages.len() - MOST_NOTES;
        remarks.note(&Subject::map(), format!("more gaps that are too narrow for enemies: {more}"));
    }
}

/// The terrain, and then a strip beyond each edge.
fn sides(draft: &Draft) -> Vec<Side<'_>> {
    let solid = draft.polygons.iter().filter(|named| named.value.kind != PolygonKind::Cover);
    let terrain = solid.map(|Named { subject, value }| Side {
        subject: Some(subject),
        ring: value.corners.to_vec(),
        is_brick: value.kind == PolygonKind::Brick,
    });
    let strip = |[left, top, right, bottom]: [i16; 4]| -> Side {
        let corners: [(i16, i16); 4] = [(left, top), (right, top), (right, bottom), (left, bottom)];
        Side { subject: None, ring: corners.map(|(x, y)| Point::new(x, y)).into(), is_brick: false }
    };
    let Point { x, y } = draft.size();
    // Deep enough to hold all that sticks out.
    let far: i16 = 4 * x.max(y).max(128);
    let edges: [[i16; 4]; 4] =
        [[-far, -far, 0, far], [-far, -far, far, 0], [x, -far, far, far], [-far, y, far, far]];
    terrain.chain(edges.map(strip)).collect()
}

fn narrow<'a>(sides: [&'a Side<'a>; 2], all: &[Side]) -> Option<Passage<'a>> {
    let gap: Gap = Gap::between(&sides[0].ring, &sides[1].ring)?;
    // A door of bricks between two walls becomes a passage once it is shot away.
    let is_lasting: bool = !sides[0].is_brick && !sides[1].is_brick;
    let leaves_room = |other: &Side| (is_lasting && other.is_brick) || gap.is_clear_of(&other.ring);
    let is_narrow: bool = gap.width > PLAYER_WIDTH + SLACK && gap.square <= ROUTE_WIDTH + SLACK;
    (is_narrow && all.iter().all(leaves_room)).then_some(Passage { sides, gap })
}

/// A corridor of many pieces is one passage.
fn narrowest_of_each(mut stretches: Vec<Passage>) -> Vec<Passage> {
    stretches.sort_by(|one, other| one.gap.square.total_cmp(&other.gap.square));
    let mut narrowest: Vec<Passage> = Vec::new();
    while !stretches.is_empty() {
        let first: Passage = stretches.remove(0);
        let mut waiting: Vec<[&Side; 2]> = vec![first.sides];
        while let Some(sides) = waiting.pop() {
            let next = stretches.extract_if(.., |other| goes_on(sides, other.sides));
            waiting.extend(next.map(|passage: Passage| passage.sides));
        }
        narrowest.push(first);
    }
    narrowest
}

fn goes_on([left, right]: [&Side; 2], [one, other]: [&Side; 2]) -> bool {
    let touch = |first: &Side, second: &Side| Gap::between(&first.ring, &second.ring).is_none();
    (touch(left, one) && touch(right, other)) || (touch(left, other) && touch(right, one))
}

fn note(Passage { sides, gap }: &Passage, remarks: &mut Remarks) {
    let Some(subject) = sides[0].subject else { return };
    let between: String = match sides[1].subject {
        None => "it and the map's edge".into(),
        Some(other) if other.0 == subject.0 => "two of its parts".into(),
        Some(other) => format!("it and {other}"),
    };
    let ([x, y], width): ([f64; 2], f64) = (gap.middle().map(f64::round), gap.width.round());
    let needed: f64 = (gap.width * ROUTE_WIDTH / gap.square + SLACK).round() + 1.0;
    let cause: String = format!(
        "at {x},{y} the gap between {between} is {width} pixels, too narrow for enemies; \
         they need {needed} there"
    );
    remarks.note(subject, cause);
}
