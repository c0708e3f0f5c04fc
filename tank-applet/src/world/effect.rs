//! Things that are only seen.

use crate::clock::Ticks;
use crate::geometry::Vector;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EffectKind {
    MuzzleFlash,
    Spark,
    Dust,
    Blast,
    Repair,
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
            EffectKind::Repair => 14,
            EffectKind::Blast => 18,
        })
    }
}
