//! IHeap.

use aee_sdk::abi::Work;

use crate::guest::Width;
use crate::helpers::duplicate;
use crate::machine::{Interface, Slot, slot, unsupported};
use crate::ownership::{ADD_REF, RELEASE};

pub(super) const HEAP: Interface = Interface { name: "IHeap", work: Work::Shell, slots: SLOTS };

const SLOTS: &[Slot] = &[
    ADD_REF,
    RELEASE,
    slot("Malloc", |vm, [_, length, ..]| vm.allocate(length)),
    slot("Realloc", |vm, [_, block, length, ..]| vm.reallocate(block, length)),
    slot("Free", |vm, [_, block, ..]| vm.free(block).map(|()| 0)),
    slot("StrDup", |vm, [_, text, ..]| duplicate(vm, Width::Wide, text)),
    slot("CheckAvail", |vm, [_, length, ..]| {
        Ok((length <= vm.state.heap.room(vm.memory_limit).1).into())
    }),
    slot("GetMemStats", |vm, _| Ok(vm.total_memory() - vm.state.heap.room(vm.memory_limit).0)),
    unsupported("GetModuleMemStats"),
];
