//! Tilesets, as far as a tile object takes after them.

use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::element::Element;
use super::error::Result;
use super::files::{self, Files};
use super::property::{Enums, PropertySet};
use crate::remarks::{Subject, quoted};

/// The bits of a global tile ID that are not flags.
const ID_BITS: u32 = (1 << 28) - 1;
/// The other flips leave a tile in the same box.
const FLIPPED_DIAGONALLY: u32 = 1 << 29;

/// A width and a height, or a distance across and down.
type Pair = [f64; 2];

/// The tilesets of a map or a template, by their first global tile IDs. One that could not be read
/// is an error only to an object that shows a tile of it.
pub(super) type Tilesets = BTreeMap<u32, Result<Rc<Tileset>>>;

pub(super) struct Tileset {
    tile_size: Option<Pair>,
    margin: f64,
    spacing: f64,
    /// The one picture that all the tiles are cut from, unless each has its own.
    sheet: Option<Picture>,
    offset: Pair,
    /// Where in its box an object's position is, from 0 to 1.
    anchor: Pair,
    keeps_aspect: bool,
    tiles: BTreeMap<u32, Tile>,
}

pub(super) struct Tile {
    pub class: Rc<str>,
    pub properties: Rc<PropertySet>,
    picture: Option<Picture>,
    /// The size of the part of its picture that it shows.
    cropped_size: Option<Pair>,
}

struct Picture {
    path: Option<PathBuf>,
    saved_size: Option<Pair>,
    /// Read when an object first needs it.
    real_size: OnceCell<Option<Pair>>,
}

impl Tileset {
    /// `file` is the one that holds the element.
    pub fn read(element: &Element, file: &Path, enums: &Enums) -> Self {
        let name: String = quoted(element.attribute("name").unwrap_or_default());
        let pixels = |owner: &Element, key: &str| f64::from(owner.integer(key).unwrap_or(0));
        let tile = |tile: &Element| -> Option<(u32, Tile)> {
            let id: u32 = tile.integer("id").unwrap_or(0).try_into().ok()?;
            let owner = Subject(format!("tile {id} of tileset {name}"));
            let tile = Tile {
                class: tile.class().unwrap_or_default().into(),
                properties: Rc::new(PropertySet::of(tile, enums).owned_by(owner)),
                picture: Picture::of(tile, file),
                cropped_size: size(tile, ["width", "height"]),
            };
            Some((id, tile))
        };
        Self {
            tile_size: size(element, ["tilewidth", "tileheight"]),
            margin: pixels(element, "margin").max(0.0),
            spacing: pixels(element, "spacing").max(0.0),
            sheet: Picture::of(element, file),
            offset: (element.child("tileoffset"))
                .map_or([0.0; 2], |offset: &Element| ["x", "y"].map(|key| pixels(offset, key))),
            anchor: anchor(element.attribute("objectalignment")),
            keeps_aspect: element.attribute("fillmode") == Some("preserve-aspect-fit"),
            tiles: element.children_named("tile").filter_map(tile).collect(),
        }
    }

    /// Nothing if there is no such tile, or no telling how large its picture is.
    fn size_of_tile(&self, id: u32, files: &mut Files) -> Option<Pair> {
        if let Some(Tile { picture: Some(picture), cropped_size, .. }) = self.tiles.get(&id) {
            return cropped_size.or_else(|| picture.size(files));
        }
        let tile_size: Pair = self.tile_size?;
        let Some(sheet) = self.sheet.as_ref()?.size(files) else { return Some(tile_size) };
        let count = |axis: usize| -> f64 {
            let room: f64 = sheet[axis] - self.margin + self.spacing;
            (room / (tile_size[axis] + self.spacing)).floor().max(0.0)
        };
        (f64::from(id) < count(0) * count(1)).then_some(tile_size)
    }
}

