//! IStatic: a title, and text that scrolls.

use aee_sdk::abi::Work;
use aee_sdk::{Key, Rect};

use super::panel::{self, Panel};
use super::{
    BORDERS, GET_PROPERTIES, GET_RECT, IS_ACTIVE, SET_PROPERTIES, SET_RECT, control, keep, key_of,
    replace_title,
};
use crate::codes::SUCCESS;
use crate::drawing::text::Typeface;
use crate::fault::{Answer, Outcome};
use crate::guest::{Units, Width, units_of};
use crate::machine::{Args, Interface, Machine, Slot, slot};
use crate::objects::StaticText;
use crate::ownership::{ADD_REF, RELEASE};

const CENTRE_TEXT: u32 = 0x1_0000;
const CENTRE_TITLE: u32 = 0x2_0000;
/// The control takes over the module's block.
const TAKES_TEXT: u32 = 0x8_0000;
const TAKES_TITLE: u32 = 0x10_0000;
const MIDDLE_TEXT: u32 = 0x20_0000;
const UNDERLINE: u32 = 0x40_0000;
const BYTES: u32 = 0x100_0000;

pub(crate) const STATIC_TEXT: Interface =
    Interface { name: "IStatic", work: Work::Display, slots: SLOTS };

const SLOTS: &[Slot] = &[
    ADD_REF,
    RELEASE,
    slot("HandleEvent", handle_event),
    slot("Redraw", |vm, [this, ..]| lay_out(vm, this, true).map(|_| 1)),
    slot("SetActive", set_active),
    IS_ACTIVE,
    SET_RECT,
    GET_RECT,
    SET_PROPERTIES,
    GET_PROPERTIES,
    slot("Reset", |vm, [this, ..]| super::reset(vm, this).and_then(|()| replace_text(vm, this, 0))),
    slot("SetText", set_text),
    slot("SetFont", |vm, [this, text, title, ..]| set_fonts(vm, this, title, text)),
    slot("SetTextEx", set_text_ex),
    slot("GoToLine", |vm, [this, line, ..]| {
        scroll_to(vm, this, (line as i32).clamp(0, 0xFFFF) as u16).map(|_| SUCCESS)
    }),
    slot("SizeToFit", size_to_fit),
    slot("IsScrollable", |vm, [this, ..]| Ok((lay_out(vm, this, false)? < 0).into())),
];

/// Answers with the height that its text leaves spare.
fn lay_out(vm: &mut Machine<'_>, this: u32, is_drawn: bool) -> Outcome<i32> {
    let StaticText { control: own, text, title_font, text_font } = *vm.object(this)?;
    let has = |property: u32| own.properties & property != 0;
    let (title, text): (String, String) = (vm.text(own.title)?, vm.text(text)?);
    let (title_face, face): (Typeface, Typeface) =
        (vm.typeface(title_font)?, vm.typeface(text_font)?);
    let panel = Panel { bitmap: 0, room: own.area.into(), inks: panel::plain_inks(vm)?, is_drawn };
    let mut panel = Panel::open(vm, panel, has(BORDERS))?;
    panel.title(vm, title_face, &title, has(CENTRE_TITLE), has(UNDERLINE))?;
    let lines: Vec<&str> = panel.wrap(vm, face, &text)?;
    let spare: i32 = panel.room.height - face.height() * lines.len().min(0xFFFF) as i32;
    if has(MIDDLE_TEXT) && spare > 0 {
        panel.room = Rect {
            y: panel.room.y + spare / 2,
            height: panel.room.height - spare / 2,
            ..panel.room
        };
    }
    control(vm, this)?.top = panel.lines(vm, face, &lines, own.top.into(), has(CENTRE_TEXT))?;
    Ok(spare)
}

/// Answers whether there is anything to scroll.
fn scroll_to(vm: &mut Machine<'_>, this: u32, line: u16) -> Outcome<bool> {
    control(vm, this)?.top = line;
    Ok(lay_out(vm, this, true)? < 0)
}

fn handle_event(vm: &mut Machine<'_>, args @ [this, ..]: Args) -> Answer {
    let top: u16 = control(vm, this)?.top;
    match key_of(args) {
        Some(Key::Up) => scroll_to(vm, this, top.saturating_sub(1)).map(u32::from),
        Some(Key::Down) => scroll_to(vm, this, top.saturating_add(1)).map(u32::from),
        _ => Ok(0),
    }
}

fn set_active(vm: &mut Machine<'_>, [this, is_active, ..]: Args) -> Answer {
    control(vm, this)?.is_active = is_active as u8 != 0;
    Ok(0)
}

fn set_fonts(vm: &mut Machine<'_>, this: u32, title: u32, text: u32) -> Answer {
    let own: &mut StaticText = vm.object(this)?;
    (own.title_font, own.text_font) = (title as u16, text as u16);
    Ok(1)
}

fn replace_text(vm: &mut Machine<'_>, this: u32, text: u32) -> Answer {
    let own: &mut StaticText = vm.object(this)?;
    own.control.top = 0;
    let old: u32 = std::mem::replace(&mut own.text, text);
    if old != text {
        vm.free(old)?;
    }
    Ok((text != 0).into())
}

/// A wide string in the heap that is the control's own.
fn adopt(vm: &mut Machine<'_>, text: u32, is_taken: bool, is_bytes: bool) -> Answer {
    if is_taken && !is_bytes {
        return Ok(text);
    }
    let units: Units =
        if is_bytes { units_of(&vm.byte_text(text)?) } else { vm.string(Width::Wide, text)? };
    vm.free(if is_taken { text } else { 0 })?;
    keep(vm, Some(units))
}

fn set_text(vm: &mut Machine<'_>, [this, title, text, title_font, text_font, ..]: Args) -> Answer {
    let properties: u32 = control(vm, this)?.properties;
    let title: u32 = adopt(vm, title, properties & TAKES_TITLE != 0, false)?;
    replace_title(vm, this, title)?;
    let text: u32 = adopt(vm, text, properties & TAKES_TEXT != 0, properties & BYTES != 0)?;
    set_fonts(vm, this, title_font, text_font)?;
    replace_text(vm, this, text)
}

fn set_text_ex(vm: &mut Machine<'_>, [this, text, stream, appends, ..]: Args) -> Answer {
    let StaticText { control: own, text: old, .. } = *vm.object(this)?;
    let mut units: Units = vm.string(Width::Wide, if appends as u8 == 0 { 0 } else { old })?;
    let streamed: Vec<u8> = vm.drain(stream)?;
    units.extend(units_of(&vm.encoding().decode(&streamed)));
    units.extend(if own.properties & BYTES == 0 {
        vm.string(Width::Wide, text)?
    } else {
        units_of(&vm.byte_text(text)?)
    });
    let text: u32 = keep(vm, Some(units))?;
    replace_text(vm, this, text)
}

fn size_to_fit(vm: &mut Machine<'_>, [this, to, ..]: Args) -> Answer {
    let spare: i32 = lay_out(vm, this, false)?.max(0);
    let area: &mut crate::objects::Area = &mut control(vm, this)?.area;
    area.0[3] = area.0[3].wrapping_sub(spare as i16);
    let area = *area;
    vm.give_area(to, area).map(|()| 0)
}
