//! The queue of A*: a binary heap that holds each corner at most once, so its size has a bound.

use alloc::vec::Vec;

use crate::work::{Work, price};

#[derive(Clone, Copy, Debug)]
struct Entry {
    estimate: u64,
    corner: u32,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Frontier {
    heap: Vec<Entry>,
    /// Each queued corner's place in the heap.
    places: Vec<u32>,
}

impl Frontier {
    pub fn reset(&mut self, corners: usize) {
        self.heap.clear();
        self.heap.reserve(corners);
        self.places.resize(corners, 0);
    }

    #[inline(always)]
    pub fn insert(&mut self, corner: usize, estimate: u64, work: &mut Work) {
        let entry: Entry = Entry { estimate, corner: corner as u32 };
        self.heap.push(entry);
        self.raise(self.heap.len() - 1, entry, work);
    }

    /// Lowers the estimate of a queued corner by `gain`.
    #[inline(always)]
    pub fn improve(&mut self, corner: usize, gain: u64, work: &mut Work) {
        let place: usize = self.places[corner] as usize;
        self.raise(
            place,
            Entry { estimate: self.heap[place].estimate - gain, corner: corner as u32 },
            work,
        );
    }

    /// Takes out the corner with the least estimate.
    pub fn pop(&mut self, work: &mut Work) -> Option<usize> {
        let best: u32 = self.heap.first()?.corner;
        let last: Entry = self.heap.pop()?;
        let (heap, places): (&mut [Entry], &mut [u32]) = (&mut self.heap, &mut self.places);
        let mut place: usize = 0;
        while let Some(left) = heap.get(2 * place + 1) {
            work.charge(price::HEAP_LEVEL);
            let right_wins: bool =
                heap.get(2 * place + 2).is_some_and(|right: &Entry| right.estimate < left.estimate);
            let child: usize = 2 * place + 1 + usize::from(right_wins);
            if last.estimate <= heap[child].estimate {
                break;
            }
            put(heap, places, place, heap[child]);
            place = child;
        }
        if !heap.is_empty() {
            put(heap, places, place, last);
        }
        Some(best as usize)
    }

    fn raise(&mut self, mut place: usize, entry: Entry, work: &mut Work) {
        let (heap, places): (&mut [Entry], &mut [u32]) = (&mut self.heap, &mut self.places);
        while place > 0 && entry.estimate < heap[(place - 1) / 2].estimate {
            work.charge(price::HEAP_LEVEL);
            put(heap, places, place, heap[(place - 1) / 2]);
            place = (place - 1) / 2;
        }
        put(heap, places, place, entry);
    }
}

#[inline(always)]
fn put(heap: &mut [Entry], places: &mut [u32], place: usize, entry: Entry) {
    heap[place] = entry;
    places[entry.corner as usize] = place as u32;
}
