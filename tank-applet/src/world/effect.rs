//! Things that are only seen or heard.

use crate::clock::Ticks;
use crate::geometry::Vector;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EffectKind {
    MuzzleFlash,
    Spark,
    Dust,
    Blast,
    Rubble,
    Pickup,
    /// Points won.
    Score(u32),
}

/// Something of this tick that the player may hear or feel.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cue {
    Shot,
    EnemyShot,
    Spotted,
    Hit,
    /// On the side or the rear.
    WeakSpotHit,
    Deflected,
    Overheated,
    WindUp,
    BombAway,
    Hurt,
    BaseHit,
    Crumble,
    Blast,
    LifeLost,
    Pickup,
    Arrival,
    Wave,
}

#[derive(Clone, Copy, Debug)]
pub struct Effect {
    pub kind: EffectKind,
    pub position: Vector,
    pub age: Ticks,
}

impl Effect {
    pub fn new(kind: EffectKind, position: Vector) -> Self {
        Self { kind, position, age: Ticks::ZERO }
    }

    pub fn lifetime(&self) -> Ticks {
        Ticks(match self.kind {
            EffectKind::MuzzleFlash => 2,
            EffectKind::Dust => 4,
            EffectKind::Spark => 6,
            EffectKind::Pickup | EffectKind::Rubble => 14,
            EffectKind::Score(_) => 30,
            EffectKind::Blast => 18,
        })
    }
}
