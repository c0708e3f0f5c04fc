//! What smarter enemies add round the scanning state machine.
//!
//! The machine is never changed. A [`Brain`] only chooses the target that it is shown, and where
//! to drive while it says Patrol.

use super::course::Course;
use super::navigator::Navigator;
use super::route::Pathfinder;
use super::scan::Senses;
use super::tuning::{
    BLIND_SPOT, CHARGE_TIME, CHASE_PATIENCE, FLANK_RADIUS, HIDE_TIME, MANOEUVRE_TIME,
    NOTICE_RADIUS, PATROL_PATIENCE, RECOVERY_TIME, REROUTE_PERIOD, RETREAT_DISTANCES, SEARCH_TIME,
    STALL_RADIUS, WIND_UP_TIME,
};
use crate::clock::Ticks;
use crate::geometry::Vector;
use crate::heading::Heading;
use crate::physics::{Tank, Walls};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tactic {
    /// The paper's: keeps to its patrol, and sees through walls and cover.
    Scan,
    /// Keeps to its patrol, and needs a line of sight.
    Watch,
    /// Drives to where it last saw the player.
    Hunt,
    /// Hunts, but cannot be lured away from a base.
    Siege,
    /// Hunts, and moves round the player after this many shots.
    Flank(u8),
    /// Hunts, and falls back after a shot or a hit.
    Skirmish,
    /// Keeps to its patrol, and sees over walls, but not what is close by.
    Bombard,
    /// Has no target, and keeps beside another tank.
    Escort,
}

impl Tactic {
    /// Whether it leaves its patrol to look for the player.
    pub fn hunts(self) -> bool {
        !matches!(self, Self::Scan | Self::Watch | Self::Bombard | Self::Escort)
    }
}

/// What an enemy does when it has not halted to aim.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Behaviour {
    #[default]
    Patrol,
    /// Makes for the base.
    Raid,
    Chase,
    /// Has lost the player, and looks about.
    Search,
    /// Makes for the station that lies this way from the player.
    Flank(Heading),
    Retreat,
    Hide,
    /// Has fixed the line of its charge, as a step for each tick, and shows it.
    WindUp(Vector),
    Charge(Vector),
    /// Stands helpless after a charge.
    Recover,
    /// Makes for a place beside the tank that it looks after.
    Escort(Vector),
}

impl Behaviour {
    /// Whether it is in some part of a charge, from which nothing turns it.
    pub fn is_committed(self) -> bool {
        matches!(self, Self::WindUp(_) | Self::Charge(_) | Self::Recover)
    }
}

/// What an enemy can learn of the world in one tick.
pub struct Perception<'a> {
    /// `None` while destroyed.
    pub player: Option<&'a Tank>,
    pub course: &'a Course,
    pub base: Option<Vector>,
    pub walls: &'a Walls,
    pub now: Ticks,
}

#[derive(Debug, Default)]
pub struct Brain {
    pub behaviour: Behaviour,
    /// Where and when it last saw or heard the player.
    pub last_seen: (Vector, Ticks),
    pub(crate) behaviour_began: Ticks,
    /// Whether the behaviour still needs its first route.
    pub(crate) behaviour_is_new: bool,
    pub(crate) shots: u8,
    pub(crate) sees_player: bool,
    pub(crate) sees_base: bool,
    /// It always knows where the player is.
    pub(crate) omniscient: bool,
    pub(crate) patrol: Vec<Vector>,
    /// The place in `patrol` of the stop to make for next.
    pub(crate) next_stop: usize,
    pub(crate) patrols_backward: bool,
    pub(crate) patrol_starts_at: Ticks,
}

impl Brain {
    pub fn new(patrol: Vec<Vector>, patrol_starts_at: Ticks, omniscient: bool) -> Self {
        Self { patrol, patrol_starts_at, omniscient, ..Self::default() }
    }

    /// The target to show the state machine.
    pub fn look(
        &mut self,
        tactic: Tactic,
        senses: &Senses,
        tank: &Tank,
        perception: &Perception,
    ) -> Option<Vector> {
        let player: Option<Vector> = perception.player.map(|player| player.position);
        if tactic == Tactic::Scan {
            return player;
        }
        if tank.is_sight_tick(perception.now) && tactic != Tactic::Escort {
            self.check_sight(tactic, senses, tank.position, perception);
        }
        if matches!(self.behaviour, Behaviour::Flank(_) | Behaviour::Retreat)
            || self.behaviour.is_committed()
        {
            return None;
        }
        player
            .filter(|&player| {
                self.sees_player && (player - tank.position).within(senses.scan_radius)
            })
            .or(perception.base.filter(|_| self.sees_base))
    }

