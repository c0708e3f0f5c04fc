//! The helpers for strings and blocks of bytes. Most have a narrow and a wide form.

use std::cmp::Ordering;

use crate::codes::{EBUFFERTOOSMALL, SUCCESS};
use crate::fault::{Answer, Outcome};
use crate::guest::{Units, Width, count_or_all, narrowed, units_of};
use crate::machine::{Args, Machine};
use crate::printf::{self, Varargs};

use Width::{Narrow, Wide};
use aee_brew_files::Encoding;

pub(super) const ALL: u32 = u32::MAX;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Case {
    Exact,
    Lower,
    Upper,
}

impl Case {
    /// Only ASCII letters change in a narrow string, whose other bytes may be halves of characters.
    fn apply(self, width: Width, mut units: Units) -> Units {
        let change = |unit: u16| -> Option<u16> {
            let letter = char::from_u32(unit.into()).filter(|it| width == Wide || it.is_ascii())?;
            let changed: Vec<char> = match self {
                Self::Exact => return None,
                Self::Lower => letter.to_lowercase().collect(),
                Self::Upper => letter.to_uppercase().collect(),
            };
            if let [one] = changed[..] { u16::try_from(one).ok() } else { None }
        };
        units.iter_mut().for_each(|unit| *unit = change(*unit).unwrap_or(*unit));
        units
    }

    fn read(self, vm: &mut Machine<'_>, width: Width, string: u32, limit: u32) -> Outcome<Units> {
        let units: Units = vm.string_within(width, string, limit)?;
        if self == Self::Exact {
            return Ok(units);
        }
        vm.charge(4 * units.len() as u64)?;
        Ok(self.apply(width, units))
    }
}

fn sign(order: Ordering) -> u32 {
    order as i32 as u32
}

/// A size in bytes, as room for wide characters.
pub(super) fn characters(bytes: u32) -> u32 {
    (bytes as i32).max(0) as u32 / 2
}

pub(super) fn memmove(vm: &mut Machine<'_>, [to, from, count, ..]: Args) -> Answer {
    let bytes: Vec<u8> = vm.read(from, count)?;
    vm.write(to, &bytes).map(|()| to)
}

pub(super) fn memset(vm: &mut Machine<'_>, [to, value, count, ..]: Args) -> Answer {
    if count > 0 {
        vm.memory.bytes(to, count)?;
        vm.charge(count.into())?;
        vm.memory.bytes_mut(to, count)?.fill(value as u8);
    }
    Ok(to)
}

pub(super) fn memcmp(vm: &mut Machine<'_>, [one, other, count, ..]: Args) -> Answer {
    Ok(sign(vm.read(one, count)?.cmp(&vm.read(other, count)?)))
}

/// The address of the first or the last such byte in a block.
pub(super) fn find_byte(vm: &mut Machine<'_>, args: Args, is_last: bool) -> Outcome<Option<u32>> {
    let [block, wanted, count, ..] = args;
    let bytes: Vec<u8> = vm.read(block, count)?;
    let is_it = |byte: &u8| -> bool { *byte == wanted as u8 };
    let place = if is_last { bytes.iter().rposition(is_it) } else { bytes.iter().position(is_it) };
    Ok(place.map(|place| Narrow.offset(block, place)))
}

pub(super) fn length(vm: &mut Machine<'_>, width: Width, string: u32) -> Answer {
    Ok(vm.string(width, string)?.len() as u32)
}

pub(super) fn copy(vm: &mut Machine<'_>, width: Width, [to, from, ..]: Args) -> Answer {
    copy_within(vm, width, to, from, ALL).map(|_| to)
}

/// Answers with the length that it tried to make, as does the next but one.
pub(super) fn copy_within(
    vm: &mut Machine<'_>,
    width: Width,
    to: u32,
    from: u32,
    room: u32,
) -> Answer {
    let text: Units = vm.string(width, from)?;
    vm.put_string(width, to, room, &text).map(|_| text.len() as u32)
}

pub(super) fn append(vm: &mut Machine<'_>, width: Width, [to, from, ..]: Args) -> Answer {
    let end: u32 = width.offset(to, vm.string(width, to)?.len());
    copy_within(vm, width, end, from, ALL).map(|_| to)
}

