//! The helpers for the heap, the log, randomness and sorting.

use aee_sdk::abi::{Call, ShellCall};

use super::strings;
use crate::codes::{SUCCESS, code_for_memory};
use crate::fault::{Answer, Fault};
use crate::guest::{Units, Width, narrowed, units_of};
use crate::machine::{Args, Machine};
use crate::printf::{self, Varargs};

/// BREW 3.1.5, the version whose tables these are.
const VERSION: [u8; 4] = [3, 1, 5, 0];
/// It asks for the version as bytes, in place of wide characters.
const GAV_LATIN1: u32 = 1;

pub(super) fn get_version(vm: &mut Machine<'_>, [to, bytes, flags, ..]: Args) -> Answer {
    let text: Units = units_of(&VERSION.map(|part| part.to_string()).join("."));
    let width: Width = if flags & GAV_LATIN1 == 0 { Width::Wide } else { Width::Narrow };
    if to != 0 {
        vm.put_string(width, to, bytes / width as u32, &text)?;
    }
    Ok(u32::from_be_bytes(VERSION))
}

pub(super) fn dbgprintf(vm: &mut Machine<'_>, [format, ..]: Args) -> Answer {
    let arguments = Varargs::after(vm, 1)?;
    let line: Vec<u8> = narrowed(&printf::format(vm, Width::Narrow, format, arguments)?);
    // DBGPRINTF first tells of its own place in the source.
    if !line.starts_with(b"*dbgprintf-") {
        let line: String = vm.encoding().decode(line.trim_ascii_end());
        vm.host.call(
            Call::Shell(ShellCall::write_log),
            &[log::Level::Info as i32],
            line.as_bytes(),
            &mut [],
        );
    }
    Ok(0)
}

pub(super) fn get_rand(vm: &mut Machine<'_>, [to, count, ..]: Args) -> Answer {
    let mut bytes: Vec<u8> = vm.read(to, count)?;
    for part in bytes.chunks_mut(4) {
        vm.charge(1)?;
        part.copy_from_slice(&vm.shell().random().to_le_bytes()[..part.len()]);
    }
    vm.write(to, &bytes).map(|()| 0)
}

pub(super) fn get_ram_free(vm: &mut Machine<'_>, [total, longest, ..]: Args) -> Answer {
    let (free, longest_block): (u32, u32) = vm.state.heap.room(vm.memory_limit);
    vm.give_words(total, &[vm.total_memory()])?;
    vm.give_words(longest, &[longest_block]).map(|()| free)
}

pub(super) fn err_realloc(vm: &mut Machine<'_>, [length, block, ..]: Args) -> Answer {
    let moved: u32 = vm.reallocate(vm.word(block)?, length)?;
    let code: u32 = if length == 0 { SUCCESS } else { code_for_memory(moved) };
    if code == SUCCESS {
        vm.give_words(block, &[moved])?;
    }
    Ok(code)
}

pub(super) fn err_strdup(vm: &mut Machine<'_>, [string, to, ..]: Args) -> Answer {
    let copy: u32 = strings::duplicate(vm, Width::Narrow, string)?;
    vm.give_words(to, &[copy])?;
    Ok(if string == 0 { SUCCESS } else { code_for_memory(copy) })
}

/// A merge sort, which ends however the module's function contradicts itself.
pub(super) fn qsort(vm: &mut Machine<'_>, [base, count, size, compare, ..]: Args) -> Answer {
    let elements: Vec<u8> = vm.read(base, count.checked_mul(size).ok_or(Fault::Pointer(base))?)?;
    let mut order: Vec<u32> = (0..elements.len() as u32).step_by(size.max(1) as usize).collect();
    let mut run: usize = 1;
    while run < order.len() {
        let mut merged: Vec<u32> = Vec::with_capacity(order.len());
        for pair in order.chunks(2 * run) {
            let (mut left, mut right): (&[u32], &[u32]) = pair.split_at(run.min(pair.len()));
            while let ([first, ..], [second, ..]) = (left, right) {
                vm.charge(20)?;
                let is_after: bool =
                    vm.call(compare, [base + first, base + second, 0, 0])? as i32 > 0;
                let side: &mut &[u32] = if is_after { &mut right } else { &mut left };
                merged.extend(side.split_off_first());
            }
            merged.extend(left.iter().chain(right));
        }
        (order, run) = (merged, 2 * run);
    }
    let element = |offset: &u32| &elements[*offset as usize..][..size as usize];
    vm.write(base, &order.iter().flat_map(element).copied().collect::<Vec<u8>>()).map(|()| 0)
}
