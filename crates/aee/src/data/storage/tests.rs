use std::io::{self, ErrorKind};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, Mutex};
use std::thread::{self, ThreadId};
use std::time::Duration;

use aee_end_to_end::hostile;
use aee_runtime::{FileName, Folder, Handset, MemoryStorage, Profile, Setup, Storage};

use super::throttle::{Allowance, Throttled, WallClockShare};
use crate::data::DataFolder;

/// An allowance that the test turns on and off.
#[derive(Clone, Default)]
struct Switch(Arc<AtomicBool>);

impl Allowance for Switch {
    fn has_time(&self) -> bool {
        self.0.load(SeqCst)
    }

    fn spend(&self, _: Duration) {}
}

/// A disk that tells what was asked of it.
#[derive(Clone)]
struct Spy {
    files: Arc<Mutex<MemoryStorage>>,
    /// The listings and changes that the handset's own thread had to wait for.
    waits: Arc<AtomicUsize>,
    handset: ThreadId,
    changes: Arc<Mutex<Vec<String>>>,
    /// Whoever holds this stalls every change.
    gate: Arc<Mutex<()>>,
    is_full: Arc<AtomicBool>,
}

impl Spy {
    fn new() -> Self {
        Self {
            files: Arc::default(),
            waits: Arc::default(),
            handset: thread::current().id(),
            changes: Arc::default(),
            gate: Arc::default(),
            is_full: Arc::default(),
        }
    }

    fn count(&self) {
        self.waits.fetch_add(usize::from(thread::current().id() == self.handset), SeqCst);
    }

    fn note(&self, change: String) {
        self.count();
        self.changes.lock().unwrap().push(change);
        drop(self.gate.lock());
    }
}

impl Storage for Spy {
    fn read(&self, folder: &Folder, name: &FileName, at: u64, into: &mut [u8]) -> io::Result<u64> {
        self.files.lock().unwrap().read(folder, name, at, into)
    }

    fn write(&mut self, folder: &Folder, name: &FileName, bytes: &[u8]) -> io::Result<()> {
        self.note(format!("+{name}"));
        if self.is_full.load(SeqCst) {
            return Err(ErrorKind::StorageFull.into());
        }
        self.files.lock().unwrap().write(folder, name, bytes)
    }

    fn remove(&mut self, folder: &Folder, name: &FileName) -> io::Result<()> {
        self.note(format!("-{name}"));
        self.files.lock().unwrap().remove(folder, name)
    }

    fn list(&self, folder: &Folder) -> io::Result<Vec<(FileName, u64)>> {
        self.count();
        self.files.lock().unwrap().list(folder)
    }
}

const SHARED: &Folder = &Folder::Shared;

fn name(name: &str) -> FileName {
    name.parse().unwrap()
}

fn data_folder() -> (tempfile::TempDir, DataFolder) {
    let root = tempfile::tempdir().unwrap();
    let folder = DataFolder::open(Some(root.path())).unwrap();
    (root, folder)
}

#[test]
fn no_name_reaches_another_applets_file_on_disk_in_any_event() {
    let (_root, folder) = data_folder();
    hostile::reach_for_the_secret(Box::new(folder.clone()));
    hostile::reach_for_the_secret(Box::new(folder.storage()));
}

#[test]
fn hostile_calls_on_disk_stay_in_the_applets_own_folders() {
    let (root, folder) = data_folder();
    let mut dice = vec![0; 30_000];
    fastrand::Rng::with_seed(3).fill(&mut dice);
    assert!(hostile::make_calls_on(Box::new(folder.clone()), &dice) > 1000);
    assert!(hostile::make_calls_on(Box::new(folder.storage()), &dice) > 1000);
    for (path, expected) in [("", "files format shared tmp"), ("files", "hostile victim")] {
        let entries = root.path().join(path).read_dir().unwrap();
        let mut names: Vec<_> = entries.map(|entry| entry.unwrap().file_name()).collect();
        names.sort();
        assert_eq!(names.join(" ".as_ref()), expected);
    }
}

