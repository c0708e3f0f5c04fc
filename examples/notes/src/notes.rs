//! A list of notes, each in a file of its own.

use aee_sdk::controls::{Dialog, Menu, Response, Style, TextEntry};
use aee_sdk::{Applet, Error, Event, Key, Millis, Note, Object, Shell, Voice, log};
use word_count_interface::WordCount;

use crate::ids::{ABOUT, ABOUT_WAS_READ};

const MAX_CHARACTERS: usize = 160;
const MAX_NOTES: usize = 20;
const SAVED: [Note; 2] = [Note::midi(76, 60), Note::midi(83, 120)];
/// The list's first items, before the notes.
const ACTIONS: [&str; 2] = ["New note", "About"];

#[derive(Default)]
pub(crate) struct Notes {
    files: Vec<String>,
    screen: Option<Screen>,
}

enum Screen {
    List(Menu),
    Writing(TextEntry),
    Reading { dialog: Dialog, file: String },
    Problem(Dialog),
}

impl Applet for Notes {
    fn handle_event(&mut self, shell: &mut Shell, event: Event) -> bool {
        let outcome: Result<bool, Error> = match event {
            Event::Start => self.show_list(shell),
            Event::Suspend | Event::Resume => Ok(true),
            Event::User(ABOUT_WAS_READ) => {
                log::info!("about was read");
                return true;
            }
            _ => self.respond(shell, event),
        };
        match outcome {
            Ok(false) => return false,
            Ok(true) => {}
            Err(error) => {
                log::warn!("{error}");
                shell.sound().vibrate(Millis(200));
                self.screen = Some(Screen::Problem(Dialog::new(
                    "Sorry",
                    &format!("That did not work: {error}."),
                )));
            }
        }
        self.draw(shell);
        true
    }
}

impl Notes {
    /// Answers whether the event was used.
    fn respond(&mut self, shell: &mut Shell, event: Event) -> Result<bool, Error> {
        let Some(screen) = &mut self.screen else { return Ok(false) };
        match screen {
            Screen::List(menu) => match menu.handle_event(event) {
                Response::Done(place) => return self.choose(shell, place),
                Response::Cancelled => shell.close(),
                response => return Ok(response == Response::Changed),
            },
            Screen::Writing(entry) => match entry.handle_event(shell, event) {
                Response::Done(text) => self.save(shell, &text)?,
                Response::Cancelled => {}
                response => return Ok(response == Response::Changed),
            },
            Screen::Reading { file, .. } if matches!(event, Event::Key(Key::Star, _)) => {
                let bytes: Vec<u8> = shell.files().read(file)?;
                shell.shared_files().write(file, &bytes)?;
                shell.sound().tone(880, 80);
                return Ok(true);
            }
            Screen::Reading { dialog, file } => match dialog.handle_event(event) {
                Response::Done(()) => shell.files().remove(file)?,
                Response::Cancelled => {}
                response => return Ok(response == Response::Changed),
            },
            Screen::Problem(dialog) => match dialog.handle_event(event) {
                Response::Done(()) | Response::Cancelled => {}
                response => return Ok(response == Response::Changed),
            },
        }
        self.show_list(shell)
    }

    fn show_list(&mut self, shell: &mut Shell) -> Result<bool, Error> {
        self.files = shell.files().list()?;
        self.files.retain(|name| name.ends_with(".txt"));
        let mut items: Vec<String> = ACTIONS.map(String::from).into();
        for file in self.files.iter().take(MAX_NOTES) {
            let mut start: [u8; 40] = [0; 40];
            let length: usize = shell.files().read_at(file, 0, &mut start)? as usize;
            items.push(String::from_utf8_lossy(&start[..length.min(start.len())]).into());
        }
        self.screen = Some(Screen::List(Menu::new("Notes", items).with_soft_keys("Open", "Exit")));
        Ok(true)
    }

    fn choose(&mut self, shell: &mut Shell, place: usize) -> Result<bool, Error> {
        match place {
            0 if self.files.len() >= MAX_NOTES => return Err(Error::StorageFull),
            0 => self.screen = Some(Screen::Writing(TextEntry::new("New note", MAX_CHARACTERS))),
            1 => shell.start_applet(ABOUT, &[&format!("{} notes", self.files.len())])?,
            _ => {
                let file: String = self.files[place - ACTIONS.len()].clone();
                let text = String::from_utf8(shell.files().read(&file)?)
                    .map_err(|_| Error::InvalidFormat)?;
                // The note can be read whether or not the class is installed and sound.
                let title: String = count_words(shell, &text)
                    .map_or("Note".into(), |count| format!("{count} words"));
                log::info!("{title}: {text}");
                let dialog = Dialog::new(&title, &format!("{text}\n\n* shares it"))
                    .with_soft_keys("Delete", "Back");
                self.screen = Some(Screen::Reading { dialog, file });
            }
        }
        Ok(true)
    }

    fn save(&self, shell: &mut Shell, text: &str) -> Result<(), Error> {
        let number: u32 = shell.load_prefs("count", 1).unwrap_or(0) + 1;
        shell.save_prefs("count", 1, &number)?;
        shell.files().write(&format!("note-{number:04}.txt"), text.as_bytes())?;
        shell.sound().play(Voice::Effect, &SAVED);
        Ok(())
    }

    fn draw(&mut self, shell: &mut Shell) {
        let display: &mut aee_sdk::Display<'_> = &mut shell.display();
        let style = &Style::default();
        match &mut self.screen {
            Some(Screen::List(menu)) => menu.draw(display, style),
            Some(Screen::Writing(entry)) => entry.draw(display, style),
            Some(Screen::Reading { dialog, .. } | Screen::Problem(dialog)) => {
                dialog.draw(display, style)
            }
            None => {}
        }
        display.update();
    }
}

fn count_words(shell: &mut Shell, text: &str) -> Result<u32, Error> {
    let counter: Object<WordCount> = shell.create()?;
    let count: Result<u32, Error> = counter.call(shell, &text.into());
    counter.release(shell);
    count
}
