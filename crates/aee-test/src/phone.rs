//! A handset in a test, and what its user can do to it.

use aee_runtime::{
    Account, Day, EventRecord, FileName, Folder, Handset, Happening, Input, MemoryStorage, Mixer,
    Package, Picture, Profile, Purchase, Report, Script, Setup, SoundCommand, Storage, set_today,
};
use aee_sdk::{ClassId, Key, Millis};
use aee_session::{NewerFiles, Observer, Replay, RunConfig, Session};
use aee_tools::explain;
use anyhow::Context;

use crate::or_panic;
use crate::state::State;

/// For terms. It is after the date of every seed, so that a seed changes nothing about them.
const TODAY: Day = Day(13_514);

/// Describes a [`Phone`] before it is switched on.
///
/// ```no_run
/// # use aee_test::{Phone, Profile};
/// # let game = aee_test::build(".");
/// let phone = Phone::with(&game).profile(Profile::BASIC).seed(7).arg("level=2").language("zh").start();
/// ```
#[must_use]
pub struct PhoneBuilder {
    config: RunConfig,
    files: MemoryStorage,
    tolerates_faults: bool,
}

#[track_caller]
fn file_name(name: &str) -> FileName {
    or_panic(name.parse().map_err(Into::into))
}

impl PhoneBuilder {
    /// The hardware. The default is the package's own `device`, or else [`Profile::LARGE`].
    pub fn profile(mut self, profile: Profile) -> Self {
        self.config.setup.profile = profile;
        self.config.setup.gives_own_screens = false;
        self
    }

    /// Decides every random number, and the date. The default is 0.
    pub fn seed(mut self, seed: u64) -> Self {
        self.config.setup.seed = seed;
        self.config.setup.clock_seconds = Setup::new(Profile::default(), seed).clock_seconds;
        self
    }

    /// The user's language. The default is `en`.
    pub fn language(mut self, language: &str) -> Self {
        self.config.setup.language = language.into();
        self
    }

    /// Adds a start argument.
    pub fn arg(mut self, arg: &str) -> Self {
        self.config.args.push(arg.into());
        self
    }

    /// Starts this one of the package's applets, not the first.
    pub fn applet(mut self, class: ClassId) -> Self {
        self.config.applet = class;
        self
    }

    /// Puts another package on the handset, such as a class or an add-on.
    pub fn install(mut self, package: &Package) -> Self {
        self.config.packages.push(package.clone());
        self
    }

    /// Puts the launcher under the applet, so that the phone carries on after it closes.
    pub fn launcher(mut self) -> Self {
        self.config.has_launcher = true;
        self
    }

    /// Puts a file in the applet's folder.
    #[track_caller]
    pub fn file(mut self, name: &str, bytes: &[u8]) -> Self {
        or_panic(
            self.files
                .write(&own_folder(&self.config), &file_name(name), bytes)
                .map_err(Into::into),
        );
        self
    }

    /// Has the user launched the applet as a demo this often before, the first time so many days
    /// ago. A phone whose demo has ended starts on the handset's notice, and is not
    /// [open](Phone::is_open).
    #[track_caller]
    pub fn demo_used(self, uses: u32, days_ago: u16) -> Self {
        let first_day = Day(TODAY.0 - i32::from(days_ago));
        self.account(|account| (account.uses, account.first_day) = (uses, Some(first_day)))
    }

    /// Has the user bought the applet for good.
    #[track_caller]
    pub fn purchased(self) -> Self {
        self.account(|account| account.purchase = Some(Purchase::ForGood))
    }

    /// Gives the user a licence with so many days left, today included. With none, it has ended.
    #[track_caller]
    pub fn purchased_for(self, days: u16) -> Self {
        let last = Day(TODAY.0 + i32::from(days) - 1);
        self.account(|account| account.purchase = Some(Purchase::Until(last)))
    }

