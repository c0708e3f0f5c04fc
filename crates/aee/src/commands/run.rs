//! `aee run`, and `aee` alone.

use std::path::Path;
use std::sync::Mutex;

use aee_runtime::{Script, Storage};
use aee_session::{LAUNCHER, NewerFiles, RunConfig, Session, preloaded};
use aee_tools::disk::{self, At};
use anyhow::{Result, bail};
use tempfile::TempDir;

use crate::args::{RunArgs, RunOptions, Target};
use crate::data::{DataFolder, Installed};
use crate::library::Library;
use crate::output::{self, Reporter};
use crate::playtest::Playtest;
use crate::run_builder::{Files, RunBuilder};
use crate::verdict::Verdict;
use crate::watch::Watcher;
use crate::{headless, standalone, window};

const MAX_SCRIPT_BYTES: usize = 32 << 20;

/// The default applet, or the launcher if that has been uninstalled.
pub fn default() -> Result<Verdict> {
    let is_default =
        |installed: &Installed| installed.package.manifest().name == preloaded::DEFAULT;
    let has_default: bool = DataFolder::open(None)?.installed()?.iter().any(is_default);
    let applet: &str = if has_default { preloaded::DEFAULT } else { LAUNCHER };
    let target = Target { applet: applet.into(), ..Target::default() };
    run(&RunArgs { target, options: RunOptions::default() })
}

pub fn run(RunArgs { target, options }: &RunArgs) -> Result<Verdict> {
    let folder: Option<&Path> = target.data.data_dir.as_deref();
    let files: Files = if options.headless {
        Files::unless_named(folder)?
    } else {
        Files::Kept(DataFolder::open(folder)?)
    };
    let mut builder =
        RunBuilder::new(&target.applet, &options.handset, files, options.build.sandbox)?;
    match &mut builder.resumption {
        Some(resumption) if options.replace_files => resumption.newer = NewerFiles::Replace,
        None if options.replace_files => bail!("--replace-files is for running an .aeestate"),
        _ => {}
    }
    // The Shop must install somewhere, even in a run whose files are thrown away.
    let needs_folder: bool = builder.source.is_shop() && !matches!(builder.files, Files::Kept(_));
    let scratch: Option<TempDir> = needs_folder.then(TempDir::new).transpose()?;
    if let Some(scratch) = &scratch {
        builder.files = Files::Kept(DataFolder::open(Some(scratch.path()))?);
    }
    play(builder, options)
}

pub fn playtest(
    applet: &str,
    playtest: Box<dyn Playtest>,
    options: &RunOptions,
) -> Result<Verdict> {
    let files = Files::Made { playtest, latest: Mutex::default() };
    play(RunBuilder::new(applet.as_ref(), &options.handset, files, options.build.sandbox)?, options)
}

fn read_script(path: &Path) -> Result<Script> {
    disk::read_text(path, MAX_SCRIPT_BYTES)?.parse::<Script>().at(path)
}

fn play(builder: RunBuilder<'_>, options: &RunOptions) -> Result<Verdict> {
    let script: Option<Script> = options.script.as_deref().map(read_script).transpose()?;
    let script: Script = script.unwrap_or_default();
    let watcher: Option<Watcher> =
        options.watch.then(|| Watcher::new(builder.sources()?)).transpose()?;
    match watcher {
        _ if !options.headless => window::run(builder, options, &script, watcher),
        None => play_headless(&builder, options, &script),
        Some(mut watcher) => loop {
            let verdict: Result<Verdict> = play_headless(&builder, options, &script);
            let verdict = verdict.inspect_err(|error| log::error!("{error:#}"));
            log::info!("Waiting for a change; Ctrl-C ends.");
            if !watcher.wait() {
                return Ok(verdict.unwrap_or(Verdict::Failed));
            }
            watcher.follow(builder.sources()?)?;
        },
    }
}

fn play_headless(
    builder: &RunBuilder<'_>,
    options: &RunOptions,
    script: &Script,
) -> Result<Verdict> {
    let reporter = Reporter::new(&options.outputs, !options.build.no_monitor);
    let config: RunConfig = builder.build()?;
    let storage: Box<dyn Storage> = builder.storage(&config)?;
    let has_shop: bool = config.firmware.shop().is_some() && !standalone::is_game();
    let library: Option<Library> = if has_shop { Library::of(builder, &config)? } else { None };
    let mut session: Session<Reporter> = match &builder.resumption {
        Some(resumption) => reporter.resume(resumption, config, storage, script)?,
        None => reporter.start(config, storage, script)?,
    };
    headless::play(&mut session, options.duration, library);
    output::finish(&mut session)
}
