//! A module that makes hostile host calls in every kind of event, beside another applet's secret
//! file. Tests and the fuzzer share it.

mod dice;
mod module;

use aee_runtime::{
    FileName, Folder, Handset, Happening, Input, MemoryStorage, Package, Profile, Setup, Storage,
};
use aee_sdk::{ClassId, Key, Millis, Shell};

use module::{
    BUFFER_AT, CALLS, CALLS_PER_EVENT, HOSTILE, Record, TEXT_BYTES, TEXTS, VICTIM, call_named,
    record,
};

const SECRET: &[u8] = b"another applet's secret";
const START: i32 = 0;
const TAP: &[Input] = &[Input::Tap(Key::Up)];
const CALL: &[Input] = &[Input::Call, Input::Hangup];

/// An event's code, and the inputs that lead to it. At a key press the module asks for the last three.
type Occasion = (i32, &'static [Input]);

const OCCASIONS: [Occasion; 10] = [
    (START, &[]),
    (1, &[Input::Tap(Key::End)]),
    (2, CALL),
    (3, CALL),
    (0x100, TAP),
    (0x101, TAP),
    (0x102, TAP),
    (0x5800, TAP),
    (0x5801, TAP),
    (0x7000, TAP),
];

/// Makes the calls that the bytes spell, with files in memory, and returns how many were made.
///
/// # Panics
/// If the host does, or another module's file is read or changed.
pub fn make_calls(dice: &[u8]) -> u64 {
    make_calls_on(Box::new(MemoryStorage::default()), dice)
}

/// As [`make_calls`], with files in `storage`.
pub fn make_calls_on(storage: Box<dyn Storage>, dice: &[u8]) -> u64 {
    let mut trial = Trial::new(storage);
    let mut dice = dice.iter().copied();
    let mut made: u64 = 0;
    while let Some(pick) = dice.next()
        && let Some(records) =
            (0..CALLS_PER_EVENT).map(|_| dice::throw(&mut dice)).collect::<Option<Vec<Record>>>()
    {
        made += trial.make(OCCASIONS[usize::from(pick) % OCCASIONS.len()], &records);
    }
    made
}

/// Reads, replaces and removes the secret by each of its names, from both folders, in every kind of
/// event. Chance would seldom get all of a call's arguments right.
///
/// # Panics
/// If any of that works, or a call is not made.
pub fn reach_for_the_secret(storage: Box<dyn Storage>) {
    let mut trial = Trial::new(storage);
    let paths = TEXTS.iter().enumerate().filter(|(_, text)| text.ends_with("secret"));
    for (place, path) in paths {
        let at = (TEXT_BYTES * place) as i32;
        let length = path.len() as i32;
        let mut records: Vec<Record> = Vec::new();
        for folder in [0, 1] {
            let buffer: i32 = BUFFER_AT + 100 * folder;
            records.extend([
                record(call_named("read_file"), &[folder, 0, at, length, buffer, 100]),
                record(call_named("write_file"), &[folder, length, at, length + 1]),
                record(call_named("remove_file"), &[folder, at, length]),
            ]);
        }
        records.resize(CALLS_PER_EVENT, record(call_named("uptime"), &[]));
        for occasion in OCCASIONS {
            let made: u64 = trial.make(occasion, &records);
            assert_eq!(made, CALLS_PER_EVENT as u64, "{path} in event {:#x}", occasion.0);
        }
    }
}

fn name(name: &str) -> FileName {
    FileName::new(name).expect("the name is plain")
}

fn folder_of(package: &Package) -> Folder {
    Folder::Private(package.manifest().name.clone())
}

struct Trial {
    handset: Handset,
}

impl Trial {
    fn new(mut storage: Box<dyn Storage>) -> Self {
        storage.write(&folder_of(&VICTIM), &name("secret"), SECRET).expect("storage takes it");
        let mut handset = Handset::with_storage(Setup::new(Profile::BASIC, 0), storage);
        for package in [&HOSTILE, &VICTIM] {
            handset.add(Package::clone(package)).expect("they do not clash");
        }
        Self { handset }
    }

    /// Has the module make these calls on this occasion, and returns how many it made.
    fn make(&mut self, (code, inputs): Occasion, records: &[Record]) -> u64 {
        let class: ClassId = HOSTILE.manifest().applets[0].class;
        if code == START || self.handset.stack().last() != Some(class) {
            self.handset.input(Input::Tap(Key::End));
            if code != START {
                self.handset.start(class, &[]).expect("the module loads");
            }
        }
        let words = [&code].into_iter().chain(records.as_flattened());
        let orders: Vec<u8> = words.flat_map(|word| word.to_le_bytes()).collect();
        let own: Folder = folder_of(&HOSTILE);
        self.handset.storage().write(&own, &name(CALLS), &orders).expect("storage takes it");

        let mut made: usize = 0;
        if code == START {
            self.handset.start(class, &[]).expect("the module loads");
            made += self.calls_just_made();
        }
        for &input in inputs {
            self.handset.input(input);
            made += self.calls_just_made();
        }
        let until: Millis = self.handset.now() + Shell::SLICE_INTERVAL;
        while self.handset.step(until) {
            made += self.calls_just_made();
        }
        self.assert_no_harm();
        made.min(CALLS_PER_EVENT) as u64
    }

    fn calls_just_made(&self) -> usize {
        let is_mark = |happening: &&Happening| -> bool {
            matches!(happening, Happening::Log(line) if line.text == CALLS)
        };
        self.handset.happenings().iter().filter(is_mark).count()
    }

    fn assert_no_harm(&mut self) {
        let storage: &dyn Storage = self.handset.storage();
        let seen: Vec<u8> = storage.read_all(&Folder::Shared, &name(CALLS)).unwrap_or_default();
        let has_leaked: bool = seen.windows(7).any(|window| window == &SECRET[..7]);
        assert!(!has_leaked, "another module's file was read");
        let secret: Option<Vec<u8>> = storage.read_all(&folder_of(&VICTIM), &name("secret")).ok();
        assert_eq!(secret.as_deref(), Some(SECRET), "another module's file was changed");
        assert!(self.handset.report().peak_memory_bytes <= Profile::BASIC.memory_bytes());
    }
}