    #[track_caller]
    fn account(mut self, change: impl FnOnce(&mut Account)) -> Self {
        let name: String = or_panic(self.config.package()).manifest().name.clone();
        let files: &mut MemoryStorage = &mut self.files;
        let changed = Account::read(files, &name).and_then(|mut account| {
            change(&mut account);
            account.write(files, &name).and_then(|()| set_today(files, TODAY))
        });
        or_panic(changed.map_err(Into::into));
        self
    }

    /// Lets the test go on after a crash or the watchdog. Otherwise either one fails it at once.
    pub fn tolerate_faults(mut self) -> Self {
        self.tolerates_faults = true;
        self
    }

    /// Switches the phone on and starts the applet.
    ///
    /// # Panics
    /// If the module is refused.
    #[track_caller]
    pub fn start(self) -> Phone {
        let session = or_panic(Session::new(self.config, Box::new(self.files), History::default()));
        let mut phone = Phone { session, tolerates_faults: self.tolerates_faults };
        or_panic(phone.act(Session::start));
        phone
    }
}

#[track_caller]
fn own_folder(config: &RunConfig) -> Folder {
    Folder::Private(or_panic(config.package()).manifest().name.clone())
}

/// What the test has seen and heard.
#[derive(Default)]
pub(crate) struct History {
    events: Vec<EventRecord>,
    log: Vec<String>,
    sounds: Vec<(Millis, SoundCommand)>,
}

impl Observer for History {
    fn observe(&mut self, handset: &Handset) {
        for happening in handset.happenings() {
            match happening {
                Happening::Event(record) => self.events.push(record.clone()),
                Happening::Log(line) => self.log.push(line.text.clone()),
                Happening::Warning(line) => {
                    eprintln!("warning: {} at {}: {:?}", line.applet, line.at, line.text)
                }
                Happening::Sound(command) => self.sounds.push((handset.now(), command.clone())),
                _ => {}
            }
        }
    }
}

/// A headless handset running one applet. Only [`Self::wait`] and its kin move the clock.
///
/// The clock stops for good when the applet closes, unless the phone has a
/// [launcher](PhoneBuilder::launcher).
pub struct Phone {
    pub(crate) session: Session<History>,
    tolerates_faults: bool,
}

impl Phone {
    /// Starts a package's first applet, with no arguments.
    #[track_caller]
    pub fn start(package: &Package, profile: Profile) -> Self {
        Self::with(package).profile(profile).start()
    }

    /// Begins to describe a phone that runs `package`.
    #[track_caller]
    pub fn with(package: &Package) -> PhoneBuilder {
        let mut setup = Setup::new(package.manifest().profile().unwrap_or_default(), 0);
        setup.gives_own_screens = true;
        let config = or_panic(RunConfig::new(setup, package));
        PhoneBuilder { config, files: MemoryStorage::default(), tolerates_faults: false }
    }

    #[track_caller]
    fn act<T>(&mut self, action: impl FnOnce(&mut Session<History>) -> T) -> T {
        let answer: T = action(&mut self.session);
        if let Some(fault) = self.report().fault.as_ref().filter(|_| !self.tolerates_faults) {
            self.fail(&explain::fault(&self.session.replay(), fault), fault.at);
        }
        answer
    }

    #[track_caller]
    pub(crate) fn fail(&self, explanation: &str, at: Millis) -> ! {
        panic!("{explanation}\n{}\n", explain::reproduction(&self.session.replay(), at))
    }

    /// Applies any input now.
    #[track_caller]
    pub fn input(&mut self, input: Input) -> &mut Self {
        self.act(|session| session.input(input));
        self
    }

    /// Presses a key and lets it go.
    #[track_caller]
    pub fn tap(&mut self, key: Key) -> &mut Self {
        self.input(Input::Tap(key))
    }

    /// Presses a key and keeps it down.
    #[track_caller]
    pub fn press(&mut self, key: Key) -> &mut Self {
        self.input(Input::Press(key))
    }

    /// Lets a key go.
    #[track_caller]
    pub fn release(&mut self, key: Key) -> &mut Self {
        self.input(Input::Release(key))
    }

