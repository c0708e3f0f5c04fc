//! The sprite sheets: which are loaded, and how they are cut.

use aee_sdk::{Bitmap, Blit, Display, Error, Point, Rect, Size};
use tank_level_format::{EnemyKind, PowerUpKind, Theme};

use super::cell_pixels::CellPixels;
use super::scale::Scale;
use crate::enemy_types::{ENEMY_TYPES, EnemyType};
use crate::text::Language;

#[derive(Debug, thiserror::Error)]
#[error("cannot load {name}: {cause}")]
pub struct MissingArt {
    name: String,
    cause: Error,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sheet {
    Logo(Language),
    Hero,
    Ridge,
    Items,
    Badges,
    /// A portrait of each enemy.
    Roster,
    /// Whole, then in ruins.
    Base,
    /// A tile for each stage of damage.
    Brick,
    Blast,
    /// Twelve hulls, above twelve turrets.
    Player,
    Enemy(EnemyKind),
    Ground(Theme),
    Wall(Theme),
    /// A wreck, then things that lie on the ground.
    Decor(Theme),
    /// A tile of water, then one of cover.
    Terrain(Theme),
    /// What the edge of cover is lined with.
    Bush(Theme),
}

impl Sheet {
    /// Its file's name, in two parts, and its columns and rows.
    fn layout(self) -> (&'static str, &'static str, i32, i32) {
        let prefix = |theme: Theme| match theme {
            Theme::Meadow => "meadow-",
            Theme::Desert => "desert-",
            Theme::Snow => "snow-",
            Theme::City => "city-",
            Theme::Volcano => "volcano-",
        };
        match self {
            Self::Logo(Language::English) => ("", "logo", 1, 1),
            Self::Logo(Language::Chinese) => ("", "logo-chinese", 1, 1),
            Self::Badges => ("", "badges", 14, 1),
            Self::Roster => ("", "roster", ENEMY_TYPES.len() as i32, 1),
            Self::Base => ("", "base", 2, 1),
            Self::Brick => ("", "brick", 3, 1),
            Self::Hero => ("", "hero", 3, 1),
            Self::Ridge => ("", "ridge", 1, 1),
            Self::Items => ("", "items", 9, 1),
            Self::Blast => ("", "blast", 6, 1),
            Self::Player => ("", "player", 12, 2),
            Self::Enemy(kind) => ("", EnemyType::of(kind).sprites, 12, 2),
            Self::Ground(theme) => (prefix(theme), "ground", 1, 1),
            Self::Wall(theme) => (prefix(theme), "wall", 1, 1),
            Self::Decor(theme) => (prefix(theme), "decor", 5, 1),
            Self::Terrain(theme) => (prefix(theme), "terrain", 2, 1),
            Self::Bush(theme) => (prefix(theme), "bush", 1, 1),
        }
    }
}

/// The columns of [`Sheet::Items`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Item {
    PlayerShell = 0,
    EnemyShell = 1,
    Flash = 2,
    Spark = 3,
    Dust = 4,
    Spotted = 5,
    Warning = 6,
    Puzzled = 7,
    Enemy = 8,
}

/// The columns of [`Sheet::Badges`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Badge {
    Repair,
    Shield,
    Rapid,
    Power,
    Speed,
    Life,
    Heart,
    Flag,
    Padlock,
    Star,
    Base,
    Bricks,
    Water,
    Bush,
}

impl Badge {
    pub fn of(kind: PowerUpKind) -> Self {
        match kind {
            PowerUpKind::Repair => Self::Repair,
            PowerUpKind::Shield => Self::Shield,
            PowerUpKind::Rapid => Self::Rapid,
            PowerUpKind::Power => Self::Power,
            PowerUpKind::Speed => Self::Speed,
            PowerUpKind::Life => Self::Life,
        }
    }
}

/// A loaded sheet.
pub struct Sprites {
    sheet: Sheet,
    pub bitmap: Bitmap,
    pub cell: Size,
    /// The opaque tiles of a texture, by column, where the handset has the memory for them.
    pub tiles: Vec<CellPixels>,
    /// For each column of the decor, the part of its cell that is not empty.
    inked: Vec<Rect>,
}

impl Sprites {
    pub fn part(&self, column: i32, row: i32) -> Rect {
        let Size { width, height } = self.cell;
        Rect::new(column * width, row * height, width, height)
    }

    pub fn draw(&self, display: &mut Display, column: i32, row: i32, centre: Point) {
        let corner = Point::new(centre.x - self.cell.width / 2, centre.y - self.cell.height / 2);
        display.blit(&self.bitmap, self.part(column, row), corner, Blit::TRANSPARENT);
    }

