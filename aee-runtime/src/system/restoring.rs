//! Making a new handset like the one in a snapshot. A file can say anything, so each rule that the
//! event loop relies on is checked here.

use std::time::Duration;

use aee_sdk::abi::values::{BitmapId, ObjectId};
use aee_sdk::{ClassId, Color, Event, Key, Millis, Size};

use super::parts::{HeldKey, System};
use crate::audio::{Playback, SoundFile, Source};
use crate::graphics::{Bitmap, Picture, Screen};
use crate::meter::Cycles;
use crate::module::ObjectHandle;
use crate::notices;
use crate::package::Package;
use crate::report::Report;
use crate::services::drawing::Studio;
use crate::services::objects::HeldObject;
use crate::services::shell::MAX_WAITING_LAUNCHES;
use crate::snapshot::{
    RawEvent, RunningApplet, SavedApplet, SavedArgs, SavedModule, SavedTask, Snapshot, Totals,
};
use crate::state::modules::{LoadedModule, ModuleId};
use crate::state::queue::{Task, TaskId};
use crate::state::random::Random;
use crate::state::stack::{IdCounter, MAX_ARGS_BYTES, OpenApplet};

/// Ten years. Like the next, it leaves room for any run to go on without overflow.
const LATEST: Millis = Millis::seconds(10 * 365 * 24 * 3600);
const MAX_COUNT: u64 = 1 << 62;

fn require(holds: bool) -> Option<()> {
    holds.then_some(())
}

fn impossible(part: &str) -> String {
    format!("no handset could have had its {part}")
}

fn event((code, word, data): RawEvent) -> Option<Event> {
    Event::from_raw(code, word, data)
}

/// The failure notice's are the longest: a title and an explanation.
fn args(saved: &SavedArgs) -> Option<Vec<String>> {
    let bytes: usize = saved.0.iter().map(String::len).sum();
    (bytes <= 2 * MAX_ARGS_BYTES).then(|| saved.0.clone())
}

impl System {
    /// For a handset that has its packages, and has run nothing.
    pub(crate) fn restore(&mut self, snapshot: &Snapshot) -> Result<(), String> {
        self.restore_clocks(snapshot).ok_or_else(|| impossible("clock or its counts"))?;
        self.files.is_full = snapshot.is_storage_full;
        self.is_memory_tight = snapshot.is_memory_tight;
        self.stack.last_used = snapshot.last_used.map(ClassId);
        let mut modules: Vec<ModuleId> = Vec::new();
        for saved in &snapshot.modules.0 {
            let module: Result<ModuleId, String> = self.restore_module(saved);
            modules.push(module.map_err(|cause| format!("{:.64}: {cause}", saved.package))?);
        }
        for applet in &snapshot.applets.0 {
            self.restore_applet(applet, &modules)
                .ok_or_else(|| impossible(&format!("applet of class {}", ClassId(applet.class))))?;
        }
        for (saved, &module) in snapshot.modules.0.iter().zip(&modules) {
            // What an applet's bitmaps took will be given back, so it must have been counted.
            let memory = &mut self.modules[module].memory;
            let rest: Option<u64> = saved.memory_used.checked_sub(memory.used);
            rest.filter(|rest| memory.take(*rest)).ok_or_else(|| impossible("use of memory"))?;
        }
        self.stack.active = self.stack.open.last().map(|applet| applet.class);
        self.restore_screen(snapshot).ok_or_else(|| impossible("screen"))?;
        self.restore_queue(snapshot).ok_or_else(|| impossible("keys or its queue of events"))
    }

    fn restore_clocks(&mut self, snapshot: &Snapshot) -> Option<()> {
        let Totals { events, frames, frames_hash, cycles } = snapshot.totals;
        require(snapshot.now() <= LATEST && events.max(frames).max(cycles) <= MAX_COUNT)?;
        require(snapshot.busy_until <= Duration::from_millis(LATEST.0))?;
        (self.now, self.busy_until) = (snapshot.now(), snapshot.busy_until);
        let total_cycles = Cycles(cycles);
        self.journal.report =
            Report { events, frames, frames_hash, total_cycles, ..Report::default() };
        self.random = Random::after(self.setup.seed, snapshot.random_draws);
        self.sound.playback = Playback::silent_at(self.now);
        self.sound.vibrates_until = Millis(snapshot.vibrates_until_ms);
        Some(())
    }

    fn restore_module(&mut self, saved: &SavedModule) -> Result<ModuleId, String> {
        let notices: Package = notices::package();
        let package: &Package = match self.registry.named(&saved.package) {
            Some(package) => package,
            // A module that has failed needs no package, and may have outlived its own.
            None if *notices.name() == saved.package || saved.image.is_none() => &notices,
            None => return Err("the state lacks this package".into()),
        };
        if saved.image.is_some() && self.modules.find(package).is_some() {
            return Err("it is loaded twice".into());
        }
        let mut module = LoadedModule::restored(package, self.setup.profile, saved.image.as_ref())?;
        module.startup_cost = Cycles(saved.startup_cycles);
        Ok(self.modules.insert(module))
    }

