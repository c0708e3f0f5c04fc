//! The tank keeps every event inside its budget. Cycles are exact, so nothing here reads a clock.

use aee_end_to_end::guest;
use aee_runtime::Cause;
use aee_test::{Cycles, Key, Millis, Package, Phone, Profile};

const PROFILES: [Profile; 3] = [Profile::BASIC, Profile::STANDARD, Profile::LARGE];
const ONE_TICK: Millis = Millis(33);
const LONGEST_LEVEL: Millis = Millis::seconds(240);
const LONGEST_LOADING: Millis = Millis::seconds(5);

fn start(package: &Package, profile: Profile, seed: u64, args: &[&str]) -> Phone {
    let phone = Phone::with(package).profile(profile).seed(seed);
    args.iter().fold(phone, |phone, arg| phone.arg(arg)).start()
}

fn tank(profile: Profile, seed: u64, args: &[&str]) -> Phone {
    start(&aee_test::preloaded("tank"), profile, seed, args)
}

/// No overrun, no wait longer than a tick, and at most half the CPU.
#[track_caller]
fn assert_smooth(phone: &Phone) {
    phone.assert_within_budget().assert_latency_at_most(ONE_TICK);
    let (used, available) =
        (phone.report().total_cycles, phone.handset().setup().profile.cycles_in(phone.now()));
    assert!(2 * used.0 <= available.0, "{used} of {available} cycles is more than half the CPU");
}

/// A figure from the arena's latest log line.
fn logged(phone: &Phone, name: &str) -> u64 {
    let line = phone.log().last().unwrap();
    let value = line.split(' ').find_map(|word| word.strip_prefix(name)?.strip_prefix('='));
    value.unwrap_or_else(|| panic!("no {name} in {line:?}")).parse().unwrap()
}

#[test]
fn no_event_of_any_level_overruns_on_any_profile() {
    for profile in PROFILES {
        for level in 1..=3 {
            let mut phone = tank(profile, 0, &["autopilot", &format!("level={level}")]);
            phone.wait(LONGEST_LEVEL).assert_logged(&format!("level {level} cleared"));
            assert!(!phone.is_open());
            assert_smooth(&phone);
        }
    }
}

#[test]
fn no_menu_call_or_restart_overruns_on_any_profile() {
    for profile in PROFILES {
        let mut phone = tank(profile, 0, &[]);
        phone.play(
            "1s call\n2s hangup\n3s tap down\n4s tap select\n5s tap clr\n6s tap up\n7s tap select",
        );
        phone
            .wait_for_log("level 1 started", LONGEST_LOADING)
            .press(Key::Select)
            .hold(Key::Up, Millis(2000));
        phone.play("1s release select\n2s call\n3s hangup\n4s tap down\n5s tap select");
        phone
            .wait_for_log("level 1 started", LONGEST_LOADING)
            .play("1s tap clr\n2s tap clr\n3s tap clr");
        assert!(!phone.is_open());
        assert_smooth(&phone);
    }
}

#[test]
fn the_arena_with_32_hunters_fits_the_basic_handset() {
    for seed in 0..3 {
        let mut phone = tank(Profile::BASIC, seed, &["enemies=32"]);
        phone.wait_for_log("arena started", LONGEST_LOADING).wait(Millis(2001));
        assert_eq!(logged(&phone, "hunters_served"), 32);
        phone.wait(Millis::seconds(58));
        assert!(logged(&phone, "longest_wait_ms") <= 2000, "{:?}", phone.log().last());
        assert!(logged(&phone, "served") >= 32 * 30, "every hunter re-routes at least every 2 s");

        // Leaving frees the largest table.
        phone.play("0ms tap clr\n100ms tap clr").wait(Millis(100));
        phone.assert_cycles_at_most(Cycles(400_000)).assert_memory_at_most(512 * 1024);
        assert_smooth(&phone);
    }
}

#[test]
fn without_slicing_both_the_table_and_the_searches_overrun() {
    for (args, started) in [("level=1", "level 1 started"), ("enemies=32", "arena started")] {
        let mut phone = tank(Profile::BASIC, 0, &[args, "slicing=off"]);
        let loading = phone.wait_for_log(started, LONGEST_LOADING).report().overruns;
        assert!(loading > 0, "{args}");
        if args == "enemies=32" {
            assert!(phone.wait(Millis(2000)).report().overruns > loading);
        }
    }
}

#[test]
fn an_endless_loop_meets_the_watchdog() {
    let looping =
        guest("", "(loop $forever (br_if $forever (i32.eq (local.get $code) (i32.const 0x100))))");
    let mut phone = Phone::with(&looping).profile(Profile::BASIC).tolerate_faults().start();

    phone.tap(Key::Select);

    assert_eq!(phone.report().fault.as_ref().unwrap().cause, Cause::Watchdog);
    assert_eq!(
        phone.report().worst_event.as_ref().unwrap().cycles(),
        Some(Profile::BASIC.watchdog())
    );
}

#[test]
fn two_runs_cost_the_same_cycles_and_another_seed_does_not() {
    let [first, second, other] = [0, 0, 1].map(|seed| {
        tank(Profile::BASIC, seed, &["enemies=32"]).wait(Millis::seconds(5)).events().to_vec()
    });
    assert!(first == second && first != other);
}

#[test]
fn static_native_and_sandboxed_builds_draw_the_same_frames() {
    let builds = [
        aee_test::linked("../tank-applet", tank_applet::MODULE),
        aee_test::build_native("../tank-applet"),
        aee_test::preloaded("tank"),
    ];
    for args in [&[][..], &["autopilot", "level=3"], &["enemies=32"]] {
        let frames = builds.each_ref().map(|build| {
            let mut phone = start(build, Profile::BASIC, 7, args);
            let report = phone.wait(Millis::seconds(20)).report();
            (report.frames, report.frames_hash)
        });
        assert!(frames[0].0 > 500 && frames == [frames[0]; 3], "{args:?}: {frames:?}");
    }
}
