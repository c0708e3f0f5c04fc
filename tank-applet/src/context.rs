//! The state that outlives a screen, and what screens are handed to reach it and the handset.

use aee_sdk::{Error, Shell, log};

use crate::audio::Audio;
use crate::controls::Keypad;
use crate::draw::art::Art;
use crate::level::{Pack, PackError, Series};
use crate::options::Options;
use crate::save::{Progress, Save, Store, Unreadable};
use crate::text::{self, Language, Phrase};

#[derive(Default)]
pub struct GameState {
    pub keypad: Keypad,
    pub options: Options,
    pub art: Art,
    /// The campaign's, which has the settings.
    pub save: Save,
    /// The series that is being played or looked at.
    pub pack: Pack,
    pub ai_view: bool,
    /// What the player must be told, at the next change of screen.
    pub notice: Option<Phrase>,
    /// `None` in a run that leaves the player's saves alone.
    store: Option<Store>,
    /// The save of [`Self::pack`], unless that is the campaign.
    other: Option<(Option<Store>, Save)>,
    /// Whether the last write failed.
    unsaved: bool,
    handset_language: Language,
}

impl GameState {
    pub fn language(&self) -> Language {
        self.save.settings.language.unwrap_or(self.handset_language)
    }

    /// In the open series.
    pub fn progress(&self) -> &Progress {
        &self.other.as_ref().map_or(&self.save, |(_, save)| save).progress
    }

    /// With the name that a new high score gets.
    pub fn progress_mut(&mut self) -> (&mut Progress, &str) {
        let Save { progress, name, .. } = &mut self.save;
        (self.other.as_mut().map_or(progress, |(_, save)| &mut save.progress), name)
    }
}

pub struct Context<'a, 'shell> {
    pub shell: &'a mut Shell<'shell>,
    pub game: &'a mut GameState,
}

impl Context<'_, '_> {
    pub fn begin(&mut self, options: Options, pack: Pack) {
        let art = Art::new(self.shell.display().size(), self.shell.memory_limit());
        let handset_language = Language::of_tag(&self.shell.language());
        *self.game = GameState { options, art, handset_language, ..GameState::default() };
        (self.game.store, self.game.save) = self.open_save(&Series::Campaign);
        if self.game.options.skips_menus
            && self.game.options.uses_saved_settings
            && let Ok((_, Ok(save))) = Store::open(&mut self.shell.files(), &Series::Campaign)
        {
            self.game.save.settings = save.settings;
        }
        if let Some(difficulty) = self.game.options.difficulty {
            self.game.save.settings.difficulty = difficulty;
        }
        self.take_up(pack);
    }

    /// Makes a series the one that is played and saved.
    pub fn open(&mut self, series: Series) -> Result<(), PackError> {
        if series != self.game.pack.series {
            let pack: Pack = Pack::open(self.shell, series)?;
            self.retry_save();
            self.take_up(pack);
        }
        Ok(())
    }

    fn take_up(&mut self, pack: Pack) {
        self.game.other = (pack.series != Series::Campaign).then(|| self.open_save(&pack.series));
        self.game.pack = pack;
    }

    fn open_save(&mut self, series: &Series) -> (Option<Store>, Save) {
        if self.game.options.skips_menus {
            return Default::default();
        }
        match Store::open(&mut self.shell.files(), series) {
            Ok((store, Ok(save))) => (Some(store), save),
            Ok((store, Err(cause))) => {
                // A failure is reported by the first write that matters.
                store.write(&mut self.shell.files(), &Save::default()).ok();
                let is_damaged: bool = cause == Unreadable::Damaged;
                self.game.notice =
                    Some(if is_damaged { text::SAVE_DAMAGED } else { text::SAVE_IS_NEWER });
                (Some(store), Save::default())
            }
            Err(cause) => {
                self.report(cause);
                Default::default()
            }
        }
    }

    /// The player is told when writing begins to fail, and not at every try.
    pub fn write_save(&mut self) {
        let GameState { store, save, other, .. } = &*self.game;
        let saves = other.iter().map(|(store, save)| (store, save)).chain([(store, save)]);
        let written: Result<(), Error> = saves
            .filter_map(|(store, save)| Some((store.as_ref()?, save)))
            .try_for_each(|(store, save)| store.write(&mut self.shell.files(), save));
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
