//! The tank keeps every event inside its budget. Cycles are exact, so nothing here reads a clock.
//!
//! With `--nocapture`, the tests print the figures that `docs/tank-ai.md` gives.

#[path = "../../tank-applet/tests/common/campaign.rs"]
mod campaign;
#[path = "../../tank-applet/tests/common/saves.rs"]
mod saves;

use aee_end_to_end::guest;
use aee_runtime::{Cause, Manifest};
use aee_test::{Cycles, Key, Millis, Package, Phone, PhoneBuilder, Profile};
use campaign::{compiled, last_level, linked_game};
use saves::{SAVE, save_before_the_win};
use tank_applet::internals::{
    Best, Difficulty, HighScore, LevelNumber, Save, Series, Ticks, encode,
};
use tank_level_format::limits::LONGEST_NAME;
use tank_level_format::{Level, Text, pack};

const LANGUAGES: [&str; 2] = ["en", "zh-CN"];
const ONE_TICK: Millis = Millis(33);
const LONGEST_LEVEL: Millis = Millis::seconds(240);
const LONGEST_LOADING: Millis = Millis::seconds(5);
/// From the deciding shell until the results take keys.
const UNTIL_RESULTS: Millis = Millis::seconds(2);

/// What a run may take of the basic handset.
#[derive(Clone, Copy)]
struct Limits {
    worst_event: Cycles,
    cpu_percent: u64,
}

/// For all that comes with the game: its levels, survival, its menus and its demos.
const CAMPAIGN: Limits = Limits { worst_event: Cycles(249_999), cpu_percent: 50 };
const ARENA: Limits = Limits { worst_event: Cycles(300_000), ..CAMPAIGN };
const PACKS: Limits = Limits { worst_event: Cycles(400_000), ..CAMPAIGN };

fn start(package: &Package, profile: Profile, seed: u64, args: &[&str]) -> Phone {
    let phone = Phone::with(package).profile(profile).seed(seed);
    args.iter().fold(phone, |phone, arg| phone.arg(arg)).start()
}

fn tank(profile: Profile, seed: u64, args: &[&str]) -> Phone {
    start(&aee_test::preloaded("tank"), profile, seed, args)
}

fn handset(profile: Profile, language: &str) -> PhoneBuilder {
    Phone::with(&aee_test::preloaded("tank")).profile(profile).language(language)
}

/// Taps keys, with time for a frame after each.
fn tap<'a>(phone: &'a mut Phone, keys: &[Key]) -> &'a mut Phone {
    keys.iter().fold(phone, |phone, &key| phone.tap(key).wait(ONE_TICK))
}

#[track_caller]
fn assert_smooth(phone: &Phone, what: &str) {
    assert_smooth_within(phone, what, CAMPAIGN);
}

/// No overrun, and no wait longer than a tick.
#[track_caller]
fn assert_smooth_within(phone: &Phone, what: &str, Limits { worst_event, cpu_percent }: Limits) {
    let (profile, report) = (phone.handset().setup().profile, phone.report());
    let (used, available) = (report.total_cycles, profile.cycles_in(phone.now()));
    println!(
        "{what}, {}x{}: worst event {}, {} KiB, {:.1}% of the CPU over {}",
        phone.screen().size().width,
        phone.screen().size().height,
        report.worst_event.as_ref().unwrap().cycles().unwrap(),
        report.peak_memory_bytes.div_ceil(1024),
        100.0 * used.0 as f64 / available.0 as f64,
        phone.now(),
    );
    phone.assert_within_budget().assert_latency_at_most(ONE_TICK);
    assert!(
        100 * used.0 <= cpu_percent * available.0,
        "{what}: {used} of {available} is over {cpu_percent}%"
    );
    if profile == Profile::BASIC {
        phone.assert_cycles_at_most(worst_event).assert_memory_at_most(512 * 1024);
    }
}

/// A figure from the arena's latest log line.
fn logged(phone: &Phone, name: &str) -> u64 {
    let line = phone.log().last().unwrap();
    let value = line.split(' ').find_map(|word| word.strip_prefix(name)?.strip_prefix('='));
    value.unwrap_or_else(|| panic!("no {name} in {line:?}")).parse().unwrap()
}

/// The autopilot clears each level, under the AI view, which only adds to what a frame draws.
fn play_the_campaign(profile: Profile, language: &str) {
    for level in last_level().and_earlier() {
        let mut phone =
            handset(profile, language).arg("autopilot").arg(&format!("level={level}")).start();
        phone.wait_for_log(&format!("level {level} started"), LONGEST_LOADING).tap(Key::Star);
        phone.wait(LONGEST_LEVEL).assert_logged(&format!("level {level} cleared"));
        assert!(!phone.is_open());
        assert_smooth(&phone, &format!("level {level} in {language}"));
    }
}

