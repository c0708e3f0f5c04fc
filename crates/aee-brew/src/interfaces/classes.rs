//! The classes that a module can ask for.

use crate::codes::{ECLASSNOTSUPPORT, code_for_memory};
use crate::controls;
use crate::fault::Answer;
use crate::machine::{Args, Machine};
use crate::objects::{
    FileManager, Graphics, HeapAccess, Licence, Media, MemoryStream, Menu, MenuForm, Object, Sound,
    StaticText, TextEntry,
};
use crate::rgb::Rgb;

use super::{image, media};

pub(super) const BITMAP: u32 = 0x0100_1021;
const VIEWER: u32 = 0x0100_4000;
const BMP: u32 = 0x0100_4001;
const PNG: u32 = 0x0100_4004;
const MEDIA: u32 = 0x0100_5500;
const MIDI: u32 = 0x0100_5501;
/// For WAV files.
const PCM: u32 = 0x0100_5511;

type Maker = fn(&mut Machine<'_>, u32) -> Answer;

/// Where BREW 1.0 had another ID, that is served too.
fn maker(class: u32) -> Option<Maker> {
    Some(match class {
        0x0100_1000 => |vm, _| Ok(vm.retain(vm.state.shell)),
        0x0100_1001 | 0x0101_27D4 => |vm, _| Ok(vm.retain(vm.state.display)),
        0x0100_1002 => |vm, _| vm.create(Object::HeapAccess(HeapAccess)),
        0x0100_1003 | 0x0102_D575 => |vm, _| vm.create(Object::FileManager(FileManager::default())),
        0x0100_2001 | 0x0102_FB92 => |vm, _| {
            vm.create(Object::Graphics(Graphics {
                background: Rgb::WHITE,
                point_size: 1,
                ..Graphics::default()
            }))
        },
        0x0100_100C => |vm, _| vm.create(Object::MemoryStream(MemoryStream::default())),
        0x0100_100F => |vm, _| vm.create(Object::Licence(Licence)),
        0x0100_1056 | 0x0100_100B => {
            |vm, _| vm.create(Object::Sound(Sound { volume: 100, ..Sound::default() }))
        }
        0x0100_3000..=0x0100_3003 | 0x0100_3100..=0x0100_3103 => |vm, class| {
            let forms =
                [MenuForm::Vertical, MenuForm::SoftKeys, MenuForm::OneLine, MenuForm::Icons];
            controls::create(
                vm,
                Object::Menu(Menu { form: forms[class as usize % 4], ..Menu::default() }),
            )
        },
        0x0100_3009 | 0x0100_3109 => {
            |vm, _| controls::create(vm, Object::TextEntry(TextEntry::default()))
        }
        0x0100_100A | 0x0100_110A => {
            |vm, _| controls::create(vm, Object::StaticText(StaticText::default()))
        }
        VIEWER | BMP | 0x0100_4002 | PNG => |vm, _| image::create(vm),
        MEDIA | MIDI | PCM => |vm, class| {
            media::create(vm, Media { class, volume: 100, repeats: 1, ..Media::default() })
        },
        _ => return None,
    })
}

pub(super) fn is_served(class: u32) -> bool {
    maker(class).is_some()
}

pub(super) fn create_instance(vm: &mut Machine<'_>, [_, class, to, ..]: Args) -> Answer {
    let Some(make) = maker(class) else {
        vm.warn(&format!("has no class {class:#010x}"))?;
        return vm.give_words(to, &[0]).map(|()| ECLASSNOTSUPPORT);
    };
    let object: u32 = make(vm, class)?;
    vm.give_words(to, &[object]).map(|()| code_for_memory(object))
}

/// The class for a MIME type or a file's extension.
pub(super) fn get_handler(vm: &mut Machine<'_>, [_, _, kind, ..]: Args) -> Answer {
    Ok(match vm.byte_text(kind)?.to_ascii_lowercase().rsplit(['/', '.']).next() {
        Some("bmp") => BMP,
        Some("png") => PNG,
        Some("mid" | "midi") => MIDI,
        Some("wav" | "x-wav") => PCM,
        _ => 0,
    })
}
