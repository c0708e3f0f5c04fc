//! Turns any bytes into host calls.

use aee_sdk::abi::{Call, Signature};

use super::module::{BUFFER_AT, Record, TEXT_BYTES, TEXTS, VICTIM_CLASS, call_named, record};

const EDGES: [i32; 14] = [
    i32::MIN,
    i32::MIN + 1,
    -65_536,
    -2049,
    -1,
    119,
    160,
    2048,
    2049,
    65_535,
    65_536,
    i32::MAX - 1,
    i32::MAX,
    VICTIM_CLASS,
];

/// Most arguments are plausible, or no call would get past its first check.
pub(super) fn throw(dice: &mut impl Iterator<Item = u8>) -> Option<Record> {
    let call: Call = Call::ALL[usize::from(dice.next()?) % Call::ALL.len()];
    let is_fatal: bool = ["report_panic", "close_applet"].contains(&call.signature().name);
    let call: Call = if is_fatal && dice.next()? > 16 { call_named("create_bitmap") } else { call };
    let mut word = |wildness: u8| -> Option<i32> {
        Some(match (dice.next()?, dice.next()?) {
            (kind, pick) if kind < wildness => EDGES[usize::from(pick) % EDGES.len()],
            (..160, pick) => i32::from(pick % 4),
            (_, pick) => i32::from(pick) - 60,
        })
    };
    let signature: Signature = call.signature();
    let mut words: Vec<i32> = signature.words.iter().map(|_| word(70)).collect::<Option<_>>()?;
    if signature.input.is_some() {
        let text: usize = word(0)?.unsigned_abs() as usize % TEXTS.len();
        let wild: [i32; 2] = [word(200)?, word(200)?];
        let length: usize = if wild[0] == 0 { 96 } else { TEXTS[text].len() };
        let plausible: [i32; 2] = [(TEXT_BYTES * text) as i32, length as i32];
        words.extend(if word(5)? < -60 { wild } else { plausible });
    }
    if signature.output.is_some() {
        words.extend([BUFFER_AT, word(5)?.saturating_abs()]);
    }
    Some(record(call, &words))
}
