//! Enemy scanning and firing: the state machine of the paper's section 4.1.

use crate::geometry::Vector;
use crate::heading::Heading;

/// The constants of one kind of enemy.
#[derive(Clone, Copy, Debug)]
pub struct Senses {
    pub scan_radius: i32,
    pub firing_radius: i32,
    pub aim_count: u32,
}

/// An enemy moves only in `Patrol`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum State {
    #[default]
    Patrol,
    Aim,
    Fire,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Scanner {
    pub state: State,
    pub aim_counter: u32,
}

impl Scanner {
    /// Runs one tick, and answers whether to fire.
    ///
    /// `target` is the offset to the target, or `None` if it is destroyed.
    pub fn tick(&mut self, senses: &Senses, turret: &mut Heading, target: Option<Vector>) -> bool {
        // Row 1: nothing in the scan circle.
        let Some(target) = target.filter(|target| target.within(senses.scan_radius)) else {
            return self.hold_fire(State::Patrol);
        };
        let in_firing_circle: bool = target.within(senses.firing_radius);

        // From the paper's prose, ahead of its table: the target escapes the firing circle.
        if self.state == State::Fire && !in_firing_circle {
            return self.hold_fire(State::Patrol);
        }

        // Row 2: the turret is off target, and turns.
        let bearing = Heading::toward(target);
        if *turret != bearing {
            *turret = turret.step_toward(bearing);
            return self.hold_fire(State::Aim);
        }

        // Row 3: on target, but too far to shoot.
        if !in_firing_circle {
            return self.hold_fire(State::Aim);
        }

        // Row 4: the counter's old value decides.
        let fire: bool = self.aim_counter > senses.aim_count;
        *self =
            Self { state: State::Fire, aim_counter: if fire { 0 } else { self.aim_counter + 1 } };
        fire
    }

    fn hold_fire(&mut self, state: State) -> bool {
        *self = Self { state, aim_counter: 0 };
        false
    }
}
