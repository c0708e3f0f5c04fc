//! The controls, and what they have in common. All draw on the screen, in the display's colours.

pub(crate) mod menu;
mod menu_view;
mod panel;
pub(crate) mod prompt;
pub(crate) mod static_text;
pub(crate) mod text_entry;

use aee_sdk::{Key, Rect};

pub(crate) use self::panel::SCROLL_BAR_WIDTH;
use crate::codes::EVT_KEY;
use crate::drawing::text::NORMAL;
use crate::fault::{Answer, Outcome};
use crate::guest::{Units, Width};
use crate::machine::{Args, Machine, Slot, slot};
use crate::objects::{Control, Menu, MenuForm, Object};
use crate::ownership::wrong_object;

const IS_ACTIVE: Slot = slot("IsActive", |vm, [this, ..]| Ok(control(vm, this)?.is_active.into()));
const SET_RECT: Slot = slot("SetRect", set_rect);
const GET_RECT: Slot = slot("GetRect", get_rect);
const SET_PROPERTIES: Slot = slot("SetProperties", set_properties);
const GET_PROPERTIES: Slot =
    slot("GetProperties", |vm, [this, ..]| Ok(control(vm, this)?.properties));
const SET_TITLE: Slot = slot("SetTitle", set_title);

/// The properties that give a control a frame.
const BORDERS: u32 = 1 | 4;

/// A new control has the whole screen, or one row of it.
pub(crate) fn create(vm: &mut Machine<'_>, mut object: Object) -> Answer {
    let screen: Rect = vm.screen()?.clip;
    let height: i32 = vm.typeface(NORMAL)?.height() + 4;
    let area: Rect = match object {
        Object::Menu(Menu { form: MenuForm::SoftKeys, .. }) => {
            Rect { y: screen.height - height, height, ..screen }
        }
        Object::Menu(Menu { form: MenuForm::OneLine, .. }) => Rect { height, ..screen },
        _ => screen,
    };
    object.control().into_iter().for_each(|control| control.area = area.into());
    vm.create(object)
}

fn control<'m>(vm: &'m mut Machine<'_>, this: u32) -> Outcome<&'m mut Control> {
    let found = vm.state.objects.get_mut(&this).and_then(|(_, object)| object.control());
    found.ok_or_else(|| wrong_object(this))
}

/// The key that HandleEvent was given, if that is a keystroke.
fn key_of([_, code, word, ..]: Args) -> Option<Key> {
    Key::from_code(word as u16).filter(|_| code as u16 == EVT_KEY)
}

fn set_rect(vm: &mut Machine<'_>, [this, from, ..]: Args) -> Answer {
    if let Some(area) = vm.rect(from)? {
        control(vm, this)?.area = area.into();
    }
    Ok(0)
}

fn get_rect(vm: &mut Machine<'_>, [this, to, ..]: Args) -> Answer {
    let Control { area, .. } = *control(vm, this)?;
    vm.give_area(to, area).map(|()| 0)
}

fn set_properties(vm: &mut Machine<'_>, [this, properties, ..]: Args) -> Answer {
    control(vm, this)?.properties = properties;
    Ok(0)
}

/// A copy in the heap, or null.
fn keep(vm: &mut Machine<'_>, text: Option<Units>) -> Answer {
    text.map_or(Ok(0), |text| vm.allocate_string(Width::Wide, &text))
}

fn replace_title(vm: &mut Machine<'_>, this: u32, title: u32) -> Outcome<()> {
    let old: u32 = std::mem::replace(&mut control(vm, this)?.title, title);
    if old == title { Ok(()) } else { vm.free(old) }
}

fn set_title(vm: &mut Machine<'_>, [this, file, id, text, ..]: Args) -> Answer {
    let title: Option<Units> = vm.string_or_resource(text, file, id)?;
    let title: u32 = keep(vm, title)?;
    replace_title(vm, this, title).map(|()| (title != 0).into())
}

/// Makes a control inactive and takes its title.
fn reset(vm: &mut Machine<'_>, this: u32) -> Outcome<()> {
    let control: &mut Control = control(vm, this)?;
    (control.is_active, control.top) = (false, 0);
    replace_title(vm, this, 0)
}