#[test]
fn the_answers_and_the_files_left_are_the_same_however_often_the_disk_is_held_back() {
    let (_root, disk) = data_folder();
    let switch = Switch::default();
    let mut storage = Throttled::new(disk.clone(), switch.clone());
    let mut model = MemoryStorage::default();
    let folders = [Folder::Shared, Folder::Private("notes".into())];
    let mut random = fastrand::Rng::with_seed(1);
    for step in 0..5000 {
        switch.0.store(random.u8(..10) == 0, SeqCst);
        let folder = &folders[random.usize(..2)];
        let file = name(&random.u8(..6).to_string());
        let bytes = vec![random.u8(..); random.usize(..9)];
        let kind = random.u8(..101);
        let [answer, expected] = [&mut storage as &mut dyn Storage, &mut model].map(|files| {
            let mut buffer = [0; 4];
            let answer = match kind {
                0..25 => files.write(folder, &file, &bytes).map(|()| String::new()),
                25..50 => files.remove(folder, &file).map(|()| String::new()),
                50..75 => files.list(folder).map(|listing| format!("{listing:?}")),
                75..100 => files.read(folder, &file, 3, &mut buffer).map(|all| all.to_string()),
                _ => {
                    files.flush();
                    Ok(String::new())
                }
            };
            (answer.map_err(|error| error.kind()), buffer)
        });
        assert_eq!(answer, expected, "step {step}");
    }
    drop(storage);
    for folder in &folders {
        assert_eq!(disk.list(folder).unwrap(), model.list(folder).unwrap());
        for (file, _) in model.list(folder).unwrap() {
            assert_eq!(
                disk.read_all(folder, &file).unwrap(),
                model.read_all(folder, &file).unwrap()
            );
        }
    }
}

#[test]
fn a_flood_never_waits_for_the_disk_and_commits_only_what_is_left_of_it() {
    let disk = Spy::new();
    let mut storage = Throttled::new(disk.clone(), Switch::default());
    for file in ["old", "Case"] {
        storage.write(SHARED, &name(file), b"1").unwrap();
        storage.flush();
    }
    let stall = disk.gate.lock().unwrap();
    storage.write(SHARED, &name("first"), b"1").unwrap();
    while disk.changes.lock().unwrap().len() < 3 {
        thread::yield_now();
    }
    storage.remove(SHARED, &name("old")).unwrap();
    storage.remove(SHARED, &name("Case")).unwrap();
    storage.write(SHARED, &name("CASE"), b"1").unwrap();
    for round in 0..10_000 {
        let passing = name(&round.to_string());
        storage.write(SHARED, &passing, b"1").unwrap();
        storage.write(SHARED, &name("save"), passing.as_str().as_bytes()).unwrap();
        storage.remove(SHARED, &passing).unwrap();
        assert_eq!(storage.list(SHARED).unwrap().len(), 3);
    }
    drop(stall);

    let mut handset = Handset::with_storage(Setup::new(Profile::BASIC, 0), Box::new(storage));
    handset.shut_down();
    assert_eq!(disk.read_all(SHARED, &name("save")).unwrap(), b"9999");
    assert_eq!(disk.changes.lock().unwrap()[3..], ["-Case", "+CASE", "+save", "-old"]);
    assert_eq!(disk.waits.load(SeqCst), 2, "the first write, and the first listing");
}

#[test]
fn a_disk_that_fails_in_the_background_keeps_the_old_save_and_answers_the_next_write_itself() {
    let disk = Spy::new();
    let mut storage = Throttled::new(disk.clone(), Switch::default());
    storage.write(SHARED, &name("old"), b"1").unwrap();
    let stall = disk.gate.lock().unwrap();
    disk.is_full.store(true, SeqCst);
    storage.write(SHARED, &name("new"), b"2").unwrap();
    while disk.changes.lock().unwrap().len() < 2 {
        thread::yield_now();
    }
    storage.remove(SHARED, &name("old")).unwrap();
    drop(stall);
    storage.flush();

    assert_eq!(disk.read_all(SHARED, &name("old")).unwrap(), b"1");
    let error = storage.write(SHARED, &name("new"), b"2").unwrap_err();
    assert_eq!(error.kind(), ErrorKind::StorageFull);
}

#[test]
fn two_handsets_within_their_allowance_see_each_others_changes_at_once() {
    let (_root, disk) = data_folder();
    let plenty = || Switch(Arc::new(AtomicBool::new(true)));
    let mut one = Throttled::new(disk.clone(), plenty());
    let mut other = Throttled::new(disk, plenty());
    for length in 1..4 {
        assert_eq!(other.list(SHARED).unwrap(), []);
        one.write(SHARED, &name("note"), &vec![0; length]).unwrap();
        assert_eq!(other.list(SHARED).unwrap(), [(name("note"), length as u64)]);
        other.remove(SHARED, &name("note")).unwrap();
        assert_eq!(one.list(SHARED).unwrap(), []);
    }
}

#[test]
fn the_allowance_takes_a_short_wait_and_not_a_long_one() {
    let allowance = WallClockShare::default();
    allowance.spend(Duration::from_millis(50));
    assert!(allowance.has_time());
    allowance.spend(Duration::from_secs(3600));
    assert!(!allowance.has_time());
}
