//! One method between two ends on one scene, as a job done in slices.

use aee_sdk::log;
use vector_path::{Length, NoRoute, Point, Progress, Search, Status, Table, Work};
use vector_path_compare::{Findings, Greedy, GridSearch, Stepwise};

use crate::choices::{Method, Pace};
use crate::scenes::{Plan, SCENES};
use crate::screen::Screen;

/// For the work that is not shown.
const HIDDEN_SLICE: Work = Work(150_000);
/// A slice of each method costs roughly the same.
const TABLE_SLICE: Work = Work(6_000);
const GREEDY_STEPS: u32 = 1;
const GRID_STEPS: u32 = 5;
const FAST_FACTOR: u32 = 12;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    Paint,
    Build,
    /// Finds the shortest route, to judge the method by.
    Measure,
    Begin,
    Search,
    Over,
}

enum Runner {
    Table,
    Greedy(Greedy),
    Grid(GridSearch),
}

pub struct Experiment {
    pub method: Method,
    pub ends: [Point; 2],
    plan: &'static Plan,
    stage: Stage,
    table: Option<Table>,
    search: Search,
    runner: Runner,
    shortest: Length,
    slices: u32,
}

impl Default for Experiment {
    fn default() -> Self {
        Self::new(&SCENES[0], Method::Table)
    }
}

impl Experiment {
    pub fn new(plan: &'static Plan, method: Method) -> Self {
        Self {
            method,
            ends: plan.ends,
            plan,
            stage: Stage::Paint,
            table: None,
            search: Search::new(),
            runner: Runner::Table,
            shortest: Length::default(),
            slices: 0,
        }
    }

    /// The table, as far as it is built, is kept.
    pub fn restart(&mut self) {
        self.stage = Stage::Paint;
        self.slices = 0;
    }

    pub fn is_searching(&self) -> bool {
        self.stage == Stage::Search
    }

    pub fn is_over(&self) -> bool {
        self.stage == Stage::Over
    }

    pub fn advance(&mut self, pace: Pace, screen: &mut Screen) {
        let Some(mut table) = self.table.take() else {
            self.table = self.plan.scene().map(Table::new).ok();
            return;
        };
        self.stage = match self.stage {
            Stage::Paint => self.paint(&table, screen),
            Stage::Build => self.build(&mut table, screen),
            Stage::Measure => self.measure(&table),
            Stage::Begin => self.begin(&table),
            Stage::Search => self.search(&table, pace, screen),
            Stage::Over => Stage::Over,
        };
        self.table = Some(table);
    }

    fn paint(&mut self, table: &Table, screen: &mut Screen) -> Stage {
        screen.paint(self.plan, self.method);
        if table.is_ready() && !matches!(self.method, Method::Grid(_)) {
            table.edges().for_each(|edge: (Point, Point)| screen.edge(edge));
        }
        screen.show(self.ends, "", "");
        self.search.start(self.ends[0], self.ends[1]);
        if table.is_ready() { Stage::Measure } else { Stage::Build }
    }

    fn build(&self, table: &mut Table, screen: &mut Screen) -> Stage {
        let done: Progress = table.advance(HIDDEN_SLICE);
        if done.is_complete() {
            log::info!("{}: table built with {} work", self.plan.name, table.spent().0);
            return Stage::Paint;
        }
        screen.show(self.ends, "Building the table", &format!("{}%", done.out_of(100)));
        Stage::Build
    }

    fn measure(&mut self, table: &Table) -> Stage {
        if self.search.advance(table, HIDDEN_SLICE) == Status::Searching {
            return Stage::Measure;
        }
        self.shortest = Length::of_route(self.search.route());
        Stage::Begin
    }

    fn begin(&mut self, table: &Table) -> Stage {
        let [start, goal]: [Point; 2] = self.ends;
        self.runner = match self.method {
            Method::Table => Runner::Table,
            Method::Greedy => Runner::Greedy(Greedy::new(table)),
            Method::Grid(order) => Runner::Grid(GridSearch::new(self.plan.grid(), order)),
        };
        match &mut self.runner {
            Runner::Table => self.search.start(start, goal),
            Runner::Greedy(greedy) => greedy.start(table, start, goal),
            Runner::Grid(search) => search.start(&(), start, goal),
        }
        Stage::Search
    }

    fn search(&mut self, table: &Table, pace: Pace, screen: &mut Screen) -> Stage {
        let factor: u32 = if pace == Pace::Fast { FAST_FACTOR } else { 1 };
        let (status, visited, route): (Status, usize, &[Point]) = match &mut self.runner {
            Runner::Table => {
                let status: Status =
                    self.search.advance(table, Work(TABLE_SLICE.0 * u64::from(factor)));
                let visits = self
                    .search
                    .visited(table)
                    .inspect(|visit: &(Point, Point)| screen.visit(*visit));
                (status, visits.count(), self.search.route())
            }
            Runner::Greedy(greedy) => take_steps(greedy, table, GREEDY_STEPS * factor, screen),
            Runner::Grid(search) => take_steps(search, &(), GRID_STEPS * factor, screen),
        };
        self.slices += 1;
        let counts: String = format!("Visited {visited}, slices {}", self.slices);
        if status == Status::Searching {
            screen.show(self.ends, &counts, "Searching...");
            return Stage::Search;
        }
        let verdict: String = verdict(status, Length::of_route(route), self.shortest);
        log::info!("{} on {}: {counts}. {verdict}", self.method.name(), self.plan.name);
        screen.route(route);
        screen.show(self.ends, &counts, &verdict);
        Stage::Over
    }
}

fn take_steps<'a, S: Stepwise>(
    search: &'a mut S,
    shared: &S::Shared,
    steps: u32,
    screen: &mut Screen,
) -> (Status, usize, &'a [Point]) {
    let (mut status, mut visited): (Status, usize) = (Status::Searching, search.findings().visited);
    for _ in 0..steps {
        status = search.step(shared);
        let findings: Findings = search.findings();
        if findings.visited > visited {
            visited = findings.visited;
            screen.visit(findings.last_visit);
        }
        if status != Status::Searching {
            break;
        }
    }
    (status, visited, search.findings().route)
}

/// Whole tenths are printed, since the code that formats a float is large.
fn verdict(status: Status, length: Length, shortest: Length) -> String {
    let tenths = |number: f64| -> String {
        let tenths: u32 = (number * 10.0 + 0.5) as u32;
        format!("{}.{}", tenths / 10, tenths % 10)
    };
    let (length, shortest): (f64, f64) = (length.to_f64(), shortest.to_f64());
    match status {
        Status::Failed(NoRoute::StartBlocked) => "The start is in a wall".into(),
        Status::Failed(NoRoute::GoalBlocked) => "The goal is in a wall".into(),
        Status::Failed(_) => "There is no route".into(),
        _ if length < shortest + 1e-4 => format!("Length {}, shortest", tenths(length)),
        _ => format!("Length {}, +{}%", tenths(length), tenths((length / shortest - 1.0) * 100.0)),
    }
}
