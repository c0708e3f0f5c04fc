//! A run in the window, from one session to the next.

use std::cell::RefCell;
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver};

use aee_catalogue::LicenceFile;
use aee_player::{Playback, Player, Request, Settings};
use aee_runtime::{Package, Script, Setup, Storage};
use aee_sdk::{ClassId, Millis};
use aee_session::{Firmware, RunConfig, Session, State};
use aee_tools::disk::{self, At};
use anyhow::{Result, ensure};

use super::builds::{self, Build};
use super::captures::WorkingFolder;
use super::computer::Computer;
use super::desktop::Desktop;
use super::folders::STATE_EXTENSION;
use super::settings;
use crate::args::{HandsetOptions, RunOptions};
use crate::depot::Pace;
use crate::library::Library;
use crate::licensing::Redemption;
use crate::output::{self, Reporter};
use crate::run_builder::{Files, RunBuilder};
use crate::source::Source;
use crate::standalone;
use crate::verdict::Verdict;
use crate::watch::Watcher;

const NOT_LICENSED: &str = "The licence was not added";

/// Why a session ends before the window closes.
enum Next {
    /// The run that the command line named, in a new build.
    Build(RunConfig),
    /// The same packages on another handset, or in another language.
    Restart(RunConfig),
    /// Another package.
    Opened(RunConfig, Option<Library>),
    Quit,
}

struct Run<'a> {
    builder: &'a RunBuilder<'a>,
    options: &'a RunOptions,
    script: &'a Script,
    computer: Computer,
    builds: Receiver<Build>,
    /// A licence that waits for the catalogues.
    redemption: RefCell<Option<Redemption>>,
}

/// Plays until the window closes, and starts afresh with each build that the watcher brings.
pub fn run(
    mut builder: RunBuilder<'_>,
    options: &RunOptions,
    script: &Script,
    watcher: Option<Watcher>,
) -> Result<Verdict> {
    let computer = Computer::new(match &builder.files {
        Files::Kept(folder) => Some(folder),
        Files::Temporary(_) | Files::Made { .. } => None,
    });
    let mut settings: Settings = settings::read(computer.folder().ok())?;
    settings.is_bare |= options.bare;
    settings.shows_graph = matches!(builder.source, Source::Project { .. });
    settings::personalise(&mut builder.setup, &options.handset, &settings);
    let (news, builds) = mpsc::channel::<Build>();
    let mut config: RunConfig = match builds::build(&builder) {
        Err(error) if watcher.is_some() => {
            news.send(Build::failed(&error))?;
            RunConfig::new(builder.setup.clone(), &Firmware::default().launcher()?)?
        }
        config => config?,
    };
    if options.handset.device.is_none() && builder.resumption.is_none() {
        settings.put_on_chosen_handset(&mut config);
    }
    let desktop = Desktop::open(config.setup.profile.screen(), &mut settings)?;
    let run = Run {
        builder: &builder,
        options,
        script,
        computer,
        builds,
        redemption: RefCell::default(),
    };
    let mut session: Session<Reporter> = run.start_build(config)?;
    if session.check_started().is_err() && watcher.is_none() {
        return output::finish(&mut session);
    }
    let playback = Playback { end: options.duration, takes_input: true };
    let mut player: Player<Reporter> = player(session, playback, settings, &run.computer, &desktop);
    // Someone who opened the state with a click has no terminal to be warned in.
    let is_watched: bool = options.duration.is_none() && options.script.is_none();
    if let Some(resumption) = builder.resumption.as_ref().filter(|_| is_watched)
        && player.session().is_keeping_newer_files()
    {
        player.offer_state(resumption.state.clone())?;
    }
    let is_closed = AtomicBool::new(false);
    std::thread::scope(|scope| {
        if let Some(watcher) = watcher {
            scope.spawn(|| builds::rebuild_on_save(&builder, watcher, news, &is_closed));
        }
        let verdict: Result<Verdict> = run.play_each_session(desktop, player);
        is_closed.store(true, Ordering::Relaxed);
        verdict
    })
}

