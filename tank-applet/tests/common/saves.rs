//! Saves that a long game would have led to.

use fastrand::Rng;
use tank_applet::internals::{
    Controls, Difficulty, LevelNumber, Pilot, Save, World, encode, snapshot,
};

pub const SAVE: &str = "save-1.dat";

/// The autopilot has played a level, and its winning shell is in the air.
pub fn save_before_the_win(number: LevelNumber) -> Vec<u8> {
    let level = number.load().unwrap();
    let mut world =
        World::new(&level, Pilot::Autopilot, Difficulty::Normal, Rng::with_seed(0)).unwrap();
    while !world.load_slice().unwrap() {}
    let mut save = Save::default();
    save.stars = vec![2; number.index()];
    save.begin_run(number);
    while world.outcome.is_none() {
        assert!(world.now.whole_seconds() < 300, "the autopilot stalls");
        save.keep_snapshot(number, snapshot::capture(&world));
        world.tick(Controls::default());
        (0..3).for_each(|_| world.search_slice());
    }
    encode(&save).unwrap()
}
