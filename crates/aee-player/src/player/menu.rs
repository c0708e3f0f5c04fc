//! Working the menu, and obeying it.

use std::time::Duration;

use aee_sdk::{Key, Size};
use aee_session::Observer;
use anyhow::Result;

use super::Player;
use crate::action::Action;
use crate::bindings::Device;
use crate::gamepad::PadControl;
use crate::host::Request;
use crate::host_key::HostKey;
use crate::menu::{Command, Context, Menu, Move, Page, Sheet};
use crate::view::Layout;

const FIRST_REPEAT: Duration = Duration::from_millis(400);
const NEXT_REPEAT: Duration = Duration::from_millis(80);

/// These work the menu however they are mapped, so that no mapping can shut the user out of it.
fn fixed_move(name: &str) -> Option<Move> {
    Some(match name {
        "Up" => Move::Rows(-1),
        "Down" => Move::Rows(1),
        "Left" => Move::Across(-1),
        "Right" => Move::Across(1),
        "PageUp" | "LB" => Move::Screens(-1),
        "PageDown" | "RB" => Move::Screens(1),
        "Enter" | "NumPadEnter" | "Space" => Move::Choose,
        "Escape" | "Backspace" => Move::Back,
        _ => return None,
    })
}

/// The keys that steer the handset work the menu too.
fn mapped_move(action: Option<Action>) -> Option<Move> {
    fixed_move(match action? {
        Action::Key(Key::Select) => "Enter",
        Action::Key(Key::Clr) => "Escape",
        action @ Action::Key(_) => action.label(),
        _ => return None,
    })
}

fn pad_move(control: PadControl) -> Option<Move> {
    match control {
        PadControl::Button("A") => Some(Move::Choose),
        PadControl::Button("B") => Some(Move::Back),
        PadControl::Button(name) => fixed_move(name),
        PadControl::Stick(arrow) => mapped_move(Some(Action::Key(arrow))),
    }
}

fn repeats(step: &Move) -> bool {
    !matches!(step, Move::Choose | Move::Back)
}

/// Working it.
impl<O: Observer> Player<O> {
    /// Whether this key does anything now.
    pub fn uses(&self, key: &HostKey) -> bool {
        let works_menu: bool = self.menu.is_some() && fixed_move(&key.to_string()).is_some();
        let is_bound: bool = self.settings.bindings(Device::Keyboard).action(key).is_some();
        is_bound || works_menu || self.listening().is_some()
    }

    /// Whether the menu is open.
    pub fn is_menu_open(&self) -> bool {
        self.menu.is_some()
    }

    /// Stops the game to say what could not be done, and why.
    pub fn show_trouble(&mut self, title: &'static str, error: &anyhow::Error) {
        log::warn!("{error:#}");
        self.toast = None;
        self.show(Page::Trouble(title, format!("{error:#}")));
    }

    /// Answers whether it was open.
    pub fn close_menu(&mut self) -> bool {
        self.needs_drawing = true;
        self.menu.take().is_some()
    }

    pub(super) fn listening(&self) -> Option<(Device, Action)> {
        match *self.menu.as_ref()?.page() {
            Page::Listen(device, action) => Some((device, action)),
            _ => None,
        }
    }

    pub(super) fn key_in_menu(&mut self, key: HostKey, is_repeat: bool) {
        let name: String = key.to_string();
        let action: Option<Action> = self.settings.bindings(Device::Keyboard).action(&key);
        let step: Option<Move> = fixed_move(&name).or(mapped_move(action));
        match self.listening() {
            Some(_) if is_repeat => {}
            Some((Device::Keyboard, wanted)) if name != "Escape" || could_be_escape(wanted) => {
                self.hear(Device::Keyboard, wanted, &key);
            }
            _ if is_repeat => self.step_in_menu(step.filter(repeats), None),
            _ => self.step_in_menu(step, action),
        }
    }

    pub(super) fn pad_in_menu(&mut self, control: PadControl) {
        match (self.listening(), control) {
            (Some((Device::Pad, wanted)), PadControl::Button(name)) => {
                self.hear(Device::Pad, wanted, &HostKey::named(name));
            }
            _ => self.step_in_menu(pad_move(control), self.action_of(control)),
        }
    }

