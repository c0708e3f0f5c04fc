//! `aee.h`, made from the table of host calls and the SDK's own codes.

use aee_sdk::abi::{Call, Signature};
use aee_sdk::{Event, JobId, Key, KeyFlags, TimerId};

const TEMPLATE: &str = include_str!("../../c/aee.h.in");

fn declaration(call: &Call) -> String {
    let Signature { name, words, input, output } = call.signature();
    let words = words.iter().map(|word| format!("int32_t {word}"));
    let input = input.map(|name| format!("const void *{name}, uint32_t {name}_length"));
    let output = output.map(|name| format!("void *{name}, uint32_t {name}_length"));
    let parameters: Vec<String> = words.chain(input).chain(output).collect();
    let parameters: String =
        if parameters.is_empty() { "void".into() } else { parameters.join(", ") };
    format!("AEE_IMPORT({name}) int64_t aee_{name}({parameters});\n")
}

fn constant(name: &str, code: u16) -> String {
    format!("    {name} = {code:#06X},\n")
}

/// The header's text.
pub fn text() -> String {
    let events: [Event; 10] = [
        Event::Start,
        Event::Stop,
        Event::Suspend,
        Event::Resume,
        Event::Key(Key::Up, KeyFlags::empty()),
        Event::KeyPress(Key::Up),
        Event::KeyRelease(Key::Up),
        Event::Char(' '),
        Event::Timer(TimerId(0)),
        Event::Continue(JobId(0)),
    ];
    let events: String =
        events.iter().map(|event| constant(event.name(), event.to_raw().0)).collect();
    let key = |&key: &Key| constant(&format!("AVK_{}", key.name().to_uppercase()), key as u16);
    let mut calls: Vec<Call> = Call::ALL.to_vec();
    calls.sort_by_key(|call| call.number());
    TEMPLATE
        .replace("{events}\n", &events)
        .replace("{keys}\n", &Key::ALL.iter().map(key).collect::<String>())
        .replace("{calls}\n", &calls.iter().map(declaration).collect::<String>())
}
