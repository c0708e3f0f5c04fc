//! Random host calls with hostile arguments harm nothing but the module that makes them.

use aee_end_to_end::hostile;
use aee_runtime::MemoryStorage;

fn throw(calls: u64, seed: u64) {
    let mut random = fastrand::Rng::with_seed(seed);
    let mut made = 0;
    while made < calls {
        let mut dice = vec![0; 20_000];
        random.fill(&mut dice);
        made += hostile::make_calls(&dice);
    }
}

#[test]
fn no_name_reaches_another_applets_file_in_any_event() {
    hostile::reach_for_the_secret(Box::new(MemoryStorage::default()));
}

#[test]
fn fifty_thousand_calls() {
    throw(50_000, 1);
}

#[test]
#[ignore = "takes minutes"]
fn ten_million_calls() {
    throw(10_000_000, 2);
}
