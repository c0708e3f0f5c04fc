//! Fills and copies within one row.
//!
//! Rows are short, so a loop over their last few pixels would take most of the time. These go a
//! block at a time instead, and let the last block overlap the one before.

use aee_sdk::Color;

/// Calls `write` with the start of each block, if `length` has room for one.
#[inline(always)]
fn by_blocks<const BLOCK: usize>(length: usize, mut write: impl FnMut(usize)) -> bool {
    let Some(last) = length.checked_sub(BLOCK) else { return false };
    let mut start: usize = 0;
    while start < last {
        write(start);
        start += BLOCK;
    }
    write(last);
    true
}

#[inline(always)]
fn fill_by<const BLOCK: usize>(run: &mut [u16], color: Color) -> bool {
    by_blocks::<BLOCK>(run.len(), |start| {
        run[start..start + BLOCK].copy_from_slice(&[color.0; BLOCK]);
    })
}

#[inline(always)]
fn copy_opaque_by<const BLOCK: usize>(onto: &mut [u16], from: &[u16]) -> bool {
    let Some(last) = onto.last_chunk::<BLOCK>().copied() else { return false };
    let last_start: usize = onto.len() - BLOCK;
    by_blocks::<BLOCK>(onto.len(), |start| {
        let onto: &mut [u16] = &mut onto[start..start + BLOCK];
        // Reading pixels that the block before has just written would stall the processor.
        let mut pixels: [u16; BLOCK] = last;
        if start != last_start {
            pixels.copy_from_slice(onto);
        }
        for (old, &new) in pixels.iter_mut().zip(&from[start..start + BLOCK]) {
            let kept: u16 = u16::from(new == Color::TRANSPARENT.0).wrapping_neg();
            *old = *old & kept | new & !kept;
        }
        onto.copy_from_slice(&pixels);
    })
}

#[inline]
pub(super) fn fill(run: &mut [u16], color: Color) {
    let _: bool = fill_by::<16>(run, color) || fill_by::<4>(run, color) || fill_by::<1>(run, color);
}

/// Copies all but the transparent pixels. The two must be of one length.
#[inline(always)]
pub(super) fn copy_opaque(onto: &mut [u16], from: &[u16]) {
    if !copy_opaque_by::<8>(onto, from) {
        copy_each_opaque(onto, from.iter());
    }
}

pub(super) fn copy_each_opaque<'a>(onto: &mut [u16], from: impl Iterator<Item = &'a u16>) {
    for (old, &new) in onto.iter_mut().zip(from) {
        *old = std::hint::select_unpredictable(new == Color::TRANSPARENT.0, *old, new);
    }
}
