//! A handset in the Shop, with a front's part played for it.

use std::cell::RefCell;
use std::rc::Rc;

use aee_catalogue::ShopCounter;
use aee_runtime::{Input, MemoryStorage, Picture, Profile, Setup};
use aee_sdk::{ClassId, Key, Millis};
use aee_session::{Counter, Firmware, Recording, RunConfig, Session};
use aee_shop::answer::{Answer, Details, Mark, Page, Reply};

use crate::kit::Twin;

/// Longer than any file takes that does not stall.
pub const A_WHILE: Millis = Millis::seconds(1);

type Answers = Rc<RefCell<Vec<Vec<u8>>>>;

struct Overheard(ShopCounter, Answers);

impl Counter for Overheard {
    fn answer(&mut self, order: &[u8]) -> Vec<u8> {
        let answer = self.0.answer(order);
        self.1.borrow_mut().push(answer.clone());
        answer
    }
}

pub fn config(profile: Profile, language: &str) -> RunConfig {
    let mut setup = Setup::new(profile, 0);
    setup.language = language.into();
    RunConfig::new(setup, &Firmware::V3.shop().unwrap()).unwrap()
}

pub fn no_files() -> Box<MemoryStorage> {
    Box::default()
}

pub struct Trip {
    pub run: Session,
    pub world: Twin,
    pub answers: Answers,
}

impl Trip {
    /// In the Shop, at the instant that it has opened.
    pub fn begin(world: &Twin, profile: Profile, language: &str) -> Self {
        let config = RunConfig { packages: world.packages(), ..config(profile, language) };
        let run = Session::new(config, no_files(), ()).unwrap();
        let mut trip = Self { run, world: world.clone(), answers: Answers::default() };
        trip.change_counter();
        trip.run.record();
        trip.run.keep_history();
        trip.run.start().unwrap();
        trip.wait(Millis(0));
        trip
    }

    /// On `basic`, once the catalogues have come.
    pub fn to(world: &Twin) -> Self {
        let mut trip = Self::begin(world, Profile::BASIC, "en");
        trip.wait(A_WHILE);
        trip
    }

    /// To one that has heard nothing, as in another run of the program.
    pub fn change_counter(&mut self) {
        let counter = ShopCounter::new(Box::new(self.world.clone()));
        self.run.open_shop(Box::new(Overheard(counter, self.answers.clone())));
    }

    pub fn wait(&mut self, time: Millis) -> &mut Self {
        self.run.run_until(self.run.now() + time);
        self.run.change_packages(&self.world.packages(), no_files()).unwrap();
        assert_eq!(self.run.handset().report().fault, None);
        self
    }

    pub fn input(&mut self, input: Input) -> &mut Self {
        self.run.input(input);
        self.wait(Millis(10))
    }

    /// The keys' names, between spaces.
    pub fn tap(&mut self, keys: &str) -> &mut Self {
        let keys = keys.split(' ').map(|name| Key::from_name(name).unwrap());
        keys.fold(self, |trip, key| trip.input(Input::Tap(key)))
    }

    /// Leaves by END, and comes back from the launcher.
    pub fn reopen(&mut self) -> &mut Self {
        self.tap("end select").wait(A_WHILE);
        assert_eq!(self.top(), self.run.config().applet);
        self
    }

    /// Goes down the list to a title, and opens its details.
    #[track_caller]
    pub fn look_at(&mut self, title: &str) -> &mut Self {
        for _ in 0..self.page().total {
            if matches!(self.tap("select").reply(), Reply::Details(it) if it.row.title == title) {
                return self;
            }
            self.tap("clr down");
        }
        panic!("{title} is not listed");
    }

    fn latest<T>(&self, choose: impl Fn(Reply) -> Option<T>) -> T {
        let answers = self.answers.borrow();
        answers.iter().rev().find_map(|it| choose(Answer::from_bytes(it).unwrap().reply)).unwrap()
    }

    pub fn reply(&self) -> Reply {
        self.latest(Some)
    }

    pub fn page(&self) -> Page {
        self.latest(|reply| if let Reply::Page(page) = reply { Some(page) } else { None })
    }

    pub fn details(&self) -> Details {
        self.latest(|reply| if let Reply::Details(it) = reply { Some(*it) } else { None })
    }

    /// Those of the page, with a dash before each that stands under another.
    pub fn titles(&self) -> Vec<String> {
        let rows = self.page().rows.into_iter();
        rows.map(|row| if row.is_indented { format!("-{}", row.title) } else { row.title })
            .collect()
    }

    pub fn marks(&self) -> Vec<Mark> {
        self.page().rows.into_iter().map(|row| row.mark).collect()
    }

    pub fn orders(&self) -> usize {
        self.answers.borrow().len()
    }

    pub fn screen(&self) -> Picture {
        self.run.handset().screen().clone()
    }

    pub fn top(&self) -> ClassId {
        self.run.handset().stack().last().unwrap()
    }

    /// Ends the run, and checks that its file draws the same frames with no counter.
    #[track_caller]
    pub fn assert_replays(mut self) {
        self.run.shut_down();
        let file = self.run.take_recording().unwrap().to_bytes().unwrap();
        let (replay, check) = Recording::from_bytes(&file).unwrap().into_check();
        let again = replay.run(check).unwrap();
        again.observer().result().unwrap();
        assert_eq!(again.handset().report().frames_hash, self.run.handset().report().frames_hash);
    }
}