    /// Draws a cell of the first row, without its empty margins, which cost as much as any pixels.
    pub fn draw_trimmed(&self, display: &mut Display, column: i32, centre: Point) {
        let Size { width, height } = self.cell;
        let Some(&inked) = self.inked.get(column as usize) else {
            return self.draw(display, column, 0, centre);
        };
        let corner = Point::new(centre.x - width / 2 + inked.x, centre.y - height / 2 + inked.y);
        let part = Rect { x: column * width + inked.x, ..inked };
        display.blit(&self.bitmap, part, corner, Blit::TRANSPARENT);
    }

    /// Reads back the cells that are cheaper to draw for it, as far as memory allows.
    fn study(&mut self, display: &mut Display, columns: i32, keeps_tiles: bool) {
        let wanted: i32 = match self.sheet {
            Sheet::Decor(_) => columns,
            Sheet::Ground(_) | Sheet::Wall(_) | Sheet::Brick if keeps_tiles => columns,
            // Cover has holes.
            Sheet::Terrain(_) if keeps_tiles => 1,
            _ => 0,
        };
        for column in 0..wanted {
            match CellPixels::read(display, &self.bitmap, self.part(column, 0)) {
                None => break,
                Some(cell) if matches!(self.sheet, Sheet::Decor(_)) => {
                    self.inked.push(cell.inked_bounds())
                }
                Some(cell) => self.tiles.push(cell),
            }
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Loading {
    UnderWay,
    /// The handset is short of memory for now. Trying again may work.
    NoMemory,
    Done,
}

/// What the menus use, and so is always kept.
const COMMON: [Sheet; 3] = [Sheet::Roster, Sheet::Badges, Sheet::Items];

/// With less memory than this, the most crowded levels leave no room for [`Sprites::tiles`].
const MEMORY_FOR_TILES: u32 = 1024 * 1024;

/// The sheets of the current screen. Memory holds no others.
#[derive(Default)]
pub struct Art {
    pub menu_scale: Scale,
    pub field_scale: Scale,
    /// The terrain of the minimap.
    pub map: Option<Bitmap>,
    keeps_tiles: bool,
    loaded: Vec<Sprites>,
    wanted: Vec<Sheet>,
    /// Kept, since the title loads six sheets in one event and has no time for six strings.
    file_name: String,
}

impl Art {
    pub fn new(screen: Size, memory_limit: u32) -> Self {
        Self {
            menu_scale: Scale::of_menus(screen),
            field_scale: Scale::of_field(screen),
            file_name: String::with_capacity(32),
            keeps_tiles: memory_limit >= MEMORY_FOR_TILES,
            ..Self::default()
        }
    }

    /// Frees every other sheet, and leaves those still missing to [`Self::load_one`].
    pub fn choose(&mut self, display: &mut Display, sheets: &[Sheet]) {
        let sheets: Vec<Sheet> = [sheets, &COMMON].concat();
        for sprites in self.loaded.extract_if(.., |sprites| !sheets.contains(&sprites.sheet)) {
            display.free_bitmap(sprites.bitmap);
        }
        self.free_map(display);
        self.wanted = sheets.into_iter().filter(|&sheet| self.get(sheet).is_none()).collect();
        self.loaded.reserve_exact(self.wanted.len());
    }

    pub fn free_map(&mut self, display: &mut Display) {
        if let Some(map) = self.map.take() {
            display.free_bitmap(map);
        }
    }

    /// Loads one of the sheets that are missing.
    pub fn load_one(&mut self, display: &mut Display) -> Result<Loading, MissingArt> {
        let Some(&sheet) = self.wanted.last() else { return Ok(Loading::Done) };
        let (prefix, stem, columns, rows): (&str, &str, i32, i32) = sheet.layout();
        let is_scenery: bool = matches!(sheet, Sheet::Logo(_) | Sheet::Hero | Sheet::Ridge);
        let scale: Scale = if is_scenery { self.menu_scale } else { self.field_scale };
        let folder: &str = if scale == Scale::Large { "large/" } else { "small/" };
        self.file_name.clear();
        self.file_name.extend([folder, prefix, stem, ".png"]);
        let bitmap: Bitmap = match display.load_image(&self.file_name) {
            Err(Error::NoMemory) => return Ok(Loading::NoMemory),
            loaded => loaded.map_err(|cause| MissingArt { name: self.file_name.clone(), cause })?,
        };
        let cell = Size::new(bitmap.size().width / columns, bitmap.size().height / rows);
        let mut sprites = Sprites { sheet, bitmap, cell, tiles: Vec::new(), inked: Vec::new() };
        sprites.study(display, columns, self.keeps_tiles);
        self.loaded.push(sprites);
        self.wanted.pop();
        Ok(Loading::UnderWay)
    }

    pub fn percent_loaded(&self) -> u32 {
        (100 * self.loaded.len() / (self.loaded.len() + self.wanted.len()).max(1)) as u32
    }

    pub fn get(&self, sheet: Sheet) -> Option<&Sprites> {
        self.loaded.iter().find(|sprites| sprites.sheet == sheet)
    }
}
