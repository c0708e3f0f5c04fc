//! One method between two ends on one scene, as a job done in slices.

use aee_sdk::log;
use vector_path::{Length, NoRoute, Point, Progress, Search, Status, Table, Work};
use vector_path_compare::{Findings, Greedy, GridSearch, Stepwise};

use crate::choices::{Method, Speed};
use crate::scenes::{Layout, SCENES};
use crate::screen::Screen;
use crate::text::{self, Language};

/// For the work that is not shown.
const HIDDEN_SLICE: Work = Work(150_000);
/// A slice of each method costs roughly the same.
const TABLE_SLICE: Work = Work(6_000);
const GREEDY_STEPS: u32 = 1;
const GRID_STEPS: u32 = 5;
const FAST_FACTOR: u32 = 12;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Phase {
    Paint,
    Build,
    /// Finds the shortest route, to judge the method by.
    Measure,
    Begin,
    Search,
    Over,
}

enum Searcher {
    Table,
    Greedy(Greedy),
    Grid(GridSearch),
}

pub struct Experiment {
    pub method: Method,
    pub ends: [Point; 2],
    layout: &'static Layout,
    phase: Phase,
    table: Option<Table>,
    search: Search,
    searcher: Searcher,
    shortest: Length,
    slices: u32,
}

impl Default for Experiment {
    fn default() -> Self {
        Self::new(&SCENES[0], Method::Table)
    }
}

impl Experiment {
    pub fn new(layout: &'static Layout, method: Method) -> Self {
        Self {
            method,
            ends: layout.ends,
            layout,
            phase: Phase::Paint,
            table: None,
            search: Search::new(),
            searcher: Searcher::Table,
            shortest: Length::default(),
            slices: 0,
        }
    }

    /// The table, as far as it is built, is kept.
    pub fn restart(&mut self) {
        self.phase = Phase::Paint;
        self.slices = 0;
    }

    pub fn is_searching(&self) -> bool {
        self.phase == Phase::Search
    }

    pub fn is_over(&self) -> bool {
        self.phase == Phase::Over
    }

    pub fn advance(&mut self, speed: Speed, screen: &mut Screen) {
        let Some(mut table) = self.table.take() else {
            self.table = self.layout.scene().map(Table::new).ok();
            return;
        };
        self.phase = match self.phase {
            Phase::Paint => self.paint(&table, screen),
            Phase::Build => self.build(&mut table, screen),
            Phase::Measure => self.measure(&table),
            Phase::Begin => self.begin(&table),
            Phase::Search => self.search(&table, speed, screen),
            Phase::Over => Phase::Over,
        };
        self.table = Some(table);
    }

    fn paint(&mut self, table: &Table, screen: &mut Screen) -> Phase {
        screen.paint(self.layout, self.method);
        if table.is_ready() && !matches!(self.method, Method::Grid(_)) {
            table.edges().for_each(|edge: (Point, Point)| screen.edge(edge));
        }
        screen.show(self.ends, "", "");
        self.search.start(self.ends[0], self.ends[1]);
        if table.is_ready() { Phase::Measure } else { Phase::Build }
    }

    fn build(&self, table: &mut Table, screen: &mut Screen) -> Phase {
        let done: Progress = table.advance(HIDDEN_SLICE);
        if done.is_complete() {
            log::info!("{}: table built with {} work", self.layout.name.english(), table.spent().0);
            return Phase::Paint;
        }
        screen.show(
            self.ends,
            screen.language.translate(text::BUILDING),
            &format!("{}%", done.out_of(100)),
        );
        Phase::Build
    }

    fn measure(&mut self, table: &Table) -> Phase {
        if self.search.advance(table, HIDDEN_SLICE) == Status::Searching {
            return Phase::Measure;
        }
        self.shortest = Length::of_route(self.search.route());
        Phase::Begin
    }

    fn begin(&mut self, table: &Table) -> Phase {
        let [start, goal]: [Point; 2] = self.ends;
        self.searcher = match self.method {
            Method::Table => Searcher::Table,
            Method::Greedy => Searcher::Greedy(Greedy::new(table)),
            Method::Grid(order) => Searcher::Grid(GridSearch::new(self.layout.grid(), order)),
        };
        match &mut self.searcher {
            Searcher::Table => self.search.start(start, goal),
            Searcher::Greedy(greedy) => greedy.start(table, start, goal),
            Searcher::Grid(search) => search.start(&(), start, goal),
        }
        Phase::Search
    }

    fn search(&mut self, table: &Table, speed: Speed, screen: &mut Screen) -> Phase {
        let factor: u32 = if speed == Speed::Fast { FAST_FACTOR } else { 1 };
        let (status, visited, route): (Status, usize, &[Point]) = match &mut self.searcher {
            Searcher::Table => {
                let status: Status =
                    self.search.advance(table, Work(TABLE_SLICE.0 * u64::from(factor)));
                let visits = self
                    .search
                    .visited(table)
                    .inspect(|visit: &(Point, Point)| screen.visit(*visit));
                (status, visits.count(), self.search.route())
            }
            Searcher::Greedy(greedy) => take_steps(greedy, table, GREEDY_STEPS * factor, screen),
            Searcher::Grid(search) => take_steps(search, &(), GRID_STEPS * factor, screen),
        };
        self.slices += 1;
        if status == Status::Searching {
            let counts: String = screen.language.counts(visited, self.slices);
            screen.show(self.ends, &counts, screen.language.translate(text::SEARCHING));
            return Phase::Search;
        }
        let length: Length = Length::of_route(route);
        let describe = |language: Language| -> [String; 2] {
            [
                language.counts(visited, self.slices),
                result_text(language, status, length, self.shortest),
            ]
        };
        // The log reads the same on every handset.
        let [mut counts, mut result]: [String; 2] = describe(Language::English);
        let [method, scene]: [&str; 2] = [self.method.name().english(), self.layout.name.english()];
        log::info!("{method} on {scene}: {counts}. {result}");
        if screen.language != Language::English {
            [counts, result] = describe(screen.language);
        }
        screen.route(route);
        screen.show(self.ends, &counts, &result);
        Phase::Over
    }
}

fn take_steps<'a, S: Stepwise>(
    search: &'a mut S,
    shared: &S::Shared,
    steps: u32,
    screen: &mut Screen,
) -> (Status, usize, &'a [Point]) {
    let mut status = Status::Searching;
    let mut visited: usize = search.findings().visited;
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
fn result_text(language: Language, status: Status, length: Length, shortest: Length) -> String {
    let tenths = |number: f64| -> String {
        let tenths = (number * 10.0 + 0.5) as u32;
        format!("{}.{}", tenths / 10, tenths % 10)
    };
    let length: f64 = length.to_f64();
    let shortest: f64 = shortest.to_f64();
    match status {
        Status::Failed(NoRoute::StartBlocked) => language.translate(text::START_BLOCKED).into(),
        Status::Failed(NoRoute::GoalBlocked) => language.translate(text::GOAL_BLOCKED).into(),
        Status::Failed(_) => language.translate(text::NO_ROUTE).into(),
        _ if length < shortest + 1e-4 => language.length(&tenths(length), None),
        _ => language.length(&tenths(length), Some(&tenths((length / shortest - 1.0) * 100.0))),
    }
}
