//! The tiles' labels, packed into bytes that are the same in memory and in a file.
//!
//! All numbers are little-endian. A tile that serves no spot is its first field alone.
//!
//! | Field | Bytes |
//! | --- | --- |
//! | The spots served | 8 |
//! | The unit of its least distances, an `f32` | 4 |
//! | How many words, hubs and views follow | 2 each |
//! | The bits in a way's node, and in a whole way | 1 each |
//! | A bit for each word of 64 hubs of the scene, set if the tile has it | 8 for each 4096 corners |
//! | Words: a bit for each hub, and how many are set in earlier words | 8 + 2 each |
//! | Hubs, and one more to end the last: the least distance from the tile, and the first way | 2 + 2 each |
//! | Views: the spots that surely see a corner and, unless spots are points, those that may | 8 or 16 each |
//! | Ways: a node of the hub's tree, below the number of the view of its corner | Bits, end to end |

use alloc::vec;
use alloc::vec::Vec;

/// Lets the last way be read as a whole `u64`.
const PADDING: usize = 8;
const LONGEST_WAY: u32 = 32;

/// Which spots see a corner.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct View {
    /// From every point.
    pub surely: u64,
    /// Only a trace can tell.
    pub doubtful: u64,
}

/// One way to a hub, before it is packed.
#[derive(Clone, Copy)]
pub struct Exit {
    pub hub: u16,
    /// The place in the hub's tree of the corner through which it leaves the tile.
    pub node: u16,
    pub view: View,
    /// No point of the tile is nearer to the hub this way.
    pub least_distance: f32,
}

/// What all the tiles of an index share.
#[derive(Clone, Copy, Debug)]
pub struct Format {
    groups: usize,
    words_per_view: usize,
}

impl Format {
    pub fn new(corners: usize, spots_are_points: bool) -> Self {
        Self {
            groups: corners.div_ceil(64 * 64),
            words_per_view: if spots_are_points { 1 } else { 2 },
        }
    }

    /// A label with too many ways to number serves nothing.
    pub fn pack(self, served: u64, exits: &mut [Exit]) -> Vec<u8> {
        if served == 0 || exits.len() > usize::from(u16::MAX) {
            return 0_u64.to_le_bytes().into();
        }
        exits.sort_by_key(|exit: &Exit| exit.hub);
        let mut views: Vec<View> = exits.iter().map(|exit: &Exit| exit.view).collect();
        views.sort_unstable();
        views.dedup();
        let farthest: f32 = exits.iter().map(|exit: &Exit| exit.least_distance).fold(1.0, f32::max);
        let unit: f32 = farthest / f32::from(u16::MAX);
        let node_bits: u32 =
            bits_for(exits.iter().map(|exit| exit.node.into()).fold(0, usize::max));
        let way_bits: u32 = node_bits + bits_for(views.len().saturating_sub(1));

        let mut groups: Vec<u64> = vec![0; self.groups];
        let mut words: Vec<u8> = Vec::new();
        let mut hubs: Vec<[u16; 2]> = Vec::new();
        let mut first_way: u16 = 0;
        for in_word in exits.chunk_by(|one: &Exit, other: &Exit| one.hub / 64 == other.hub / 64) {
            let word: usize = usize::from(in_word[0].hub / 64);
            groups[word / 64] |= 1 << (word % 64);
            let bits: u64 = in_word.iter().fold(0, |bits, exit| bits | 1 << (exit.hub % 64));
            words.extend(bits.to_le_bytes());
            words.extend((hubs.len() as u16).to_le_bytes());
            for ways in in_word.chunk_by(|one: &Exit, other: &Exit| one.hub == other.hub) {
                let least: f32 = ways.iter().map(|way| way.least_distance).fold(farthest, f32::min);
                hubs.push([(least / unit) as u16, first_way]);
                first_way += ways.len() as u16;
            }
        }

        let mut bytes: Vec<u8> = served.to_le_bytes().into();
        bytes.extend(unit.to_le_bytes());
        for count in [words.len() / size_of::<Word>(), hubs.len(), views.len()] {
            bytes.extend((count as u16).to_le_bytes());
        }
        bytes.extend([node_bits as u8, way_bits as u8]);
        bytes.extend(groups.into_iter().flat_map(u64::to_le_bytes));
        bytes.extend(words);
        bytes.extend(hubs.into_iter().chain([[0, first_way]]).flatten().flat_map(u16::to_le_bytes));
        for view in &views {
            let spots = [view.surely, view.doubtful].into_iter().take(self.words_per_view);
            bytes.extend(spots.flat_map(u64::to_le_bytes));
        }
        let (mut waiting, mut count): (u64, u32) = (0, 0);
        for exit in &*exits {
            let view: usize = views.partition_point(|view: &View| *view < exit.view);
            waiting |= ((view as u64) << node_bits | u64::from(exit.node)) << count;
            count += way_bits;
            bytes.extend_from_slice(&waiting.to_le_bytes()[..count as usize / 8]);
            (waiting, count) = (waiting >> (count / 8 * 8), count % 8);
        }
        bytes.extend((count > 0).then_some(waiting as u8));
        bytes
    }
}

