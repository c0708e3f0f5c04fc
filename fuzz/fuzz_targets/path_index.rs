//! The input is tried as a whole file, and as changes to a real one whose checksum is then put right.

#![no_main]

use std::sync::LazyLock;

use vector_path::{Index, Point, Rectangle, Scene};
use xxhash_rust::xxh3::xxh3_64;

/// In the second scene a spot is many points.
static REAL: LazyLock<[(Scene, Vec<u8>); 2]> = LazyLock::new(|| [24, 40_000].map(real_index));

fn real_index(width: i32) -> (Scene, Vec<u8>) {
    let block = |x: i32, y: i32, right: i32, bottom: i32| -> Rectangle {
        Rectangle::new(Point::new(x, y), Point::new(right, bottom))
    };
    let mut scene: Scene = Scene::new(block(0, 0, width, 24)).expect("the bounds have room");
    for obstacle in [block(4, 3, 9, 12), block(12, 8, 20, 16), block(6, 17, 14, 19)] {
        scene.add_rectangle(obstacle).expect("it has area");
    }
    let file: Vec<u8> = Index::new(scene.clone()).to_bytes();
    (scene, file)
}

fn query(scene: &Scene, file: &[u8]) {
    let Ok(index) = Index::from_bytes(scene.clone(), file) else { return };
    for step in 0..60 {
        let start = Point::new(step * 7 % 25, step * 11 % 25);
        index.find(start, Point::new(step * 13 % 90, step * 3 % 23)).ok();
    }
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for (scene, real) in &*REAL {
        query(scene, bytes);
        let mut file: Vec<u8> = real[..real.len() - size_of::<u64>()].into();
        for &[low, high, value] in bytes.as_chunks().0 {
            let place: usize = usize::from(u16::from_le_bytes([low, high])) % file.len();
            file[place] = value;
        }
        file.extend(xxh3_64(&file).to_le_bytes());
        query(scene, &file);
    }
});
