//! Levels as plain data. The order of fields and variants is part of the binary form.

use alloc::string::String;
use alloc::vec::Vec;

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use crate::point::Point;

/// Everything that the game needs to start a level.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Level {
    /// The bottom right corner. The top left is the origin.
    pub size: Point,
    /// What the menus call it.
    pub name: Text,
    /// What the player reads before it starts.
    pub briefing: Text,
    /// How it looks.
    pub theme: Theme,
    /// How it is won.
    pub objective: Objective,
    /// Walls, bricks, water and cover.
    pub polygons: Vec<Polygon>,
    /// Where the player starts.
    pub start: Point,
    /// Which way the player faces at first.
    pub start_heading: Heading,
    /// Those there from the start, and those that arrive later.
    pub enemies: Vec<Enemy>,
    /// What lies on the ground at the start.
    pub power_ups: Vec<PowerUp>,
    /// The centre of the base. Always there when the objective is [`Objective::Defend`].
    pub base: Option<Point>,
    /// The way out. Always there when the objective is [`Objective::Reach`].
    pub exit: Option<Area>,
}

/// An upright rectangle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Area {
    /// The top left corner.
    pub min: Point,
    /// The bottom right corner.
    pub max: Point,
}

/// A direction as an hour on a clock face, below 12: 0 is up the screen, and 3 is to the right.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Heading(pub u8);

/// Words in both of the game's languages.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Text {
    /// In English.
    pub english: String,
    /// In simplified Chinese, or the English again where the map gives none.
    pub chinese: String,
}

/// The look of the ground and the walls.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Theme {
    /// Grass.
    #[default]
    Meadow,
    /// Sand.
    Desert,
    /// Snow and ice.
    Snow,
    /// Streets.
    City,
    /// Ash and lava.
    Volcano,
}

/// How a level is won.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Objective {
    /// Destroy every enemy.
    #[default]
    Destroy,
    /// Destroy every enemy while the base stands.
    Defend,
    /// Drive into the exit.
    Reach,
}

/// A piece of terrain.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Polygon {
    /// What it is made of.
    pub kind: PolygonKind,
    /// Convex, and clockwise on the screen. A concave shape is compiled to several polygons.
    #[serde(with = "crate::packed")]
    pub corners: Corners,
}

/// A list of points, from a `Vec` by `into` or from an iterator by `collect`. Four need no
/// allocation, which is most of what reading a polygon would cost in the sandbox.
pub type Corners = SmallVec<[Point; 4]>;

/// What a piece of terrain is made of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum PolygonKind {
    /// Stops tanks and shells.
    Wall,
    /// A wall that can be shot away.
    Brick,
    /// Stops tanks but not shells.
    Water,
    /// Stops nothing, and hides what is under it.
    Cover,
}

/// Where and when an enemy starts.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Enemy {
    /// How it looks and fights.
    pub kind: EnemyKind,
    /// Its centre.
    pub position: Point,
    /// Which way it faces at first.
    pub heading: Heading,
    /// The stops that it visits in turn, over and over. With none, it stands.
    #[serde(with = "crate::packed")]
    pub patrol: Vec<Point>,
    /// How long after the start it arrives. With 0, it is there from the start.
    pub delay_seconds: u16,
}

/// A kind of enemy. A map's class for it is the variant's name, in any letter case.
///
/// Compiled levels and saves hold a variant's position, so a new one goes last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum EnemyKind {
    /// Patrols, and fires on what comes near.
    Guard,
    /// Drives to where it last saw the player.
    Hunter,
    /// Leads its shots from far away.
    Sniper,
    /// Comes round the side.
    Flanker,
    /// Fires, then falls back to cover.
    Skirmisher,
    /// Slow, with thick armour.
    Heavy,
    /// The first boss, which fires in a fan.
    Boss,
    /// Has no gun, and charges in a straight line.
    Rammer,
    /// No shell gets through its front.
    Bulwark,
    /// Lobs bombs over walls.
    Mortar,
    /// Mends the others.
    Mechanic,
    /// The second boss, which is plated in front and charges.
    Juggernaut,
}

/// Something to pick up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PowerUp {
    /// What it gives.
    pub kind: PowerUpKind,
    /// Its centre.
    pub position: Point,
}

/// What a power-up gives.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum PowerUpKind {
    /// Mended armour.
    Repair,
    /// A spell without damage.
    Shield,
    /// Faster fire.
    Rapid,
    /// Stronger shells.
    Power,
    /// Faster driving.
    Speed,
    /// One more life.
    Life,
}
