//! Saves that a long game would have led to.

use fastrand::Rng;
use tank_applet::internals::{
    Autopilot, Difficulty, Digest, LevelNumber, Outcome, Pilot, Record, Save, World, encode,
    snapshot,
};
use tank_level_format::Level;

use crate::campaign::compiled;

pub const SAVE: &str = "save-1.dat";

/// The autopilot has played a level, and its winning shell is in the air.
pub fn save_before_the_win(number: LevelNumber) -> Vec<u8> {
    let level = Level::from_bytes(compiled(number)).unwrap();
    let mut world =
        World::new(&level, Pilot::Autopilot, Difficulty::Normal, Rng::with_seed(0)).unwrap();
    while !world.load_slice().unwrap() {}
    let mut autopilot = Autopilot::default();
    let mut save = Save::default();
    save.progress.records = vec![Record { stars: 2, best: None }; number.index()];
    save.progress.begin_run(number, "");
    save.progress.snapshot_of = Digest::of(compiled(number));
    while world.outcome.is_none() {
        assert!(world.now.whole_seconds() < 300, "the autopilot stalls");
        save.progress.snapshot = snapshot::capture(&world);
        let orders = autopilot.orders(&mut world);
        world.tick(orders);
        (0..3).for_each(|_| world.search_slice());
    }
    assert!(matches!(world.outcome, Some((Outcome::Cleared, _))));
    encode(&save).unwrap()
}