/// Shows a replay that has just started, until `end`.
pub fn replay(session: Session<Reporter>, end: Millis) -> Result<Player<Reporter>> {
    let computer = Computer::new(None);
    let mut settings: Settings = settings::read(computer.folder().ok())?;
    let mut desktop = Desktop::open(session.config().setup.profile.screen(), &mut settings)?;
    let playback = Playback { end: Some(end), takes_input: false };
    let mut player: Player<Reporter> = player(session, playback, settings, &computer, &desktop);
    desktop.play(&mut player, |player| matches!(player.take_request(), Some(Request::Quit)))?;
    Ok(player)
}

fn player(
    session: Session<Reporter>,
    playback: Playback,
    settings: Settings,
    computer: &Computer,
    desktop: &Desktop,
) -> Player<Reporter> {
    let (host, captures) = (Box::new(computer.clone()), Box::new(WorkingFolder));
    Player::new(session, playback, settings, host, captures, desktop.size())
}

/// What the user has chosen for one session holds for the next.
fn inherit(config: &mut RunConfig, present: &Setup) {
    config.setup.language.clone_from(&present.language);
    config.setup.gives_own_screens = present.gives_own_screens;
    if !present.gives_own_screens {
        config.setup.profile = present.profile;
    }
}

impl Run<'_> {
    fn start_build(&self, mut config: RunConfig) -> Result<Session<Reporter>> {
        let library: Option<Library> = Library::of(self.builder, &config)?;
        // The builder knows only what was installed when the window opened.
        if let Some(library) =
            library.as_ref().filter(|_| config.source.is_some() && self.options.watch)
        {
            config.packages = library.packages();
        }
        self.computer.library.replace(library);
        match &self.builder.resumption {
            Some(resumption) => {
                let storage: Box<dyn Storage> = self.storage(&config)?;
                let resumed = self.reporter().resume(resumption, config, storage, self.script);
                resumed.map(|session| self.with_counter(session))
            }
            None => self.start(config, self.script),
        }
    }

    fn start(&self, mut config: RunConfig, script: &Script) -> Result<Session<Reporter>> {
        if self.has_shop() {
            config.firmware = Firmware::V3;
        }
        let storage: Box<dyn Storage> = self.storage(&config)?;
        self.reporter().start(config, storage, script).map(|session| self.with_counter(session))
    }

    /// A playtest has nowhere to install, and an exported game is that game alone.
    fn has_shop(&self) -> bool {
        self.computer.library.borrow().is_some() && !standalone::is_game()
    }

    fn with_counter(&self, mut session: Session<Reporter>) -> Session<Reporter> {
        if let Some(library) = self.computer.library.borrow().as_ref().filter(|_| self.has_shop()) {
            session.open_shop(library.counter(Pace::Background));
        }
        session
    }

    fn storage(&self, config: &RunConfig) -> Result<Box<dyn Storage>> {
        match &*self.computer.library.borrow() {
            Some(library) => Ok(library.storage(config)),
            None => self.builder.storage(config),
        }
    }

    fn reporter(&self) -> Reporter {
        Reporter::new(&self.options.outputs, !self.options.build.no_monitor)
    }

    fn play_each_session(
        &self,
        mut desktop: Desktop,
        mut player: Player<Reporter>,
    ) -> Result<Verdict> {
        loop {
            let mut next: Option<Next> = None;
            let played: Result<()> = desktop.play(&mut player, |player| {
                if let Err(error) = self.follow_installs(player) {
                    player.tell(Err(
                        error.context("The launcher shows no change until the next start")
                    ));
                }
                self.follow_redemption(player);
                next = self.take_build(player).or_else(|| self.take_request(player));
                next.is_some()
            });
            // Whatever ended the run, the applets are stopped, and so can save.
            let finished: Result<Verdict> = output::finish(player.stop());
            played?;
            player.load(match next {
                Some(Next::Build(config)) => self.start_build(config)?,
                Some(Next::Restart(mut config)) => {
                    if let Some(library) = &*self.computer.library.borrow() {
                        library.add_installed(&mut config.packages);
                    }
                    self.start(config, &Script::default())?
                }
                Some(Next::Opened(config, library)) => {
                    self.computer.library.replace(library);
                    self.start(config, &Script::default())?
                }
                Some(Next::Quit) | None => {
                    // The window shows an overrun as it happens, and the user has done nothing wrong.
                    let has_fault: bool = player.session().handset().report().fault.is_some();
                    return finished.map(|verdict| if has_fault { verdict } else { Verdict::Fine });
                }
            });
        }
    }

    fn take_build(&self, player: &mut Player<Reporter>) -> Option<Next> {
        match self.builds.try_recv().ok()? {
            Build::Started => player.show_building(),
            Build::Failed(error) => player.show_build_error(error),
            Build::Done(mut config) => {
                inherit(&mut config, &player.session().config().setup);
                match config.check_module() {
                    Ok(()) => return Some(Next::Build(config)),
                    Err(error) => player.show_build_error(format!("{error:#}")),
                }
            }
        }
        None
    }

    fn follow_installs(&self, player: &mut Player<Reporter>) -> Result<()> {
        let open: Vec<ClassId> = player.session().handset().stack().collect();
        let library: &RefCell<Option<Library>> = &self.computer.library;
        let packages: Option<Vec<Package>> = match &mut *library.borrow_mut() {
            Some(library) => {
                library.look_for_changes();
                library.has_news(&open)?.then(|| library.packages())
            }
            None => None,
        };
        if let Some(packages) = packages
            && !player.change_packages(&packages)?
            && let Some(library) = &mut *library.borrow_mut()
        {
            library.waits_for = Some(open);
        }
        Ok(())
    }
}

