//! A run in the window, from one build of its applet to the next.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::Duration;

use aee_player::{Playback, Player, Settings};
use aee_runtime::{Script, Storage};
use aee_sdk::Millis;
use aee_session::{Firmware, RunConfig, Session};
use anyhow::Result;

use super::captures::WorkingFolder;
use super::desktop::Desktop;
use super::settings;
use crate::args::RunOptions;
use crate::output::{self, Reporter};
use crate::run_builder::{Files, RunBuilder};
use crate::verdict::Verdict;
use crate::watch::Watcher;

/// News from `--watch`.
enum Build {
    Started,
    Failed(String),
    Done(RunConfig),
}

impl Build {
    fn failed(error: &anyhow::Error) -> Self {
        log::error!("{error:#}");
        Self::Failed(format!("{error:#}"))
    }
}

fn build(builder: &RunBuilder<'_>) -> Result<RunConfig> {
    let config = RunConfig { has_launcher: true, ..builder.build()? };
    config.check_module()?;
    Ok(config)
}

/// Plays until the window closes, and starts afresh with each build that the watcher brings.
pub fn run(
    mut builder: RunBuilder<'_>,
    options: &RunOptions,
    script: &Script,
    watcher: Option<Watcher>,
) -> Result<Verdict> {
    let mut settings: Settings = settings::read(match &builder.files {
        Files::Kept(folder) => Some(folder),
        Files::Temporary(_) | Files::Made { .. } => None,
    })?;
    settings.is_bare |= options.bare;
    settings::personalise(&mut builder.setup, &options.handset, &settings);
    let (news, builds) = mpsc::channel::<Build>();
    let config: RunConfig = match build(&builder) {
        Err(error) if watcher.is_some() => {
            news.send(Build::failed(&error))?;
            RunConfig::new(builder.setup.clone(), &Firmware::default().launcher()?)?
        }
        config => config?,
    };
    let desktop = Desktop::open(config.setup.profile.screen(), settings.is_bare)?;
    let start = |config: RunConfig| -> Result<Session<Reporter>> {
        let reporter = Reporter::new(&options.outputs, !options.build.no_monitor);
        let storage: Box<dyn Storage> = builder.storage(&config)?;
        reporter.start(config, storage, script)
    };
    let mut session: Session<Reporter> = start(config)?;
    if session.check_started().is_err() && watcher.is_none() {
        return output::finish(&mut session);
    }
    let playback = Playback { end: options.duration, takes_input: true };
    let player = Player::new(session, playback, settings, Box::new(WorkingFolder), desktop.size());
    let is_closed = AtomicBool::new(false);
    std::thread::scope(|scope| {
        if let Some(watcher) = watcher {
            scope.spawn(|| rebuild_on_save(&builder, watcher, news, &is_closed));
        }
        let verdict: Result<Verdict> = play_each_build(desktop, player, &builds, start);
        is_closed.store(true, Ordering::Relaxed);
        verdict
    })
}

fn rebuild_on_save(
    builder: &RunBuilder<'_>,
    mut watcher: Watcher,
    news: Sender<Build>,
    is_closed: &AtomicBool,
) {
    while !is_closed.load(Ordering::Relaxed) {
        if watcher.has_changed(Duration::from_millis(200)) {
            news.send(Build::Started).ok();
            let followed: Result<()> = builder.sources().and_then(|all| watcher.follow(all));
            let built: Result<RunConfig> = followed.and_then(|()| build(builder));
            news.send(built.map_or_else(|error| Build::failed(&error), Build::Done)).ok();
        }
    }
}

fn play_each_build(
    mut desktop: Desktop,
    mut player: Player<Reporter>,
    builds: &Receiver<Build>,
    start: impl Fn(RunConfig) -> Result<Session<Reporter>>,
) -> Result<Verdict> {
    loop {
        let mut next: Option<RunConfig> = None;
        let played: Result<()> = desktop.play(&mut player, |player| {
            match builds.try_recv() {
                Ok(Build::Started) => player.show_building(),
                Ok(Build::Failed(error)) => player.show_build_error(error),
                Ok(Build::Done(config)) => next = Some(config),
                Err(_) => {}
            }
            next.is_some()
        });
        // Whatever ended the run, the applets are stopped, and so can save.
        let finished: Result<Verdict> = output::finish(player.stop());
        played?;
        let Some(config) = next else {
            // The window shows an overrun as it happens, and the user has done nothing wrong.
            let has_fault: bool = player.session().handset().report().fault.is_some();
            return finished.map(|verdict| if has_fault { verdict } else { Verdict::Fine });
        };
        player.load(start(config)?);
    }
}

/// Shows a replay that has just started, until `end`.
pub fn replay(session: Session<Reporter>, end: Millis) -> Result<Player<Reporter>> {
    let settings: Settings = settings::read(None)?;
    let mut desktop = Desktop::open(session.config().setup.profile.screen(), settings.is_bare)?;
    let playback = Playback { end: Some(end), takes_input: false };
    let mut player =
        Player::new(session, playback, settings, Box::new(WorkingFolder), desktop.size());
    desktop.play(&mut player, |_| false)?;
    Ok(player)
}
