//! Simulated players.

use aee_sdk::Key;
use fastrand::Rng;
use tank_applet::internals::{
    Autopilot, Controls, Difficulty, Keypad, Outcome, Pilot, Steering, Throttle, Ticks, World,
};
use tank_level_format::Level;

use crate::worlds::{IDLE, load, run};

const LONGEST_GAME: Ticks = Ticks::seconds(600);

/// How someone drives who does not look at the screen.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Habit {
    RandomTurns,
    Circling,
    Standing,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Trigger {
    Held,
    /// Held for a second in every three.
    Bursts,
    /// Tapped as often as the gun can bear.
    Taps,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Player {
    Blind(Habit, Trigger),
    /// Needs 400 ms to react, presses some wrong keys, and pays no heed to the heat.
    Clumsy,
    Autopilot,
}

type Hands = Box<dyn FnMut(&mut World) -> Controls>;

impl Player {
    pub fn blind() -> impl Iterator<Item = Self> {
        let habits = [Habit::RandomTurns, Habit::Circling, Habit::Standing].into_iter();
        habits.flat_map(|habit| {
            [Trigger::Held, Trigger::Bursts, Trigger::Taps]
                .map(|trigger| Self::Blind(habit, trigger))
        })
    }

    pub fn play(self, level: &Level, difficulty: Difficulty, seed: u64) -> World {
        let mut world = load(level.clone(), Pilot::Keypad, difficulty, seed);
        self.play_on(&mut world, seed, LONGEST_GAME);
        world
    }

    pub fn play_on(self, world: &mut World, seed: u64, until: Ticks) {
        let random = Rng::with_seed(!seed);
        let mut hands = match self {
            Self::Blind(habit, trigger) => blind(habit, trigger, random),
            Self::Clumsy => clumsy(random),
            Self::Autopilot => {
                let mut autopilot = Autopilot::default();
                Box::new(move |world: &mut World| autopilot.orders(world))
            }
        };
        while world.outcome.is_none() && world.now < until {
            let orders = hands(world);
            run(world, 1, orders);
        }
    }
}

fn blind(habit: Habit, trigger: Trigger, mut random: Rng) -> Hands {
    let mut keypad = Keypad::default();
    let mut held = Vec::new();
    let (mut side, mut until) = (Some(Key::Left), 0);
    let circle = if random.bool() { Key::Left } else { Key::Right };
    Box::new(move |world| {
        let Ticks(now) = world.now;
        if now >= until {
            side = side.is_none().then(|| if random.bool() { Key::Left } else { Key::Right });
            until = now + if side.is_some() { random.u32(2..15) } else { random.u32(8..50) };
        }
        let fires = match trigger {
            Trigger::Held => true,
            Trigger::Bursts => now % 90 < 30,
            Trigger::Taps => now % 44 == 0,
        };
        let keys = match habit {
            Habit::RandomTurns => [Some(Key::Up), side],
            Habit::Circling => [Some(Key::Up), Some(circle)],
            Habit::Standing => [None; 2],
        };
        let keys: Vec<Key> =
            keys.into_iter().flatten().chain(fires.then_some(Key::Select)).collect();
        held.iter().filter(|key| !keys.contains(key)).for_each(|&key| keypad.release(key));
        keys.iter().filter(|key| !held.contains(*key)).for_each(|&key| keypad.press(key));
        held = keys;
        keypad.read(Steering::Turn, world.player.tank.hull)
    })
}

/// It looks afresh only every 400 ms, and then misses what is under 200 ms old. So it takes 400 ms
/// to react, on average. In one look of eight, it then presses the wrong keys.
fn clumsy(mut random: Rng) -> Hands {
    const LOOK_PERIOD: Ticks = Ticks(12);
    let mut autopilot = Autopilot::reacting_in(Ticks(6));
    let mut held = None;
    Box::new(move |world| {
        let mut meant = autopilot.plan(world);
        if world.now.every(LOOK_PERIOD) {
            if random.u32(..8) == 0 {
                meant.heading = world.player.tank.hull.plus(random.i32(-2..=2));
                meant.throttle =
                    [Throttle::Stop, Throttle::Forward, Throttle::Reverse][random.usize(..3)];
            }
            held = Some((meant, world.player.has_clear_shot));
        }
        held.map_or(IDLE, |(meant, fire)| Controls { fire, ..autopilot.steer(world, meant) })
    })
}

/// None for a game that was lost, or not over in time.
pub fn stars(world: &World) -> u8 {
    match world.outcome {
        Some((Outcome::Cleared, time)) => world.scoreboard.stars(time, world.par),
        _ => 0,
    }
}
