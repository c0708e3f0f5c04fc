//! Path Lab on every handset, and what path finding costs on the smallest.

use aee_test::{Key, Millis, Phone, Profile, preloaded};

const METHOD_KEYS: [Key; 5] = [Key::Num1, Key::Num2, Key::Num3, Key::Num4, Key::Num5];
const TABLE_WORK: u64 = 1_019_495;

fn lab(profile: Profile) -> Phone {
    Phone::start(&preloaded("path-lab"), profile)
}

/// Taps a key, and returns the result of the search that it sets off.
fn result_after(phone: &mut Phone, key: Key) -> String {
    let before = phone.log().len();
    phone.tap(key).wait(Millis::seconds(15));
    phone.log()[before..].last().expect("the search should have ended").clone()
}

#[test]
fn every_method_crosses_every_scene_within_the_budget() {
    for (_, profile) in Profile::BUILT_IN {
        let mut phone = lab(*profile);
        // Each scene is seen at both paces.
        for _ in 0..6 {
            for key in METHOD_KEYS {
                let result = result_after(&mut phone, key);
                assert!(result.contains("Length"), "{result}");
                assert!(key != Key::Num1 || result.ends_with("shortest"), "{result}");
            }
            phone.tap(Key::Soft2).tap(Key::Num0);
        }
        phone.assert_within_budget().assert_memory_at_most(256 * 1024);
    }
}

#[test]
fn a_chinese_handset_shows_other_words_for_the_same_results_within_the_budget() {
    for (_, profile) in Profile::BUILT_IN {
        let mut english = lab(*profile);
        let mut chinese =
            Phone::with(&preloaded("path-lab")).profile(*profile).language("zh-CN").start();
        for key in [Key::Soft2, Key::Soft2, Key::Num0]
            .into_iter()
            .flat_map(|key| [key].into_iter().chain(METHOD_KEYS))
        {
            assert_eq!(result_after(&mut chinese, key), result_after(&mut english, key));
            assert!(chinese.screen() != english.screen());
        }
        chinese.assert_within_budget();
    }
}

#[test]
fn the_greedy_steps_lose_in_the_trap() {
    let mut phone = lab(Profile::BASIC);
    assert!(result_after(&mut phone, Key::Soft2).ends_with("Length 28.6, shortest"));
    assert!(result_after(&mut phone, Key::Soft1).ends_with("Length 34.1, +19.3%"));
}

#[test]
fn the_arrows_move_either_end_even_into_a_wall() {
    let mut phone = lab(Profile::BASIC);
    phone.tap(Key::Select).tap(Key::Left).tap(Key::Left).tap(Key::Left).tap(Key::Down);
    assert!(result_after(&mut phone, Key::Down).ends_with("The goal is in a wall"));
    phone.tap(Key::Select).tap(Key::Up).tap(Key::Right).tap(Key::Right);
    assert!(result_after(&mut phone, Key::Right).ends_with("The start is in a wall"));
}

#[test]
fn a_call_during_a_search_leaves_the_same_picture_in_the_end() {
    let (mut calm, mut called) = (lab(Profile::BASIC), lab(Profile::BASIC));
    calm.wait(Millis::seconds(5));
    called.wait(Millis(400)).call().wait(Millis::seconds(1)).hang_up().wait(Millis::seconds(5));
    assert!(calm.screen() == called.screen());
    called.assert_within_budget();
}

fn assert_costs(what: &str, cycles: u64, documented: u64) {
    println!("{what}: {cycles} cycles");
    assert!(cycles <= documented, "{what}: {cycles} cycles, past the documented {documented}");
}

/// These are the limits in `docs/path-finding.md`. Add `-- --nocapture` to see the counts.
#[test]
fn the_build_and_each_search_cost_no_more_than_documented() {
    let mut phone = lab(Profile::BASIC);
    phone.wait_for_log(&format!("table built with {TABLE_WORK} work"), Millis::seconds(1));
    assert_costs("start-up and build", phone.report().total_cycles.0, 1_500_000);
    phone.tap(Key::Num0);
    for (key, documented) in
        METHOD_KEYS.into_iter().zip([230_000, 110_000, 840_000, 1_470_000, 900_000])
    {
        let result = result_after(&mut phone, key);
        let slices = result.split("slices ").nth(1).and_then(|rest| rest.split('.').next());
        let timers =
            phone.events().iter().rev().filter(|record| record.event.name() == "EVT_TIMER");
        let search = timers.take(slices.unwrap().parse().unwrap());
        assert_costs(&result, search.map(|record| record.cycles().unwrap().0).sum(), documented);
    }
    let worst = phone.report().worst_event.as_ref().and_then(|record| record.cycles());
    assert_costs("the costliest event", worst.unwrap().0, 280_000);
}
