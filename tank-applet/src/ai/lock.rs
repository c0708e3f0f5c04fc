//! The player's turret lock: the priority array of the paper's section 4.2.

use std::cmp::Reverse;

use super::tuning::{LOCK_RADIUS, Ranks};
use crate::geometry::Vector;
use crate::heading::Heading;
use crate::physics::TankId;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Target {
    pub id: TankId,
    /// From the centre of the player's hull to the centre of the target's.
    pub offset: Vector,
}

#[derive(Debug, Default)]
pub struct Lock {
    /// The targets in range, earliest found first.
    pub(crate) found: Vec<Target>,
    /// The priority array. For each direction from the hull, a place in `found`.
    pub(crate) slots: [Option<usize>; Heading::COUNT],
    /// Empty between scans. It is kept so that a scan allocates nothing.
    pub(crate) in_range: Vec<Target>,
}

impl Lock {
    /// Looks over every living target, and answers the one to hold.
    pub fn scan(
        &mut self,
        hull: Heading,
        ranks: &Ranks,
        targets: impl Iterator<Item = Target>,
    ) -> Option<Target> {
        self.in_range.extend(targets.filter(|target| target.offset.within(LOCK_RADIUS)));
        self.note_in_range();

        // Each slot holds the earliest-found target in its direction.
        self.slots.fill(None);
        for (order, target) in self.found.iter().enumerate() {
            let direction = Heading::toward(target.offset).relative_to(hull);
            self.slots[direction.index()].get_or_insert(order);
        }

        // The highest rank wins, and among equal ranks the earliest found.
        let ranked = |(slot, rank): (&Option<usize>, &u8)| Some((Reverse(*rank), (*slot)?));
        let (_, order): (Reverse<u8>, usize) =
            self.slots.iter().zip(ranks).filter_map(ranked).min()?;
        Some(self.found[order])
    }

    /// The target in the slot for a direction from the hull.
    pub fn slot(&self, direction: Heading) -> Option<Target> {
        self.found.get(self.slots[direction.index()]?).copied()
    }

    /// Forgets targets that died or left, and puts newcomers last.
    fn note_in_range(&mut self) {
        let Self { found, in_range, .. } = self;
        found.retain_mut(|known| {
            let place: Option<usize> = in_range.iter().position(|target| target.id == known.id);
            place.map(|place| *known = in_range.remove(place)).is_some()
        });
        found.append(in_range);
    }
}