    /// A keyboard repeats by itself, and a gamepad does not.
    pub(super) fn repeat_pad(&mut self, elapsed: Duration) {
        self.down.pad_steady_for = self.down.pad_steady_for.saturating_add(elapsed);
        if self.down.pad_steady_for >= FIRST_REPEAT && !self.is_paused_by_focus() {
            self.down.pad_steady_for = FIRST_REPEAT - NEXT_REPEAT;
            let step = self.down.pad.iter().filter_map(|&control| pad_move(control)).find(repeats);
            self.step_in_menu(step, None);
        }
    }

    fn step_in_menu(&mut self, step: Option<Move>, action: Option<Action>) {
        match (step, action) {
            (Some(step), _) => self.work_menu(|menu| menu.step(step)),
            (None, Some(Action::Menu)) => _ = self.close_menu(),
            (None, Some(action @ (Action::FullScreen | Action::Screenshot))) => self.begin(action),
            _ => {}
        }
    }

    fn hear(&mut self, device: Device, action: Action, key: &HostKey) {
        match self.remap(device, action, key) {
            Ok(()) => self.back(),
            Err(error) => self.toast(error.to_string()),
        }
    }

    pub(super) fn move_in_menu(&mut self, work: impl FnOnce(&mut Menu)) {
        if let Some(menu) = &mut self.menu {
            let before: (usize, usize) = menu.position();
            work(menu);
            self.needs_drawing |= menu.position() != before;
        }
    }

    pub(super) fn work_menu(&mut self, work: impl FnOnce(&mut Menu) -> Option<Command>) {
        let mut command: Option<Command> = None;
        self.move_in_menu(|menu| command = work(menu));
        if let Some(command) = command {
            self.obey(command);
        }
    }
}

/// Escape ends the wait for a key, but for the actions that people give it to.
fn could_be_escape(action: Action) -> bool {
    matches!(action, Action::Key(Key::End) | Action::Menu)
}

/// From page to page.
impl<O: Observer> Player<O> {
    fn sheet(&self, page: &Page) -> Sheet {
        let screen: Size = self.session.config().setup.profile.screen();
        let context = Context {
            settings: &self.settings,
            host: &*self.host,
            setup: &self.session.config().setup,
            title: self.applet_title().unwrap_or("AEE".into()),
            package: self.front_package(),
            is_replay: !self.playback.takes_input,
            is_keeping_newer_files: self.session.is_keeping_newer_files(),
            largest_scale: Layout::largest_scale(self.view.layout.window, screen, &self.settings),
        };
        context.sheet(page)
    }

    /// Opens a page over those that are open.
    pub(super) fn show(&mut self, page: Page) {
        self.release_all();
        let sheet: Sheet = self.sheet(&page);
        match &mut self.menu {
            Some(menu) => menu.push(page, sheet),
            None => self.menu = Some(Menu::new(page, sheet, self.view.layout.room_for_menu())),
        }
        self.needs_drawing = true;
    }

    pub(super) fn back(&mut self) {
        self.menu.take_if(|menu| !menu.pop());
        self.refill_menu();
    }

    pub(super) fn refill_menu(&mut self) {
        if let Some(mut menu) = self.menu.take() {
            menu.fill(self.sheet(menu.page()), self.view.layout.room_for_menu());
            self.menu = Some(menu);
        }
        self.needs_drawing = true;
    }

    fn obey(&mut self, command: Command) {
        match command {
            Command::Close => _ = self.close_menu(),
            Command::Back => self.back(),
            Command::Show(page) => self.show(page),
            Command::Turn(page) => {
                self.back();
                self.show(page);
            }
            Command::Flip(switch) => self.flip(switch),
            Command::Adjust(dial, steps) => self.adjust(dial, steps),
            Command::Handset(device) => {
                let chosen: Result<()> = self.choose_handset(device);
                chosen.unwrap_or_else(|error| self.show_trouble("The handset stays", &error));
            }
            Command::Language(tag) => self.choose_language(&tag),
            Command::Scale(scale) => self.choose(&|settings| settings.scale = scale),
            Command::Reset(device) => self.reset(device),
            Command::Save(slot) => self.save_slot(&slot),
            Command::Load(slot) => self.load_slot(&slot),
            Command::Export(slot) => self.export_slot(&slot),
            Command::Delete(slot) => self.delete_slot(&slot),
            Command::Resolve(state, newer_files) => self.resume_from(&state, newer_files),
            Command::Open(path) => self.requests.push(Request::Open(path)),
            Command::Install(path) => self.requests.push(Request::Install(path)),
            Command::PickFile => self.requests.push(Request::PickFile),
            Command::ShowKept => self.requests.push(Request::ShowKept),
            Command::Quit => self.requests.push(Request::Quit),
        }
    }
}
