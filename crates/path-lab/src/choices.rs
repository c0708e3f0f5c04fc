//! What the user chooses: the method of search, and how fast it runs.

use vector_path_compare::Order;

use crate::text::{self, Phrase};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Method {
    Table,
    Greedy,
    Grid(Order),
}

impl Method {
    pub const ALL: [Self; 5] = [
        Self::Table,
        Self::Greedy,
        Self::Grid(Order::AStar),
        Self::Grid(Order::BreadthFirst),
        Self::Grid(Order::DepthFirst),
    ];

    /// The digit key that picks it.
    pub fn number(self) -> usize {
        1 + Self::ALL.iter().take_while(|method: &&Self| **method != self).count()
    }

    pub fn next(self) -> Self {
        Self::ALL[self.number() % Self::ALL.len()]
    }

    pub fn name(self) -> Phrase {
        match self {
            Self::Table => text::TABLE,
            Self::Greedy => text::GREEDY,
            Self::Grid(Order::AStar) => text::GRID_A_STAR,
            Self::Grid(Order::BreadthFirst) => text::GRID_BREADTH_FIRST,
            Self::Grid(Order::DepthFirst) => text::GRID_DEPTH_FIRST,
        }
    }
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Speed {
    /// Small slices with a pause after each.
    #[default]
    Watch,
    Fast,
}

impl Speed {
    pub fn other(self) -> Self {
        if self == Self::Watch { Self::Fast } else { Self::Watch }
    }
}
