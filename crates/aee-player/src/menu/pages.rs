//! The words and the rows of each page.

use std::path::Path;

use aee_formats::text::{printable, printable_path};
use aee_runtime::{Profile, Setup};
use aee_sdk::Size;
use aee_session::{NewerFiles, State, StateLabel};
use anyhow::Result;
use time::OffsetDateTime;

use super::sheet::{Command, Dial, Mark, Page, Row, Sheet, Switch};
use crate::action::Action;
use crate::bindings::Device;
use crate::host::{Entry, EntryKind, Host, Listing, Slot};
use crate::settings::Settings;
use crate::surface::Surface;

const LANGUAGES: [(&str, &str); 2] = [("en", "English"), ("zh", "中文")];
const RESTART: &str = "The applet closes, which lets it save, and starts again.";
const KEEPING: &str = "You kept your newer files, so what this game saves will not last.";
const MAX_FILES_NAMED: usize = 3;

/// What the pages tell of.
pub(crate) struct Context<'a> {
    pub settings: &'a Settings,
    pub host: &'a dyn Host,
    pub setup: &'a Setup,
    /// The applet in front, and the name of its package.
    pub title: String,
    pub package: String,
    pub is_replay: bool,
    pub is_keeping_newer_files: bool,
    pub largest_scale: u8,
}

fn page(label: &str, page: Page) -> Row {
    Row::new(label, Command::Show(page))
}

fn switch(label: &str, switch: Switch, is_on: bool) -> Row {
    Row::new(label, Command::Flip(switch)).marked(Mark::Switch(is_on))
}

fn dial(label: &str, dial: Dial, percent: u8) -> Row {
    Row::new(label, Command::Adjust(dial, 0)).showing(&format!("{percent}%"))
}

fn option(label: &str, command: Command, is_chosen: bool) -> Row {
    Row::new(label, command).marked(Mark::Option(is_chosen))
}

fn capitalised(name: &str) -> String {
    name[..1].to_ascii_uppercase() + &name[1..]
}

fn scale_name(scale: u8) -> String {
    if scale == 0 { "Fit the window".into() } else { format!("{scale}x") }
}

fn date(local_seconds: i64) -> String {
    let Ok(at) = OffsetDateTime::from_unix_timestamp(local_seconds) else { return String::new() };
    let (month, (hour, minute, second)) = (u8::from(at.month()), at.to_hms());
    format!("{}-{month:02}-{:02} {hour:02}:{minute:02}:{second:02}", at.year(), at.day())
}

fn trouble(title: &str, cause: &str) -> Sheet {
    Sheet::new(title, &printable(cause), vec![Row::new("OK", Command::Back)])
}