/// What the menu asks for. Whatever is refused leaves the game as it was.
impl Run<'_> {
    fn take_request(&self, player: &mut Player<Reporter>) -> Option<Next> {
        let (trouble, outcome): (&str, Result<Option<Next>>) = match player.take_request()? {
            Request::Restart(config) => return Some(Next::Restart(*config)),
            Request::Quit => return Some(Next::Quit),
            Request::Open(path) if disk::has_extension(&path, &[STATE_EXTENSION]) => {
                let bytes: Result<Vec<u8>> = disk::read(&path, State::MAX_BYTES);
                let loaded: Result<()> =
                    bytes.and_then(|bytes| player.open_state(&bytes).at(&path));
                ("The state was not loaded", loaded.map(|()| None))
            }
            Request::Open(path) if disk::has_extension(&path, &[LicenceFile::EXTENSION]) => {
                (NOT_LICENSED, self.redeem(player, &path).map(|()| None))
            }
            Request::Open(path) => ("It was not opened", self.open(player, &path).map(Some)),
            Request::Install(path) => {
                ("It was not installed", self.install(player, &path).map(|()| None))
            }
            Request::PickFile | Request::ShowKept | Request::FullScreen(_) => return None,
        };
        outcome.inspect_err(|error| player.show_trouble(trouble, error)).ok()?
    }

    fn open(&self, player: &Player<Reporter>, path: &Path) -> Result<Next> {
        let options = HandsetOptions::default();
        let files = Files::Kept(self.computer.folder()?.clone());
        let mut builder = RunBuilder::new(path, &options, files, true)?;
        settings::personalise(&mut builder.setup, &options, player.settings());
        let mut config: RunConfig = builds::build(&builder)?;
        inherit(&mut config, &player.session().config().setup);
        config.check_module()?;
        let library: Option<Library> = Library::of(&builder, &config)?;
        Ok(Next::Opened(config, library))
    }

    fn redeem(&self, player: &mut Player<Reporter>, path: &Path) -> Result<()> {
        ensure!(self.computer.library.borrow().is_some(), "a playtest keeps no files");
        let running: &[Package] = &player.session().config().packages;
        let started = Redemption::start(path, self.computer.folder()?, running, Pace::Background)?;
        self.redemption.replace(Some(started));
        player.close_menu();
        Ok(())
    }

    fn follow_redemption(&self, player: &mut Player<Reporter>) {
        let Some(ready) = self.redemption.borrow_mut().take_if(Redemption::poll) else { return };
        match player.change_files(|files| ready.finish(files)) {
            Ok(news) => player.tell(Ok(news)),
            Err(error) => player.show_trouble(NOT_LICENSED, &error),
        }
    }

    fn install(&self, player: &mut Player<Reporter>, path: &Path) -> Result<()> {
        let news: String = self.computer.folder()?.install_file(path)?;
        player.close_menu();
        player.tell(Ok(format!("{news}. END leads to the launcher")));
        Ok(())
    }
}
