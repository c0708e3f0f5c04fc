//! IShell: its table, and its timers, events, resources and preferences.

use aee_brew_files::container::ItemType;
use aee_sdk::abi::Work;
use aee_sdk::{ClassId, UserEvent};

use super::{applets, classes, device, image, sound};
use crate::codes::{EBUFFERTOOSMALL, EFAILED, EVERSIONNOTSUPPORT, SUCCESS, code_of};
use crate::controls::{menu, prompt};
use crate::fault::Answer;
use crate::guest::{Units, Width};
use crate::machine::{Args, Interface, Machine, Slot, absent, slot, unsupported};
use crate::objects::{Callback, Menu};
use crate::ownership::{ADD_REF, RELEASE};
use crate::state::Task;

/// Flags of SendEvent.
const UNIQUE: u32 = 1;
const POSTED: u32 = 2;

pub(super) const SHELL: Interface = Interface { name: "IShell", work: Work::Shell, slots: SLOTS };

const SLOTS: &[Slot] = &[
    ADD_REF,
    RELEASE,
    slot("CreateInstance", classes::create_instance),
    slot("QueryClass", applets::query_class),
    slot("GetDeviceInfo", device::get_device_info),
    slot("StartApplet", applets::start),
    slot("CloseApplet", applets::close),
    slot("CanStartApplet", |vm, [_, class, ..]| Ok(applets::is_installed(vm, class).into())),
    slot("ActiveApplet", |vm, _| Ok(if vm.applet.is_active { vm.applet.class } else { 0 })),
    slot("EnumAppletInit", applets::start_listing),
    slot("EnumNextApplet", applets::list_next),
    slot("SetTimer", |vm, [_, delay, function, data, ..]| vm.requeue(delay, timer(function, data))),
    slot("CancelTimer", cancel_timer),
    slot("GetTimerExpiration", get_timer_expiration),
    unsupported("CreateDialog"),
    absent("GetActiveDialog"),
    slot("EndDialog", prompt::end_dialog),
    slot("LoadResString", load_res_string),
    slot("LoadResData", |vm, [this, file, id, kind, ..]| {
        load_res_data(vm, [this, file, id, kind, 0, 0, 0, 0, 0])
    }),
    slot("LoadResObject", load_res_object),
    slot("FreeResData", |vm, [_, block, ..]| vm.free(block).map(|()| 0)),
    slot("SendEvent", send_event),
    slot("Beep", sound::beep),
    slot("GetPrefs", get_prefs),
    slot("SetPrefs", set_prefs),
    slot("GetItemStyle", |vm, [_, _, normal, selected, ..]| {
        menu::give_styles(vm, [Menu::STANDARD_STYLE; 2], [normal, selected])
    }),
    slot("Prompt", prompt::prompt),
    slot("MessageBox", |vm, [_, file, title, text, ..]| {
        prompt::message_box(vm, file, [title, text], [0, 0])
    }),
    slot("MessageBoxText", |vm, [_, title, text, ..]| {
        prompt::message_box(vm, 0, [0, 0], [title, text])
    }),
    unsupported("SetAlarm"),
    unsupported("CancelAlarm"),
    absent("AlarmsActive"),
    slot("GetHandler", classes::get_handler),
    unsupported("RegisterHandler"),
    unsupported("RegisterNotify"),
    unsupported("Notify"),
    slot("Resume", |vm, [_, record, ..]| vm.requeue(0, Task::Record(record))),
    absent("ForceExit"),
    unsupported("GetPosition"),
    slot("CheckPrivLevel", applets::check_privilege),
    slot("IsValidResource", |vm, [_, file, id, kind, ..]| {
        Ok(vm.item(file, id, ItemType(kind as u16))?.is_some().into())
    }),
    slot("LoadResDataEx", load_res_data),
    absent("RegisterSystemCallback"),
    unsupported("DetectType"),
    unsupported("GetDeviceInfoEx"),
    absent("GetClassItemID"),
    unsupported("Obsolete"),
    unsupported("GetProperty"),
    unsupported("SetProperty"),
    unsupported("RegisterEvent"),
    unsupported("Reset"),
    absent("AppIsInGroup"),
];