impl Picture {
    fn of(owner: &Element, file: &Path) -> Option<Self> {
        let image: &Element = owner.child("image").filter(|image| !image.attributes.is_empty())?;
        Some(Self {
            path: image.attribute("source").map(|source: &str| files::beside(file, source)),
            saved_size: size(image, ["width", "height"]),
            real_size: OnceCell::new(),
        })
    }

    /// Tiled goes by the picture itself, which may have changed since its size was saved.
    fn size(&self, files: &mut Files) -> Option<Pair> {
        let real: Option<Pair> =
            *self.real_size.get_or_init(|| files.picture_size(self.path.as_ref()?));
        real.filter(|size: &Pair| !size.contains(&0.0)).or(self.saved_size)
    }
}

fn size(element: &Element, keys: [&str; 2]) -> Option<Pair> {
    let side = |key: &str| element.integer(key).filter(|side: &i32| *side > 0).map(f64::from);
    Some([side(keys[0])?, side(keys[1])?])
}

fn anchor(alignment: Option<&str>) -> Pair {
    match alignment {
        Some("topleft") => [0.0, 0.0],
        Some("top") => [0.5, 0.0],
        Some("topright") => [1.0, 0.0],
        Some("left") => [0.0, 0.5],
        Some("center") => [0.5, 0.5],
        Some("right") => [1.0, 0.5],
        Some("bottom") => [0.5, 1.0],
        Some("bottomright") => [1.0, 1.0],
        _ => [0.0, 1.0],
    }
}

/// The tile that an object shows.
#[derive(Clone)]
pub(super) struct TileReference {
    tileset: Rc<Tileset>,
    id: u32,
    is_flipped_diagonally: bool,
}

impl TileReference {
    /// Nothing for the empty tile, or for an ID that comes before every tileset.
    pub fn find(global_id: u32, tilesets: &Tilesets) -> Option<Result<Self>> {
        let id: u32 = global_id & ID_BITS;
        let (first_id, tileset) = tilesets.range(..=id).next_back().filter(|_| id != 0)?;
        Some(tileset.clone().map(|tileset: Rc<Tileset>| Self {
            tileset,
            id: id - first_id,
            is_flipped_diagonally: global_id & FLIPPED_DIAGONALLY != 0,
        }))
    }

    /// A sheet lists only the tiles that have something to say.
    pub fn tile(&self) -> Option<&Tile> {
        self.tileset.tiles.get(&self.id)
    }

    /// The top left and the size of the picture on an object of this size, measured from the
    /// object's position before it is turned. A side of zero is as long as the tile's.
    pub fn drawn_box(&self, object_size: Pair, files: &mut Files) -> (Pair, Pair) {
        let Tileset { offset, anchor, keeps_aspect, .. } = *self.tileset;
        let needs_tile: bool = object_size.contains(&0.0) || offset != [0.0; 2] || keeps_aspect;
        let tile_size: Option<Pair> =
            needs_tile.then(|| self.tileset.size_of_tile(self.id, files)).flatten();
        let natural: Pair = tile_size.unwrap_or(object_size);
        let frame: Pair = by_axis(|axis| match object_size[axis] {
            0.0 => natural[axis],
            side => side,
        });
        let mut centre: Pair = by_axis(|axis| (0.5 - anchor[axis]) * frame[axis]);
        let mut size: Pair = frame;
        if let Some(tile_size) = tile_size {
            let mut scale: Pair = by_axis(|axis| frame[axis] / tile_size[axis]);
            if keeps_aspect {
                scale = [scale[0].min(scale[1]); 2];
                size = by_axis(|axis| tile_size[axis] * scale[axis]);
            }
            centre = by_axis(|axis| centre[axis] + offset[axis] * scale[axis]);
        }
        if self.is_flipped_diagonally {
            // The frame's bottom left stays where it is.
            centre = centre.map(|coordinate: f64| coordinate + (frame[1] - frame[0]) / 2.0);
            size.reverse();
        }
        (by_axis(|axis| centre[axis] - size[axis] / 2.0), size)
    }
}

fn by_axis(value: impl Fn(usize) -> f64) -> Pair {
    [value(0), value(1)]
}
