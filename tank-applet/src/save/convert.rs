//! Between the game's types and the stored ones, field by field.
//!
//! Every field and variant is named, so that adding one to the game fails to compile here until
//! someone has decided what a save makes of it.

use tank_level_format::PowerUpKind;

use super::progress::{Best, HighScore, Progress, Record, Run};
use super::settings::{Save, Settings};
use super::v2;
use crate::ai::course::Course;
use crate::ai::follower::PathFollower;
use crate::ai::lock::{Lock, Target};
use crate::ai::navigator::{Navigator, RightOfWay};
use crate::ai::scan::{Scanner, State};
use crate::ai::tactics::{Behaviour, Brain};
use crate::clock::Ticks;
use crate::controls::{Steering, Throttle};
use crate::geometry::Vector;
use crate::heading::{Heading, Turn};
use crate::level::{Digest, LevelNumber};
use crate::physics::{Bomb, Gun, Shell, Side, Tank, TankId};
use crate::text::Language;
use crate::world::pickup::Pickup;
use crate::world::{Cannon, Difficulty, Player, Scoreboard};

pub trait Storable {
    type Stored;

    fn store(&self) -> Self::Stored;
    fn restore(stored: Self::Stored) -> Self;
}

/// For a type that is stored as a plain value: its stored type, the way there, and the way back.
macro_rules! plain {
    ($live:ty => $stored:ty, $store:expr, $restore:expr) => {
        impl Storable for $live {
            type Stored = $stored;

            fn store(&self) -> $stored {
                $store(self.clone())
            }

            fn restore(stored: $stored) -> Self {
                $restore(stored)
            }
        }
    };
    ($($same:ty),+) => { $(plain!($same => $same, Self::from, Self::from);)+ };
}

/// For a struct with a stored one of the same name. Fields after the `;` are not stored.
macro_rules! same_fields {
    ($name:ident: $($field:ident),+ $(; $unstored:ident)?) => {
        impl Storable for $name {
            type Stored = v2::$name;

            fn store(&self) -> v2::$name {
                v2::$name { $($field: self.$field.store()),+ }
            }

            fn restore(stored: v2::$name) -> Self {
                Self { $($field: Storable::restore(stored.$field),)+ $($unstored: Vec::new())? }
            }
        }
    };
}

/// For an enum with a stored one of the same name.
macro_rules! same_variants {
    ($name:ident: $($variant:ident $(($value:ident))?),+) => {
        impl Storable for $name {
            type Stored = v2::$name;

            fn store(&self) -> v2::$name {
                match self { $(Self::$variant $(($value))? => v2::$name::$variant $(($value.store()))?),+ }
            }

            fn restore(stored: v2::$name) -> Self {
                match stored {
                    $(v2::$name::$variant $(($value))? => Self::$variant $((Storable::restore($value)))?),+
                }
            }
        }
    };
}

plain!(bool, u8, u32, i32, usize, String, [Option<usize>; Heading::COUNT]);
plain!(Ticks => u32, |Ticks(ticks)| ticks, Ticks);
plain!(TankId => u16, |TankId(id)| id, TankId);
plain!(Digest => u32, |Digest(digest)| digest, Digest);
plain!(Heading => u8, |heading: Self| heading.index() as u8, Self::new);
plain!(LevelNumber => u32, u32::from, Self::from);

same_variants!(Difficulty: Easy, Normal, Hard);
same_variants!(Steering: Turn, Point);
same_variants!(Language: English, Chinese);
same_variants!(Turn: Left, Right);
same_variants!(Throttle: Stop, Forward, Reverse);
same_variants!(RightOfWay: Go, Wait, MakeRoom);
same_variants!(State: Patrol, Aim, Fire);
same_variants!(Side: Player, Enemy);
same_variants!(PowerUpKind: Repair, Shield, Rapid, Power, Speed, Life);
same_variants!(Behaviour: Patrol, Raid, Chase, Search, Flank(station), Retreat, Hide, WindUp(step),
    Charge(step), Recover, Escort(place));

same_fields!(Save: settings, name, progress);
same_fields!(Settings: difficulty, steering, graded_lock, map, sound, vibration, language);
same_fields!(Progress: records, scores, run, snapshot_of; snapshot);
same_fields!(Record: stars, best);
same_fields!(Best: time, score, difficulty);
same_fields!(HighScore: name, score, level);
same_fields!(Run: level, score, lives);

same_fields!(Scoreboard: score, lives, lives_lost, damage, shots, hits, destroyed);
same_fields!(Player: tank, target, has_clear_shot, navigator, lock, boosts, cannon, course, camp);
same_fields!(Cannon: heat, is_jammed, reload_left, trigger_held, shot_buffered);
same_fields!(Course: throttle, turn, turn_period, since_turn, held);
same_fields!(Tank: id, position, hull, turret, speed, armour, full_armour, hit_at, fired_at,
    hit_radius, velocity, hidden);
same_fields!(Target: id, offset);
same_fields!(Lock: found, slots; in_range);
same_fields!(Scanner: state, aim_counter);
same_fields!(Brain: behaviour, last_seen, behaviour_began, behaviour_is_new, shots, sees_player,
    sees_base, omniscient, next_stop, patrols_backward, patrol_starts_at; patrol);
same_fields!(Navigator: follower, goal, routes_served, queued, waiting_since, answered_at,
    longest_wait, progress, backing_off, gave_way, right_of_way);
same_fields!(PathFollower: corners, leg, last_turn, since_turn);
same_fields!(Shell: gun, position, velocity, age, flight_time);
same_fields!(Gun: side, shell_speed, damage);
same_fields!(Bomb: from, to, age);
same_fields!(Pickup: kind, position);
same_fields!(Vector: x, y);

impl<Item: Storable> Storable for Vec<Item> {
    type Stored = Vec<Item::Stored>;

    fn store(&self) -> Self::Stored {
        self.iter().map(Item::store).collect()
    }

    fn restore(stored: Self::Stored) -> Self {
        stored.into_iter().map(Item::restore).collect()
    }
}

impl<Item: Storable> Storable for Option<Item> {
    type Stored = Option<Item::Stored>;

    fn store(&self) -> Self::Stored {
        self.as_ref().map(Item::store)
    }

    fn restore(stored: Self::Stored) -> Self {
        stored.map(Item::restore)
    }
}

impl<First: Storable, Second: Storable> Storable for (First, Second) {
    type Stored = (First::Stored, Second::Stored);

    fn store(&self) -> Self::Stored {
        (self.0.store(), self.1.store())
    }

    fn restore((first, second): Self::Stored) -> Self {
        (First::restore(first), Second::restore(second))
    }
}