fn bits_for(most: usize) -> u32 {
    usize::BITS - most.leading_zeros()
}

#[derive(Clone, Debug)]
pub struct Tiles {
    format: Format,
    bytes: Vec<u8>,
    /// May stop short of the last tile.
    starts: Vec<u32>,
}

impl Tiles {
    /// Takes packed tiles that lie end to end. `None` unless there are `count`, and each is sound.
    pub fn new(format: Format, count: usize, mut bytes: Vec<u8>) -> Option<Self> {
        let end: usize = bytes.len();
        bytes.reserve_exact(PADDING);
        bytes.extend([0; PADDING]);
        bytes.shrink_to_fit();
        let mut starts: Vec<u32> = Vec::with_capacity(count);
        let mut start: usize = 0;
        for _ in 0..count {
            starts.push(start.try_into().ok()?);
            let rest: &[u8] = bytes.get(start..end)?;
            start += if *rest.first_chunk()? == [0; 8] {
                8
            } else {
                let tile: Tile = Tile::read(format, rest)?;
                rest.len() - tile.ways.len() + tile.bytes_of_ways_if_sound()?
            };
        }
        (start == end).then_some(Self { format, bytes, starts })
    }

    pub fn none(format: Format) -> Self {
        Self { format, bytes: vec![0; PADDING], starts: Vec::new() }
    }

    pub fn count(&self) -> usize {
        self.starts.len()
    }

    /// As [`new`](Self::new) takes them.
    pub fn packed(&self) -> &[u8] {
        &self.bytes[..self.bytes.len() - PADDING]
    }

    /// The tile, if it serves the spot.
    #[inline(always)]
    pub fn serving(&self, tile: usize, spot: u64) -> Option<Tile<'_>> {
        let bytes: &[u8] = &self.bytes[*self.starts.get(tile)? as usize..];
        if u64::from_le_bytes(*bytes.first_chunk()?) & spot == 0 {
            return None;
        }
        Tile::read(self.format, bytes)
    }

    pub fn heap_bytes(&self) -> usize {
        self.bytes.len() + size_of_val(&self.starts[..])
    }
}

type Word = [u8; 10];

pub struct Tile<'a> {
    unit: f32,
    node_bits: u32,
    way_bits: u32,
    words_per_view: usize,
    groups: &'a [[u8; 8]],
    words: &'a [Word],
    hubs: &'a [[u8; 4]],
    views: &'a [[u8; 8]],
    /// Runs on into the later tiles.
    ways: &'a [u8],
}

impl<'a> Tile<'a> {
    #[inline(always)]
    fn read(format: Format, bytes: &'a [u8]) -> Option<Self> {
        let (head, mut rest): (&[u8; 20], &[u8]) = bytes.split_first_chunk()?;
        let count = |at: usize| -> usize { u16::from_le_bytes([head[at], head[at + 1]]).into() };
        Some(Self {
            unit: f32::from_le_bytes([head[8], head[9], head[10], head[11]]),
            node_bits: head[18].into(),
            way_bits: head[19].into(),
            words_per_view: format.words_per_view,
            groups: take(&mut rest, format.groups)?,
            words: take(&mut rest, count(12))?,
            hubs: take(&mut rest, count(14) + 1)?,
            views: take(&mut rest, count(16) * format.words_per_view)?,
            ways: rest,
        })
    }

