//! Fails on SELECT, in the way that its argument names. With none, it hides a fault for the monkey.

use std::hint::black_box;

use aee_sdk::{Applet, Color, Event, Key, Shell};

/// A call right after these keys is fatal.
const PLANTED: [Key; 4] = [Key::Up, Key::Up, Key::Down, Key::Left];

#[derive(Default)]
struct Faulty {
    keys: Vec<Key>,
}

impl Applet for Faulty {
    fn handle_event(&mut self, shell: &mut Shell, event: Event) -> bool {
        match event {
            Event::Start | Event::Resume => {
                shell.display().clear(Color::BLUE);
                shell.display().update();
            }
            Event::Suspend => assert!(!self.keys.ends_with(&PLANTED), "the planted fault"),
            Event::Key(key, _) => {
                self.keys.push(key);
                if key == Key::Select {
                    shell.args().iter().for_each(|how| fail(how));
                }
                return key != Key::Clr;
            }
            _ => return false,
        }
        true
    }
}

fn fail(how: &str) {
    match how {
        "panic" => panic!("asked to \u{1b}[31mpanic"),
        "loop" => spin_forever(),
        "stack" => drop(black_box(vec![recurse(0)])),
        "memory" => hoard(),
        _ => drop(black_box(vec![heavy_sum(200_000), light_sum(20_000)])),
    }
}

#[inline(never)]
fn spin_forever() {
    while black_box(true) {}
}

#[inline(never)]
fn recurse(depth: u32) -> u32 {
    let frame: [u32; 64] = black_box([depth; 64]);
    if black_box(true) { recurse(depth + 1) ^ black_box(&frame)[7] } else { 0 }
}

#[inline(never)]
fn hoard() {
    let mut blocks: Vec<Vec<u8>> = Vec::new();
    while blocks.len() < 10_000 {
        blocks.push(black_box(Vec::with_capacity(10_000)));
    }
    black_box(blocks);
}

#[inline(never)]
fn heavy_sum(count: u32) -> u32 {
    (0..count).fold(0, |sum, number| black_box(sum ^ number))
}

#[inline(never)]
fn light_sum(count: u32) -> u32 {
    (0..count).fold(0, |sum, number| black_box(sum | number))
}

aee_sdk::export!(Faulty);
