//! Version 2 of the save. Never change these types: like those of [`v1`], they are the format.

use serde::{Deserialize, Serialize};

use super::v1;
pub use super::v1::{Difficulty, HighScore, Language, Run, Settings, Steering};

/// Thirtieths of a second.
type Ticks = u32;
/// An hour on a clock face.
type Heading = u8;
/// 0 is the player, 65535 the base, and the rest are enemies in the level's or the wave's order.
type Id = u16;

/// The body of the file. If a level was in play, its [`Snapshot`] follows, to the end of the file.
#[derive(Serialize, Deserialize)]
pub struct Save {
    pub settings: Settings,
    pub name: String,
    pub progress: Progress,
}

impl From<v1::Save> for Save {
    fn from(v1::Save { settings, stars, scores, name, run, snapshot_of }: v1::Save) -> Self {
        let records = stars.into_iter().map(|stars| Record { stars, best: None }).collect();
        Self { settings, name, progress: Progress { records, scores, run, snapshot_of } }
    }
}

#[derive(Serialize, Deserialize)]
pub struct Progress {
    pub records: Vec<Record>,
    pub scores: Vec<HighScore>,
    pub run: Option<Run>,
    /// The xxh32 of the compiled level that the snapshot was taken in.
    pub snapshot_of: u32,
}

#[derive(Serialize, Deserialize)]
pub struct Record {
    pub stars: u8,
    pub best: Option<Best>,
}

#[derive(Serialize, Deserialize)]
pub struct Best {
    pub time: Ticks,
    pub score: u32,
    pub difficulty: Difficulty,
}

/// Everything that has changed since a level began.
#[derive(Serialize, Deserialize)]
pub struct Snapshot {
    pub difficulty: Difficulty,
    pub now: Ticks,
    pub scoreboard: Scoreboard,
    /// In survival, the wave's number and the game's seed.
    pub wave: Option<(u32, u32)>,
    pub player: Player,
    pub enemies: Vec<Enemy>,
    /// Who is still to come, and when. The level says the rest.
    pub reinforcements: Vec<(Id, Ticks)>,
    pub base: Option<Tank>,
    pub shells: Vec<Shell>,
    pub bombs: Vec<Bomb>,
    pub pickups: Vec<Pickup>,
    pub wrecks: Vec<Vector>,
    /// For each of the level's polygons, in order.
    pub wall_damage: Vec<u8>,
}

#[derive(Serialize, Deserialize)]
pub struct Scoreboard {
    pub score: u32,
    pub lives: u32,
    pub lives_lost: u32,
    pub damage: u32,
    pub shots: u32,
    pub hits: u32,
    pub destroyed: u32,
}

#[derive(Serialize, Deserialize)]
pub struct Player {
    pub tank: Tank,
    pub target: Option<Target>,
    pub has_clear_shot: bool,
    pub navigator: Navigator,
    pub lock: Lock,
    pub boosts: Vec<(PowerUpKind, Ticks)>,
    pub cannon: Cannon,
    pub course: Course,
    pub camp: (Vector, Ticks),
}

#[derive(Serialize, Deserialize)]
pub struct Cannon {
    pub heat: Ticks,
    pub is_jammed: bool,
    pub reload_left: Ticks,
    pub trigger_held: bool,
    pub shot_buffered: bool,
}

#[derive(Serialize, Deserialize)]
pub struct Course {
    pub throttle: Throttle,
    pub turn: Option<Turn>,
    pub turn_period: Ticks,
    pub since_turn: Ticks,
    pub held: Ticks,
}

#[derive(Serialize, Deserialize)]
pub struct Enemy {
    /// Its number in the level format, so that a new kind needs no new version here.
    pub kind: u32,
    pub tank: Tank,
    pub scanner: Scanner,
    pub brain: Brain,
    pub navigator: Navigator,
    pub aim: Vector,
}

#[derive(Serialize, Deserialize)]
pub struct Tank {
    pub id: Id,
    pub position: Vector,
    pub hull: Heading,
    pub turret: Heading,
    pub speed: i32,
    pub armour: u32,
    pub full_armour: u32,
    pub hit_at: Option<Ticks>,
    pub fired_at: Option<Ticks>,
    pub hit_radius: i32,
    pub velocity: Vector,
    pub hidden: bool,
}

#[derive(Serialize, Deserialize)]
pub struct Target {
    pub id: Id,
    pub offset: Vector,
}

#[derive(Serialize, Deserialize)]
pub struct Lock {
    pub found: Vec<Target>,
    pub slots: [Option<usize>; 12],
}

#[derive(Serialize, Deserialize)]
pub struct Scanner {
    pub state: State,
    pub aim_counter: u32,
}

#[derive(Serialize, Deserialize)]
pub struct Brain {
    pub behaviour: Behaviour,
    pub last_seen: (Vector, Ticks),
    pub behaviour_began: Ticks,
    pub behaviour_is_new: bool,
    pub shots: u8,
    pub sees_player: bool,
    pub sees_base: bool,
    pub omniscient: bool,
    pub next_stop: usize,
    pub patrols_backward: bool,
    pub patrol_starts_at: Ticks,
}

#[derive(Serialize, Deserialize)]
pub struct Navigator {
    pub follower: PathFollower,
    pub goal: Vector,
    pub routes_served: u32,
    pub queued: bool,
    pub waiting_since: Option<Ticks>,
    pub answered_at: Ticks,
    pub longest_wait: Ticks,
    pub progress: (Vector, Ticks),
    pub backing_off: Ticks,
    pub gave_way: bool,
    pub right_of_way: RightOfWay,
}

#[derive(Serialize, Deserialize)]
pub struct PathFollower {
    pub corners: Vec<Vector>,
    pub leg: Vector,
    pub last_turn: Option<Turn>,
    pub since_turn: Ticks,
}

#[derive(Serialize, Deserialize)]
pub struct Shell {
    pub gun: Gun,
    pub position: Vector,
    pub velocity: Vector,
    pub age: Ticks,
    pub flight_time: Ticks,
}

#[derive(Serialize, Deserialize)]
pub struct Gun {
    pub side: Side,
    pub shell_speed: i32,
    pub damage: u32,
}

#[derive(Serialize, Deserialize)]
pub struct Bomb {
    pub from: Vector,
    pub to: Vector,
    pub age: Ticks,
}

#[derive(Serialize, Deserialize)]
pub struct Pickup {
    pub kind: PowerUpKind,
    pub position: Vector,
}

#[derive(Serialize, Deserialize)]
pub struct Vector {
    pub x: i32,
    pub y: i32,
}

#[derive(Serialize, Deserialize)]
pub enum Turn {
    Left,
    Right,
}

#[derive(Serialize, Deserialize)]
pub enum Throttle {
    Stop,
    Forward,
    Reverse,
}

#[derive(Serialize, Deserialize)]
pub enum RightOfWay {
    Go,
    Wait,
    MakeRoom,
}

#[derive(Serialize, Deserialize)]
pub enum State {
    Patrol,
    Aim,
    Fire,
}

#[derive(Serialize, Deserialize)]
pub enum Side {
    Player,
    Enemy,
}

#[derive(Serialize, Deserialize)]
pub enum PowerUpKind {
    Repair,
    Shield,
    Rapid,
    Power,
    Speed,
    Life,
}

#[derive(Serialize, Deserialize)]
pub enum Behaviour {
    Patrol,
    Raid,
    Chase,
    Search,
    Flank(Heading),
    Retreat,
    Hide,
    WindUp(Vector),
    Charge(Vector),
    Recover,
    Escort(Vector),
}
