//! Taking a snapshot of a handset.

use aee_sdk::{ClassId, Event};

use super::parts::System;
use crate::audio::Playback;
use crate::graphics::{SavedBitmap, Screen};
use crate::pages::PagePool;
use crate::report::Report;
use crate::services::drawing::Studio;
use crate::snapshot::{
    RunningApplet, SavedApplet, SavedModule, SavedObject, SavedTask, Snapshot, Totals,
};
use crate::state::modules::{LoadedModule, ModuleId};
use crate::state::queue::Task;
use crate::state::stack::OpenApplet;

fn save_module(module: &mut LoadedModule, pool: &mut PagePool) -> Result<SavedModule, String> {
    let package: String = module.package.manifest().name.clone();
    let image = module.instance.as_mut().map(|instance| instance.save(pool)).transpose();
    Ok(SavedModule {
        image: image.map_err(|cause| format!("{package} cannot be saved: {cause}"))?,
        package,
        memory_used: module.memory.used,
        startup_cycles: module.startup_cost.0,
    })
}

fn save_task(task: &Task) -> SavedTask {
    match task {
        Task::Deliver(class, event) => SavedTask::Deliver(class.0, event.to_raw()),
        Task::Repeat(key) => SavedTask::Repeat(*key as u16),
        Task::Launch(class, args) => SavedTask::Launch(class.0, args.iter().cloned().collect()),
    }
}

impl System {
    pub(crate) fn snapshot(&mut self, pool: &mut PagePool) -> Result<Snapshot, String> {
        pool.begin_snapshot();
        self.sound.playback.move_to(self.now);
        let ids: Vec<ModuleId> = self.modules.ids().collect();
        let modules = ids.iter().map(|&id| save_module(&mut self.modules[id], pool));
        let modules = modules.collect::<Result<_, String>>()?;
        let applets = (0..self.stack.open.len()).map(|position| SavedApplet {
            running: self.save_running(position, &ids, pool),
            class: self.stack.open[position].class.0,
            args: self.stack.open[position].args.iter().cloned().collect(),
        });
        let applets = applets.collect();
        let screen: &Screen = &self.display.screen;
        let shown = SavedBitmap::of_picture(screen.shown(), pool);
        let back_buffer: SavedBitmap = if screen.is_swapped() {
            shown.clone()
        } else {
            SavedBitmap::of_picture(screen.back(), pool)
        };
        let Report { events, frames, frames_hash, total_cycles, .. } = self.journal.report;
        Ok(Snapshot {
            now_ms: self.now.0,
            busy_until: self.busy_until,
            totals: Totals { events, frames, frames_hash, cycles: total_cycles.0 },
            random_draws: self.random.draws(),
            is_storage_full: self.files.is_full,
            is_memory_tight: self.is_memory_tight,
            vibrates_until_ms: self.sound.vibrates_until.0,
            held_keys: self.held_keys.iter().map(|held| held.key as u16).collect(),
            last_used: self.stack.last_used.map(|class| class.0),
            modules,
            applets,
            queue: self.queue.tasks().map(|(due, task)| (due.0, save_task(task))).collect(),
            back_buffer,
            shown,
        })
    }

    fn save_running(
        &mut self,
        position: usize,
        modules: &[ModuleId],
        pool: &mut PagePool,
    ) -> Option<RunningApplet> {
        let applet: &OpenApplet = &self.stack.open[position];
        let class: ClassId = applet.class;
        let place = |module: ModuleId| modules.partition_point(|other| *other < module) as u16;
        let (module, handle): (u16, u32) = (place(applet.module?), applet.object?.0 as u32);
        let Studio { screen, bitmaps, palette, .. } = self.display.studio(class);
        let objects = self.objects.of(class).iter().map(|(id, object)| SavedObject {
            id: id.0,
            module: place(object.module),
            handle: object.handle.0 as u32,
            user: object.user.to_string(),
        });
        let playback: &Playback = &self.sound.playback;
        Some(RunningApplet {
            module,
            handle,
            last_id: applet.ids.0,
            last_event: applet.last_event.map(Event::to_raw),
            wants_text: applet.wants_text,
            screen: (screen.width as u16, screen.height as u16),
            palette: pool.store_words(&palette.map(|color| color.0)),
            bitmaps: bitmaps.iter().map(|(id, one)| (id.0, SavedBitmap::of(one, pool))).collect(),
            objects: objects.collect(),
            uses_sound: self.sound.users.contains(&class),
            voices: playback.save(class, |source| self.sound.file_of(source), pool),
        })
    }
}
