//! Checks that the level can be won, taking every brick as already shot away.

use tank_level_format::limits::TANK_RADIUS;
use tank_level_format::{Area, Enemy, Objective, Point, PolygonKind};
use vector_path::{Rectangle, Scene, SceneError, Search, Table, Work};

use crate::convex::path_point;
use crate::draft::Draft;
use crate::placement::{self, STOPS_TANKS_FOR_GOOD, distance_squared};
use crate::remarks::{Named, Remarks, Subject};

/// The router takes a tank for a square, whose corner reaches this far past the round hull.
const SQUARE_CORNER: i16 = 4;
/// How near the player must come to shoot something across water, in pixels.
const SHOOTING_RANGE: i16 = 96;
/// Between the places that are tried for a shot, in pixels.
const SHOOTING_PITCH: usize = 8;

pub(crate) fn check(draft: &Draft, remarks: &mut Remarks) {
    // What stands in a wall has its problem already, and is passed over here.
    let Some(Named { subject, value: start }) = &draft.start else { return };
    if placement::room_for_tank(draft, *start).is_err() {
        return;
    }
    let Some(mut ground) = remarks.unless_refused(&Subject::map(), Ground::of(draft)) else {
        return;
    };
    let Some(start) = ground.footing(*start, SQUARE_CORNER) else {
        return remarks.problem(subject, format!("it has no room to drive; {}", gap_rule()));
    };
    for subject in ground.unreachable(draft, start) {
        let cause: String = format!("unreachable from the player start; {}", gap_rule());
        remarks.problem(subject, cause);
    }
    for Named { subject, value: enemy } in &draft.enemies {
        if let Some(Point { x, y }) = ground.unreachable_stop(draft, enemy) {
            remarks.problem(subject, format!("its patrol stop at {x},{y} is unreachable for it"));
        }
    }
}

fn gap_rule() -> String {
    format!("a tank needs a gap wider than {} pixels", 2 * TANK_RADIUS)
}

struct Ground {
    /// Where a tank's centre can go.
    driving: Table,
    /// Where a shell can go.
    shooting: Scene,
    search: Search,
}

impl Ground {
    fn of(draft: &Draft) -> Result<Self, SceneError> {
        let mut driving = Table::new(scene(draft, TANK_RADIUS, STOPS_TANKS_FOR_GOOD)?);
        driving.advance(Work::UNLIMITED);
        let shooting: Scene = scene(draft, 0, &[PolygonKind::Wall])?;
        Ok(Self { driving, shooting, search: Search::new() })
    }

    fn unreachable<'a>(&mut self, draft: &'a Draft, start: Point) -> Vec<&'a Subject> {
        let mut targets: Vec<(&Subject, Point)> = Vec::new();
        targets.extend(draft.base.iter().map(|base| (&base.subject, base.value)));
        if draft.objective() != Objective::Reach {
            targets.extend(draft.enemies.iter().map(|one| (&one.subject, one.value.position)));
        }
        let mut subjects: Vec<&Subject> = Vec::new();
        for (subject, target) in targets {
            if placement::room_for_tank(draft, target).is_ok() && !self.can_shoot(start, target) {
                subjects.push(subject);
            }
        }
        for Named { subject, value: power_up } in &draft.power_ups {
            if placement::room_for_power_up(draft, power_up.position).is_ok()
                && !self.can_enter(start, around(power_up.position, TANK_RADIUS))
            {
                subjects.push(subject);
            }
        }
        let closed: Option<&Named<Area>> =
            draft.exit.as_ref().filter(|exit| !self.can_enter(start, exit.value));
        subjects.extend(closed.map(|exit| &exit.subject));
        subjects
    }

    fn unreachable_stop(&mut self, draft: &Draft, enemy: &Enemy) -> Option<Point> {
        placement::room_for_tank(draft, enemy.position).ok()?;
        let post: Option<Point> = self.footing(enemy.position, SQUARE_CORNER);
        enemy.patrol.iter().copied().find(|&stop: &Point| {
            placement::room_for_tank(draft, stop).is_ok()
                && !post.is_some_and(|post| self.can_enter(post, around(stop, SQUARE_CORNER)))
        })
    }

    /// The nearest place where the router lets a tank stand.
    fn footing(&self, point: Point, within: i16) -> Option<Point> {
        grid(around(point, within), 1)
            .filter(|&place: &Point| self.driving.scene().is_free(path_point(place)))
            .min_by_key(|&place: &Point| distance_squared(point, place))
    }

    fn can_shoot(&mut self, start: Point, target: Point) -> bool {
        let places: Vec<Point> = (self.footing(target, SQUARE_CORNER).into_iter())
            .chain(grid(around(target, SHOOTING_RANGE), SHOOTING_PITCH))
            .filter(|&place| distance_squared(place, target) <= i64::from(SHOOTING_RANGE).pow(2))
            .collect();
        self.can_drive(start, places, |shooting: &Scene, place: Point| {
            shooting.line_of_sight(path_point(place), path_point(target))
        })
    }

    fn can_enter(&mut self, start: Point, area: Area) -> bool {
        // A large area is tried at about 64 places a side.
        let pitch: i16 = 1 + (area.max.x - area.min.x).min(area.max.y - area.min.y) / 64;
        self.can_drive(start, grid(area, pitch as usize), |_, _| true)
    }

    /// Whether a tank can get to any of the places that `suits`.
    fn can_drive(
        &mut self,
        start: Point,
        places: impl IntoIterator<Item = Point>,
        suits: impl Fn(&Scene, Point) -> bool,
    ) -> bool {
        let scene: &Scene = self.driving.scene();
        let mut cut_off: Option<vector_path::Point> = None;
        for place in places {
            let at: vector_path::Point = path_point(place);
            if !scene.is_free(at) || !suits(&self.shooting, place) {
                continue;
            }
            // A straight drive from a place that is cut off needs no search.
            if !cut_off.is_some_and(|known| scene.line_of_sight(known, at))
                && self.search.find(&self.driving, at, path_point(start)).is_ok()
            {
                return true;
            }
            cut_off = Some(at);
        }
        false
    }
}

fn scene(draft: &Draft, radius: i16, solid: &[PolygonKind]) -> Result<Scene, SceneError> {
    let bounds = Rectangle::new(Default::default(), path_point(draft.size()));
    let mut scene = Scene::with_radius(bounds, radius.unsigned_abs().into())?;
    for Named { value: polygon, .. } in &draft.polygons {
        if solid.contains(&polygon.kind) {
            let corners: Vec<vector_path::Point> =
                polygon.corners.iter().copied().map(path_point).collect();
            scene.add_polygon(&corners)?;
        }
    }
    Ok(scene)
}

fn around(Point { x, y }: Point, reach: i16) -> Area {
    Area { min: Point::new(x - reach, y - reach), max: Point::new(x + reach, y + reach) }
}

fn grid(Area { min, max }: Area, pitch: usize) -> impl Iterator<Item = Point> {
    let row = move |y: i16| (min.x..=max.x).step_by(pitch).map(move |x: i16| Point::new(x, y));
    (min.y..=max.y).step_by(pitch).flat_map(row)
}
