//! A state that is named on the command line, in place of an applet.

use std::path::{Path, PathBuf};

use aee_runtime::Setup;
use aee_session::{NewerFiles, RunConfig, State};
use aee_tools::disk::{self, At};
use anyhow::{Result, anyhow};

use crate::args::HandsetOptions;

pub struct Resumption {
    pub path: PathBuf,
    pub state: State,
    pub newer: NewerFiles,
}

impl Resumption {
    /// Gives nothing for what is not a state's file. `asked` is the setup that `options` describe.
    pub fn read(path: &Path, options: &HandsetOptions, asked: &Setup) -> Result<Option<Self>> {
        if !disk::has_extension(path, &["aeestate"]) || path.is_dir() {
            return Ok(None);
        }
        let state = State::from_bytes(&disk::read(path, State::MAX_BYTES)?).at(path)?;
        let RunConfig { setup, args, applet, .. } = state.config();
        let conflicts: [(&str, bool); 5] = [
            ("device", options.device.is_some() && asked.profile != setup.profile),
            ("seed", options.seed.is_some() && asked.seed != setup.seed),
            ("language", options.language.is_some() && asked.language != setup.language),
            ("arg", !options.args.is_empty() && options.args != *args),
            ("class", options.class.is_some_and(|class| class != *applet)),
        ];
        if let Some((flag, _)) = conflicts.iter().find(|(_, is_in_conflict)| *is_in_conflict) {
            return Err(anyhow!("a state goes on as it was saved, which --{flag} cannot change"))
                .at(path);
        }
        Ok(Some(Self { path: path.into(), state, newer: NewerFiles::Keep }))
    }
}
