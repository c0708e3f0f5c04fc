//! ITextCtl: text that is tapped on twelve keys, or typed on a keyboard.

use aee_sdk::abi::Work;
use aee_sdk::{Key, Rect};

use super::panel::{self, Ink, Panel};
use super::{
    BORDERS, GET_PROPERTIES, GET_RECT, IS_ACTIVE, SET_PROPERTIES, SET_RECT, SET_TITLE, keep,
    key_of, menu, menu_view,
};
use crate::codes::{EVT_CHAR, EVT_COMMAND, EVT_CTL_TAB};
use crate::drawing::text::{BOLD, NORMAL, Typeface};
use crate::fault::{Answer, Outcome};
use crate::guest::{Units, Width, count_or_all};
use crate::machine::{Args, Interface, Machine, Slot, absent, slot, unsupported};
use crate::objects::{Menu, TextEntry};
use crate::ownership::{ADD_REF, RELEASE};
use crate::state::Task;

const FRAME: u32 = 0x1_0000;
const MULTILINE: u32 = 0x2_0000;
const NO_DRAWING: u32 = 0x10_0000;
const PASSWORD: u32 = 0x40_0000;
const LETTERS_MODE: u32 = 3;
const NUMBERS_MODE: u32 = 5;
const MAX_CHARACTERS: u16 = 4096;
const PATIENCE_MS: u32 = 1000;
/// What each digit key types, tap after tap.
const LETTERS: [&[u8]; 10] =
    [b" 0", b".,?!'-@:1", b"abc2", b"def3", b"ghi4", b"jkl5", b"mno6", b"pqrs7", b"tuv8", b"wxyz9"];

pub(crate) const TEXT_ENTRY: Interface =
    Interface { name: "ITextCtl", work: Work::Display, slots: SLOTS };

const SLOTS: &[Slot] = &[
    ADD_REF,
    RELEASE,
    slot("HandleEvent", handle_event),
    slot("Redraw", |vm, [this, ..]| draw(vm, this)),
    slot("SetActive", set_active),
    IS_ACTIVE,
    SET_RECT,
    GET_RECT,
    SET_PROPERTIES,
    GET_PROPERTIES,
    slot("Reset", |vm, [this, ..]| {
        super::reset(vm, this).and_then(|()| store(vm, this, Units::new(), 0))
    }),
    SET_TITLE,
    slot("SetText", set_text),
    slot("GetText", get_text),
    slot("GetTextPtr", get_text_ptr),
    slot("EnableCommand", enable_command),
    slot("SetMaxSize", set_max_size),
    slot("SetSoftKeyMenu", set_soft_key_menu),
    slot("SetInputMode", set_input_mode),
    slot("GetCursorPos", |vm, [this, ..]| Ok(vm.object::<TextEntry>(this)?.cursor.into())),
    slot("SetCursorPos", set_cursor_pos),
    slot("GetInputMode", |vm, [this, ..]| Ok(mode_of(vm.object(this)?))),
    absent("EnumModeInit"),
    absent("EnumNextMode"),
    unsupported("SetSelection"),
    absent("GetSelection"),
    unsupported("SetPropertiesEx"),
    unsupported("GetPropertiesEx"),
];

fn contents(vm: &mut Machine<'_>, this: u32) -> Outcome<(Units, usize)> {
    let TextEntry { text, cursor, .. } = *vm.object(this)?;
    let units: Units = vm.string(Width::Wide, text)?;
    let cursor: usize = units.len().min(cursor.into());
    Ok((units, cursor))
}

fn limit_of(entry: &TextEntry) -> usize {
    if entry.max_characters == 0 {
        MAX_CHARACTERS
    } else {
        entry.max_characters.min(MAX_CHARACTERS)
    }
    .into()
}

fn store(vm: &mut Machine<'_>, this: u32, mut units: Units, cursor: usize) -> Answer {
    units.truncate(limit_of(vm.object(this)?));
    let cursor = cursor.min(units.len()) as u16;
    let text @ 1.. = keep(vm, Some(units))? else { return Ok(0) };
    let entry: &mut TextEntry = vm.object(this)?;
    (entry.cursor, entry.cycling) = (cursor, None);
    let old: u32 = std::mem::replace(&mut entry.text, text);
    vm.free(old).map(|()| 1)
}

