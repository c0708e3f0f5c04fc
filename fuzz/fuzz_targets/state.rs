//! The input is tried as a whole state, and as changes to a real one, which is then run.

#![no_main]

use std::sync::LazyLock;

use aee_formats::archive::{self, Files};
use aee_runtime::{Input, MemoryStorage, Profile, Setup};
use aee_sdk::Millis;
use aee_session::{NewerFiles, RunConfig, Session, State, StateLabel};
use anyhow::Result;

static REAL: LazyLock<Files> = LazyLock::new(|| real_state().expect("the applets can be saved"));

fn real_state() -> Result<Files> {
    let [applets, class] = aee_end_to_end::busybodies();
    let profile = Profile::from_toml("width = 20\nheight = 20\nmemory_kib = 400")?;
    let mut config = RunConfig::new(Setup::new(profile, 1), &applets)?;
    config.packages.push(class);
    config.has_launcher = true;
    let mut session = Session::new(config, Box::new(MemoryStorage::default()), ())?;
    session.schedule(&"1s press up\n3s message\n4s call".parse()?);
    session.start()?;
    session.run_until(Millis(4100));
    let file: Vec<u8> = session.save_state(0)?.to_bytes()?;
    archive::unzip(&file, "a state", State::MAX_BYTES).map_err(anyhow::Error::msg)
}

fn go_on_from(file: &[u8]) -> Result<()> {
    StateLabel::read(file)?;
    let state = State::from_bytes(file)?;
    let mut session = Session::new(state.config().clone(), Box::new(MemoryStorage::default()), ())?;
    session.resume(&state, NewerFiles::Keep)?;
    session.handset().mixer().render(&mut [0; 64]);
    session.input(Input::Hangup);
    session.run_until(Millis(3200));
    session.shut_down();
    Ok(())
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    go_on_from(&aee_fuzz::as_zip(bytes, &["state.toml", "picture.png", "handset.bin"])).ok();
    let mut files: Files = REAL.clone();
    let handset: &mut Vec<u8> = files.get_mut("handset.bin").expect("a state has one");
    // The modules' memory is in the middle, and all that is checked is at the two ends.
    for &[low, high, value] in bytes.as_chunks().0 {
        let place = isize::from(i16::from_le_bytes([low, high]) / 8);
        let length = handset.len() as isize;
        handset[place.rem_euclid(length) as usize] = value;
    }
    go_on_from(&archive::zip(files.into_iter()).expect("the names differ")).ok();
});