#[test]
fn the_campaign_fits_the_basic_handset_in_english() {
    play_the_campaign(Profile::BASIC, "en");
}

#[test]
fn the_campaign_fits_the_basic_handset_in_chinese() {
    play_the_campaign(Profile::BASIC, "zh-CN");
}

#[test]
fn the_campaign_fits_the_standard_handset() {
    play_the_campaign(Profile::STANDARD, "en");
}

#[test]
fn the_campaign_fits_the_large_handset() {
    play_the_campaign(Profile::LARGE, "zh-CN");
}

/// A player who stands still is soon in sight of every enemy that hunts.
#[test]
fn the_campaign_fits_the_basic_handset_on_other_seeds_without_the_autopilot() {
    for level in last_level().and_earlier() {
        let args = [&format!("level={level}"), "difficulty=hard"];
        let mut phone = tank(Profile::BASIC, u32::from(level).into(), &args);
        phone.wait_for_log("started", LONGEST_LOADING).hold(Key::Select, Millis::seconds(10));
        assert_smooth(&phone, &format!("level {level} on hard"));
    }
}

/// One level of each theme.
const THEMED_LEVELS: [&str; 5] = ["level=3", "level=6", "level=8", "level=11", "level=13"];

#[test]
fn a_frame_of_the_large_handset_is_cheaper_for_its_memory_and_looks_the_same() {
    let short_of_memory = Profile::from_toml("memory_kib = 512").unwrap();
    for level in THEMED_LEVELS {
        let [(roomy, frames), (tight, same_frames)] =
            [Profile::LARGE, short_of_memory].map(|profile| {
                let mut phone = tank(profile, 0, &[level, "autopilot"]);
                let report = phone.wait(Millis::seconds(10)).report();
                (report.total_cycles.0 / report.frames, (report.frames, report.frames_hash))
            });
        println!("{level}: {roomy} cycles a frame, or {tight} with little memory");
        assert_eq!(frames, same_frames, "{level}");
        assert!(roomy <= 420_000 && roomy + 60_000 <= tight, "{level}: {roomy} and {tight}");
    }
}

fn for_each_handset(visit: impl Fn(&dyn Fn() -> PhoneBuilder, &str)) {
    for &(_, profile) in Profile::BUILT_IN {
        for language in LANGUAGES {
            visit(&|| handset(profile, language), language);
        }
    }
}

#[test]
fn no_notice_menu_call_or_restart_overruns() {
    use Key::{Clr, Down, Right, Select, Star, Up};
    for_each_handset(|handset, language| {
        let mut phone = handset().file(SAVE, b"junk").start();
        phone.assert_logged("is damaged");
        tap(&mut phone, &[Select]).play("100ms call\n200ms hangup");
        let levels = [Right, Right, Select, Right, Clr];
        let scores = [Right, Select, Right, Right, Clr];
        let settings = [&[Right, Select][..], &[Select, Select, Down].repeat(7), &[Clr]].concat();
        let help = [Right, Select, Right, Clr];
        tap(&mut phone, &[&levels[..], &scores, &settings, &help, &[Right]].concat());

        phone.tap(Select).tap(Select).wait_for_log("level 1 started", LONGEST_LOADING);
        phone.tap(Star).press(Select).hold(Up, Millis(2000)).release(Select);
        phone.play("100ms call\n200ms hangup\n300ms tap down\n400ms tap select");
        phone.tap(Select).wait_for_log("level 1 started", LONGEST_LOADING);
        tap(phone.fill_storage(), &[Clr]).assert_logged("progress is not saved");
        tap(&mut phone, &[Select, Clr, Clr]);
        assert!(!phone.is_open());
        assert_smooth(&phone, &format!("menus in {language}"));
    });
}

#[test]
fn no_page_of_the_help_overruns() {
    for_each_handset(|handset, language| {
        let mut phone = handset().start();
        let first = tap(&mut phone, &[Key::Left, Key::Select]).screen().clone();
        let pages = (1..100).find(|_| *tap(&mut phone, &[Key::Right]).screen() == first).unwrap();
        assert_eq!(pages, 13);
        assert_smooth(&phone, &format!("{pages} pages of help in {language}"));
    });
}

/// Every level up to `last` is cleared, and the table of scores is full.
fn full_save(last: LevelNumber) -> Save {
    let mut save = Save::default();
    let best = Best { time: Ticks::seconds(100), score: 10_000, difficulty: Difficulty::Normal };
    last.and_earlier().for_each(|level| save.progress.note_clearing(level, 3, best));
    let score = HighScore { name: "WWWWWWWW".into(), score: 9_999_999, level: last };
    save.progress.scores = vec![score; 5];
    save
}