pub(super) fn append_within(
    vm: &mut Machine<'_>,
    width: Width,
    [to, from, room, ..]: Args,
) -> Answer {
    let kept: usize = vm.string_within(width, to, room)?.len();
    Ok(kept as u32 + copy_within(vm, width, width.offset(to, kept), from, room - kept as u32)?)
}

pub(super) fn strncpy(vm: &mut Machine<'_>, [to, from, count, ..]: Args) -> Answer {
    let text: Vec<u8> = narrowed(&vm.string_within(Narrow, from, count)?);
    memset(vm, [to, 0, count, 0, 0, 0, 0, 0, 0])?;
    vm.write(to, &text).map(|()| to)
}

pub(super) fn wstrncopyn(vm: &mut Machine<'_>, [to, room, from, count, ..]: Args) -> Answer {
    let text: Units = vm.string_within(Wide, from, count_or_all(count))?;
    vm.put_string(Wide, to, room, &text)
}

pub(crate) fn duplicate(vm: &mut Machine<'_>, width: Width, string: u32) -> Answer {
    let text: Units = vm.string(width, string)?;
    if string == 0 { Ok(0) } else { vm.allocate_string(width, &text) }
}

pub(super) fn compare(
    vm: &mut Machine<'_>,
    width: Width,
    case: Case,
    args: Args,
    limit: u32,
) -> Answer {
    Ok(sign(case.read(vm, width, args[0], limit)?.cmp(&case.read(vm, width, args[1], limit)?)))
}

pub(super) fn change_case(vm: &mut Machine<'_>, width: Width, case: Case, string: u32) -> Answer {
    let text: Units = case.read(vm, width, string, ALL)?;
    if !text.is_empty() {
        vm.put_string(width, string, ALL, &text)?;
    }
    Ok(string)
}

/// The terminator can be found too.
pub(super) fn find(vm: &mut Machine<'_>, width: Width, args: Args, is_last: bool) -> Answer {
    let [string, wanted, ..] = args;
    let wanted: u16 = if width == Wide { wanted as u16 } else { (wanted as u8).into() };
    let text: Units = [vm.string(width, string)?, vec![0]].concat();
    let is_it = |unit: &u16| -> bool { *unit == wanted };
    let place = if is_last { text.iter().rposition(is_it) } else { text.iter().position(is_it) };
    Ok(place.map_or(0, |place| width.offset(string, place)))
}

/// The address of the first byte that is wanted, or else of the terminator.
pub(super) fn find_or_end(vm: &mut Machine<'_>, string: u32, wanted: &[u16]) -> Answer {
    let text: Units = vm.string(Narrow, string)?;
    vm.charge(text.len() as u64 * wanted.len() as u64)?;
    Ok(Narrow.offset(string, text.iter().take_while(|unit| !wanted.contains(unit)).count()))
}

fn find_in(vm: &mut Machine<'_>, address: u32, text: &[u16], part: &[u16]) -> Answer {
    vm.charge(text.len() as u64 * part.len().div_ceil(16) as u64)?;
    let place: Option<usize> = (0..=text.len()).find(|place| text[*place..].starts_with(part));
    Ok(place.map_or(0, |place| Narrow.offset(address, place)))
}

pub(super) fn find_part(vm: &mut Machine<'_>, case: Case, [string, part, ..]: Args) -> Answer {
    let text: Units = case.read(vm, Narrow, string, ALL)?;
    let part: Units = case.read(vm, Narrow, part, ALL)?;
    find_in(vm, string, &text, &part)
}

pub(super) fn memstr(vm: &mut Machine<'_>, [block, part, count, ..]: Args) -> Answer {
    let text: Units = vm.read(block, count)?.into_iter().map(u16::from).collect();
    let part: Units = vm.string(Narrow, part)?;
    find_in(vm, block, &text, &part)
}

pub(super) fn begins(vm: &mut Machine<'_>, case: Case, [part, string, ..]: Args) -> Answer {
    let part: Units = case.read(vm, Narrow, part, ALL)?;
    Ok((case.read(vm, Narrow, string, part.len() as u32)? == part).into())
}

pub(super) fn strends(vm: &mut Machine<'_>, [part, string, ..]: Args) -> Answer {
    Ok(vm.string(Narrow, string)?.ends_with(&vm.string(Narrow, part)?).into())
}

