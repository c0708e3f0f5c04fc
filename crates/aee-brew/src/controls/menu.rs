//! IMenuCtl: its items, and its keys.

use aee_sdk::Key;
use aee_sdk::abi::Work;

use super::{
    GET_PROPERTIES, GET_RECT, IS_ACTIVE, SET_PROPERTIES, SET_RECT, SET_TITLE, control, keep,
    key_of, menu_view,
};
use crate::codes::{EVT_COMMAND, EVT_CTL_SEL_CHANGED, EVT_CTL_TAB};
use crate::fault::{Answer, Outcome};
use crate::guest::Units;
use crate::interfaces::image;
use crate::machine::{Args, Interface, Machine, Slot, absent, slot};
use crate::objects::{Image, Menu, MenuForm, MenuItem};
use crate::ownership::{ADD_REF, RELEASE};
use crate::rgb::Rgb;

const MAX_ITEMS: usize = 1024;
const WRAPS: u32 = 0x1_0000;
const ALLOWS_DUPLICATES: u32 = 0x4_0000;
const NO_REDRAW: u32 = 0x8_0000;
/// The parts of an item that SetItem can change.
const TEXT: u32 = 1;
const IMAGE: u32 = 2;
const DATA: u32 = 4;
const FONT: u32 = 8;
/// Each colour's bit in the mask of an AEEMenuColors.
const COLOR_BITS: [u32; 9] = [1, 2, 4, 8, 0x10, 0x40, 0x80, 0x100, 0x200];

pub(crate) const MENU: Interface =
    Interface { name: "IMenuCtl", work: Work::Display, slots: SLOTS };

const SLOTS: &[Slot] = &[
    ADD_REF,
    RELEASE,
    slot("HandleEvent", handle_event),
    slot("Redraw", |vm, [this, ..]| menu_view::lay_out(vm, this, true).map(|_| 1)),
    slot("SetActive", |vm, [this, is_active, ..]| set_active(vm, this, is_active as u8 != 0)),
    IS_ACTIVE,
    SET_RECT,
    GET_RECT,
    SET_PROPERTIES,
    GET_PROPERTIES,
    slot("Reset", |vm, args| super::reset(vm, args[0]).and_then(|()| delete_all(vm, args))),
    SET_TITLE,
    slot("AddItem", |vm, [this, file, text_id, id, text, data, ..]| {
        add(vm, this, [text, 0, 0, file, text_id & 0xFFFF, id << 16, data])
    }),
    slot("AddItemEx", |vm, [this, item, ..]| add(vm, this, vm.words(item)?)),
    slot("GetItemData", |vm, args| {
        item(vm, args)?.map_or(Ok(0), |item| vm.give_words(args[2], &[item.data]).map(|()| 1))
    }),
    slot("DeleteItem", delete_item),
    slot("DeleteAll", delete_all),
    slot("SetSel", set_sel),
    slot("GetSel", |vm, [this, ..]| {
        Ok(vm.object::<Menu>(this)?.chosen().map_or(0, |item| item.id.into()))
    }),
    slot("EnableCommand", enable_command),
    slot("SetItemText", |vm, [this, id, file, text_id, text, ..]| {
        change(vm, this, id, TEXT, [text, 0, 0, file, text_id & 0xFFFF, 0, 0])
    }),
    absent("SetItemTime"),
    absent("GetItemTime"),
    slot("SetStyle", set_style),
    slot("SetColors", set_colors),
    slot("MoveItem", move_item),
    slot("GetItemCount", |vm, [this, ..]| Ok(vm.object::<Menu>(this)?.items.len() as u32)),
    slot("GetItemID", |vm, [this, place, ..]| {
        Ok(vm.object::<Menu>(this)?.items.get(place as usize).map_or(0, |item| item.id.into()))
    }),
    slot("GetItem", get_item),
    slot("SetItem", |vm, [this, id, mask, item, ..]| change(vm, this, id, mask, vm.words(item)?)),
    absent("Sort"),
    absent("SetSelEx"),
    absent("EnumSelInit"),
    absent("EnumNextSel"),
    slot("GetStyle", get_style),
    slot("GetColors", get_colors),
    slot("GetItemRect", get_item_rect),
    absent("SetOwnerDrawCB"),
];

/// The words of a CtlAddItem.
type Description = [u32; 7];

fn place_of(vm: &mut Machine<'_>, this: u32, id: u32) -> Outcome<Option<usize>> {
    let items: &[MenuItem] = &vm.object::<Menu>(this)?.items;
    let (place, count) = (items.iter().position(|item| item.id == id as u16), items.len());
    vm.charge(count as u64).map(|()| place)
}

