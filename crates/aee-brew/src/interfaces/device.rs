//! What IShell tells of the handset.

use aee_sdk::{Key, Size};

use crate::controls::SCROLL_BAR_WIDTH;
use crate::fault::Answer;
use crate::machine::{Args, Machine};
use crate::paths;

/// The oldest modules have only the fields before this one.
const STRUCT_SIZE: u32 = 44;
const VIBRATOR: u32 = 1 << 2;
const MIDI: u32 = 1 << 6;

pub(super) fn get_device_info(vm: &mut Machine<'_>, [_, to, ..]: Args) -> Answer {
    if to == 0 {
        return Ok(0);
    }
    let Size { width, height } = vm.screen()?.dib.size;
    let encoding: u16 = vm.encoding().0.into();
    vm.give_halves(
        to,
        &[width as u16, height as u16, 0, 0, SCROLL_BAR_WIDTH as u16, encoding, 0, 16],
    )?;
    // A language is its two letters, then two for its dialect or two spaces.
    let tag: Vec<u8> = vm.shell().language().to_ascii_lowercase().replace("zh", "zhcn").into();
    let letter = |place: usize| {
        tag.get(place).copied().filter(|_| tag.iter().take(place + 1).all(u8::is_ascii_alphabetic))
    };
    let language = u32::from_le_bytes(std::array::from_fn(|place| letter(place).unwrap_or(b' ')));
    let closing_keys: u32 = Key::Clr as u32 | (Key::End as u32) << 16;
    vm.give_words(to + 16, &[0, 0, vm.total_memory(), VIBRATOR | MIDI, 0, closing_keys, language])?;
    if vm.halves(to + STRUCT_SIZE).is_ok_and(|size| size == [64]) {
        vm.give_words(to + 48, &[0, 0, paths::MAX_BYTES as u32 + 1, 0])?;
    }
    Ok(0)
}
