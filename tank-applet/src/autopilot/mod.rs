//! Plays the game as a person could. It acts through the same [`Controls`] as the keypad, turns no
//! faster than a held key, knows only what the screen and the map show, and needs time to react.

mod dodge;
mod fight;
mod goal;

use crate::ai::navigator::Navigator;
use crate::ai::tuning::REROUTE_PERIOD;
use crate::clock::Ticks;
use crate::controls::{Controls, TURN_REPEAT, Throttle};
use crate::geometry::Vector;
use crate::heading::Turn;
use crate::physics::{Tank, TankId};
use crate::world::World;
use dodge::Manoeuvre;
use fight::Attention;

/// About what an alert person needs: 267 ms.
const HUMAN_REACTION: Ticks = Ticks(8);

pub struct Autopilot {
    /// How long a shell, a bomb, a charge or a new foe is there before it is noticed.
    reaction: Ticks,
    attention: Attention,
    turned_at: Ticks,
}

impl Default for Autopilot {
    fn default() -> Self {
        Self::reacting_in(HUMAN_REACTION)
    }
}

impl Autopilot {
    pub fn reacting_in(reaction: Ticks) -> Self {
        Self { reaction, attention: Attention::default(), turned_at: Ticks::ZERO }
    }

    /// The orders for the next tick. It changes nothing in the world but the player's route.
    pub fn orders(&mut self, world: &mut World) -> Controls {
        let manoeuvre: Manoeuvre = self.plan(world);
        let fire: bool = self.attention.should_fire(world, self.reaction);
        Controls { fire, ..self.steer(world, manoeuvre) }
    }

    pub fn plan(&mut self, world: &mut World) -> Manoeuvre {
        self.attention.update(world);
        let fight: Option<Manoeuvre> = self.attention.manoeuvre(world, self.reaction);
        // With a flag to reach, it seeks no fight.
        let seeks_foe: bool = self.attention.foe(world).is_some() && world.exit.is_none();
        let pickup: Option<Vector> = goal::pickup(world, fight.is_some() || seeks_foe);
        if let Some(goal) = pickup.or_else(|| goal::objective(world, self.attention.foe(world))) {
            keep_route(world, goal);
        }
        let wanted: Manoeuvre =
            fight.filter(|_| pickup.is_none()).unwrap_or_else(|| follow_route(world));
        dodge::safest(world, self.reaction, wanted)
    }

    /// One tick of a manoeuvre.
    pub fn steer(&mut self, world: &World, Manoeuvre { heading, throttle }: Manoeuvre) -> Controls {
        let may_turn: bool = world.now - self.turned_at >= TURN_REPEAT;
        let turn: Option<Turn> = world.player.tank.hull.turn_toward(heading).filter(|_| may_turn);
        if turn.is_some() {
            self.turned_at = world.now;
        }
        Controls { turn, throttle, fire: false }
    }
}

fn keep_route(world: &mut World, goal: Vector) {
    let navigator: &mut Navigator = &mut world.player.navigator;
    let is_new: bool = !(goal - navigator.goal).within(Tank::WIDTH) && !navigator.found_no_way();
    navigator.goal = goal;
    if is_new || navigator.needs_route(world.now, REROUTE_PERIOD) {
        navigator.ask(TankId::PLAYER, &mut world.pathfinder, world.now);
    }
}

fn follow_route(world: &mut World) -> Manoeuvre {
    let tank: &Tank = &world.player.tank;
    let navigator: &mut Navigator = &mut world.player.navigator;
    let heading = navigator.follower.heading_for(tank);
    let throttle: Throttle = match navigator.steer(tank).throttle {
        Throttle::Reverse => return Manoeuvre { heading: tank.hull, throttle: Throttle::Reverse },
        _ if heading.is_some_and(|heading| tank.hull.steps_to(heading) <= 1) => Throttle::Forward,
        _ => Throttle::Stop,
    };
    Manoeuvre { heading: heading.unwrap_or(tank.hull), throttle }
}
