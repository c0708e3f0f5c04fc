//! A module with no applet, and one class for other modules to call.

use aee_sdk::{Class, Interface, Shell};
use word_count_interface::WordCount;

#[derive(Default)]
struct Counter;

impl Class for Counter {
    type Interface = WordCount;

    fn call(&mut self, _: &mut Shell, text: String) -> u32 {
        text.split_whitespace().count() as u32
    }
}

aee_sdk::export! { class WordCount::CLASS => Counter }
