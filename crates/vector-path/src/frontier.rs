//! The queue of A*: a binary heap that holds each task at most once, so its size has a bound.

use alloc::vec;
use alloc::vec::Vec;

use crate::sweep::QUARTERS;
use crate::work::{Work, price};

/// Something to do once every shorter way has been ruled out.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Task {
    /// Follow the links of a corner that has been reached.
    Expand(u32),
    /// Test whether the start sees a corner.
    Sight(u32),
    /// Look further into a quarter of the view from the start.
    Look(u32),
}

#[derive(Clone, Copy, Debug)]
struct Entry {
    estimate: u64,
    task: Task,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Frontier {
    heap: Vec<Entry>,
    /// Where in the heap each corner's `Expand` is.
    places: Vec<u32>,
}

impl Frontier {
    pub fn reset(&mut self, corners: usize) {
        self.heap.clear();
        self.heap.reserve(2 * corners + QUARTERS);
        if self.places.len() < corners {
            self.places = vec![0; corners];
        }
    }

    #[inline(always)]
    pub fn insert(&mut self, task: Task, estimate: u64, work: &mut Work) {
        let entry = Entry { estimate, task };
        self.heap.push(entry);
        self.raise(self.heap.len() - 1, entry, work);
    }

    /// Lowers the estimate of a corner's `Expand` by `gain`.
    #[inline(always)]
    pub fn improve(&mut self, corner: usize, gain: u64, work: &mut Work) {
        let place: usize = self.places[corner] as usize;
        let entry: Entry = self.heap[place];
        self.raise(place, Entry { estimate: entry.estimate - gain, ..entry }, work);
    }

    /// Takes out the task with the least estimate.
    pub fn pop(&mut self, work: &mut Work) -> Option<Task> {
        let best: Task = self.heap.first()?.task;
        let last: Entry = self.heap.pop()?;
        let heap: &mut [Entry] = &mut self.heap;
        let places: &mut [u32] = &mut self.places;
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
        Some(best)
    }

    fn raise(&mut self, mut place: usize, entry: Entry, work: &mut Work) {
        let heap: &mut [Entry] = &mut self.heap;
        let places: &mut [u32] = &mut self.places;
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
    if let Task::Expand(corner) = entry.task {
        places[corner as usize] = place as u32;
    }
}
