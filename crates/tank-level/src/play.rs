//! `tank-level play`.

use std::path::PathBuf;
use std::process::ExitCode;

use aee::{Playtest, RunOptions};
use aee_runtime::{Folder, MemoryStorage, Storage};
use anyhow::{Result, bail};
use tank_level_compiler::{Compilation, compile};

use crate::args::GAME;
use crate::output;

/// What the level is called among the game's files.
const LEVEL_FILE: &str = "custom.level";

struct Map(PathBuf);

pub fn play(map: PathBuf, options: RunOptions) -> ExitCode {
    let mut args: Vec<String> = vec![format!("file={LEVEL_FILE}"), "settings=saved".into()];
    let has_autopilot: bool =
        options.start_args().iter().any(|arg| arg.trim().eq_ignore_ascii_case("autopilot"));
    if !options.is_headless() && !has_autopilot {
        args.push("briefing=wait".into());
    }
    aee::playtest(GAME, &args, Map(map), options)
}

impl Playtest for Map {
    fn sources(&self) -> Vec<PathBuf> {
        compile(&self.0).sources
    }

    fn files(&self, own: &dyn Storage) -> Result<MemoryStorage> {
        let compilation: Compilation = output::compile_with_notes(&self.0);
        let Some(level) = &compilation.level else {
            let problems: Vec<String> = output::problem_lines(&self.0, &compilation);
            bail!("the map has problems\n{}", problems.join("\n"));
        };
        let folder = Folder::Private(GAME.into());
        let mut files = MemoryStorage::default();
        files.write(&folder, &LEVEL_FILE.parse()?, &level.to_bytes())?;
        // The game keeps its settings in its save. Without one that can be read, it has defaults.
        for (name, _) in own.list(&folder).unwrap_or_default() {
            let lowered: String = name.to_string().to_lowercase();
            if lowered.starts_with("save-")
                && lowered.ends_with(".dat")
                && let Ok(save) = own.read_all(&folder, &name)
            {
                files.write(&folder, &name, &save)?;
            }
        }
        Ok(files)
    }
}
