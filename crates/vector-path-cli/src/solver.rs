//! The six methods behind one interface.

use std::fmt;

use anyhow::{Context, Result, ensure};
use clap::ValueEnum;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use vector_path::{Index, NoRoute, Point, Progress, Rectangle, Scene, Search, Table, Work};
use vector_path_cli::{CELL_LIMIT, Drawing, Query};
use vector_path_compare::{Greedy, Grid, GridSearch, Order, Stepwise};

use crate::index_file;
use crate::input::Input;

const TABLE_BYTE_LIMIT: usize = 512 << 20;
const TABLE_SLICE: Work = Work(200_000_000);
const BAR_LENGTH: u32 = 1000;

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Method {
    /// Exact: a look-up in hub labels
    Indexed,
    /// Exact: A* over the corner table
    Table,
    /// The paper's steps: always the best next corner
    Greedy,
    /// A* over cells
    GridAstar,
    /// Breadth-first search over cells
    GridBfs,
    /// Depth-first search over cells
    GridDfs,
}

impl fmt::Display for Method {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.to_possible_value().ok_or(fmt::Error)?.get_name())
    }
}

pub enum Solver {
    Indexed(Index, Vec<Point>),
    Table(Table, Box<Search>),
    Greedy(Table, Greedy),
    Grid(GridSearch),
}

impl Solver {
    pub fn build(input: &Input, method: Method) -> Result<Self> {
        if let Some(path) = &input.index {
            return Ok(Self::Indexed(index_file::load(input, path)?, Vec::new()));
        }
        let on_grid =
            |order: Order| -> Result<Self> { Ok(Self::Grid(GridSearch::new(grid(input)?, order))) };
        match method {
            Method::Indexed => index(input).map(|index: Index| Self::Indexed(index, Vec::new())),
            Method::Table => table(input).map(|table: Table| Self::Table(table, Box::default())),
            Method::Greedy => table(input).map(|table: Table| {
                let greedy = Greedy::new(&table);
                Self::Greedy(table, greedy)
            }),
            Method::GridAstar => on_grid(Order::AStar),
            Method::GridBfs => on_grid(Order::BreadthFirst),
            Method::GridDfs => on_grid(Order::DepthFirst),
        }
        .with_context(|| input.path.display().to_string())
    }

    pub fn find(&mut self, Query { start, goal }: Query) -> Result<&[Point], NoRoute> {
        match self {
            Self::Indexed(index, route) => index.find_into(start, goal, route).map(|()| &route[..]),
            Self::Table(table, search) => search.find(table, start, goal),
            Self::Greedy(table, greedy) => greedy.find(table, start, goal),
            Self::Grid(search) => search.find(&(), start, goal),
        }
    }

    /// The hubs, corners or cells that the query just answered went through.
    pub fn nodes_visited(&self, Query { start, goal }: Query) -> usize {
        match self {
            Self::Indexed(index, _) => index.hubs_weighed(start, goal).unwrap_or_else(|| {
                let mut search = Search::new();
                _ = search.find(index.table(), start, goal);
                search.visited(index.table()).count()
            }),
            Self::Table(table, search) => search.visited(table).count(),
            Self::Greedy(_, greedy) => greedy.findings().visited,
            Self::Grid(search) => search.findings().visited,
        }
    }

    pub fn table(&self) -> Option<&Table> {
        match self {
            Self::Indexed(index, _) => Some(index.table()),
            Self::Table(table, _) | Self::Greedy(table, _) => Some(table),
            Self::Grid(_) => None,
        }
    }
}

pub fn index(input: &Input) -> Result<Index> {
    let table: Table = table(input)?;
    let bar: ProgressBar = progress_bar("Building the index");
    Ok(Index::from_table(table, |done: Progress| show(&bar, done)))
}

fn table(input: &Input) -> Result<Table> {
    let mut table = Table::new(input.scene()?);
    let bar: ProgressBar = progress_bar("Building the table");
    while !table.is_ready() {
        show(&bar, table.advance(TABLE_SLICE));
        ensure!(
            table.memory_bytes() <= TABLE_BYTE_LIMIT,
            "so many corners see each other that the table is past its limit of {} MiB",
            TABLE_BYTE_LIMIT >> 20
        );
    }
    Ok(table)
}

fn grid(input: &Input) -> Result<Grid> {
    if let (Drawing::Map(map), 0) = (&input.drawing, input.agent.radius()) {
        return Ok(Grid::new(map.width, map.height, |x: u32, y: u32| map.is_solid(x, y)));
    }
    let scene: Scene = input.scene()?;
    let Rectangle { min, max } = scene.bounds();
    let cells = u64::from(max.x.abs_diff(min.x)) * u64::from(max.y.abs_diff(min.y));
    ensure!(cells <= CELL_LIMIT, "a grid of {cells} cells is past the limit of {CELL_LIMIT}");
    Ok(Grid::of_scene(&scene))
}

/// Shows only on a terminal, and clears itself when dropped.
pub fn progress_bar(task: &str) -> ProgressBar {
    let style = ProgressStyle::with_template("{msg} {wide_bar} {percent:>3}%")
        .unwrap_or_else(|_| ProgressStyle::default_bar());
    ProgressBar::new(BAR_LENGTH.into())
        .with_style(style)
        .with_message(task.to_owned())
        .with_finish(ProgressFinish::AndClear)
}

fn show(bar: &ProgressBar, done: Progress) {
    bar.set_position(done.out_of(BAR_LENGTH).into());
}