/// ISHELL_SetTimerEx gives the address of an AEECallback for both.
fn timer(function: u32, data: u32) -> Task {
    if function == data { Task::Record(data) } else { Task::Timer(Callback { function, data }) }
}

/// With no function it is every timer with that data, and with neither it is every timer.
fn cancel_timer(vm: &mut Machine<'_>, [_, function, data, ..]: Args) -> Answer {
    let is_meant = |task: Task| match task {
        Task::Timer(callback) if function == 0 => data == 0 || callback.data == data,
        _ => task == timer(function, data),
    };
    vm.cancel(is_meant).map(|()| SUCCESS)
}

fn get_timer_expiration(vm: &mut Machine<'_>, [_, function, data, ..]: Args) -> Answer {
    Ok(vm.time_left(timer(function, data)).unwrap_or(0))
}

fn send_event(vm: &mut Machine<'_>, [_, flags, class, code, word, data, ..]: Args) -> Answer {
    let (code, word) = (code as u16, word as u16);
    if class != 0 && class != vm.applet.class {
        let mut event = UserEvent::new(0, data);
        (event.code, event.word) = (code, word);
        return Ok(vm.shell().post_to(ClassId(class), event).is_ok().into());
    }
    if flags & POSTED == 0 {
        return vm.send(code, word, data).map(u32::from);
    }
    if flags & UNIQUE != 0 {
        vm.cancel(|task| matches!(task, Task::Event(waiting, ..) if waiting == code))?;
    }
    Ok((vm.queue(0, Task::Event(code, word, data))? == SUCCESS).into())
}

fn load_res_string(vm: &mut Machine<'_>, [_, file, id, to, bytes, ..]: Args) -> Answer {
    let text: Units = vm.resource_string(file, id)?.unwrap_or_default();
    if to == 0 {
        Ok(0)
    } else {
        vm.put_string(Width::Wide, to, (bytes as i32).max(0) as u32 / 2, &text)
    }
}

fn load_res_data(vm: &mut Machine<'_>, [_, file, id, kind, buffer, size, ..]: Args) -> Answer {
    const ONLY_THE_SIZE: u32 = u32::MAX;
    let Some(item) = vm.item(file, id, ItemType(kind as u16))? else { return Ok(0) };
    let answer: u32 = match buffer {
        0 => vm.allocate_copy(&item)?,
        ONLY_THE_SIZE => buffer,
        _ if (vm.word(size)? as usize) < item.len() => 0,
        _ => vm.write(buffer, &item).map(|()| buffer)?,
    };
    vm.give_words(size, &[item.len() as u32]).map(|()| answer)
}

fn load_res_object(vm: &mut Machine<'_>, [_, file, id, class, ..]: Args) -> Answer {
    if class != classes::BITMAP {
        return image::load(vm, file, id);
    }
    let Some(file) = vm.picture_file(file, id)? else { return Ok(0) };
    vm.decode(&file)?.map_or(Ok(0), |picture| vm.bitmap_of(&picture, 128))
}

/// No path of a module's own has two slashes together.
fn prefs_path(class: u32) -> String {
    format!("prefs//{class:08x}")
}

/// The file is the version, and then the bytes.
fn get_prefs(vm: &mut Machine<'_>, [_, class, version, to, size, ..]: Args) -> Answer {
    let Ok(file) = vm.whole_file(&prefs_path(class))? else { return Ok(EFAILED) };
    match file.strip_prefix(&(version as u16).to_le_bytes()) {
        None => Ok(EVERSIONNOTSUPPORT),
        Some(prefs) if to == 0 || prefs.len() > usize::from(size as u16) => Ok(EBUFFERTOOSMALL),
        Some(prefs) => vm.write(to, prefs).map(|()| SUCCESS),
    }
}

fn set_prefs(vm: &mut Machine<'_>, [_, class, version, from, size, ..]: Args) -> Answer {
    let file: Vec<u8> =
        [(version as u16).to_le_bytes().into(), vm.read(from, size & 0xFFFF)?].concat();
    Ok(code_of(vm.volume().put(&prefs_path(class), file)))
}
