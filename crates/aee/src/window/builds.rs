//! Building the window's applet, at the start and again at each save.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::Sender;
use std::time::Duration;

use aee_session::RunConfig;
use anyhow::Result;

use crate::run_builder::RunBuilder;
use crate::watch::Watcher;

/// News from `--watch`.
pub(super) enum Build {
    Started,
    Failed(String),
    Done(RunConfig),
}

impl Build {
    pub(super) fn failed(error: &anyhow::Error) -> Self {
        log::error!("{error:#}");
        Self::Failed(format!("{error:#}"))
    }
}

pub(super) fn build(builder: &RunBuilder<'_>) -> Result<RunConfig> {
    let config = RunConfig { has_launcher: true, ..builder.build()? };
    config.check_module()?;
    Ok(config)
}

pub(super) fn rebuild_on_save(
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
