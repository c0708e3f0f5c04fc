//! Making and freeing blocks and objects.

use crate::addresses::{self, MEMORY_START};
use crate::codes::{ECLASSNOTSUPPORT, SUCCESS};
use crate::fault::{Answer, Fault, Outcome};
use crate::guest::Width;
use crate::machine::{Args, Machine, Slot, slot};
use crate::objects::{Callback, Object, Part};

const MAX_OBJECTS: usize = 4096;
/// Memory is taken from the handset in such steps.
const PAGE_BYTES: u32 = 4096;
/// Phones let a program write past its last block, and real ones do, with a 16-bit index.
const SLACK_BYTES: u32 = 0x1_0000;
const BLOCK_CYCLES: u64 = 50;
/// In a size, it says that the block need not be cleared.
const NO_ZEROING: u32 = 1 << 31;

/// The first two of every interface.
pub(crate) const ADD_REF: Slot = slot("AddRef", add_ref);
pub(crate) const RELEASE: Slot = slot("Release", release);

impl Machine<'_> {
    /// A block of zeros, or null if there is no room.
    pub(crate) fn allocate(&mut self, length: u32) -> Answer {
        let length: u32 = length & !NO_ZEROING;
        let place: Option<(u32, u32)> = self.state.heap.place_for(length);
        let Some((address, end)) = place.filter(|(_, end)| *end <= self.memory_limit) else {
            return Ok(0);
        };
        self.charge(BLOCK_CYCLES + u64::from(length / 4))?;
        let grown: u32 = (end + SLACK_BYTES).next_multiple_of(PAGE_BYTES).min(self.memory_limit);
        if grown > self.memory.end() {
            if !self.host.take_memory((grown - self.memory.end()).into()) {
                return Ok(0);
            }
            self.memory.grow_to(grown);
        }
        self.memory.bytes_mut(address, end - address)?.fill(0);
        self.state.heap.take(address, length);
        Ok(address)
    }

    pub(crate) fn allocate_copy(&mut self, bytes: &[u8]) -> Answer {
        let block: u32 = self.allocate(bytes.len() as u32)?;
        self.give(block, bytes).map(|()| block)
    }

    pub(crate) fn allocate_string(&mut self, width: Width, units: &[u16]) -> Answer {
        let block: u32 = self.allocate((units.len() as u32 + 1) * width as u32)?;
        if block != 0 {
            self.put_string(width, block, u32::MAX, units)?;
        }
        Ok(block)
    }

    /// If there is no room, the block stays as it is and the answer is null.
    pub(crate) fn reallocate(&mut self, block: u32, length: u32) -> Answer {
        let length: u32 = length & !NO_ZEROING;
        if length == 0 {
            return self.free(block).map(|()| 0);
        }
        let old_length: u32 = self.state.heap.length_of(block).unwrap_or(0);
        let moved: u32 = self.allocate(length)?;
        if moved != 0 {
            let kept: Vec<u8> = self.read(block, old_length.min(length))?;
            self.write(moved, &kept)?;
            self.free(block)?;
        }
        Ok(moved)
    }

    /// Frees a block. An object, such as the bitmap that CONVERTBMP gives, loses a reference.
    pub(crate) fn free(&mut self, block: u32) -> Outcome<()> {
        if block == 0 || self.state.objects.contains_key(&block) {
            return self.release(block).map(drop);
        }
        self.charge(BLOCK_CYCLES)?;
        if !self.state.heap.free(block) {
            self.warn("was asked to free what is not a block of the heap")?;
        }
        Ok(())
    }

    /// The bytes that the module may have in all.
    pub(crate) fn total_memory(&self) -> u32 {
        self.memory_limit - MEMORY_START
    }

    /// An object with one reference, or null. `length` includes the word that leads to its table.
    pub(crate) fn create_within(&mut self, object: Object, length: u32) -> Answer {
        let has_room: bool = self.state.objects.len() < MAX_OBJECTS;
        let address: u32 = if has_room { self.allocate(length)? } else { 0 };
        if address != 0 {
            self.give_words(address, &[addresses::of_table(object.table())])?;
            self.state.objects.insert(address, (1, object));
        }
        Ok(address)
    }

    pub(crate) fn create(&mut self, object: Object) -> Answer {
        self.create_within(object, 4)
    }

    pub(crate) fn find<T: Part>(&mut self, address: u32) -> Option<&mut T> {
        T::of(&mut self.state.objects.get_mut(&address)?.1)
    }

    /// The object that a call needs.
    pub(crate) fn object<T: Part>(&mut self, address: u32) -> Outcome<&mut T> {
        self.find(address).ok_or_else(|| wrong_object(address))
    }

    /// Counts one more reference, if it is an object, and answers with the address again.
    pub(crate) fn retain(&mut self, address: u32) -> u32 {
        if let Some((count, _)) = self.state.objects.get_mut(&address) {
            *count = count.saturating_add(1);
        }
        address
    }

    /// Answers with the references that are left.
    pub(crate) fn release(&mut self, address: u32) -> Answer {
        let mut left: Option<u32> = None;
        // A list, since a chain of objects may be longer than the host's stack could follow.
        let mut going: Vec<u32> = vec![address];
        while let Some(address) = going.pop() {
            let state = &mut *self.state;
            let is_lasting: bool = [state.shell, state.display, state.screen].contains(&address);
            let Some((count, _)) = state.objects.get_mut(&address) else {
                // Only what an object held may be a plain block.
                if left.is_some() {
                    state.heap.free(address);
                }
                left.get_or_insert(0);
                continue;
            };
            *count = count.saturating_sub(1).max(is_lasting.into());
            left.get_or_insert(*count);
            if *count == 0
                && let Some((_, object)) = state.objects.remove(&address)
            {
                state.heap.free(address);
                state.wakeups.retain(|wakeup| !wakeup.task.is_for(address));
                going.extend(object.holdings());
                self.charge(BLOCK_CYCLES * (1 + going.len() as u64).min(4))?;
                match object {
                    Object::MemoryStream(stream) => {
                        self.call_back(stream.on_free.unwrap_or_default(), [0; 3])?
                    }
                    Object::Media(media) if media.plays_left > 0 => {
                        self.shell().sound().stop(media.voice())
                    }
                    _ => {}
                }
            }
        }
        Ok(left.unwrap_or(0))
    }

    /// Calls the function, if there is one.
    pub(crate) fn call_back(&mut self, callback: Callback, rest: [u32; 3]) -> Outcome<()> {
        if callback.function != 0 {
            self.call(callback.function, [callback.data, rest[0], rest[1], rest[2]])?;
        }
        Ok(())
    }
}

pub(crate) fn wrong_object(address: u32) -> Fault {
    Fault::Misuse(format!(
        "{address:#010x} is a released object, or not of the kind that is needed"
    ))
}

fn add_ref(vm: &mut Machine<'_>, [this, ..]: Args) -> Answer {
    vm.retain(this);
    Ok(vm.state.objects.get(&this).map_or(0, |(count, _)| *count))
}

fn release(vm: &mut Machine<'_>, [this, ..]: Args) -> Answer {
    if !vm.state.objects.contains_key(&this) {
        vm.warn("was given an object that had been released already")?;
    }
    vm.release(this)
}

/// For an object that is all of these interfaces at once.
pub(crate) fn query_interface(
    vm: &mut Machine<'_>,
    [this, id, to, ..]: Args,
    ids: &[u32],
) -> Answer {
    const QUERY_INTERFACE: u32 = 0x0100_0001;
    if id != QUERY_INTERFACE && !ids.contains(&id) {
        vm.warn(&format!("has no interface {id:#010x}"))?;
        return vm.give_words(to, &[0]).map(|()| ECLASSNOTSUPPORT);
    }
    vm.retain(this);
    vm.give_words(to, &[this]).map(|()| SUCCESS)
}
