//! What outlives a screen.

use aee_sdk::{Error, Shell, log};

use crate::audio::Audio;
use crate::controls::Keypad;
use crate::draw::art::Art;
use crate::options::Options;
use crate::save::{Save, Store, Unreadable};
use crate::text::{self, Language, Phrase};

#[derive(Default)]
pub struct Session {
    pub keypad: Keypad,
    pub options: Options,
    pub art: Art,
    pub save: Save,
    pub ai_view: bool,
    /// What the player must be told about the save, at the next change of screen.
    pub notice: Option<Phrase>,
    /// `None` in a run that leaves the player's save alone.
    store: Option<Store>,
    /// Whether the last write failed.
    unsaved: bool,
    handset_language: Language,
}

impl Session {
    pub fn language(&self) -> Language {
        self.save.settings.language.unwrap_or(self.handset_language)
    }
}

pub struct Context<'a, 'shell> {
    pub shell: &'a mut Shell<'shell>,
    pub session: &'a mut Session,
}

impl Context<'_, '_> {
    pub fn begin(&mut self, options: Options) {
        let art: Art = Art::new(self.shell.display().size());
        let handset_language: Language = Language::of_tag(&self.shell.language());
        *self.session = Session { options, art, handset_language, ..Session::default() };
        if !self.session.options.skip_menus() {
            self.open_save();
        }
    }

    fn open_save(&mut self) {
        match Store::open(&mut self.shell.files()) {
            Ok((store, Ok(save))) => (self.session.store, self.session.save) = (Some(store), save),
            Ok((store, Err(cause))) => {
                self.session.store = Some(store);
                self.write_save();
                let is_damaged: bool = cause == Unreadable::Damaged;
                self.session.notice =
                    Some(if is_damaged { text::SAVE_DAMAGED } else { text::SAVE_IS_NEWER });
                self.session.unsaved = false;
            }
            Err(cause) => self.report(cause),
        }
    }

    /// The player is told when writing begins to fail, and not at every try.
    pub fn write_save(&mut self) {
        let Some(store) = &self.session.store else { return };
        let written: Result<(), Error> = store.write(&mut self.shell.files(), &self.session.save);
        if let (Err(cause), false) = (written, self.session.unsaved) {
            self.report(cause);
        }
        self.session.unsaved = written.is_err();
    }

    /// Tries again after a write that failed.
    pub fn catch_up_save(&mut self) {
        if self.session.unsaved {
            self.write_save();
        }
    }

    fn report(&mut self, cause: Error) {
        log::warn!("progress is not saved: {cause}");
        let is_full: bool = cause == Error::StorageFull;
        self.session.notice = Some(if is_full { text::STORAGE_FULL } else { text::SAVE_FAILED });
    }

    pub fn audio(&mut self) -> Audio<'_> {
        Audio { sound: self.shell.sound(), settings: self.session.save.settings }
    }
}
