//! Random starts, closes, interruptions and crashes, checked against the rules of the life cycle.

use std::collections::{BTreeMap, BTreeSet};

use aee_runtime::{
    AppletEntry, Handset, Happening, Input, Manifest, Package, Privileges, Profile, Resources,
    Setup,
};
use aee_sdk::{
    Applet, Class, ClassId, Event, Interface, Key, Millis, Shell, TimerId, UserEvent, log,
};

const APPLETS: [ClassId; 4] = [ClassId(0x201), ClassId(0x202), ClassId(0x203), ClassId(0x204)];

/// Does whatever the dice say. It names itself, and each timer and post, with a number for this life.
#[derive(Default)]
struct Wild {
    life: u16,
}

impl Applet for Wild {
    fn handle_event(&mut self, shell: &mut Shell, event: Event) -> bool {
        if event == Event::Start {
            self.life = shell.random() as u16;
        }
        if let Event::Timer(TimerId(owner)) | Event::User(UserEvent { word: owner, .. }) = event {
            assert_eq!(owner, self.life, "it outlived its owner");
        }
        log::info!("{}", self.life);
        let other = APPLETS[shell.random_below(4) as usize];
        match shell.random_below(40) {
            0 => panic!("planned"),
            1 => shell.close(),
            2 | 3 => return false,
            4..=9 => drop(shell.start_applet(other, &[])),
            10..=15 => shell.set_timer(TimerId(self.life), Millis(300)),
            16..=18 => drop(shell.post(UserEvent { word: self.life, ..UserEvent::new(0, 0) })),
            19..=22 => drop(shell.create::<Wild>().and_then(|object| object.call(shell, &()))),
            _ => {}
        }
        true
    }
}

impl Interface for Wild {
    const CLASS: ClassId = ClassId(0x300);
    type Request = ();
    type Reply = ();
}

impl Class for Wild {
    type Interface = Self;

    fn call(&mut self, shell: &mut Shell, (): ()) {
        assert!(shell.random_below(8) > 0, "planned");
    }
}

aee_sdk::export! {
    applet APPLETS[0] => Wild,
    applet APPLETS[1] => Wild,
    applet APPLETS[2] => Wild,
    applet APPLETS[3] => Wild,
    class Wild::CLASS => Wild,
}

fn handset(seed: u64) -> Handset {
    let mut handset = Handset::new(Setup::new(Profile::BASIC, seed));
    for (name, applets) in [
        ("pair", &APPLETS[..2]),
        ("third", &APPLETS[2..3]),
        ("home", &APPLETS[3..]),
        ("class", &[]),
    ] {
        let mut manifest = Manifest::new(name);
        manifest.applets = applets.iter().map(|&class| AppletEntry::new(class, name)).collect();
        manifest.classes.extend(applets.is_empty().then_some(Wild::CLASS));
        manifest.privileges = Privileges::START_APPLETS;
        handset.add(Package::linked(manifest, Resources::new(), MODULE).unwrap()).unwrap();
    }
    handset.set_home(APPLETS[3]);
    handset
}

#[derive(Default)]
struct Model {
    /// Each living applet's module, by the number of its life.
    alive: BTreeMap<u16, String>,
    active: Option<u16>,
    keys: BTreeSet<Key>,
    seen: BTreeSet<&'static str>,
}

impl Model {
    fn follow(&mut self, handset: &Handset) {
        let (mut life, mut failed) = (0, Vec::new());
        for happening in handset.happenings() {
            match happening {
                Happening::Log(line) => life = line.text.parse().unwrap(),
                Happening::Fault(fault) => {
                    assert!(fault.to_string().contains("planned"), "{fault}");
                    failed.push(fault.module.to_string());
                    self.seen.insert("fault");
                }
                Happening::Event(record) if &*record.applet == "(handset)" => {
                    assert!(
                        self.active.is_none()
                            || matches!(record.event, Event::Stop | Event::Timer(_)),
                        "{record:?}"
                    );
                }
                Happening::Event(record) => {
                    self.accept(life, &record.applet, record.event, record.handled);
                    for module in failed.drain(..) {
                        self.alive.retain(|_, own| *own != module);
                    }
                    if self.active.take_if(|active| !self.alive.contains_key(active)).is_some() {
                        self.keys.clear();
                    }
                }
                _ => {}
            }
        }
        let has_notice = handset.stack().last().is_none_or(|top| !APPLETS.contains(&top));
        assert_eq!(self.active.is_none(), has_notice, "one applet is active, or else a notice is");
        let loaded: BTreeSet<&str> =
            handset.loaded().map(|package| package.manifest().name.as_str()).collect();
        for module in ["pair", "third", "home"] {
            assert_eq!(
                loaded.contains(module),
                self.alive.values().any(|own| own == module),
                "{module}"
            );
        }
        assert!(
            !loaded.contains("class") || !self.alive.is_empty(),
            "an object outlived its owner"
        );
    }

    fn accept(&mut self, life: u16, module: &str, event: Event, handled: bool) {
        self.seen.insert(event.name());
        assert_eq!(self.alive.contains_key(&life), event != Event::Start, "{event:?}");
        let is_active = self.active == Some(life);
        match event {
            Event::Start | Event::Resume => {
                assert_eq!(self.active, None);
                if handled || event == Event::Resume {
                    self.active = Some(life);
                    self.alive.insert(life, module.into());
                }
            }
            Event::Suspend => assert!(self.active.take() == Some(life) && self.keys.is_empty()),
            Event::Stop => {
                assert!(self.alive.remove(&life).is_some() && (!is_active || self.keys.is_empty()))
            }
            Event::KeyPress(key) => assert!(is_active && key != Key::End && self.keys.insert(key)),
            Event::Key(key, _) => assert!(is_active && self.keys.contains(&key)),
            Event::KeyRelease(key) => assert!(is_active && self.keys.remove(&key)),
            _ => {}
        }
    }
}

#[test]
fn random_runs_keep_the_rules() {
    let mut seen = BTreeSet::new();
    for seed in 0..60 {
        let (mut random, mut handset, mut model) =
            (fastrand::Rng::with_seed(seed), handset(seed), Model::default());
        for _ in 0..400 {
            let key = random.choice([Key::Up, Key::Select, Key::Select, Key::Clr]).unwrap();
            handset.input(match random.u8(..24) {
                0 => Input::Call,
                1..=4 => Input::Hangup,
                5 => Input::Message,
                6 => Input::LowBattery,
                7 => Input::Tap(Key::End),
                8..=11 => Input::Press(key),
                12..=17 => Input::Release(key),
                _ => Input::Tap(key),
            });
            model.follow(&handset);
            let until = handset.now() + Millis(random.u64(..400));
            while handset.step(until) {
                model.follow(&handset);
            }
        }
        handset.shut_down();
        model.follow(&handset);
        handset.input(Input::Release(Key::Up));
        assert_eq!(
            (model.alive.len(), handset.loaded().count(), handset.next_due()),
            (0, 0, None),
            "seed {seed}"
        );
        seen.extend(model.seen);
    }
    assert_eq!(seen.len(), 10, "the runs met every kind of event and a fault: {seen:?}");
}