fn draw(vm: &mut Machine<'_>, this: u32) -> Answer {
    let TextEntry { control, soft_keys, cycling, .. } = *vm.object(this)?;
    let has = |property: u32| control.properties & property != 0;
    let (mut units, cursor): (Units, usize) = contents(vm, this)?;
    if has(PASSWORD) {
        let shown: Option<usize> = cycling.and(cursor.checked_sub(1));
        (0..units.len())
            .filter(|place| Some(*place) != shown)
            .for_each(|place| units[place] = b'*'.into());
    }
    let before: String = String::from_utf16_lossy(&units[..cursor]);
    // The space gives the cursor a line to be on after a final break.
    let text: String = format!("{before}{} ", String::from_utf16_lossy(&units[cursor..]));
    let (face, bold, title): (Typeface, Typeface, String) =
        (vm.typeface(NORMAL)?, vm.typeface(BOLD)?, vm.text(control.title)?);
    let mut room: Rect = control.area.into();
    if let Some(keys) = vm.find::<Menu>(soft_keys) {
        room.height = room.height.min(Rect::from(keys.control.area).y - room.y).max(face.height());
        menu_view::lay_out(vm, soft_keys, !has(NO_DRAWING))?;
    }
    if !has(MULTILINE) {
        room.height = room.height.min((face.height() + 2) * if title.is_empty() { 1 } else { 2 });
    }
    let panel = Panel { bitmap: 0, room, inks: panel::plain_inks(vm)?, is_drawn: !has(NO_DRAWING) };
    let mut panel = Panel::open(vm, panel, has(BORDERS | FRAME))?;
    panel.title(vm, bold, &title, false, false)?;
    let lines: Vec<&str> = panel.wrap(vm, face, &text)?;
    let starts = lines
        .iter()
        .scan(0, |start: &mut usize, line| Some(std::mem::replace(start, *start + line.len())));
    let (row, start): (usize, usize) =
        starts.take_while(|start| *start <= before.len()).enumerate().last().unwrap_or_default();
    let top: u16 = panel.lines(
        vm,
        face,
        &lines,
        (row + 1).saturating_sub(panel.rows(face.height())),
        false,
    )?;
    if control.is_active {
        let line: Rect = panel.line_area(face, row.saturating_sub(top.into()));
        let cursor = Rect { x: line.x + vm.text_width(face, &before[start..])?, width: 1, ..line };
        panel.fill(
            vm,
            cursor.intersection(panel.room),
            if cycling.is_some() { Ink::SelectedGround } else { Ink::Text },
        )?;
    }
    Ok(1)
}

fn set_active(vm: &mut Machine<'_>, [this, is_active, ..]: Args) -> Answer {
    let is_active: bool = is_active as u8 != 0;
    let entry: &mut TextEntry = vm.object(this)?;
    (entry.control.is_active, entry.cycling) = (is_active, None);
    let soft_keys: u32 = entry.soft_keys;
    vm.shell().set_text_input(is_active);
    if soft_keys != 0 {
        menu::set_active(vm, soft_keys, false)?;
    }
    if is_active { draw(vm, this) } else { Ok(0) }
}

/// The last tapped letter can no longer change.
pub(crate) fn settle(vm: &mut Machine<'_>, this: u32) -> Outcome<()> {
    let entry: &mut TextEntry = vm.object(this)?;
    if entry.cycling.take().is_some() && entry.control.is_active {
        draw(vm, this)?;
    }
    Ok(())
}

fn insert(vm: &mut Machine<'_>, this: u32, unit: u16, replaces: bool) -> Outcome<bool> {
    let (mut units, cursor): (Units, usize) = contents(vm, this)?;
    let start: usize = cursor.saturating_sub(replaces.into());
    units.splice(start..cursor, [unit]);
    Ok(units.len() <= limit_of(vm.object(this)?) && store(vm, this, units, start + 1)? != 0)
}

fn tap(vm: &mut Machine<'_>, this: u32, digit: u8) -> Outcome<()> {
    let TextEntry { types_digits, types_capitals, cycling, .. } = *vm.object(this)?;
    if types_digits {
        return insert(vm, this, (b'0' + digit).into(), false).map(drop);
    }
    let letters: &[u8] = LETTERS[usize::from(digit)];
    let last: Option<u8> = cycling.filter(|(key, _)| *key == digit).map(|(_, place)| place);
    let place: usize = last.map_or(0, |last| (usize::from(last) + 1) % letters.len());
    let letter: u8 =
        if types_capitals { letters[place].to_ascii_uppercase() } else { letters[place] };
    if insert(vm, this, letter.into(), last.is_some())? {
        vm.object::<TextEntry>(this)?.cycling = Some((digit, place as u8));
        vm.requeue(PATIENCE_MS, Task::SettleLetter(this))?;
    }
    Ok(())
}