fn item(vm: &mut Machine<'_>, [this, id, ..]: Args) -> Outcome<Option<MenuItem>> {
    let Some(place) = place_of(vm, this, id)? else { return Ok(None) };
    Ok(Some(vm.object::<Menu>(this)?.items[place]))
}

fn discard(vm: &mut Machine<'_>, item: MenuItem) -> Outcome<()> {
    vm.free(item.text).and_then(|()| vm.free(item.image))
}

/// An item with the parts of a description that are in `mask`.
fn described(vm: &mut Machine<'_>, mask: u32, description: Description) -> Outcome<MenuItem> {
    let [text, image, image_file, text_file, text_id_and_font, image_id_and_id, data] = description;
    let text: Option<Units> = if mask & TEXT == 0 {
        None
    } else {
        vm.string_or_resource(text, text_file, text_id_and_font & 0xFFFF)?
    };
    let image: u32 = match image {
        _ if mask & IMAGE == 0 => 0,
        0 if image_file != 0 && image_id_and_id as u16 != 0 => {
            image::load(vm, image_file, image_id_and_id)?
        }
        _ if vm.find::<Image>(image).is_some() => vm.retain(image),
        _ => 0,
    };
    Ok(MenuItem {
        id: (image_id_and_id >> 16) as u16,
        text: keep(vm, text)?,
        image,
        font: (text_id_and_font >> 16) as u16,
        data,
    })
}

fn add(vm: &mut Machine<'_>, this: u32, description: Description) -> Answer {
    let is_known: bool = place_of(vm, this, description[5] >> 16)?.is_some();
    let Menu { control, items, .. } = vm.object(this)?;
    if items.len() >= MAX_ITEMS || is_known && control.properties & ALLOWS_DUPLICATES == 0 {
        return Ok(0);
    }
    let item: MenuItem = described(vm, TEXT | IMAGE, description)?;
    if item.text == 0 && item.image == 0 {
        return Ok(0);
    }
    vm.object::<Menu>(this)?.items.push(item);
    Ok(1)
}

fn change(vm: &mut Machine<'_>, this: u32, id: u32, mask: u32, description: Description) -> Answer {
    let mut new: MenuItem = described(vm, mask, description)?;
    let place: Option<usize> = place_of(vm, this, id)?;
    if let Some(place) = place {
        let item: &mut MenuItem = &mut vm.object::<Menu>(this)?.items[place];
        for (part, own, given) in [
            (TEXT, &mut item.text, &mut new.text),
            (IMAGE, &mut item.image, &mut new.image),
            (DATA, &mut item.data, &mut new.data),
        ] {
            if mask & part != 0 {
                std::mem::swap(own, given);
            }
        }
        if mask & FONT != 0 {
            item.font = new.font;
        }
    }
    discard(vm, new).map(|()| place.is_some().into())
}

fn get_item(vm: &mut Machine<'_>, args @ [_, _, to, ..]: Args) -> Answer {
    let Some(MenuItem { id, text, image, font, data }) = item(vm, args)? else { return Ok(0) };
    vm.give_words(to, &[text, image, 0, 0, u32::from(font) << 16, u32::from(id) << 16, data])
        .map(|()| 1)
}

fn delete_item(vm: &mut Machine<'_>, [this, id, ..]: Args) -> Answer {
    let Some(place) = place_of(vm, this, id)? else { return Ok(0) };
    let menu: &mut Menu = vm.object(this)?;
    let item: MenuItem = menu.items.remove(place);
    if place < menu.selected.into() || menu.chosen().is_none() {
        menu.selected = menu.selected.saturating_sub(1);
    }
    discard(vm, item).map(|()| 1)
}

fn delete_all(vm: &mut Machine<'_>, [this, ..]: Args) -> Answer {
    let menu: &mut Menu = vm.object(this)?;
    menu.selected = 0;
    std::mem::take(&mut menu.items).into_iter().try_for_each(|item| discard(vm, item)).map(|()| 1)
}

/// The direction is -1 for up, 1 for down, and 0 for the top.
fn move_item(vm: &mut Machine<'_>, [this, id, direction, ..]: Args) -> Answer {
    if let Some(place) = place_of(vm, this, id)? {
        let items: &mut Vec<MenuItem> = &mut vm.object::<Menu>(this)?.items;
        let item: MenuItem = items.remove(place);
        let to: usize =
            if direction == 0 { 0 } else { place.saturating_add_signed(direction as i32 as isize) };
        items.insert(to.min(items.len()), item);
    }
    Ok(0)
}

/// Applets count on an active menu to draw itself.
fn refresh(vm: &mut Machine<'_>, this: u32) -> Answer {
    if control(vm, this)?.is_active {
        menu_view::lay_out(vm, this, true)?;
    }
    Ok(0)
}