    fn restore_applet(&mut self, saved: &SavedApplet, modules: &[ModuleId]) -> Option<()> {
        let class = ClassId(saved.class);
        require(self.stack.position(class).is_none())?;
        let mut applet = OpenApplet::new(class, args(&saved.args)?);
        if let Some(running) = &saved.running {
            let module: ModuleId = *modules.get(usize::from(running.module))?;
            let own = &self.modules[module].package.manifest().applets;
            require(own.iter().any(|entry| entry.class == class) && running.last_id >= 0)?;
            require(self.modules[module].fault().is_none())?;
            applet.module = Some(module);
            applet.object = Some(ObjectHandle(running.handle as usize));
            applet.ids = IdCounter(running.last_id);
            applet.last_event = running.last_event.and_then(event);
            applet.wants_text = running.wants_text;
            self.restore_studio(class, running, module)?;
            self.restore_sound(class, running)?;
            for object in &running.objects.0 {
                let held = HeldObject {
                    module: *modules.get(usize::from(object.module))?,
                    handle: ObjectHandle(object.handle as usize),
                    user: object.user.as_str().into(),
                };
                self.objects.of(class).insert(ObjectId(object.id), held);
            }
        }
        self.stack.open.push(applet);
        Some(())
    }

    fn restore_studio(
        &mut self,
        class: ClassId,
        saved: &RunningApplet,
        module: ModuleId,
    ) -> Option<()> {
        let screen = Size::new(saved.screen.0.into(), saved.screen.1.into());
        require(self.display.set_screen_size(class, screen))?;
        let studio: &mut Studio = self.display.studio(class);
        studio.palette = <[u16; 256]>::try_from(saved.palette.to_words()).ok()?.map(Color);
        for (id, bitmap) in &saved.bitmaps.0 {
            let bitmap: Bitmap = bitmap.to_bitmap()?;
            require(self.modules[module].memory.take(bitmap.memory_bytes()))?;
            studio.bitmaps.insert(BitmapId(*id), bitmap);
        }
        Some(())
    }

    fn restore_sound(&mut self, class: ClassId, saved: &RunningApplet) -> Option<()> {
        self.sound.users.extend(saved.uses_sound.then_some(class));
        let Some(voices) = &saved.voices else { return Some(()) };
        let mut playback: Playback = std::mem::take(&mut self.sound.playback);
        let open = |(package, name): &SoundFile| -> Option<Source> {
            self.sound.decode(self.registry.named(package)?, name)?.ok()
        };
        playback.restore(class, voices, open)?;
        self.sound.playback = playback;
        Some(())
    }

    fn restore_screen(&mut self, snapshot: &Snapshot) -> Option<()> {
        let shown: Picture = snapshot.shown.to_picture()?;
        let back_buffer: Picture = snapshot.back_buffer.to_picture()?;
        require(shown.size() == self.setup.profile.screen())?;
        if let Some(active) = self.stack.active {
            require(self.stack.is_running(active))?;
            require(self.display.studio(active).screen == back_buffer.size())?;
        }
        self.display.screen = Screen::new(shown, back_buffer);
        Some(())
    }

    /// Timers and key repeats are known from their tasks.
    fn restore_queue(&mut self, snapshot: &Snapshot) -> Option<()> {
        for &code in &snapshot.held_keys.0 {
            self.held_keys.push(HeldKey { key: Key::from_code(code)?, repeat: None });
        }
        for (due, task) in &snapshot.queue.0 {
            let due = Millis(*due);
            require(due >= self.now && due - self.now <= Millis(u32::MAX.into()))?;
            match *task {
                SavedTask::Deliver(class, raw) => {
                    let (class, event): (ClassId, Event) = (ClassId(class), event(raw)?);
                    let id: TaskId = self.queue.insert(due, Task::Deliver(class, event));
                    require(self.stack.is_running(class))?;
                    require(self.timers.mark_pending(class, event, id))?;
                }
                SavedTask::Repeat(code) => {
                    let held = self.held_keys.iter_mut().find(|held| held.key as u16 == code)?;
                    held.repeat = Some(self.queue.insert(due, Task::Repeat(held.key)));
                }
                SavedTask::Launch(class, ref saved) => {
                    require(self.queue.launches() < MAX_WAITING_LAUNCHES)?;
                    self.queue.insert(due, Task::Launch(ClassId(class), args(saved)?));
                }
            }
        }
        Some(())
    }
}