    #[inline(never)] // The sandbox charges a function for its whole body, taken or not.
    fn check_sight(
        &mut self,
        tactic: Tactic,
        senses: &Senses,
        eye: Vector,
        perception: &Perception,
    ) {
        let sees = |place: Vector, radius: i32| -> bool {
            (place - eye).within(radius)
                && match tactic {
                    Tactic::Bombard => !(place - eye).within(BLIND_SPOT),
                    _ => perception.walls.has_line_of_fire(eye, place),
                }
        };
        let looks_far: bool = !self.omniscient && tactic.hunts();
        let radius: i32 = if looks_far { NOTICE_RADIUS } else { senses.scan_radius };
        self.sees_player = perception
            .player
            .is_some_and(|player| !player.hides_from(eye) && sees(player.position, radius));
        // A bombard would shell the base from where it starts, before anyone could stop it.
        self.sees_base = tactic != Tactic::Bombard
            && perception.base.is_some_and(|base| sees(base, senses.firing_radius));
    }

    /// Moves from one behaviour to the next, and asks for the routes that they need.
    pub fn plan(
        &mut self,
        tactic: Tactic,
        tank: &Tank,
        navigator: &mut Navigator,
        pathfinder: &mut Pathfinder,
        perception: &Perception,
    ) {
        let now: Ticks = perception.now;
        if tactic.hunts()
            && let Some(behaviour) = self.next_behaviour(tactic, tank, navigator, perception)
        {
            self.begin(behaviour, now);
        }
        let is_new: bool = std::mem::take(&mut self.behaviour_is_new);
        let goal: Option<Vector> = match self.behaviour {
            Behaviour::Patrol => self.next_waypoint(tank, navigator, is_new, now),
            _ if is_new || navigator.needs_route(now, REROUTE_PERIOD) => {
                self.goal(tank, is_new, perception)
            }
            _ => None,
        };
        if let Some(goal) = goal {
            navigator.goal = goal;
            navigator.ask(tank.id, pathfinder, now);
        }
    }

    /// Where to ask for a route to, off patrol.
    #[inline(never)]
    fn goal(&self, tank: &Tank, is_new: bool, perception: &Perception) -> Option<Vector> {
        match self.behaviour {
            Behaviour::Raid => perception.base,
            Behaviour::Chase => Some(self.last_seen.0),
            Behaviour::Flank(station) => Some(self.last_seen.0 + station.vector(FLANK_RADIUS)),
            Behaviour::Retreat => {
                is_new.then(|| hiding_place(tank.position, self.last_seen.0, perception.walls))
            }
            Behaviour::Escort(place) => {
                (!(place - tank.position).within(Tank::RADIUS)).then_some(place)
            }
            Behaviour::Patrol
            | Behaviour::Search
            | Behaviour::Hide
            | Behaviour::WindUp(_)
            | Behaviour::Charge(_)
            | Behaviour::Recover => None,
        }
    }

    pub fn begin(&mut self, behaviour: Behaviour, now: Ticks) {
        self.behaviour = behaviour;
        self.behaviour_began = now;
        self.behaviour_is_new = true;
        self.shots = 0;
    }

    /// Tells it where the player is.
    pub fn alert(&mut self, player: Vector, now: Ticks) {
        self.last_seen = (player, now);
        self.begin(Behaviour::Chase, now);
    }