pub(super) fn set_active(vm: &mut Machine<'_>, this: u32, is_active: bool) -> Answer {
    control(vm, this)?.is_active = is_active;
    if control(vm, this)?.properties & NO_REDRAW == 0 { refresh(vm, this) } else { Ok(0) }
}

fn set_sel(vm: &mut Machine<'_>, [this, id, ..]: Args) -> Answer {
    let Some(place) = place_of(vm, this, id)? else { return Ok(0) };
    vm.object::<Menu>(this)?.selected = place as u16;
    refresh(vm, this)
}

fn enable_command(vm: &mut Machine<'_>, [this, is_enabled, ..]: Args) -> Answer {
    vm.object::<Menu>(this)?.is_silent = is_enabled as u8 == 0;
    Ok(0)
}

pub(super) fn handle_event(vm: &mut Machine<'_>, args @ [this, ..]: Args) -> Answer {
    let menu: &Menu = vm.object(this)?;
    let (Some(key), Some(chosen), true) = (key_of(args), menu.chosen(), menu.control.is_active)
    else {
        return Ok(0);
    };
    let (form, is_silent) = (menu.form, menu.is_silent);
    let step: i32 = match (key, form) {
        (Key::Select, _) if is_silent => return Ok(0),
        (Key::Select, _) => return vm.send(EVT_COMMAND, chosen.id, chosen.data).map(|_| 1),
        (Key::Up, MenuForm::Vertical | MenuForm::OneLine)
        | (Key::Left, MenuForm::SoftKeys | MenuForm::Icons) => -1,
        (Key::Down, MenuForm::Vertical | MenuForm::OneLine)
        | (Key::Right, MenuForm::SoftKeys | MenuForm::Icons) => 1,
        (Key::Up, MenuForm::Icons) => -menu_view::lay_out(vm, this, false)?.columns,
        (Key::Down, MenuForm::Icons) => menu_view::lay_out(vm, this, false)?.columns,
        (Key::Up | Key::Left, _) => return vm.send(EVT_CTL_TAB, 0, this).map(u32::from),
        (Key::Down | Key::Right, _) => return vm.send(EVT_CTL_TAB, 1, this).map(u32::from),
        _ => return Ok(0),
    };
    let menu: &mut Menu = vm.object(this)?;
    let (wanted, count): (i32, i32) = (i32::from(menu.selected) + step, menu.items.len() as i32);
    let wraps: bool = menu.control.properties & WRAPS != 0 || form != MenuForm::Vertical;
    let selected =
        (if wraps { wanted.rem_euclid(count) } else { wanted.clamp(0, count - 1) }) as u16;
    if std::mem::replace(&mut menu.selected, selected) != selected {
        let MenuItem { id, data, .. } = menu.items[usize::from(selected)];
        refresh(vm, this)?;
        vm.send(EVT_CTL_SEL_CHANGED, id, data)?;
    }
    Ok(1)
}

fn set_style(vm: &mut Machine<'_>, [this, normal, selected, ..]: Args) -> Answer {
    for (place, from) in [normal, selected].into_iter().enumerate() {
        vm.object::<Menu>(this)?.own_styles[place] =
            (from != 0).then(|| vm.halves(from)).transpose()?;
    }
    Ok(0)
}

pub(crate) fn give_styles(vm: &mut Machine<'_>, styles: [[u16; 6]; 2], to: [u32; 2]) -> Answer {
    to.into_iter().zip(styles).try_for_each(|(to, style)| vm.give_halves(to, &style)).map(|()| 1)
}

fn get_style(vm: &mut Machine<'_>, [this, normal, selected, ..]: Args) -> Answer {
    let styles: [[u16; 6]; 2] = vm.object::<Menu>(this)?.styles();
    give_styles(vm, styles, [normal, selected])
}

fn set_colors(vm: &mut Machine<'_>, [this, from, ..]: Args) -> Answer {
    let [mask, colors @ ..]: [u32; 10] = if from == 0 { [0; 10] } else { vm.words(from)? };
    vm.object::<Menu>(this)?.colors =
        std::array::from_fn(|place| (mask & COLOR_BITS[place] != 0).then_some(Rgb(colors[place])));
    Ok(0)
}

fn get_colors(vm: &mut Machine<'_>, [this, to, ..]: Args) -> Answer {
    let colors: [u32; 9] = menu_view::inks(vm, this)?.map(|color| color.0);
    vm.give_words(to, &[&[COLOR_BITS.iter().sum()][..], &colors].concat()).map(|()| 0)
}

fn get_item_rect(vm: &mut Machine<'_>, [this, id, to, ..]: Args) -> Answer {
    let Some(place) = place_of(vm, this, id)? else { return Ok(0) };
    menu_view::lay_out(vm, this, false)?
        .cell(place)
        .map_or(Ok(0), |cell| vm.give_area(to, cell.into()).map(|()| 1))
}
