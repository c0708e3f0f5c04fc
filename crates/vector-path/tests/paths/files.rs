//! Saving and loading an index.

use fastrand::Rng;
use vector_path::{Index, LoadError, Point, Rectangle, Scene, Work};
use xxhash_rust::xxh3::xxh3_64;

use crate::index::agrees_with_table;
use crate::scenes::{Plan, block, built, contents, ring};

/// The scene of `tests/fixtures/0.1.1/yard.index`.
fn yard() -> Plan {
    Plan::square(
        24,
        vec![block(4, 3, 9, 12), ring(&[(12, 8), (20, 5), (17, 16)]), block(6, 17, 14, 19)],
    )
}

#[test]
fn a_file_of_format_1_opens_and_answers_from_its_labels() {
    let file = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/fixtures/0.1.1/yard.index");
    let index = Index::from_bytes(yard().scene(), &std::fs::read(file).unwrap()).unwrap();
    assert_eq!(contents(index.table()), contents(&built(yard().scene())));
    let (plan, random) = (yard(), &mut Rng::with_seed(0));
    assert!(
        (0..300)
            .filter(|_| agrees_with_table(&index, plan.point(random), plan.point(random)))
            .count()
            > 80
    );
}

#[test]
fn a_loaded_index_is_the_one_that_was_saved() {
    for seed in 0..100 {
        let random = &mut Rng::with_seed(seed);
        let scale = if seed % 25 == 0 { 900 } else { 1 };
        let mut plan =
            Plan::crowded(random).mapped(|point| Point::new(point.x * scale, point.y * scale));
        let index = Index::new(plan.scene());
        plan.obstacles.reverse();
        let loaded = Index::from_bytes(plan.scene(), &index.to_bytes()).unwrap();
        assert!(loaded.to_bytes() == index.to_bytes());
        for (start, goal) in (0..30).map(|_| (plan.point(random), plan.point(random))) {
            assert_eq!(loaded.find(start, goal), index.find(start, goal));
        }
        let mut table = loaded.table().clone();
        table.add_rectangle(Rectangle::new(Point::new(2, 2), Point::new(3, 4))).unwrap();
        table.advance(Work::UNLIMITED);
        plan.obstacles.push(block(2, 2, 3, 4));
        assert_eq!(contents(&table), contents(&built(plan.scene())));
    }
}

#[test]
fn a_file_that_is_damaged_newer_or_for_another_scene_is_refused() {
    let (scene, file) = (yard().scene(), Index::new(yard().scene()).to_bytes());
    let refusal =
        |scene: &Scene, bytes: &[u8]| Index::from_bytes(scene.clone(), bytes).err().unwrap();
    for place in 0..file.len() {
        let mut changed = file.clone();
        changed[place] ^= 1 << (place % 8);
        match (place, refusal(&scene, &changed), refusal(&scene, &file[..place])) {
            (..8, LoadError::NotAnIndex, LoadError::NotAnIndex) => {}
            (8..12, LoadError::UnknownVersion(_), LoadError::Damaged(_)) => {}
            (12.., LoadError::Damaged(_), LoadError::Damaged(_)) => {}
            unexpected => panic!("{unexpected:?}"),
        }
    }
    let [mut moved, mut fewer, mut wider] = [yard(), yard(), yard()];
    moved.obstacles[1][0].x += 1;
    fewer.obstacles.pop();
    wider.bounds.max.x += 1;
    for other in [moved.scene(), fewer.scene(), wider.scene(), scene.grown(1).unwrap()] {
        assert_eq!(refusal(&other, &file), LoadError::OtherScene);
    }
}

#[test]
fn a_forged_file_with_a_right_checksum_is_refused_or_harmless() {
    let random = &mut Rng::with_seed(0);
    let mut coarse = yard();
    coarse.bounds.max = Point::new(600_000, 24);
    for (plan, rounds) in [(yard(), 6000), (coarse, 1500)] {
        let (scene, file) = (plan.scene(), Index::new(plan.scene()).to_bytes());
        let mut loaded = 0;
        for _ in 0..rounds {
            let mut forged = file[..file.len() - 8].to_vec();
            for _ in 0..random.usize(1..4) {
                let place = random.usize(20..forged.len().min(2500));
                forged[place] = [0, 255, 127, forged[place] ^ 1, random.u8(..)][random.usize(..5)];
            }
            forged.extend(xxh3_64(&forged).to_le_bytes());
            let Ok(index) = Index::from_bytes(scene.clone(), &forged) else { continue };
            loaded += 1;
            for [start, goal] in
                (0..20).map(|_| [(); 2].map(|()| Point::new(random.i32(0..25), random.i32(0..25))))
            {
                if let Ok(route) = index.find(start, goal) {
                    assert_eq!((route[0], route[route.len() - 1]), (start, goal));
                }
            }
        }
        assert!((rounds / 10..rounds * 9 / 10).contains(&loaded), "{loaded} of {rounds}");
    }
}
