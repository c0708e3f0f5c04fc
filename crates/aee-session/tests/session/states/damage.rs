//! States that are damaged, too large or from a later release.

use aee_formats::archive::{self, Files};
use aee_sdk::Millis;
use aee_session::{NewerFiles, State, StateLabel};
use fastrand::Rng;

use super::kit::*;

fn busy_run(seed: u64) -> Run {
    let mut run = started(busy_config(seed));
    play(&mut run, &mut Rng::with_seed(seed), Millis(4000));
    run
}

fn state_file(run: &mut Run) -> Vec<u8> {
    run.save_state(1_700_000_000).unwrap().to_bytes().unwrap()
}

fn edited(file: &[u8], edit: impl FnOnce(&mut Files)) -> Vec<u8> {
    let mut files = archive::unzip(file, "a state", State::MAX_BYTES).unwrap();
    edit(&mut files);
    archive::zip(files.into_iter()).unwrap()
}

fn load(run: &mut Run, file: &[u8]) -> Result<(), String> {
    let state = State::from_bytes(file);
    let loaded = state.and_then(|state| run.load_state(&state, no_files(), NewerFiles::Keep));
    loaded.map_err(|error| format!("{error:#}"))
}

#[test]
fn each_is_refused_with_its_cause_and_the_game_is_untouched() {
    let mut run = busy_run(1);
    let file = state_file(&mut run);
    let header = |from: &str, to: &str| {
        edited(&file, |files| {
            let text = String::from_utf8(files["state.toml"].clone()).unwrap();
            assert!(text.contains(from), "{text}");
            files.insert("state.toml".into(), text.replacen(from, to, 1).into());
        })
    };
    let handset =
        |edit: fn(&mut Vec<u8>)| edited(&file, |files| edit(files.get_mut("handset.bin").unwrap()));
    let swap = |files: &mut Files| {
        let other = aee_end_to_end::guest("", "").wasm().unwrap().to_vec();
        let package =
            edited(&files["state-packages/0.aee"], |it| _ = it.insert("module.wasm".into(), other));
        files.insert("state-packages/0.aee".into(), package);
    };
    let cases = [
        (b"hello".to_vec(), "it is not a state"),
        (file[..file.len() / 2].to_vec(), "it is not a state"),
        (
            run.config().packages[0].to_bytes().unwrap(),
            "it has no state.toml, so it is not a state",
        ),
        (vec![0; State::MAX_BYTES + 1], "it is over the limit of 134217728 bytes"),
        (
            edited(&file, |files| _ = files.insert("z".into(), vec![0; State::MAX_BYTES])),
            "past the limit of 134217728 bytes unpacked",
        ),
        (
            header("format = 1", "format = 2\nnew = 1"),
            "state.toml: it has format 2, and this aee reads format 1",
        ),
        (header("packages = [0, 1]", "packages = [0, 0]"), "the name busybody is taken"),
        (header("packages = [0, 1]", "packages = [1]"), "busybody: the state lacks this package"),
        (header("packages = [0, 1]", "packages = [7]"), "it has no state-packages/7.aee"),
        (header("width = 20", "width = 30"), "no handset could have had its screen"),
        (handset(|bytes| _ = bytes.pop()), "handset.bin: it is cut short"),
        (handset(|bytes| bytes.push(0)), "handset.bin: it goes on after its end"),
        (edited(&file, swap), "busybody: its memory, globals or tables do not fit its module"),
    ];
    for (damaged, cause) in cases {
        let error = load(&mut run, &damaged).unwrap_err();
        assert!(error.contains(cause), "{error}");
    }
    assert!(state_file(&mut run) == file && run.observer().jumps == 0);
}

#[test]
fn a_handset_with_any_bytes_changed_is_refused_or_runs() {
    let mut outcomes = [0; 2];
    for seed in 0..6 {
        let mut random = Rng::with_seed(seed);
        let mut run = busy_run(seed);
        let file = state_file(&mut run);
        for _ in 0..250 {
            let damaged = edited(&file, |files| {
                let bytes = files.get_mut("handset.bin").unwrap();
                // The modules' empty memory is most of it, and no byte there matters.
                let places: Vec<usize> =
                    (0..bytes.len() - 2).filter(|&at| bytes[at..at + 3] != [0; 3]).collect();
                for _ in 0..random.u8(1..3) {
                    let place = places[random.usize(..places.len())];
                    let values = [0, 1, 0x7F, 0xFF, bytes[place].wrapping_add(1), random.u8(..)];
                    bytes[place] = random.choice(values).unwrap();
                }
            });
            let is_loaded = load(&mut run, &damaged).is_ok();
            outcomes[usize::from(is_loaded)] += 1;
            if is_loaded {
                run.handset().mixer().render(&mut [0; 64]);
                play(&mut run, &mut random, Millis(400));
                run.shut_down();
            }
        }
    }
    assert!(outcomes.iter().all(|count| *count > 100), "{outcomes:?}");
}

#[test]
fn a_label_has_the_title_the_date_and_the_screen() {
    let mut run = busy_run(1);
    let file = state_file(&mut run);
    // Zipping it again puts its entries in another order.
    for file in [edited(&file, |_| {}), file] {
        let StateLabel { title, saved_at, picture } = StateLabel::read(&file).unwrap();
        assert_eq!((Some(title), saved_at), (run.handset().title(), 1_700_000_000));
        assert!(picture == *run.handset().screen());
    }
}
