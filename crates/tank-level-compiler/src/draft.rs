//! The level while it is being checked: each part still knows the object that it came from.

use tank_level_format::limits::{
    LONGEST_DELAY_SECONDS, MOST_CORNERS, MOST_ENEMIES, MOST_PATROL_STOPS, MOST_POWER_UPS, OVERHANG,
};
use tank_level_format::{
    Area, Enemy, EnemyKind, Heading, Level, Objective, Point, Polygon, PolygonKind, PowerUp,
};

use crate::convex::{self, Ring};
use crate::drawing::Drawn;
use crate::names::Class;
use crate::outline;
use crate::properties::Properties;
use crate::remarks::{Named, Remarks, Subject};
use crate::settings::Settings;
use crate::tiled::Map;

const DEGREES_AN_HOUR: f64 = 30.0;

#[derive(Default)]
pub(crate) struct Draft {
    pub settings: Settings,
    pub polygons: Vec<Named<Polygon>>,
    pub start: Option<Named<Point>>,
    start_heading: Heading,
    pub enemies: Vec<Named<Enemy>>,
    pub power_ups: Vec<Named<PowerUp>>,
    pub base: Option<Named<Point>>,
    pub exit: Option<Named<Area>>,
    /// Whether it is small enough for the slower checks.
    pub is_within_limits: bool,
}

impl Draft {
    pub fn of(map: &Map, objects: &[Drawn], remarks: &mut Remarks) -> Self {
        let mut draft = Self { settings: Settings::of(map, remarks), ..Self::default() };
        for drawn in objects {
            let added: Result<(), String> = draft.add(drawn, objects, remarks);
            remarks.unless_refused(&drawn.subject, added);
        }
        draft.check_cast(objects, remarks);
        draft.is_within_limits = draft.check_counts(remarks) && draft.settings.size.is_some();
        draft
    }

    pub fn size(&self) -> Point {
        self.settings.size.unwrap_or_default()
    }

    /// The one that the map names, or else the one that its objects suggest.
    pub fn objective(&self) -> Objective {
        self.settings.objective.unwrap_or(match (&self.exit, &self.base) {
            (Some(_), _) => Objective::Reach,
            (None, Some(_)) => Objective::Defend,
            (None, None) => Objective::Destroy,
        })
    }

    pub fn into_level(self) -> Level {
        Level {
            size: self.size(),
            objective: self.objective(),
            name: self.settings.name,
            briefing: self.settings.briefing,
            theme: self.settings.theme,
            polygons: self.polygons.into_iter().map(|named| named.value).collect(),
            start: self.start.map(|named| named.value).unwrap_or_default(),
            start_heading: self.start_heading,
            enemies: self.enemies.into_iter().map(|named| named.value).collect(),
            power_ups: self.power_ups.into_iter().map(|named| named.value).collect(),
            base: self.base.map(|named| named.value),
            exit: self.exit.map(|named| named.value),
        }
    }

    fn add(&mut self, drawn: &Drawn, all: &[Drawn], remarks: &mut Remarks) -> Result<(), String> {
        let mut properties = Properties::new(&drawn.object.properties, &drawn.subject, remarks);
        match drawn.class {
            Class::Terrain(kind) => self.add_terrain(kind, drawn)?,
            Class::Enemy(kind) => {
                self.enemies.push(named(drawn, enemy(kind, drawn, all, &mut properties)))
            }
            Class::PowerUp(kind) => {
                self.power_ups.push(named(drawn, PowerUp { kind, position: drawn.centre() }))
            }
            Class::Player => {
                self.start_heading = heading(drawn, &mut properties);
                set_once(&mut self.start, named(drawn, drawn.centre()))?
            }
            Class::Base => set_once(&mut self.base, named(drawn, drawn.centre()))?,
            Class::Exit => {
                let area: Area = self.exit_area(drawn)?;
                set_once(&mut self.exit, named(drawn, area))?
            }
            Class::Patrol => {}
        }
        properties.finish();
        Ok(())
    }

    fn add_terrain(&mut self, kind: PolygonKind, drawn: &Drawn) -> Result<(), String> {
        let ring: Ring = self.ring_of(drawn)?;
        let polygon = |corners: Ring| named(drawn, Polygon { kind, corners: corners.into() });
        // Cutting is slow, and of no use to a level that is far past its limit.
        let is_hopeless: bool = self.polygons.len() > MOST_CORNERS;
        let pieces: Vec<Ring> = if is_hopeless { vec![ring] } else { convex::pieces(ring)? };
        self.polygons.extend(pieces.into_iter().map(polygon));
        Ok(())
    }

    fn exit_area(&self, drawn: &Drawn) -> Result<Area, String> {
        convex::pieces(self.ring_of(drawn)?)?;
        let [min, max]: [Point; 2] = outline::extent(&drawn.corners).map(outline::pixel);
        Ok(Area { min, max })
    }