    /// Checks all that the other methods take on trust.
    fn bytes_of_ways_if_sound(&self) -> Option<usize> {
        let words: u32 =
            self.groups.iter().map(|bits| u64::from_le_bytes(*bits).count_ones()).sum();
        let hubs: usize = (0..self.words.len()).try_fold(0, |hubs: usize, word: usize| {
            let (bits, before): (u64, usize) = self.word(word);
            (before == hubs).then_some(hubs + bits.count_ones() as usize)
        })?;
        let is_sound: bool = words as usize == self.words.len()
            && hubs + 1 == self.hubs.len()
            && (0..hubs).all(|entry: usize| self.first_way(entry) < self.first_way(entry + 1))
            && self.node_bits <= self.way_bits
            && self.way_bits <= LONGEST_WAY;
        is_sound.then(|| (self.first_way(hubs) * self.way_bits as usize).div_ceil(8))
    }

    /// Offers `visit` each hub that both tiles have, with its entry in each.
    #[inline(always)]
    pub fn share(&self, other: &Self, mut visit: impl FnMut(usize, [usize; 2])) {
        let below =
            |bits: u64, bit: u32| -> usize { (bits & ((1 << bit) - 1)).count_ones() as usize };
        let mut passed: [usize; 2] = [0; 2];
        for (group, (own, others)) in self.groups.iter().zip(other.groups).enumerate() {
            let (own, others): (u64, u64) = (u64::from_le_bytes(*own), u64::from_le_bytes(*others));
            for word in ones(own & others) {
                let (own, own_before): (u64, usize) = self.word(passed[0] + below(own, word));
                let (others, before): (u64, usize) = other.word(passed[1] + below(others, word));
                for bit in ones(own & others) {
                    let hub: usize = (group * 64 + word as usize) * 64 + bit as usize;
                    visit(hub, [own_before + below(own, bit), before + below(others, bit)]);
                }
            }
            passed =
                [passed[0] + own.count_ones() as usize, passed[1] + others.count_ones() as usize];
        }
    }

    /// No point of the tile is nearer to the entry's hub.
    #[inline(always)]
    pub fn least_distance(&self, entry: usize) -> f32 {
        let [low, high, ..] = self.hubs[entry];
        f32::from(u16::from_le_bytes([low, high])) * self.unit
    }

    /// An entry's ways end where the next one's begin.
    #[inline(always)]
    pub fn first_way(&self, entry: usize) -> usize {
        let [.., low, high] = self.hubs[entry];
        u16::from_le_bytes([low, high]).into()
    }

    /// A way's node, and the view of its corner.
    #[inline(always)]
    pub fn way(&self, way: usize) -> Option<(usize, View)> {
        let start: usize = way * self.way_bits as usize;
        let bits: u64 =
            u64::from_le_bytes(*self.ways.get(start / 8..)?.first_chunk()?) >> (start % 8);
        let view: usize = ((bits & ((1 << self.way_bits) - 1)) >> self.node_bits) as usize;
        let spots =
            |word: usize| -> Option<u64> { self.views.get(word).copied().map(u64::from_le_bytes) };
        let view: View = if self.words_per_view == 1 {
            View { surely: spots(view)?, doubtful: 0 }
        } else {
            View { surely: spots(view.checked_mul(2)?)?, doubtful: spots(2 * view + 1)? }
        };
        Some(((bits & ((1 << self.node_bits) - 1)) as usize, view))
    }

    #[inline(always)]
    fn word(&self, word: usize) -> (u64, usize) {
        let [bits @ .., low, high] = self.words[word];
        (u64::from_le_bytes(bits), u16::from_le_bytes([low, high]).into())
    }
}

/// Takes `count` records off the front of `bytes`.
#[inline(always)]
pub fn take<'a, const SIZE: usize>(bytes: &mut &'a [u8], count: usize) -> Option<&'a [[u8; SIZE]]> {
    Some(bytes.split_off(..count.checked_mul(SIZE)?)?.as_chunks().0)
}

#[inline(always)]
fn ones(mut bits: u64) -> impl Iterator<Item = u32> {
    core::iter::from_fn(move || {
        let bit: u32 = (bits != 0).then(|| bits.trailing_zeros())?;
        bits &= bits - 1;
        Some(bit)
    })
}
