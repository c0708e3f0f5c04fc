//! The player's gun, which must reload and must not overheat.

use crate::clock::Ticks;

const RELOAD: Ticks = Ticks(14);
const RAPID_RELOAD: Ticks = Ticks(7);

/// What kind of shot the next would be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shot {
    /// At a locked tank in front of the hull.
    Aimed,
    /// At a tank to the side or behind, or at nothing.
    Wild,
    /// With the power-up, which keeps the gun cool.
    Rapid,
}

impl Shot {
    fn heat(self) -> Ticks {
        match self {
            Self::Aimed => Ticks(21),
            Self::Wild => Ticks(44),
            Self::Rapid => Ticks::ZERO,
        }
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Cannon {
    /// How long it needs to cool.
    pub heat: Ticks,
    /// It has overheated, and cannot fire until it is cold.
    pub is_jammed: bool,
    pub(crate) reload_left: Ticks,
    pub(crate) trigger_held: bool,
    /// A press that came during the reload, kept so that it is not lost.
    pub(crate) shot_buffered: bool,
}

impl Cannon {
    /// A shot that takes the heat past this jams the gun.
    pub const HEAT_LIMIT: Ticks = Ticks(105);

    pub fn would_jam(&self, shot: Shot) -> bool {
        self.heat + shot.heat() > Self::HEAT_LIMIT
    }

    /// Runs one tick, and answers whether it fires. `shot` is `None` while the turret swings.
    pub(super) fn tick(&mut self, trigger: bool, shot: Option<Shot>) -> bool {
        self.reload_left.count_down();
        self.heat.count_down();
        self.is_jammed &= self.heat > Ticks::ZERO && shot != Some(Shot::Rapid);
        self.shot_buffered =
            !self.is_jammed && (self.shot_buffered || trigger && !self.trigger_held);
        self.trigger_held = trigger;
        let is_ready: bool = self.reload_left == Ticks::ZERO && !self.is_jammed;
        let Some(shot) = shot.filter(|_| is_ready && (trigger || self.shot_buffered)) else {
            return false;
        };
        self.reload_left = if shot == Shot::Rapid { RAPID_RELOAD } else { RELOAD };
        self.is_jammed = self.would_jam(shot);
        self.heat = (self.heat + shot.heat()).min(Self::HEAT_LIMIT);
        self.shot_buffered = false;
        true
    }
}
