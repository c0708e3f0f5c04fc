use std::time::Duration;

use aee_runtime::Profile;
use aee_session::{Recording, preloaded};

use crate::front::{Front, call, down, session, up};

fn ticker(period: i32) -> Front {
    Front::new(&call("timer", &[0, period]))
}

fn events(front: &Front) -> u64 {
    front.player.session().handset().report().events
}

#[test]
fn speed_does_not_depend_on_the_hosts_frame_rate() {
    for hertz in [20, 30, 60, 144, 1000] {
        for period in [1, 20] {
            let mut front = ticker(period);
            front.second_at(hertz).second_at(hertz);
            assert_eq!(
                (front.now(), events(&front)),
                (2000, 1 + 2000 / period as u64),
                "{hertz} Hz"
            );
        }
    }
}

#[test]
fn a_stall_is_not_followed_by_a_rush() {
    let mut front = ticker(20);
    front.frame(Duration::from_secs(3600), &[]).second_at(60);
    assert_eq!(front.now(), 1100);
}

#[test]
fn an_applet_that_needs_twice_the_cpu_runs_at_half_speed() {
    // Each fill takes 19,250 of the 40,000 cycles in a millisecond, so a 20 ms tick takes 40.
    let mut front =
        Front::new(&(call("fill", &[0, 0, 999, 999, 0]).repeat(83) + &call("timer", &[0, 20])));
    let before = events(front.second_at(100));
    assert_eq!(events(front.second_at(100)) - before, 25);
}

#[test]
fn a_host_that_cannot_keep_up_still_gets_short_frames() {
    let mut front = ticker(1);
    let mut elapsed = Duration::from_millis(10);
    for frame in 0..50 {
        let before = events(&front);
        front.frame(elapsed, &[]);
        elapsed = Duration::from_millis(1 + 15 * (events(&front) - before));
        assert!(frame < 2 || elapsed.as_millis() < 80, "frame {frame} took {elapsed:?}");
    }
    assert!(events(&front) > 150);
}

#[test]
fn pause_holds_the_clock_a_step_runs_one_event_and_fast_forward_runs_eight_times_as_fast() {
    let mut front = ticker(100);
    assert_eq!(front.tap("F6").second_at(60).now(), 20);
    assert_eq!(front.tap("F7").tap("F7").second_at(60).now(), 200);
    front.take(&[down("P"), up("P"), down("Tab")]);
    assert_eq!(front.second_at(50).now(), 8200);
}

#[test]
fn whatever_the_frames_and_keys_were_the_recording_replays() {
    let keys: Vec<&str> =
        "Enter Enter Up Left Right F3 F6 F7 Tab Escape K L R Comma".split(' ').collect();
    for seed in 0..4 {
        let mut random = fastrand::Rng::with_seed(seed);
        let tank = preloaded::package("tank").unwrap();
        let mut front = Front::with(session(&tank, Profile::BASIC), "bare = true");
        for _ in 0..300 {
            let key = keys[random.usize(..keys.len())];
            let input = if random.bool() { down(key) } else { up(key) };
            front.frame(Duration::from_micros(random.u64(..60_000)), &[input]);
        }
        let session = front.player.stop();
        session.shut_down();
        let file = session.take_recording().unwrap().to_bytes().unwrap();

        let (replay, check) = Recording::from_bytes(&file).unwrap().into_check();
        let again = replay.run(check).unwrap();

        again.observer().result().unwrap();
        assert_eq!(again.handset().report(), session.handset().report(), "seed {seed}");
    }
}
