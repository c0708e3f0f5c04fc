//! An applet's life, and the handset's events as BREW gives them.

use aee_sdk::{Color, Event, Millis, Rect, Shell, TimerId};

use crate::addresses::{self, IMAGE};
use crate::codes::SUCCESS;
use crate::controls::{prompt, text_entry};
use crate::drawing::surface::{Canvas, Dib};
use crate::fault::{Fault, Outcome};
use crate::guest::{Units, Width};
use crate::interfaces::{image, media};
use crate::machine::Machine;
use crate::objects::{self, Display, Object, Table};
use crate::rgb::Rgb;
use crate::state::{Task, Wakeup};

/// One timer of the handset's stands for all that an applet waits for.
const TIMER: TimerId = TimerId(0);
/// Slots of the module's own objects.
const RELEASE: u32 = 1;
const CREATE_INSTANCE: u32 = 2;
/// An applet's cell is followed by room for its AEEAppStart.
const CELL_BYTES: u32 = 4 + 24;

fn required(address: u32) -> Outcome<u32> {
    (address != 0).then_some(address).ok_or(Fault::Misuse("its memory is full".into()))
}

impl Machine<'_> {
    pub(crate) fn create_applet(&mut self) -> Outcome<()> {
        self.applet.cell = required(self.allocate(CELL_BYTES)?)?;
        self.applet.is_active = true;
        if self.state.shell == 0 {
            self.state.shell = required(self.create(Object::Shell(objects::Shell))?)?;
            self.state.display = required(self.create(Object::Display(Display::default()))?)?;
            let size = self.shell().display().size();
            self.state.screen = required(self.create_bitmap(size, 16, 0, 0)?)?;
        }
        self.wipe_screen()?;
        let (shell, cell, class) = (self.state.shell, self.applet.cell, self.applet.class);
        if self.state.module == 0 {
            let code: u32 =
                self.call(IMAGE, [shell, addresses::of_table(Table::Helpers), cell + 4, 0])?;
            self.state.module = self.word(cell + 4)?;
            if code != SUCCESS || self.state.module == 0 {
                return Err(Fault::Refusal(format!("AEEMod_Load failed, with error {code}")));
            }
        }
        let code: u32 =
            self.call_method(self.state.module, CREATE_INSTANCE, [shell, class, cell])?;
        if code != SUCCESS || self.word(cell)? == 0 {
            let cause = format!("it answered error {code} when asked for its applet {class:#010x}");
            return Err(Fault::Refusal(cause));
        }
        self.state.applets.push(self.applet);
        Ok(())
    }

    pub(crate) fn release_applet(&mut self) -> Outcome<()> {
        self.call_method(self.word(self.applet.cell)?, RELEASE, [0; 3])?;
        let class: u32 = self.applet.class;
        self.state.applets.retain(|applet| applet.class != class);
        if self.state.applets.is_empty() {
            let module: u32 = std::mem::take(&mut self.state.module);
            self.call_method(module, RELEASE, [0; 3])?;
        }
        self.state.wakeups.retain(|wakeup| wakeup.class != class);
        self.free(self.applet.cell)
    }

    pub(crate) fn handle(&mut self, event: Event) -> Outcome<bool> {
        let (code, word, data): (u16, u16, u32) = event.to_raw();
        let record: u32 = self.applet.cell.wrapping_add(4);
        match event {
            Event::Start | Event::Resume => {
                self.applet.is_active = true;
                if event == Event::Resume {
                    self.wipe_screen()?;
                }
                let arguments: u32 = self.write_start_record(record)?;
                let is_handled: bool = self.send(code, 0, record)?;
                self.free(arguments).map(|()| is_handled)
            }
            Event::Suspend => {
                prompt::close(self, None)?;
                self.applet.is_active = false;
                self.send(code, 0, 0)
            }
            Event::Stop => {
                prompt::discard(self)?;
                // The flag asks whether to close, and there is no background to stay in.
                self.give_words(record, &[1])?;
                self.send(code, 0, record)
            }
            Event::Timer(_) => self.wake().map(|()| true),
            Event::Key(..) | Event::KeyPress(_) | Event::KeyRelease(_) | Event::Char(_)
                if self.state.prompt.is_some() =>
            {
                prompt::handle(self, event).map(|()| true)
            }
            _ => self.send(code, word, data),
        }
    }

    /// Fills in an AEEAppStart, and answers with the block that holds its arguments.
    fn write_start_record(&mut self, record: u32) -> Outcome<u32> {
        let arguments: String = self.shell().args().join(" ");
        let units: Units = self.encoded(&arguments)?;
        let block: u32 =
            if units.is_empty() { 0 } else { self.allocate_string(Width::Narrow, &units)? };
        self.give_words(record, &[SUCCESS, self.applet.class, self.state.display, 0, 0, block])?;
        let screen: Rect = self.screen()?.clip;
        self.give_area(record.wrapping_add(12), screen.into()).map(|()| block)
    }

    fn wipe_screen(&mut self) -> Outcome<()> {
        let screen: Canvas = self.screen()?;
        self.fill(&screen, screen.clip, Rgb::WHITE)
    }

    /// Runs what is due, apart from what that asks for in turn.
    fn wake(&mut self) -> Outcome<()> {
        let (class, now, last) = (self.applet.class, self.clock.began, self.state.last_wakeup);
        loop {
            let wakeups = self.state.wakeups.iter().enumerate();
            let due =
                wakeups.filter(|(_, it)| it.class == class && it.due <= now && it.number <= last);
            let Some((place, _)) = due.min_by_key(|(_, wakeup)| wakeup.due) else { return Ok(()) };
            self.charge(50 + self.state.wakeups.len() as u64)?;
            let Wakeup { task, .. } = self.state.wakeups.remove(place);
            match task {
                Task::Timer(callback) => self.call_back(callback, [0; 3])?,
                Task::Record(record) => {
                    let callback = self.take_record(record)?;
                    self.call_back(callback, [0; 3])?;
                }
                Task::Event(code, word, data) => _ = self.send(code, word, data)?,
                Task::Notify(_, callback, rest) => self.call_back(callback, rest)?,
                Task::NextFrame(object) => image::animate(self, object)?,
                Task::SettleLetter(object) => text_entry::settle(self, object)?,
                Task::EndOfSound(object) => media::reach_end(self, object)?,
                Task::EndPrompt => prompt::close(self, None)?,
            }
        }
    }

    /// Does what an event has left for its end.
    pub(crate) fn finish(&mut self) -> Outcome<()> {
        if self.wants_update {
            self.present()?;
        }
        for path in self.volume().flush() {
            self.host.warn(format!("{path} could not be saved"));
        }
        let applet = self.applet;
        self.state
            .applets
            .iter_mut()
            .filter(|open| open.class == applet.class)
            .for_each(|open| *open = applet);
        self.state.busy_until = self.now();
        let own = self.state.wakeups.iter().filter(|wakeup| wakeup.class == applet.class);
        // A module that draws as fast as it can would otherwise show a frame every millisecond.
        let rest: u64 = if self.wants_update { Shell::SLICE_INTERVAL.0 } else { 0 };
        let wait = |due: u64| {
            Millis(due.max(self.state.busy_until).saturating_sub(self.clock.due).max(rest))
        };
        match own.map(|wakeup| wakeup.due).min().map(wait) {
            Some(delay) => self.shell().set_timer(TIMER, delay),
            None => self.shell().cancel_timer(TIMER),
        }
        if self.host.has_faulted() { Err(Fault::Host) } else { Ok(()) }
    }

    fn present(&mut self) -> Outcome<()> {
        let shown: u32 =
            self.state.prompt.as_ref().map_or(self.state.screen, |prompt| prompt.bitmap);
        let dib: Dib = self.dib(shown)?;
        let size = self.shell().display().size();
        // The module can change the screen's fields, and then its pixels are not the handset's.
        if dib.size != size || !dib.format.is_rgb565() {
            return Err(Fault::Misuse(
                "it changed the size or the depth of the screen's IDIB".into(),
            ));
        }
        let mut colors: Vec<Color> = Vec::with_capacity((size.width * size.height) as usize);
        for y in 0..size.height {
            let row: &[[u8; 2]] = self.memory.bytes(dib.row(y), dib.row_bytes())?.as_chunks().0;
            colors.extend(row.iter().map(|pixel| Color(u16::from_le_bytes(*pixel))));
        }
        self.shell().display().present(&colors);
        Ok(())
    }
}
