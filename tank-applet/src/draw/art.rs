//! The sprite sheets: which are loaded, and how they are cut.

use aee_sdk::{Bitmap, Blit, Display, Error, Point, Rect, Size};

use super::Scale;
use crate::level::{Kind, Theme};

#[derive(Debug, thiserror::Error)]
#[error("cannot load {name}: {cause}")]
pub struct MissingArt {
    name: String,
    cause: Error,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sheet {
    Logo,
    Hero,
    Ridge,
    Items,
    Blast,
    /// Twelve hulls, above twelve turrets.
    Player,
    Enemy(Kind),
    Ground(Theme),
    Wall(Theme),
    /// A wreck, then things that lie on the ground.
    Decor(Theme),
}

impl Sheet {
    /// Its file's name, in two parts, and its columns and rows.
    fn layout(self) -> (&'static str, &'static str, i32, i32) {
        let prefix = |theme: Theme| match theme {
            Theme::Meadow => "meadow-",
            Theme::Desert => "desert-",
            Theme::Snow => "snow-",
        };
        match self {
            Self::Logo => ("", "logo", 1, 1),
            Self::Hero => ("", "hero", 3, 1),
            Self::Ridge => ("", "ridge", 1, 1),
            Self::Items => ("", "items", 11, 1),
            Self::Blast => ("", "blast", 6, 1),
            Self::Player => ("", "player", 12, 2),
            Self::Enemy(Kind::Guard) => ("", "guard", 12, 2),
            Self::Enemy(Kind::Hunter) => ("", "hunter", 12, 2),
            Self::Enemy(Kind::Heavy) => ("", "heavy", 12, 2),
            Self::Ground(theme) => (prefix(theme), "ground", 1, 1),
            Self::Wall(theme) => (prefix(theme), "wall", 1, 1),
            Self::Decor(theme) => (prefix(theme), "decor", 5, 1),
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
    RepairKit = 8,
    Armour = 9,
    Enemy = 10,
}

/// A loaded sheet.
pub struct Sprites {
    sheet: Sheet,
    pub bitmap: Bitmap,
    pub cell: Size,
}

impl Sprites {
    pub fn draw(&self, display: &mut Display, column: i32, row: i32, centre: Point) {
        let Size { width, height } = self.cell;
        let part: Rect = Rect::new(column * width, row * height, width, height);
        let corner: Point = Point::new(centre.x - width / 2, centre.y - height / 2);
        display.blit(&self.bitmap, part, corner, Blit::TRANSPARENT);
    }

    pub fn item(&self, display: &mut Display, item: Item, centre: Point) {
        self.draw(display, item as i32, 0, centre);
    }
}

/// The sheets of the current screen. Memory holds no others.
#[derive(Default)]
pub struct Art {
    pub scale: Scale,
    loaded: Vec<Sprites>,
    wanted: Vec<Sheet>,
}

impl Art {
    /// Frees every other sheet, and leaves those still missing to [`Self::load_one`].
    pub fn choose(&mut self, display: &mut Display, scale: Scale, sheets: &[Sheet]) {
        let unwanted =
            |sprites: &mut Sprites| scale != self.scale || !sheets.contains(&sprites.sheet);
        for sprites in self.loaded.extract_if(.., unwanted) {
            display.free_bitmap(sprites.bitmap);
        }
        self.scale = scale;
        self.wanted = sheets.iter().copied().filter(|&sheet| self.get(sheet).is_none()).collect();
    }

    /// Loads a sheet, or answers `true` if none was missing.
    pub fn load_one(&mut self, display: &mut Display) -> Result<bool, MissingArt> {
        let Some(sheet) = self.wanted.pop() else { return Ok(true) };
        let (prefix, stem, columns, rows): (&str, &str, i32, i32) = sheet.layout();
        let folder: &str = if self.scale == Scale::Large { "large" } else { "small" };
        let name: String = format!("{folder}/{prefix}{stem}.png");
        let bitmap: Bitmap =
            display.load_bitmap(&name).map_err(|cause| MissingArt { name, cause })?;
        let cell: Size = Size::new(bitmap.size().width / columns, bitmap.size().height / rows);
        self.loaded.push(Sprites { sheet, bitmap, cell });
        Ok(false)
    }

    pub fn percent_loaded(&self) -> u32 {
        (100 * self.loaded.len() / (self.loaded.len() + self.wanted.len()).max(1)) as u32
    }

    pub fn get(&self, sheet: Sheet) -> Option<&Sprites> {
        self.loaded.iter().find(|sprites| sprites.sheet == sheet)
    }
}
