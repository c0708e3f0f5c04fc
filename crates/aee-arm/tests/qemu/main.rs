//! Single instructions from random states, against QEMU: `cargo test -p aee-arm --test qemu -- --ignored`.
//!
//! `AEE_ARM_SEED` chooses other cases. Besides what is unpredictable, the cases leave out what QEMU cannot judge:
//! unaligned accesses, `SVC` and the undefined instructions that it runs. `running.rs` has those.

mod access;
mod case;
mod encodings;
mod outcome;
mod tools;

use std::collections::BTreeMap;

use case::{Case, THUMB};
use encodings::{Kind, is_served_by_qemu, is_thumb_served_by_qemu, is_unpredictable_thumb};
use fastrand::Rng;
use outcome::{Machine, Outcome};

const CASES_PER_CLASS: usize = 2000;

fn seeded() -> Rng {
    Rng::with_seed(std::env::var("AEE_ARM_SEED").map_or(1, |seed| seed.parse().unwrap()))
}

fn compare(machine: &Machine, cases: &[(Case, Outcome)]) {
    let expected = machine.run_under_qemu(cases.iter().map(|(case, _)| case));
    assert_eq!(expected.len(), cases.len());
    let (mut compared, mut differences) = (0, BTreeMap::new());
    for ((case, ours), qemus) in cases.iter().zip(&expected) {
        // A jump to ARM code between two words is unpredictable.
        if qemus.cpsr & THUMB == 0 && qemus.registers[15] % 4 != 0 {
            continue;
        }
        compared += 1;
        if ours != qemus {
            let count = differences.entry(case.class).or_insert(0);
            *count += 1;
            if *count <= 3 {
                let Case { class, encoding, registers, cpsr, .. } = case;
                println!(
                    "{class}: {encoding:08x}\nfrom            registers: {registers:08x?}, cpsr: {cpsr:08x}"
                );
                println!("ours  {ours:08x?}\nQEMU  {qemus:08x?}\n");
            }
        }
    }
    println!("compared {compared} cases");
    assert!(differences.is_empty(), "differences by class: {differences:?}");
    assert!(compared > cases.len() * 95 / 100);
}

#[test]
#[ignore = "needs clang, lld and qemu-arm"]
fn every_class_of_arm_instruction_matches_qemu() {
    let (rng, classes) = (&mut seeded(), encodings::classes());
    let (mut machine, mut cases) = (Machine::new(rng), Vec::new());
    for class in classes.iter().filter(|class| class.kind != Kind::SystemCall) {
        let attempt = |_| {
            let word = class.random(rng);
            let is_its_own = classes.iter().find(|class| class.contains(word))?.name == class.name;
            if !is_its_own || is_served_by_qemu(class.kind, word) || class.is_unpredictable(word) {
                return None;
            }
            let case = Case::arm(class.name, class.kind, word, rng)?;
            machine.run(&case).map(|outcome| (case, outcome))
        };
        let before = cases.len();
        cases.extend((0..20 * CASES_PER_CLASS).filter_map(attempt).take(CASES_PER_CLASS));
        assert_eq!(cases.len() - before, CASES_PER_CLASS, "{}", class.name);
    }
    compare(&machine, &cases);
}

#[test]
#[ignore = "needs clang, lld and qemu-arm"]
fn every_thumb_instruction_matches_qemu() {
    let rng = &mut seeded();
    let (mut machine, mut cases) = (Machine::new(rng), Vec::new());
    for half in
        (0..=0xFFFF).filter(|&half| !is_thumb_served_by_qemu(half) && !is_unpredictable_thumb(half))
    {
        // Arithmetic and jumps between registers have few encodings, and the most ways to go wrong.
        let count = if half >> 11 == 0b01000 { 16 } else { 1 };
        let place = rng.usize(..4);
        let attempt = |_| {
            let case = Case::thumb(half, place, rng)?;
            machine.run(&case).map(|outcome| (case, outcome))
        };
        cases.extend((0..20 * count).filter_map(attempt).take(count));
    }
    assert!(cases.len() > 85_000, "only {} cases", cases.len());
    compare(&machine, &cases);
}