impl Context<'_> {
    pub(crate) fn sheet(&self, page: &Page) -> Sheet {
        match page {
            Page::Main => self.main(),
            Page::States => self.states(),
            Page::Slot(slot) => self.slot(slot),
            Page::Delete(slot) => {
                let delete = Row::new("Delete it", Command::Delete(slot.clone()));
                let rows: Vec<Row> = vec![Row::new("Keep it", Command::Back), delete];
                Sheet::new(&slot.to_string(), "A deleted state cannot be brought back.", rows)
            }
            Page::NewerFiles(state, names) => newer_files(state, names),
            Page::Folder(folder) => self.folder(folder.as_deref()),
            Page::Package(path) => package(path),
            Page::Handset => self.handsets(),
            Page::Language => self.languages(),
            Page::Scale => self.scales(),
            Page::Bindings(device) => self.bindings(*device),
            Page::Listen(device, action) => self.listening(*device, *action),
            Page::More => self.more(),
            Page::Trouble(title, cause) => trouble(title, cause),
        }
    }

    fn is_in_window(&self) -> bool {
        self.settings.surface == Surface::Window
    }

    fn main(&self) -> Sheet {
        let settings: &Settings = self.settings;
        let mut rows: Vec<Row> = vec![Row::new("Resume", Command::Close)];
        if !self.is_replay {
            let folder = Command::Show(Page::Folder(None));
            rows.extend([
                page("Save states", Page::States),
                Row::new(
                    "Open a file",
                    if self.is_in_window() { folder } else { Command::PickFile },
                ),
                page("Handset", Page::Handset).showing(&self.handset_name()),
                page("Language", Page::Language).showing(self.language_name()),
            ]);
        }
        rows.extend([
            dial(
                if settings.is_muted { "Volume (muted)" } else { "Volume" },
                Dial::Volume,
                settings.volume,
            ),
            page("Scale", Page::Scale).showing(&scale_name(settings.scale)),
            switch("Full screen", Switch::FullScreen, settings.is_full_screen),
            page("Keys", Page::Bindings(Device::Keyboard)),
            page("Gamepad", Page::Bindings(Device::Pad)),
            page("More settings", Page::More),
            if self.is_in_window() {
                Row::new("Quit", Command::Quit)
            } else {
                Row::new("Saves and applets", Command::ShowKept)
            },
        ]);
        Sheet::new(&self.title, if self.is_keeping_newer_files { KEEPING } else { "" }, rows)
    }

    fn more(&self) -> Sheet {
        let settings: &Settings = self.settings;
        let mut rows: Vec<Row> = vec![
            switch("Mute", Switch::Mute, settings.is_muted),
            switch("Bare screen", Switch::Bare, settings.is_bare),
            switch("Pause without focus", Switch::PauseUnfocused, settings.pauses_unfocused),
            switch("Rumble", Switch::Rumble, settings.rumbles),
            dial("Stick dead zone", Dial::DeadZone, settings.dead_zone),
        ];
        if self.is_in_window() {
            rows.push(switch("Cycle graph", Switch::Graph, settings.shows_graph));
        }
        Sheet::new("More settings", "", rows)
    }

    fn handset_name(&self) -> String {
        let known = Profile::BUILT_IN.iter().find(|(_, profile)| *profile == self.setup.profile);
        capitalised(known.map_or("custom", |(name, _)| name))
    }

    fn handsets(&self) -> Sheet {
        let is_automatic: bool = self.setup.gives_own_screens;
        let mut rows: Vec<Row> =
            vec![option("The applet's own", Command::Handset(None), is_automatic)];
        for (name, profile) in Profile::BUILT_IN {
            let Size { width, height } = profile.screen();
            let is_chosen: bool = !is_automatic && *profile == self.setup.profile;
            let row: Row = option(&capitalised(name), Command::Handset(Some(name)), is_chosen);
            rows.push(row.showing(&format!("{width}x{height}")));
        }
        Sheet::new("Handset", RESTART, rows)
    }

    fn language_name(&self) -> &str {
        let known = LANGUAGES.iter().find(|(tag, _)| *tag == self.setup.language);
        known.map_or(&self.setup.language, |(_, name)| name)
    }

    fn languages(&self) -> Sheet {
        let present: (&str, &str) = (&self.setup.language, self.language_name());
        let other: Option<(&str, &str)> = Some(present).filter(|one| !LANGUAGES.contains(one));
        let rows = LANGUAGES.into_iter().chain(other).map(|(tag, name)| {
            option(&printable(name), Command::Language(tag.into()), tag == present.0)
        });
        Sheet::new("Language", RESTART, rows.collect())
    }

    fn scales(&self) -> Sheet {
        let chosen: u8 = self.settings.scale;
        let scales =
            (0..=self.largest_scale).chain((chosen > self.largest_scale).then_some(chosen));
        let rows =
            scales.map(|scale| option(&scale_name(scale), Command::Scale(scale), scale == chosen));
        Sheet::new("Scale", "", rows.collect())
    }

    fn keys_of(&self, device: Device, action: Action) -> String {
        printable(&self.settings.bindings(device).keys_of(action).join(", "))
    }

    fn bindings(&self, device: Device) -> Sheet {
        let (title, note): (&str, &str) = match device {
            Device::Keyboard => ("Keys", "Choose a line to change its key."),
            Device::Pad => ("Gamepad", "Choose a line to change its button. The stick steers."),
        };
        let mut rows: Vec<Row> = Vec::new();
        for action in
            Action::all().into_iter().filter(|one| *one != Action::Graph || self.is_in_window())
        {
            let row: Row = page(action.label(), Page::Listen(device, action));
            rows.push(row.showing(&self.keys_of(device, action)).marked(Mark::None));
        }
        rows.push(Row::new("Reset them all", Command::Reset(device)));
        Sheet::new(title, note, rows)
    }

    fn listening(&self, device: Device, action: Action) -> Sheet {
        let thing: &str = if device == Device::Pad { "button" } else { "key" };
        let mut note: String = format!("Press the {thing} that is to do this.");
        let present: String = self.keys_of(device, action);
        if !present.is_empty() {
            note += &format!("\nIt replaces {present}.");
        }
        Sheet::new(action.label(), &note, vec![Row::new("Cancel", Command::Back)])
    }

    fn folder(&self, folder: Option<&Path>) -> Sheet {
        let Listing { place, entries } = match self.host.list(folder) {
            Ok(listing) => listing,
            Err(error) => return trouble("Open a file", &format!("{error:#}")),
        };
        let mut note: String = printable(&place);
        if entries.iter().all(|entry| matches!(entry.kind, EntryKind::Shortcut | EntryKind::Folder))
        {
            note += "\nNo package, state or licence is here.";
        }
        let mut rows: Vec<Row> = Vec::new();
        for Entry { name, path, kind } in entries {
            let (command, value): (Command, &str) = match kind {
                EntryKind::Shortcut => (Command::Turn(Page::Folder(Some(path))), ""),
                EntryKind::Folder => (Command::Turn(Page::Folder(Some(path))), "folder"),
                EntryKind::Package => (Command::Show(Page::Package(path)), "package"),
                EntryKind::State => (Command::Open(path), "state"),
                EntryKind::Licence => (Command::Open(path), "licence"),
            };
            rows.push(Row::new(&printable(&name), command).showing(value));
        }
        rows.extend(rows.is_empty().then(|| Row::new("Cancel", Command::Back)));
        Sheet::new("Open a file", &note, rows)
    }
}