    fn ring_of(&self, drawn: &Drawn) -> Result<Ring, String> {
        if !drawn.is_closed() {
            return Err("it needs an area: draw a rectangle, a polygon or an ellipse".to_owned());
        }
        let ring: Ring = drawn.pixels();
        if ring.len() > MOST_CORNERS {
            return Err(too_many(ring.len(), "corners", MOST_CORNERS));
        }
        let is_near = |value: i16, side: i16| (-OVERHANG..=side + OVERHANG).contains(&value);
        if let Some(size) = self.settings.size
            && !ring.iter().all(|at: &Point| is_near(at.x, size.x) && is_near(at.y, size.y))
        {
            return Err(format!("it reaches more than {OVERHANG} pixels outside the map"));
        }
        Ok(ring)
    }

    /// Whether there is a player, and something to win by.
    fn check_cast(&self, objects: &[Drawn], remarks: &mut Remarks) {
        let mut require = |is_met: bool, cause: &str| {
            if !is_met {
                remarks.problem(&Subject::map(), cause);
            }
        };
        require(self.start.is_some(), "no player start; add a point of class player");
        let objective: Objective = self.objective();
        require(
            objective == Objective::Reach || !self.enemies.is_empty(),
            "no enemy to destroy; add a point of a class such as guard, or an exit to reach",
        );
        require(
            objective != Objective::Defend || self.base.is_some(),
            "no base to defend; add a point of class base",
        );
        require(
            objective != Objective::Reach || objects.iter().any(|one| one.class == Class::Exit),
            "no exit to reach; add a rectangle of class exit",
        );
    }

    fn check_counts(&self, remarks: &mut Remarks) -> bool {
        let corners: usize = self.polygons.iter().map(|named| named.value.corners.len()).sum();
        let before: usize = remarks.problems.len();
        for (count, things, most) in [
            (corners, "corners", MOST_CORNERS),
            (self.enemies.len(), "enemies", MOST_ENEMIES),
            (self.power_ups.len(), "power-ups", MOST_POWER_UPS),
        ] {
            if count > most {
                remarks.problem(&Subject::map(), too_many(count, things, most));
            }
        }
        remarks.problems.len() == before
    }
}

fn too_many(count: usize, things: &str, most: usize) -> String {
    format!("too big for the handset: {count} {things}, and at most {most} fit")
}

fn named<T>(drawn: &Drawn, value: T) -> Named<T> {
    Named { subject: drawn.subject.clone(), value }
}

fn set_once<T>(slot: &mut Option<Named<T>>, new: Named<T>) -> Result<(), String> {
    if let Some(first) = slot {
        return Err(format!("a level has only one, and {} is the first", first.subject));
    }
    *slot = Some(new);
    Ok(())
}

fn heading(drawn: &Drawn, properties: &mut Properties) -> Heading {
    let turned: u16 = (drawn.object.rotation / DEGREES_AN_HOUR).round().rem_euclid(12.0) as u16;
    Heading((properties.number("heading", 12).unwrap_or(turned) % 12) as u8)
}

fn enemy(kind: EnemyKind, drawn: &Drawn, all: &[Drawn], properties: &mut Properties) -> Enemy {
    Enemy {
        kind,
        position: drawn.centre(),
        heading: heading(drawn, properties),
        patrol: properties.take("patrol", |text: &str| patrol(text, all)).unwrap_or_default(),
        delay_seconds: properties.number("delay", LONGEST_DELAY_SECONDS).unwrap_or(0),
    }
}

/// The stops of the route that has this ID or name.
fn patrol(reference: &str, all: &[Drawn]) -> Result<Vec<Point>, String> {
    let id: Option<u32> = reference.parse().ok();
    if id == Some(0) {
        // What Tiled writes for a reference that is not set.
        return Ok(Vec::new());
    }
    let is_meant = |drawn: &&Drawn| match id {
        Some(id) => drawn.object.id == Some(id),
        None => drawn.object.name.trim().eq_ignore_ascii_case(reference),
    };
    let routes: Vec<&Drawn> =
        all.iter().filter(|drawn: &&Drawn| drawn.class == Class::Patrol).filter(is_meant).collect();
    match routes[..] {
        [] => Err("no visible polyline has that ID or name".to_owned()),
        [route] if route.corners.len() > MOST_PATROL_STOPS => Err(format!(
            "{} has {} stops, and at most {MOST_PATROL_STOPS} fit",
            route.subject,
            route.corners.len()
        )),
        [route] => Ok(route.pixels()),
        [first, second, ..] => {
            Err(format!("that is both {} and {}", first.subject, second.subject))
        }
    }
}
