//! Every word on the screen.

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Language {
    #[default]
    English,
    Chinese,
}

/// In English, and in Chinese.
#[derive(Clone, Copy)]
pub struct Phrase(&'static str, &'static str);

impl Phrase {
    pub fn english(self) -> &'static str {
        self.0
    }
}

impl Language {
    /// From a tag such as `zh` or `zh-CN`.
    pub fn of_tag(tag: &str) -> Self {
        let is_chinese: bool = tag.get(..2).is_some_and(|code| code.eq_ignore_ascii_case("zh"));
        if is_chinese { Self::Chinese } else { Self::English }
    }

    pub fn translate(self, Phrase(english, chinese): Phrase) -> &'static str {
        if self == Self::Chinese { chinese } else { english }
    }

    pub fn counts(self, visited: usize, slices: u32) -> String {
        match self {
            Self::English => format!("Visited {visited}, slices {slices}"),
            Self::Chinese => format!("已访问 {visited}，分片 {slices}"),
        }
    }

    /// With how much longer than the shortest it is, in percent.
    pub fn length(self, length: &str, excess: Option<&str>) -> String {
        match (self, excess) {
            (Self::English, None) => format!("Length {length}, shortest"),
            (Self::English, Some(excess)) => format!("Length {length}, +{excess}%"),
            (Self::Chinese, None) => format!("长度 {length}，最短"),
            (Self::Chinese, Some(excess)) => format!("长度 {length}，多 {excess}%"),
        }
    }
}

pub const TABLE: Phrase = Phrase("Table A*", "查表 A*");
pub const GREEDY: Phrase = Phrase("Greedy", "贪心");
pub const GRID_A_STAR: Phrase = Phrase("Grid A*", "网格 A*");
pub const GRID_BREADTH_FIRST: Phrase = Phrase("Grid BFS", "网格广度优先");
pub const GRID_DEPTH_FIRST: Phrase = Phrase("Grid DFS", "网格深度优先");

pub const BLOCKS: Phrase = Phrase("Blocks", "方块");
pub const TRAP: Phrase = Phrase("Trap", "陷阱");
pub const ROOMS: Phrase = Phrase("Rooms", "房间");

/// For the start, and for the goal.
pub const ARROWS_MOVE: [Phrase; 2] =
    [Phrase("Arrows: start", "方向键: 起点"), Phrase("Arrows: goal", "方向键: 终点")];
pub const OK_TAKES: [Phrase; 2] = [Phrase("OK: start", "OK: 起点"), Phrase("OK: goal", "OK: 终点")];
pub const DIGITS_PICK: Phrase = Phrase("1-5: method", "1-5: 算法");
pub const GO_FAST: Phrase = Phrase("0: fast", "0: 快速");
pub const GO_SLOW: Phrase = Phrase("0: slow", "0: 慢速");
pub const METHOD: Phrase = Phrase("Method", "算法");
pub const SCENE: Phrase = Phrase("Scene", "场景");

pub const BUILDING: Phrase = Phrase("Building the table", "正在建表");
pub const SEARCHING: Phrase = Phrase("Searching...", "搜索中...");
pub const START_BLOCKED: Phrase = Phrase("The start is in a wall", "起点在墙里");
pub const GOAL_BLOCKED: Phrase = Phrase("The goal is in a wall", "终点在墙里");
pub const NO_ROUTE: Phrase = Phrase("There is no route", "没有通路");
