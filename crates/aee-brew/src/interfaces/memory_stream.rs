//! IMemAStream, and what every stream has.

use aee_sdk::abi::Work;

use crate::fault::{Answer, Outcome};
use crate::machine::{Args, Interface, Machine, Slot, slot};
use crate::objects::{Callback, MemoryStream};
use crate::ownership::{ADD_REF, RELEASE};

/// No stream here ever waits for its bytes.
pub(super) const READABLE: Slot = slot("Readable", |vm, [this, function, data, ..]| {
    vm.notify(this, Callback { function, data }, 0, [0; 3])
});
pub(super) const CANCEL: Slot =
    slot("Cancel", |vm, [this, ..]| vm.cancel(|task| task.is_for(this)).map(|()| 0));

pub(super) const MEMORY_STREAM: Interface =
    Interface { name: "IMemAStream", work: Work::Files, slots: SLOTS };

const SLOTS: &[Slot] = &[
    ADD_REF,
    RELEASE,
    READABLE,
    slot("Read", read),
    CANCEL,
    slot("Set", |vm, args| set(vm, args, None)),
    slot("SetEx", |vm, args| set(vm, args, Some(Callback { function: args[4], data: args[5] }))),
];

fn read(vm: &mut Machine<'_>, [this, to, count, ..]: Args) -> Answer {
    let stream: &mut MemoryStream = vm.object(this)?;
    let from: u32 = stream.buffer.wrapping_add(stream.position);
    let count: u32 = count.min(stream.length.saturating_sub(stream.position));
    stream.position += count;
    let bytes: Vec<u8> = vm.read(from, count)?;
    vm.write(to, &bytes).map(|()| count)
}

fn set(
    vm: &mut Machine<'_>,
    [this, buffer, length, position, ..]: Args,
    on_free: Option<Callback>,
) -> Answer {
    let old: MemoryStream =
        std::mem::replace(vm.object(this)?, MemoryStream { buffer, length, position, on_free });
    match old.on_free {
        _ if old.buffer == buffer => {}
        Some(callback) => vm.call_back(callback, [0; 3])?,
        None => vm.free(old.buffer)?,
    }
    Ok(0)
}

impl Machine<'_> {
    /// All that is left in a stream. It may be the module's own, so it is read through its table.
    pub(crate) fn drain(&mut self, stream: u32) -> Outcome<Vec<u8>> {
        const READ: u32 = 3;
        const CHUNK_BYTES: u32 = 4096;
        let chunk: u32 = if stream == 0 { 0 } else { self.allocate(CHUNK_BYTES)? };
        let mut bytes: Vec<u8> = Vec::new();
        while chunk != 0 && bytes.len() < self.total_memory() as usize {
            let count @ 1..=CHUNK_BYTES =
                self.call_method(stream, READ, [chunk, CHUNK_BYTES, 0])?
            else {
                break;
            };
            bytes.extend(self.read(chunk, count)?);
        }
        self.free(chunk).map(|()| bytes)
    }
}
