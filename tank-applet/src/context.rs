//! The state that outlives a screen, and what screens are handed to reach it and the handset.

use aee_sdk::{Error, Shell, log};

use crate::audio::Audio;
use crate::controls::Keypad;
use crate::draw::art::Art;
use crate::options::Options;
use crate::save::{Save, Store, Unreadable};
use crate::text::{self, Language, Phrase};

#[derive(Default)]
pub struct GameState {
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

impl GameState {
    pub fn language(&self) -> Language {
        self.save.settings.language.unwrap_or(self.handset_language)
    }
}

pub struct Context<'a, 'shell> {
    pub shell: &'a mut Shell<'shell>,
    pub game: &'a mut GameState,
}

impl Context<'_, '_> {
    pub fn begin(&mut self, options: Options) {
        let art = Art::new(self.shell.display().size());
        let handset_language = Language::of_tag(&self.shell.language());
        *self.game = GameState { options, art, handset_language, ..GameState::default() };
        if !self.game.options.skip_menus() {
            self.open_save();
        }
    }

    fn open_save(&mut self) {
        match Store::open(&mut self.shell.files()) {
            Ok((store, Ok(save))) => (self.game.store, self.game.save) = (Some(store), save),
            Ok((store, Err(cause))) => {
                self.game.store = Some(store);
                self.write_save();
                let is_damaged: bool = cause == Unreadable::Damaged;
                self.game.notice =
                    Some(if is_damaged { text::SAVE_DAMAGED } else { text::SAVE_IS_NEWER });
                self.game.unsaved = false;
            }
            Err(cause) => self.report(cause),
        }
    }

    /// The player is told when writing begins to fail, and not at every try.
    pub fn write_save(&mut self) {
        let Some(store) = &self.game.store else { return };
        let written: Result<(), Error> = store.write(&mut self.shell.files(), &self.game.save);
        if let (Err(cause), false) = (written, self.game.unsaved) {
            self.report(cause);
        }
        self.game.unsaved = written.is_err();
    }

    /// Tries again after a write that failed.
    pub fn retry_save(&mut self) {
        if self.game.unsaved {
            self.write_save();
        }
    }

    fn report(&mut self, cause: Error) {
        log::warn!("progress is not saved: {cause}");
        let is_full: bool = cause == Error::StorageFull;
        self.game.notice = Some(if is_full { text::STORAGE_FULL } else { text::SAVE_FAILED });
    }

    pub fn audio(&mut self) -> Audio<'_> {
        Audio { sound: self.shell.sound(), settings: self.game.save.settings }
    }
}
