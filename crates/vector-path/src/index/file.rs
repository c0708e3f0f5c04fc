//! An index as a file. All numbers are little-endian.
//!
//! | Field | Bytes |
//! | --- | --- |
//! | [`MAGIC`] and the version | 8 + 4 |
//! | The scene's digest | 8 |
//! | How many corners, hubs and tiles there are, and the power of two by which tiles are coarser | 4 each |
//! | Corners: the point, the two sides of the solid, and how many links | 7 times 4 each |
//! | Links: the far corner | 4 each |
//! | The size of each hub's tree | 2 each |
//! | The trees' nodes: corner, parent and distance | 2 + 2 + 4 each |
//! | The tiles, as [`tile`](super::tile) packs them and [`Spots`] lays them out | The rest |
//! | XXH3 of all before it | 8 |

use alloc::vec;
use alloc::vec::Vec;
use core::iter::repeat_n;

use thiserror::Error;
use xxhash_rust::xxh3::xxh3_64;

use super::routes::{Routes, Waypoint};
use super::spots::{MOST_COARSENING, Spots};
use super::tile::{Format, Tiles, take};
use crate::corner::Corner;
use crate::geometry::{COORDINATE_LIMIT, Point, Vector, Wedge};
use crate::length::Length;
use crate::links::{Link, Links};
use crate::scene::Scene;
use crate::table::Table;
use crate::wall::Wall;

const MAGIC: &[u8; 8] = b"VECPATH\x1A";
const VERSION: u32 = 1;