    /// Keeps a key down for a time.
    #[track_caller]
    pub fn hold(&mut self, key: Key, time: Millis) -> &mut Self {
        self.press(key).wait(time).release(key)
    }

    /// Types on a keyboard, for an applet that is asking for text.
    #[track_caller]
    pub fn type_text(&mut self, text: &str) -> &mut Self {
        for character in text.chars() {
            self.input(Input::Char(character));
        }
        self
    }

    /// A call comes in, and suspends the applet.
    #[track_caller]
    pub fn call(&mut self) -> &mut Self {
        self.input(Input::Call)
    }

    /// The call ends, and the applet resumes.
    #[track_caller]
    pub fn hang_up(&mut self) -> &mut Self {
        self.input(Input::Hangup)
    }

    /// From now on, every write fails as on a full disk.
    #[track_caller]
    pub fn fill_storage(&mut self) -> &mut Self {
        self.input(Input::StorageFull)
    }

    /// Lets time pass.
    #[track_caller]
    pub fn wait(&mut self, time: Millis) -> &mut Self {
        let until: Millis = self.session.now() + time;
        self.act(|session| session.run_until(until));
        self
    }

    /// Lets time pass until a new log line contains `text`. Lines that were logged before this
    /// call do not count; [`Self::assert_logged`] looks at those.
    ///
    /// # Panics
    /// If none has within `limit`.
    #[track_caller]
    pub fn wait_for_log(&mut self, text: &str, limit: Millis) -> &mut Self {
        let deadline: Millis = self.now() + limit;
        let mut read: usize = self.log().len();
        while !self.log()[read..].iter().any(|line| line.contains(text)) {
            read = self.log().len();
            match self
                .handset()
                .next_due()
                .filter(|&due| due <= deadline && !self.session.is_over())
            {
                Some(due) => self.wait(due - self.now()),
                None => {
                    let is_old: bool = self.log().iter().any(|line| line.contains(text));
                    let remedy: &str = if is_old {
                        " An earlier line has it, which `assert_logged` would find."
                    } else {
                        ""
                    };
                    let log: String = self.recent_log();
                    let explanation: String = format!(
                        "No log line had {text:?} within {limit}; only new lines count.{remedy} {log}"
                    );
                    self.fail(&explanation, self.now())
                }
            };
        }
        self
    }

    /// Plays a script such as `"500ms tap select\n2s call"`. Its times count from now.
    #[track_caller]
    pub fn play(&mut self, script: &str) -> &mut Self {
        let start: Millis = self.now();
        for &(at, input) in or_panic(script.parse::<Script>().context("the script")).steps() {
            self.wait(start + at - self.now()).input(input);
        }
        self
    }

    /// Stops the applet, switches the phone off and on, and starts the applet again. Only its
    /// files are kept: the clock, the log and the figures start afresh.
    #[track_caller]
    pub fn restart(&mut self) -> &mut Self {
        self.act(Session::shut_down);
        let config: RunConfig = self.session.config().clone();
        let files: MemoryStorage = or_panic(config.copy_files(self.session.storage()));
        *self = PhoneBuilder { config, files, tolerates_faults: self.tolerates_faults }.start();
        self
    }

    /// As [`Self::restart`], so many days later as far as a demo or a licence goes.
    #[track_caller]
    pub fn restart_after_days(&mut self, days: u16) -> &mut Self {
        let then = Day(self.handset().today().0 + i32::from(days));
        or_panic(set_today(self.session.storage(), then).map_err(Into::into));
        self.restart()
    }

    /// The whole handset as it is now, with its packages and files.
    ///
    /// ```no_run
    /// # use aee_test::{Key, Millis, Phone, Profile};
    /// # let mut phone = Phone::start(&aee_test::build("."), Profile::BASIC);
    /// let before_the_boss = phone.save_state();
    /// for key in [Key::Left, Key::Right] {
    ///     phone.restore(&before_the_boss).hold(key, Millis::seconds(5)).assert_within_budget();
    /// }
    /// ```
    ///
    /// # Panics
    /// If one of its packages is not in the sandbox.
    #[track_caller]
    pub fn save_state(&mut self) -> State {
        let date: i64 = self.handset().setup().clock_seconds + (self.now().0 / 1000) as i64;
        State(or_panic(self.session.save_state(date)))
    }