/// States.
impl Context<'_> {
    fn label(&self, slot: &Slot) -> Result<Option<StateLabel>> {
        self.host.read_state(slot)?.as_deref().map(StateLabel::read).transpose()
    }

    fn states(&self) -> Sheet {
        let rows = Slot::all(&self.package).map(|slot| {
            let name: String = slot.to_string();
            let (command, value, picture) = match self.label(&slot) {
                Ok(None) => (Command::Save(slot), "Empty: save here".into(), None),
                Ok(Some(label)) => {
                    (Command::Show(Page::Slot(slot)), date(label.saved_at), Some(label.picture))
                }
                Err(_) => (Command::Show(Page::Slot(slot)), "Cannot be read".into(), None),
            };
            Row::new(&name, command).showing(&value).marked(Mark::Slot(picture))
        });
        Sheet::new(&format!("States of {}", self.title), "", rows.collect())
    }

    fn slot(&self, slot: &Slot) -> Sheet {
        let export: &str = if self.is_in_window() { "Copy it to a file" } else { "Download it" };
        let rows: Vec<Row> = vec![
            Row::new("Load", Command::Load(slot.clone())),
            Row::new("Save over it", Command::Save(slot.clone())),
            Row::new(export, Command::Export(slot.clone())),
            page("Delete", Page::Delete(slot.clone())),
        ];
        let mut sheet = Sheet::new(&slot.to_string(), "It is empty.", rows);
        match self.label(slot) {
            Ok(Some(StateLabel { title, saved_at, picture, .. })) => {
                sheet.note = format!("{}\n{}", printable(&title), date(saved_at));
                sheet.picture = Some(picture);
            }
            Ok(None) => {}
            Err(error) => sheet.note = printable(&format!("{error:#}")),
        }
        sheet
    }
}

fn newer_files(state: &State, names: &[String]) -> Sheet {
    let mut named: String = printable(&names[..names.len().min(MAX_FILES_NAMED)].join(", "));
    if names.len() > MAX_FILES_NAMED {
        named += &format!(" and {} more", names.len() - MAX_FILES_NAMED);
    }
    let note: String = format!(
        "You have saved since this state was taken: {named}.\nIf you keep them, what the loaded game saves will not last."
    );
    let rows: Vec<Row> = vec![
        Row::new("Load, and keep my files", Command::Resolve(state.clone(), NewerFiles::Keep)),
        Row::new("Load, and replace them", Command::Resolve(state.clone(), NewerFiles::Replace)),
        Row::new("Cancel", Command::Back),
    ];
    Sheet::new("Newer saved files", &note, rows)
}

fn package(path: &Path) -> Sheet {
    let rows: Vec<Row> = vec![
        Row::new("Play it", Command::Open(path.into())),
        Row::new("Install it", Command::Install(path.into())),
    ];
    let name: String = printable_path(path.file_name().unwrap_or_default().as_ref());
    Sheet::new(&name, "What is installed stays in the launcher.", rows)
}
