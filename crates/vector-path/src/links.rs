//! Each corner's list of links.
//!
//! The lists share a few pages. Freeing a vector for each would take a handset a whole event, and
//! one vector for all would need three times their memory while it grew.

use alloc::vec::Vec;
use core::ops::Index;

use crate::length::Length;

/// [`Scene::EDGE_LIMIT`] keeps corner numbers within this, and any one length fits the other bits.
const CORNER_BITS: u32 = 22;
/// The room that a list gets at first. It moves to twice the room whenever it is full.
const FIRST_ROOM: usize = 8;
/// The links on a page, unless one list needs more.
const PAGE: usize = 512;

/// One direction of an edge: its far corner and its length, packed because handsets are small.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Link(u64);

impl Link {
    pub fn new(corner: usize, length: Length) -> Self {
        Self(length.0 << CORNER_BITS | corner as u64)
    }

    #[inline(always)]
    pub fn corner(self) -> usize {
        (self.0 & ((1 << CORNER_BITS) - 1)) as usize
    }

    #[inline(always)]
    pub fn length(self) -> Length {
        Length(self.0 >> CORNER_BITS)
    }
}

/// Where a list lies.
#[derive(Clone, Copy, Debug, Default)]
struct Span {
    page: u32,
    start: u32,
    length: u32,
    room: u32,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Links {
    spans: Vec<Span>,
    pages: Vec<Vec<Link>>,
    /// The places that lists have left, by the logarithm of their room.
    spare: Vec<Vec<Span>>,
}

impl Links {
    /// How many corners there are.
    #[inline(always)]
    pub fn len(&self) -> usize {
        self.spans.len()
    }

    pub fn add_corner(&mut self) {
        self.spans.push(Span::default());
    }

    /// Lists of these lengths that lie end to end, with no spare room.
    #[cfg(feature = "std")]
    pub fn packed(
        lengths: impl Iterator<Item = usize>,
        mut links: impl Iterator<Item = Link>,
    ) -> Self {
        let mut packed: Self = Self::default();
        packed.spare.resize_with(u32::BITS as usize, Vec::new);
        let mut page: Vec<Link> = Vec::new();
        for length in lengths {
            if page.len() > 64 * PAGE {
                packed.pages.push(core::mem::take(&mut page));
            }
            let (start, room): (u32, u32) = (page.len() as u32, length as u32);
            packed.spans.push(Span { page: packed.pages.len() as u32, start, length: room, room });
            page.extend(links.by_ref().take(length));
        }
        packed.pages.push(page);
        packed.pages.iter_mut().for_each(Vec::shrink_to_fit);
        packed.spans.shrink_to_fit();
        packed
    }

    pub fn push(&mut self, corner: usize, link: Link) {
        if self.spans[corner].length == self.spans[corner].room {
            self.make_room(corner);
        }
        let span: &mut Span = &mut self.spans[corner];
        self.pages[span.page as usize][(span.start + span.length) as usize] = link;
        span.length += 1;
    }

    pub fn retain(&mut self, corner: usize, mut keeps: impl FnMut(Link) -> bool) {
        let span: &mut Span = &mut self.spans[corner];
        let Some(page) = self.pages.get_mut(span.page as usize) else { return };
        let list: &mut [Link] = &mut page[span.start as usize..][..span.length as usize];
        span.length = 0;
        for index in 0..list.len() {
            if keeps(list[index]) {
                list[span.length as usize] = list[index];
                span.length += 1;
            }
        }
    }

    pub fn clear(&mut self, corner: usize) {
        let span: Span = core::mem::take(&mut self.spans[corner]);
        if let Some(size) = span.room.checked_ilog2() {
            self.spare[size as usize].push(span);
        }
    }

    pub fn heap_bytes(&self) -> usize {
        let links: usize = self.pages.iter().map(Vec::capacity).sum();
        size_of_val(&self.spans[..]) + links * size_of::<Link>()
    }

    #[inline(never)]
    fn make_room(&mut self, corner: usize) {
        let old: Span = self.spans[corner];
        let new: Span = self.allocate((2 * old.room as usize).max(FIRST_ROOM));
        for index in 0..old.length as usize {
            self.pages[new.page as usize][new.start as usize + index] = self[corner][index];
        }
        self.clear(corner);
        self.spans[corner] = Span { length: old.length, ..new };
    }

    fn allocate(&mut self, room: usize) -> Span {
        let size = room.ilog2() as usize;
        self.spare.resize_with(self.spare.len().max(size + 1), Vec::new);
        if let Some(span) = self.spare[size].pop() {
            return span;
        }
        if self.pages.last().is_none_or(|page: &Vec<Link>| page.len() + room > page.capacity()) {
            self.pages.push(Vec::with_capacity(room.max(PAGE)));
        }
        let page: usize = self.pages.len() - 1;
        let start: usize = self.pages[page].len();
        self.pages[page].resize(start + room, Link(0));
        Span { page: page as u32, start: start as u32, length: 0, room: room as u32 }
    }
}

impl Index<usize> for Links {
    type Output = [Link];

    #[inline(always)]
    fn index(&self, corner: usize) -> &[Link] {
        let Span { page, start, length, .. } = self.spans[corner];
        self.pages.get(page as usize).map_or(&[], |page| &page[start as usize..][..length as usize])
    }
}