    /// Goes on from a state, exactly as the phone that saved it would have. The clock and the
    /// report's counts are the state's. The log, the events, and any overrun or fault are forgotten.
    #[track_caller]
    pub fn restore(&mut self, state: &State) -> &mut Self {
        let State(state) = state;
        let mut files: MemoryStorage = state.files().clone();
        let own: &dyn Storage = self.session.storage();
        for (name, _) in own.list(&Folder::Licences).unwrap_or_default() {
            let copied = own
                .read_all(&Folder::Licences, &name)
                .and_then(|bytes| files.write(&Folder::Licences, &name, &bytes));
            or_panic(copied.map_err(Into::into));
        }
        or_panic(self.session.load_state(state, Box::new(files), NewerFiles::Replace));
        self.session.forget_verdicts();
        *self.session.observer_mut() = History::default();
        self
    }

    /// A new phone that goes on from a state, as with [`Self::restore`].
    ///
    /// # Panics
    /// If the state is damaged.
    #[track_caller]
    pub fn resume(State(state): &State) -> Self {
        let mut session: Session<History> =
            or_panic(Replay::from(state).session(History::default()));
        or_panic(session.start());
        Self { session, tolerates_faults: false }
    }

    /// Lets time pass, and returns what the speaker played meanwhile, at 44,100 samples a second.
    #[track_caller]
    pub fn listen(&mut self, time: Millis) -> Vec<i16> {
        let sample_at = |moment: Millis| -> usize {
            (moment.0 * u64::from(Mixer::SAMPLE_RATE) / 1000) as usize
        };
        let start: Millis = self.now();
        let place = |moment: Millis| -> usize { sample_at(moment) - sample_at(start) };
        let mut mixer: Mixer = self.handset().mixer();
        self.session.observer_mut().sounds.clear();
        self.wait(time);
        let mut samples: Vec<i16> = vec![0; place(start + time)];
        let mut rendered: usize = 0;
        for (at, command) in &self.session.observer().sounds {
            mixer.render(&mut samples[rendered..place(*at)]);
            mixer.apply(command);
            rendered = place(*at);
        }
        mixer.render(&mut samples[rendered..]);
        samples
    }

    /// The virtual time since power-on.
    pub fn now(&self) -> Millis {
        self.handset().now()
    }

    /// Whether the applet is still open, active or not.
    pub fn is_open(&self) -> bool {
        self.session.is_applet_open()
    }

    /// Whether the phone is vibrating.
    pub fn is_vibrating(&self) -> bool {
        self.handset().is_vibrating()
    }

    /// The last frame shown.
    pub fn screen(&self) -> &Picture {
        self.handset().screen()
    }

    /// Every line logged, oldest first.
    pub fn log(&self) -> &[String] {
        &self.session.observer().log
    }

    /// Every event handled, oldest first.
    pub fn events(&self) -> &[EventRecord] {
        &self.session.observer().events
    }

    /// The totals so far.
    pub fn report(&self) -> &Report {
        self.handset().report()
    }

    /// A file in the applet's folder, if it is there.
    #[track_caller]
    pub fn file(&mut self, name: &str) -> Option<Vec<u8>> {
        let folder: Folder = own_folder(self.session.config());
        self.session.storage().read_all(&folder, &file_name(name)).ok()
    }

    /// The handset itself, for what these methods do not tell.
    pub fn handset(&self) -> &Handset {
        self.session.handset()
    }

    pub(crate) fn recent_log(&self) -> String {
        format!("The log ends: {:#?}", &self.log()[self.log().len().saturating_sub(10)..])
    }
}