fn handle_event(vm: &mut Machine<'_>, args @ [this, code, word, ..]: Args) -> Answer {
    let TextEntry { control, soft_keys, command, types_digits, .. } = *vm.object(this)?;
    if !control.is_active {
        return Ok(0);
    }
    let key: Option<Key> = key_of(args);
    if vm.find::<Menu>(soft_keys).is_some_and(|keys| keys.control.is_active) && key.is_some() {
        if key != Some(Key::Up) {
            return menu::handle_event(vm, [soft_keys, code, word, 0, 0, 0, 0, 0, 0]);
        }
        return menu::set_active(vm, soft_keys, false).and_then(|_| draw(vm, this));
    }
    let (mut units, cursor): (Units, usize) = contents(vm, this)?;
    match (key, key.and_then(Key::digit)) {
        (_, Some(digit)) => tap(vm, this, digit)?,
        (None, _) if code as u16 == EVT_CHAR => {
            let is_typed = |letter: char| {
                if types_digits { letter.is_ascii_digit() } else { !letter.is_control() }
            };
            if !char::from_u32(word & 0xFFFF).is_some_and(is_typed) {
                return Ok(0);
            }
            insert(vm, this, word as u16, false)?;
        }
        (Some(Key::Pound), _) => {
            insert(vm, this, if types_digits { b'#' } else { b' ' }.into(), false)?;
        }
        (Some(Key::Star), _) if types_digits => _ = insert(vm, this, b'*'.into(), false)?,
        (Some(Key::Star), _) => vm.object::<TextEntry>(this)?.types_capitals ^= true,
        (Some(Key::Clr), _) if !units.is_empty() => {
            units.drain(cursor.saturating_sub(1)..cursor);
            store(vm, this, units, cursor.saturating_sub(1))?;
        }
        (Some(Key::Left), _) => _ = store(vm, this, units, cursor.saturating_sub(1))?,
        (Some(Key::Right), _) => _ = store(vm, this, units, cursor + 1)?,
        (Some(Key::Select), _) if command.is_some() => {
            return vm.send(EVT_COMMAND, command.unwrap_or(0), 0).map(|_| 1);
        }
        (Some(Key::Select | Key::Down), _) if soft_keys != 0 => {
            return menu::set_active(vm, soft_keys, true).map(|_| 1);
        }
        (Some(key @ (Key::Up | Key::Down)), _) => {
            return vm.send(EVT_CTL_TAB, (key == Key::Down).into(), this).map(u32::from);
        }
        _ => return Ok(0),
    }
    draw(vm, this)
}

fn set_text(vm: &mut Machine<'_>, [this, text, count, ..]: Args) -> Answer {
    let units: Units = vm.string_within(Width::Wide, text, count_or_all(count))?;
    store(vm, this, units, usize::MAX)
}

fn get_text(vm: &mut Machine<'_>, [this, to, room, ..]: Args) -> Answer {
    let (units, _): (Units, usize) = contents(vm, this)?;
    if to == 0 { Ok(0) } else { vm.put_string(Width::Wide, to, room, &units).map(|_| 1) }
}

fn get_text_ptr(vm: &mut Machine<'_>, [this, ..]: Args) -> Answer {
    if vm.object::<TextEntry>(this)?.text == 0 {
        store(vm, this, Units::new(), 0)?;
    }
    Ok(vm.object::<TextEntry>(this)?.text)
}

fn enable_command(vm: &mut Machine<'_>, [this, is_enabled, command, ..]: Args) -> Answer {
    vm.object::<TextEntry>(this)?.command = (is_enabled as u8 != 0).then_some(command as u16);
    Ok(0)
}

fn set_max_size(vm: &mut Machine<'_>, [this, count, ..]: Args) -> Answer {
    vm.object::<TextEntry>(this)?.max_characters = count as u16;
    let (units, cursor): (Units, usize) = contents(vm, this)?;
    store(vm, this, units, cursor)
}

fn set_soft_key_menu(vm: &mut Machine<'_>, [this, keys, ..]: Args) -> Answer {
    let keys: u32 = if vm.find::<Menu>(keys).is_some() { vm.retain(keys) } else { 0 };
    let old: u32 = std::mem::replace(&mut vm.object::<TextEntry>(this)?.soft_keys, keys);
    vm.release(old)
}

fn mode_of(entry: &mut TextEntry) -> u32 {
    if entry.types_digits { NUMBERS_MODE } else { LETTERS_MODE }
}

/// There is no dictionary, so every mode but numbers taps letters.
fn set_input_mode(vm: &mut Machine<'_>, [this, mode, ..]: Args) -> Answer {
    let entry: &mut TextEntry = vm.object(this)?;
    let old: u32 = mode_of(entry);
    if mode as u8 >= LETTERS_MODE as u8 {
        entry.types_digits = mode as u8 == NUMBERS_MODE as u8;
    }
    Ok(old)
}

fn set_cursor_pos(vm: &mut Machine<'_>, [this, place, ..]: Args) -> Answer {
    let length: usize = contents(vm, this)?.0.len();
    vm.object::<TextEntry>(this)?.cursor = length.min(count_or_all(place) as usize) as u16;
    Ok(0)
}