/// Why bytes were refused as an index.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Error)]
#[non_exhaustive]
pub enum LoadError {
    /// They are some other kind of file.
    #[error("not a vector-path index")]
    NotAnIndex,
    /// They are in a format of this number, which this release does not know.
    #[error("the index is in format {0}, and this release reads format {VERSION}")]
    UnknownVersion(u32),
    /// They were cut short or changed. This names the part that shows it.
    #[error("the index is damaged: there is a fault in its {0}")]
    Damaged(&'static str),
    /// The scene's bounds or outlines differ from those that the index was built for.
    #[error("the index was made for another scene, or for another agent")]
    OtherScene,
}

pub fn write(table: &Table, spots: &Spots, routes: &Routes, tiles: &Tiles) -> Vec<u8> {
    let corners: usize = table.links.len();
    let mut bytes: Vec<u8> =
        Vec::with_capacity(table.memory_bytes() + routes.heap_bytes() + tiles.heap_bytes());
    bytes.extend(MAGIC);
    bytes.extend(VERSION.to_le_bytes());
    bytes.extend(digest(table.scene()).to_le_bytes());
    let power: u32 = spots.shift - Spots::over(table.scene().bounds()).shift;
    for count in [corners, routes.starts.len().saturating_sub(1), tiles.count(), power as usize] {
        bytes.extend((count as u32).to_le_bytes());
    }
    for (index, Corner { point, solid }) in table.corners.slots.iter().enumerate() {
        for Vector { x, y } in [point.vector(), solid.first, solid.last] {
            bytes.extend([x as i32, y as i32].into_iter().flat_map(i32::to_le_bytes));
        }
        bytes.extend((table.links[index].len() as u32).to_le_bytes());
    }
    for link in (0..corners).flat_map(|corner: usize| &table.links[corner]) {
        bytes.extend((link.corner() as u32).to_le_bytes());
    }
    for ends in routes.starts.windows(2) {
        bytes.extend(((ends[1] - ends[0]) as u16).to_le_bytes());
    }
    for Waypoint { corner, parent, distance } in &routes.waypoints {
        let bits =
            u64::from(*corner) | u64::from(*parent) << 16 | u64::from(distance.to_bits()) << 32;
        bytes.extend(bits.to_le_bytes());
    }
    bytes.extend_from_slice(tiles.packed());
    bytes.extend(xxh3_64(&bytes).to_le_bytes());
    bytes
}

pub fn read(scene: Scene, file: &[u8]) -> Result<(Table, Spots, Routes, Tiles), LoadError> {
    let mut bytes: &[u8] = file.strip_prefix(MAGIC).ok_or(LoadError::NotAnIndex)?;
    let version: u32 =
        u32::from_le_bytes(take(&mut bytes, 1).ok_or(LoadError::Damaged("length"))?[0]);
    if version != VERSION {
        return Err(LoadError::UnknownVersion(version));
    }
    let (mut bytes, checksum): (&[u8], &[u8; 8]) =
        bytes.split_last_chunk().ok_or(LoadError::Damaged("length"))?;
    if xxh3_64(&file[..file.len() - checksum.len()]).to_le_bytes() != *checksum {
        return Err(LoadError::Damaged("checksum"));
    }
    if take(&mut bytes, 1).ok_or(LoadError::Damaged("length"))? != [digest(&scene).to_le_bytes()] {
        return Err(LoadError::OtherScene);
    }
    let counts: &[[u8; 4]] = take(&mut bytes, 4).ok_or(LoadError::Damaged("length"))?;
    let [corners, hubs, tiles, power]: [usize; 4] =
        [0, 1, 2, 3].map(|place| u32::from_le_bytes(counts[place]) as usize);
    let finest: Spots = Spots::over(scene.bounds());
    if power > MOST_COARSENING as usize {
        return Err(LoadError::Damaged("tiles"));
    }
    let spots: Spots = finest.coarser(scene.bounds(), power as u32);
    let (corners, lengths): (Vec<Corner>, Vec<usize>) =
        read_corners(&mut bytes, corners, &scene).ok_or(LoadError::Damaged("corners"))?;
    let points: Vec<Point> = corners.iter().map(|corner: &Corner| corner.point).collect();
    let links: Links =
        read_links(&mut bytes, &points, &lengths).ok_or(LoadError::Damaged("links"))?;
    let routes: Routes = read_routes(&mut bytes, hubs, points).ok_or(LoadError::Damaged("hubs"))?;
    let tiles: Tiles = (tiles <= spots.tiles.cell_count() && (tiles == 0 || hubs == corners.len()))
        .then(|| Tiles::new(Format::new(corners.len(), spots.are_points()), tiles, bytes.into()))
        .flatten()
        .ok_or(LoadError::Damaged("tiles"))?;
    Ok((Table::restored(scene, &corners, links), spots, routes, tiles))
}

/// The corners, and how many links each has.
fn read_corners(
    bytes: &mut &[u8],
    count: usize,
    scene: &Scene,
) -> Option<(Vec<Corner>, Vec<usize>)> {
    let records: &[[u8; 28]] = take(bytes, count).filter(|_| count <= scene.edge_count())?;
    let corner = |record: &[u8; 28]| -> Option<(Corner, usize)> {
        let number = |place: usize| -> i32 { i32::from_le_bytes(record.as_chunks().0[place]) };
        let [point, first, last]: [Point; 3] =
            [0, 2, 4].map(|at| Point::new(number(at), number(at + 1)));
        let solid = Wedge { first: first.vector(), last: last.vector() };
        let is_sound: bool = scene.bounds().contains(point)
            && (2..6).all(|place| number(place).unsigned_abs() <= 2 * COORDINATE_LIMIT as u32)
            && solid.is_convex();
        let links: usize = usize::try_from(number(6)).ok().filter(|links| *links < count)?;
        is_sound.then_some((Corner { point, solid }, links))
    };
    records.iter().map(corner).collect()
}

fn read_links(bytes: &mut &[u8], points: &[Point], lengths: &[usize]) -> Option<Links> {
    let total: usize = lengths.iter().try_fold(0, |sum: usize, length| sum.checked_add(*length))?;
    let ends = take(bytes, total)?.iter().map(|far: &[u8; 4]| u32::from_le_bytes(*far) as usize);
    let starts = points.iter().zip(lengths).flat_map(|(point, length)| repeat_n(*point, *length));
    let link = |(near, far): (Point, usize)| Link::new(far, Length::between(near, points[far]));
    (ends.clone().all(|far: usize| far < points.len()))
        .then(|| Links::packed(lengths.iter().copied(), starts.zip(ends).map(link)))
}

fn read_routes(bytes: &mut &[u8], hubs: usize, corners: Vec<Point>) -> Option<Routes> {
    let mut starts: Vec<u32> = vec![0];
    for size in take(bytes, hubs).filter(|_| hubs <= corners.len().min(u16::MAX.into()))? {
        starts.push(starts.last()? + u32::from(u16::from_le_bytes(*size)));
    }
    let waypoint = |record: &[u8; 8]| -> Waypoint {
        let bits: u64 = u64::from_le_bytes(*record);
        let distance: f32 = f32::from_bits((bits >> 32) as u32);
        Waypoint { corner: bits as u16, parent: (bits >> 16) as u16, distance }
    };
    let waypoints: Vec<Waypoint> =
        take(bytes, starts[hubs] as usize)?.iter().map(waypoint).collect();
    Some(Routes { corners, waypoints, starts }).filter(Routes::is_sound)
}

/// Of the bounds and the outlines, whatever the order in which they came.
fn digest(scene: &Scene) -> u64 {
    let obstacles = (0..scene.obstacles.len()).flat_map(|obstacle: usize| scene.walls_of(obstacle));
    scene.bounding_walls().iter().chain(obstacles).fold(0, |sum: u64, wall: &Wall| {
        let ends: [i32; 4] = [wall.from.x, wall.from.y, wall.to.x, wall.to.y];
        sum.wrapping_add(xxh3_64(ends.map(i32::to_le_bytes).as_flattened()))
    })
}