    fn next_behaviour(
        &mut self,
        tactic: Tactic,
        tank: &Tank,
        navigator: &Navigator,
        perception: &Perception,
    ) -> Option<Behaviour> {
        use Behaviour::{
            Charge, Chase, Flank, Hide, Patrol, Raid, Recover, Retreat, Search, WindUp,
        };

        let now: Ticks = perception.now;
        let noticed: Option<&Tank> =
            perception.player.filter(|player| self.notices(player, tactic, tank, perception));
        if let Some(player) = noticed {
            self.last_seen = (player.position, now);
        }
        self.shots = self.shots.saturating_add((tank.fired_at == Some(now)).into());
        let spent: Ticks = now - self.behaviour_began;
        let done: bool = !self.behaviour_is_new && navigator.is_done();
        let flank = |player: &Tank| Flank(station(player, tank.position));
        match (self.behaviour, noticed, tactic) {
            (Patrol | Raid | Search, Some(player), Tactic::Flank(_)) => Some(flank(player)),
            (Patrol | Raid | Search, Some(_), _) => Some(Chase),
            (Patrol, None, _) if perception.base.is_some() => Some(Raid),
            (Chase, Some(player), Tactic::Flank(shots)) if self.shots >= shots => {
                Some(flank(player))
            }
            (Chase, Some(_), Tactic::Skirmish) if self.shots > 0 || was_just_hit(tank, now) => {
                Some(Retreat)
            }
            (Chase, None, _) if done || now - self.last_seen.1 > CHASE_PATIENCE => Some(Search),
            (Search, None, _) if spent >= SEARCH_TIME => Some(Patrol),
            (Flank(_), ..) if done || spent >= MANOEUVRE_TIME => Some(Chase),
            (Retreat, ..) if done || spent >= MANOEUVRE_TIME => Some(Hide),
            (Hide, ..) if spent >= HIDE_TIME => Some(Chase),
            (WindUp(step), ..) if spent >= WIND_UP_TIME => Some(Charge(step)),
            (Charge(_), ..) if spent >= CHARGE_TIME => Some(Recover),
            (Recover, ..) if spent >= RECOVERY_TIME => Some(Chase),
            _ => None,
        }
    }

    fn notices(&self, player: &Tank, tactic: Tactic, tank: &Tank, perception: &Perception) -> bool {
        if perception.base.is_some() {
            return self.sees_player && tactic != Tactic::Siege;
        }
        self.omniscient
            || self.sees_player
            || was_just_hit(tank, perception.now)
            || player.fired_at == Some(perception.now)
                && (player.position - tank.position).within(NOTICE_RADIUS)
    }

    #[inline(never)]
    fn next_waypoint(
        &mut self,
        tank: &Tank,
        navigator: &Navigator,
        is_new: bool,
        now: Ticks,
    ) -> Option<Vector> {
        let due: bool =
            is_new || now >= self.patrol_starts_at && navigator.needs_route(now, PATROL_PATIENCE);
        if !due || self.patrol.iter().all(|&stop| (stop - tank.position).within(STALL_RADIUS)) {
            return None;
        }
        let count: usize = self.patrol.len();
        let stride = |backward: bool| -> usize { if backward { count - 1 } else { 1 } };
        if navigator.gave_way() {
            // Its way is blocked, so it goes back to the stop before, and round the other way.
            self.patrols_backward ^= true;
            self.next_stop += 2 * stride(self.patrols_backward);
        }
        let stop: usize = self.next_stop % count;
        self.next_stop = stop + stride(self.patrols_backward);
        Some(self.patrol[stop])
    }
}

/// Shells land after enemies have thought, so news of a hit is a tick old.
fn was_just_hit(tank: &Tank, now: Ticks) -> bool {
    tank.hit_at.is_some_and(|at| at.next() == now)
}

/// A quarter turn round the player from `position`, toward the back of the hull.
#[inline(never)]
fn station(player: &Tank, position: Vector) -> Heading {
    let bearing = Heading::toward(position - player.position);
    bearing.plus(if bearing.relative_to(player.hull).index() < 6 { 3 } else { -3 })
}

/// A place close by that is under cover or behind a wall. With none, straight away from `threat`.
#[inline(never)]
fn hiding_place(position: Vector, threat: Vector, walls: &Walls) -> Vector {
    let away = Heading::toward(position - threat);
    let ring = |distance: i32| {
        [0, 1, -1, 2, -2, 3, -3].map(|hours| position + away.plus(hours).vector(distance))
    };
    let hides = |&place: &Vector| -> bool {
        walls.has_room_at(place)
            && (walls.is_cover(place) || !walls.has_line_of_fire(threat, place))
    };
    let fallback = || walls.fit_tank(position + away.vector(RETREAT_DISTANCES[0]));
    RETREAT_DISTANCES.into_iter().flat_map(ring).find(hides).unwrap_or_else(fallback)
}
