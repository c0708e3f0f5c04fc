//! The unit in which long jobs are sliced.

/// An amount of computing, counted by the jobs themselves and so the same on every machine.
///
/// One unit is roughly one WebAssembly instruction (one unit of wasmi fuel). A job stops after the
/// small step that uses up its quota, and takes at least one step however small the quota is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Work(pub u64);

impl Work {
    /// Enough to finish any job in one call.
    pub const UNLIMITED: Self = Self(u64::MAX);

    #[inline(always)]
    pub(crate) fn charge(&mut self, price: u64) {
        self.0 += price;
    }

    #[inline(always)]
    pub(crate) fn charge_each(&mut self, count: usize, price: u64) {
        self.0 += count as u64 * price;
    }
}

/// How far a table's build or repair has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Progress {
    thousandths: u32,
}

impl Progress {
    pub(crate) const COMPLETE: Self = Self { thousandths: 1000 };

    /// `done` out of `total` of the way from `from` to `to` thousandths, short of complete.
    pub(crate) fn within(from: u32, to: u32, done: usize, total: usize) -> Self {
        let share = u64::from(to - from) * done as u64 / total.max(1) as u64;
        Self { thousandths: (from + share as u32).min(Self::COMPLETE.thousandths - 1) }
    }

    /// Whether nothing is left to do.
    pub fn is_complete(self) -> bool {
        self == Self::COMPLETE
    }

    /// The filled part of a bar that is `full` long. `out_of(100)` is a percentage.
    pub fn out_of(self, full: u32) -> u32 {
        (u64::from(full) * u64::from(self.thousandths) / u64::from(Self::COMPLETE.thousandths))
            as u32
    }
}

/// What each piece of work is charged, fitted to wasmi's fuel at `opt-level = "s"`.
pub(crate) mod price {
    pub const STEP: u64 = 100;
    pub const ALLOCATE: u64 = 1700;
    pub const TRACE: u64 = 280;
    pub const TRACE_CELL: u64 = 135;
    pub const TRACE_WALL: u64 = 70;
    pub const TRACE_CONTACT: u64 = 110;
    pub const LOCAL_WALL: u64 = 125;
    pub const DEPTH_CELL: u64 = 100;
    pub const DEPTH_WALL: u64 = 25;
    pub const DEPTH_CROSSING: u64 = 180;
    pub const FIND_CORNER: u64 = 850;
    pub const ADD_CORNER: u64 = 2200;
    pub const START_SWEEP: u64 = 700;
    pub const SWEEP_QUARTER: u64 = 50;
    pub const SWEEP_BLIND: u64 = 260;
    pub const SWEEP_COLUMN: u64 = 200;
    pub const SWEEP_GAP: u64 = 230;
    pub const SWEEP_CELL: u64 = 190;
    pub const SWEEP_CORNER: u64 = 120;
    pub const SWEEP_TANGENT: u64 = 90;
    pub const SWEEP_WALL: u64 = 50;
    pub const SWEEP_SHADOW: u64 = 300;
    pub const CANDIDATE: u64 = 300;
    pub const ADD_LINK: u64 = 260;
    pub const REVIEW_LINK: u64 = 100;
    pub const START_SEARCH: u64 = 600;
    pub const CLEAR_NODE: u64 = 12;
    pub const TAKE_TASK: u64 = 150;
    pub const QUEUE_TASK: u64 = 480;
    pub const EXPAND: u64 = 190;
    pub const FOLLOW_LINK: u64 = 35;
    pub const REACH: u64 = 450;
    pub const HEAP_LEVEL: u64 = 85;
    pub const ROUTE_POINT: u64 = 175;
    pub const NEW_SCENE: u64 = 10_000;
    pub const POLYGON_STEP: u64 = 300;
    pub const POLYGON_EDGE: u64 = 600;
    pub const GRID_CELL: u64 = 120;
    pub const GRID_SIDE: u64 = 600;
    pub const GROW_RECTANGLE: u64 = 6000;
    pub const GROW_WALL: u64 = 1200;
    pub const BEVEL_WALL: u64 = 5000;
    pub const EXTENT_WALL: u64 = 100;
    pub const WEIGH_WALL: u64 = 400;
    pub const COPY_WALLS: u64 = 500;
    pub const MEASURE_WALL: u64 = 50;
    pub const LIST_WALL: u64 = 400;
    pub const LIST_CELL: u64 = 250;
}

/// The same for an uneven scene.
#[cfg(feature = "large-scenes")]
pub(crate) mod tree_price {
    pub const PLANT: u64 = 500;
    pub const HULL_POINT: u64 = 400;
    pub const TREE_NODE: u64 = 250;
    pub const OUTLOOK_STEP: u64 = 500;
    pub const SECTOR: u64 = 700;
    pub const LOOK_UP_CORNER: u64 = 600;
}