const MANY_PACKS: usize = 100;

fn pack_name(place: usize) -> String {
    format!("a-pack-with-a-long-name-{place:03}")
}

/// Each pack has the longest title and the most levels, all cleared. The last 20 are damaged.
fn with_many_packs(phone: PhoneBuilder) -> PhoneBuilder {
    let levels: Vec<Level> = (0..pack::MOST_LEVELS)
        .map(|index| LevelNumber::from(index % u32::from(last_level()) + 1))
        .map(|number| Level::from_bytes(compiled(number)).unwrap())
        .collect();
    let title = Text { english: "W".repeat(LONGEST_NAME), chinese: "坦".repeat(LONGEST_NAME) };
    let whole = pack::resources(title, &levels);
    let save = encode(&full_save((levels.len() as u32).into())).unwrap();
    let phone = phone.file(SAVE, &encode(&full_save(last_level())).unwrap());
    (0..MANY_PACKS).fold(phone, |phone, place| {
        let name = pack_name(place);
        let is_kept = |(name, _): &&(String, _)| place < MANY_PACKS - 20 || name != pack::INDEX;
        let resources = whole.iter().filter(is_kept).cloned().collect();
        phone
            .install(&Package::add_on(Manifest::add_on(&name, "tank"), resources).unwrap())
            .file(&format!("{}1.dat", Series::AddOn(name).save_prefix()), &save)
    })
}

#[test]
fn no_list_of_packs_levels_or_scores_overruns_with_many_of_the_largest_packs() {
    use Key::{Clr, Down, Left, Right, Select};
    // Each key must change the screen, so that none is lost on some other menu.
    let browse = |phone: &mut Phone, keys: &[Key]| {
        for (index, &key) in keys.iter().enumerate() {
            let before = phone.screen().clone();
            assert!(*phone.tap(key).wait(Millis(300)).screen() != before, "key {index}, {key:?}");
        }
    };
    for language in LANGUAGES {
        let mut phone = with_many_packs(handset(Profile::BASIC, language)).start();
        browse(&mut phone, &[Right, Select]);
        browse(&mut phone, &[Down; MANY_PACKS]);
        browse(&mut phone, &[Select]);
        browse(&mut phone, &[Right; pack::MOST_LEVELS as usize]);
        browse(&mut phone, &[Clr, Clr, Right, Right, Right, Select]);
        browse(&mut phone, &[Left, Right, Right, Right, Clr]);
        assert_smooth_within(&phone, &format!("many packs in {language}"), PACKS);

        let menu = format!("menu={}", pack_name(MANY_PACKS - 21));
        let mut phone = with_many_packs(handset(Profile::BASIC, language)).arg(&menu).start();
        browse(phone.wait(Millis(300)), &[Left]);
        phone.tap(Select).tap(Select).wait_for_log("level 99 started", LONGEST_LOADING);
        browse(&mut phone, &[Clr, Clr]);
        phone.tap(Select).tap(Select).wait_for_log("level 1 started", LONGEST_LOADING);
        browse(&mut phone, &[Clr, Clr, Clr]);
        assert_smooth_within(&phone, &format!("the last level of a pack in {language}"), PACKS);
    }
}

/// The start of a level has the most enemies to save, and so the largest save.
#[test]
fn no_level_overruns_as_it_is_chosen_briefed_saved_and_taken_up_again() {
    let save_at = |level| {
        let mut save = full_save(last_level());
        save.progress.begin_run(level, "");
        encode(&save).unwrap()
    };
    for_each_handset(|handset, language| {
        for level in last_level().and_earlier() {
            let started = format!("level {level} started");
            let mut phone = handset().file(SAVE, &save_at(level)).start();
            tap(&mut phone, &[Key::Down, Key::Select, Key::Left, Key::Right]);
            for _ in 0..2 {
                phone.tap(Key::Select).tap(Key::Select).wait_for_log(&started, LONGEST_LOADING);
                tap(&mut phone, &[Key::Up, Key::Clr, Key::Clr]);
            }
            assert_smooth(&phone, &format!("the briefing of level {level} in {language}"));
        }
    });
}

#[test]
fn no_result_high_score_or_ending_overruns() {
    use Key::{Clr, Num7, Select};
    let winning = save_before_the_win(last_level());
    for_each_handset(|handset, language| {
        let mut phone = handset().file(SAVE, &winning).start();
        phone.tap(Select).tap(Select).wait_for_log("cleared", LONGEST_LOADING).wait(UNTIL_RESULTS);
        tap(&mut phone, &[Select, Num7, Select, Clr, Select]).wait(Millis::seconds(2));
        tap(&mut phone, &[Select, Clr]);
        assert!(!phone.is_open());
        assert_smooth(&phone, &format!("the ending in {language}"));
    });
}

