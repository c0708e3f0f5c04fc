//! What the user chooses: the method of search, and how fast it runs.

use vector_path_compare::Order;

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

    pub fn name(self) -> &'static str {
        match self {
            Self::Table => "Table A*",
            Self::Greedy => "Greedy",
            Self::Grid(Order::AStar) => "Grid A*",
            Self::Grid(Order::BreadthFirst) => "Grid BFS",
            Self::Grid(Order::DepthFirst) => "Grid DFS",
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
