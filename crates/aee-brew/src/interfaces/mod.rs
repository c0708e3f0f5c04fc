//! The interfaces that a module can call.

mod applets;
mod bitmap;
mod classes;
mod device;
mod display;
mod file;
mod file_manager;
mod graphics;
mod heap;
pub(crate) mod image;
mod licence;
pub(crate) mod media;
mod memory_stream;
mod shell;
mod sound;

use aee_sdk::abi::Work;

use crate::controls::{menu, static_text, text_entry};
use crate::helpers::HELPERS;
use crate::machine::{Interface, slot};
use crate::state::Task;

/// The function that a queued AEECallback holds.
const CALLBACKS: Interface = Interface {
    name: "AEECallback",
    work: Work::Timers,
    slots: &[slot("Cancel", |vm, [record, ..]| {
        vm.cancel(|task| task == Task::Record(record)).map(|()| 0)
    })],
};

/// Every table of functions that a module can reach.
pub fn interfaces() -> &'static [&'static Interface] {
    // In the order of `Table`.
    &[
        &HELPERS,
        &CALLBACKS,
        &shell::SHELL,
        &display::DISPLAY,
        &graphics::GRAPHICS,
        &bitmap::BITMAP,
        &image::IMAGE,
        &menu::MENU,
        &static_text::STATIC_TEXT,
        &text_entry::TEXT_ENTRY,
        &file_manager::FILE_MANAGER,
        &file::FILE,
        &memory_stream::MEMORY_STREAM,
        &sound::SOUND,
        &heap::HEAP,
        &media::MEDIA,
        &licence::LICENCE,
    ]
}