pub(super) fn chartype(_: &mut Machine<'_>, [unit, ..]: Args) -> Answer {
    let letter: char = char::from_u32(unit & 0xFFFF).unwrap_or_default();
    let kinds: [bool; 3] =
        [letter.is_alphabetic(), letter.is_ascii_digit(), letter.is_whitespace()];
    Ok(kinds.iter().position(|is_it| *is_it).map_or(0, |place| place as u32 + 1))
}

/// From at most `count` of the handset's bytes to wide characters.
pub(super) fn widen(vm: &mut Machine<'_>, from: u32, count: u32, to: u32, bytes: u32) -> Answer {
    let text: String = vm.byte_text_within(from, count)?;
    vm.put_string(Wide, to, characters(bytes), &units_of(&text)).map(|_| to)
}

pub(super) fn narrow(vm: &mut Machine<'_>, from: u32, count: u32, to: u32, bytes: u32) -> Answer {
    let text: String = vm.text_within(from, count)?;
    let encoded: Units = vm.encoded(&text)?;
    vm.put_string(Narrow, to, bytes, &encoded).map(|_| to)
}

pub(super) fn utf8towstr(vm: &mut Machine<'_>, [from, count, to, bytes, ..]: Args) -> Answer {
    let utf8: Vec<u8> = narrowed(&vm.string_within(Narrow, from, count_or_all(count))?);
    let text: Units = units_of(&Encoding::UTF_8.decode(&utf8));
    let stored: u32 = vm.put_string(Wide, to, characters(bytes), &text)?;
    Ok((stored as usize == text.len() && str::from_utf8(&utf8).is_ok()).into())
}

pub(super) fn wstrtoutf8(vm: &mut Machine<'_>, [from, count, to, bytes, ..]: Args) -> Answer {
    let text: String = vm.text_within(from, count_or_all(count))?;
    let kept: &str = &text[..text.floor_char_boundary(bytes.saturating_sub(1) as usize)];
    vm.put_string(Narrow, to, bytes, &kept.bytes().map(u16::from).collect::<Units>())?;
    Ok((kept.len() == text.len()).into())
}

/// Answers with the whole length, or with no buffer, with the size that one would need.
pub(super) fn print(
    vm: &mut Machine<'_>,
    width: Width,
    to: [u32; 2],
    format: u32,
    arguments: Varargs,
) -> Answer {
    let text: Units = printf::format(vm, width, format, arguments)?;
    match to {
        [0, 0] => Ok(text.len() as u32 + 1),
        [buffer, room] => vm.put_string(width, buffer, room, &text).map(|_| text.len() as u32),
    }
}

pub(super) fn basename(vm: &mut Machine<'_>, [path, ..]: Args) -> Answer {
    let slash: Option<usize> = vm.string(Narrow, path)?.iter().rposition(|it| *it == b'/'.into());
    Ok(Narrow.offset(path, slash.map_or(0, |slash| slash + 1)))
}

pub(super) fn makepath(vm: &mut Machine<'_>, [folder, file, to, size, ..]: Args) -> Answer {
    const SLASH: [u16; 1] = [b'/' as u16];
    let (folder, file): (Units, Units) = (vm.string(Narrow, folder)?, vm.string(Narrow, file)?);
    let joint: &[u16] = if folder.is_empty() || folder.ends_with(&SLASH) { &[] } else { &SLASH };
    let file: &[u16] = file.strip_prefix(&SLASH).filter(|_| !folder.is_empty()).unwrap_or(&file);
    let path: Units = [&folder, joint, file].concat();
    let fits: bool =
        to == 0 || vm.put_string(Narrow, to, vm.word(size)?, &path)? == path.len() as u32;
    vm.give_words(size, &[path.len() as u32 + 1])?;
    Ok(if fits { SUCCESS } else { EBUFFERTOOSMALL })
}

/// The rest of a path after a folder, or null if it is not inside that.
pub(super) fn splitpath(vm: &mut Machine<'_>, [path, folder, ..]: Args) -> Answer {
    const SLASH: u16 = b'/' as u16;
    let (whole, folder): (Units, Units) = (vm.string(Narrow, path)?, vm.string(Narrow, folder)?);
    let folder: &[u16] = folder.strip_suffix(&[SLASH]).unwrap_or(&folder);
    Ok(match whole.strip_prefix(folder) {
        Some([SLASH, ..]) => Narrow.offset(path, folder.len() + 1),
        Some(rest) if rest.is_empty() || folder.is_empty() => Narrow.offset(path, folder.len()),
        _ => 0,
    })
}