#[test]
fn no_defeat_overruns() {
    for language in LANGUAGES {
        let mut phone = handset(Profile::BASIC, language).arg("level=6").start();
        phone.wait_for_log("level 6 started", LONGEST_LOADING).tap(Key::Star);
        phone.wait_for_log("level 6 lost", LONGEST_LEVEL).wait(UNTIL_RESULTS);
        phone.tap(Key::Select).wait_for_log("level 6 started", LONGEST_LOADING);
        assert_smooth(&phone, &format!("a defeat in {language}"));
    }
}

/// It needs the art of every enemy at once.
#[test]
fn survival_fits_the_basic_handset_as_far_as_the_autopilot_gets() {
    let mut phone = tank(Profile::BASIC, 0, &["mode=survival", "autopilot"]);
    phone.wait_for_log("survival started", LONGEST_LOADING).tap(Key::Star);
    phone.wait_for_log("survival lost", Millis::seconds(900)).wait(UNTIL_RESULTS);
    assert_smooth(phone.assert_logged("wave 10 started"), "survival");
}

/// A demo keeps the title's art as well as its own, so it needs the most memory.
#[test]
fn every_demo_of_the_title_fits_the_basic_handset() {
    let mut phone = handset(Profile::BASIC, "zh-CN").start();
    phone.wait(Millis::seconds(8)).tap(Key::Star).wait(Millis::seconds(210));
    assert_smooth(&phone, "demos");
}

/// Among the lava, a tank's goal can be far from any place where routes go.
#[test]
fn looking_for_the_ends_of_a_route_is_sliced_too() {
    for seed in 0..3 {
        let mut phone = tank(Profile::BASIC, seed, &["autopilot", "level=13"]);
        phone.wait_for_log("level 13 started", LONGEST_LOADING).wait(Millis::seconds(25));
        phone.assert_cycles_at_most(Cycles(250_000));
    }
}

/// Plays the arena on the basic handset, pauses it often, and leaves it.
fn play_the_arena(phone: PhoneBuilder, hunters: u64, ai_view: bool, seconds: u64, limits: Limits) {
    let mut phone = phone.arg(&format!("enemies={hunters}")).start();
    phone.wait_for_log("arena started", LONGEST_LOADING);
    let frames_before = phone.report().frames;
    if ai_view {
        phone.tap(Key::Star);
    }
    assert_eq!(logged(phone.wait(Millis(1100)), "hunters_served"), hunters);
    phone.wait(Millis::seconds(seconds - 1));
    println!("{}", phone.log().last().unwrap());
    assert!(logged(&phone, "longest_wait_ms") <= 1000, "{:?}", phone.log().last());
    assert!(logged(&phone, "served") >= hunters * seconds / 2, "each re-routes at least every 2 s");
    // A line is logged on every 30th tick.
    let lines = phone.log().iter().filter(|line| line.contains("routes served")).count();
    assert_eq!(lines as u64, seconds, "the game has slowed down");
    assert!(phone.report().frames - frames_before >= 30 * seconds, "frames were dropped");

    // A pause repaints the crowded field as well as its own panel.
    for _ in 0..10 {
        tap(&mut phone, &[Key::Clr, Key::Select]).wait(Millis(500));
    }
    // Leaving frees the largest table.
    tap(&mut phone, &[Key::Clr, Key::Clr]);
    assert!(!phone.is_open());
    let view = if ai_view { " under the AI view" } else { "" };
    assert_smooth_within(&phone, &format!("the arena with {hunters} hunters{view}"), limits);
}

#[test]
fn the_arena_with_32_hunters_fits_the_basic_handset() {
    play_the_arena(handset(Profile::BASIC, "zh-CN"), 32, true, 30, ARENA);
}

#[test]
fn the_arena_with_64_hunters_fits_the_basic_handset_for_minutes() {
    play_the_arena(handset(Profile::BASIC, "en"), 64, false, 120, ARENA);
}

/// The arena takes its scenery from `level`, and reads a large one in slices.
#[test]
fn it_fits_on_other_seeds_and_under_the_ai_view() {
    let limits = Limits { cpu_percent: 60, ..ARENA };
    play_the_arena(handset(Profile::BASIC, "en").seed(1), 64, true, 30, limits);
    play_the_arena(handset(Profile::BASIC, "zh-CN").seed(2).arg("autopilot"), 64, true, 10, limits);
    play_the_arena(handset(Profile::BASIC, "en").seed(13).arg("level=23"), 64, false, 10, ARENA);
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
        linked_game("../tank-applet"),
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
