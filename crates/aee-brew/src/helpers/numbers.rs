//! The helpers for doubles, and for numbers as text.
//!
//! The functions are `libm`'s, so that they give the same bits on every machine.

use super::strings::{ALL, characters};
use crate::fault::{Answer, Outcome};
use crate::guest::{Width, narrowed, units_of};
use crate::machine::{Args, Machine};
use crate::printf;

/// No number is read further than this.
const MAX_DIGITS: u32 = 400;

pub(super) fn double(low: u32, high: u32) -> f64 {
    f64::from_bits(u64::from(high) << 32 | u64::from(low))
}

pub(super) fn answer(vm: &mut Machine<'_>, value: f64) -> Answer {
    // Machines differ in the bits that they give a NaN.
    let bits: u64 = if value.is_nan() { 0x7FF8 << 48 } else { value.to_bits() };
    vm.cpu.registers[1] = (bits >> 32) as u32;
    Ok(bits as u32)
}

fn unknown_operation(vm: &mut Machine<'_>, operation: u32) -> Outcome<f64> {
    vm.warn(&format!("has no operation {}", operation as u8)).map(|()| f64::NAN)
}

pub(super) fn f_op(vm: &mut Machine<'_>, args: Args) -> Answer {
    let (left, right): (f64, f64) = (double(args[0], args[1]), double(args[2], args[3]));
    let value: f64 = match args[4] {
        0 => left + right,
        1 => left - right,
        2 => left * right,
        3 => left / right,
        9 => libm::pow(left, right),
        other => unknown_operation(vm, other)?,
    };
    answer(vm, value)
}

pub(super) fn f_cmp(vm: &mut Machine<'_>, args: Args) -> Answer {
    let (left, right): (f64, f64) = (double(args[0], args[1]), double(args[2], args[3]));
    Ok(u32::from(match args[4] {
        4 => left < right,
        5 => left <= right,
        6 => left == right,
        7 => left > right,
        8 => left >= right,
        other => unknown_operation(vm, other).map(|_| false)?,
    }))
}

pub(super) fn f_calc(vm: &mut Machine<'_>, [low, high, operation, ..]: Args) -> Answer {
    let value: f64 = double(low, high);
    let value: f64 = match operation {
        10 => libm::floor(value),
        11 => libm::ceil(value),
        12 => libm::sqrt(value),
        16 => libm::sin(value),
        17 => libm::cos(value),
        18 => value.abs(),
        19 => libm::tan(value),
        other => unknown_operation(vm, other)?,
    };
    answer(vm, value)
}

pub(super) fn f_get(vm: &mut Machine<'_>, [operation, ..]: Args) -> Answer {
    let value: f64 = match operation {
        13 => f64::INFINITY,
        14 => f32::MAX.into(),
        15 => f32::MIN_POSITIVE.into(),
        other => unknown_operation(vm, other)?,
    };
    answer(vm, value)
}

/// A number's text after its blanks and its sign.
struct Numeral {
    digits: Vec<u8>,
    skipped: usize,
    is_negative: bool,
}

impl Numeral {
    fn read(vm: &mut Machine<'_>, width: Width, string: u32) -> Outcome<Self> {
        let text: Vec<u8> = narrowed(&vm.string_within(width, string, MAX_DIGITS)?);
        let signed: &[u8] = text.trim_ascii_start();
        let digits: &[u8] = if let [b'-' | b'+', rest @ ..] = signed { rest } else { signed };
        let (skipped, is_negative) = (text.len() - digits.len(), signed.starts_with(b"-"));
        Ok(Self { digits: digits.into(), skipped, is_negative })
    }

    /// Tells the caller where the number ended, given the digits that it took.
    fn give_end(&self, vm: &mut Machine<'_>, string: u32, end: u32, taken: usize) -> Outcome<()> {
        let length: usize = if taken == 0 { 0 } else { self.skipped + taken };
        vm.give_words(end, &[Width::Narrow.offset(string, length)])
    }
}

pub(super) fn parse_double(vm: &mut Machine<'_>, width: Width, string: u32, end: u32) -> Answer {
    let numeral = Numeral::read(vm, width, string)?;
    let digits: &[u8] = &numeral.digits;
    let possible: usize = digits.iter().take_while(|it| b"0123456789.eE+-".contains(it)).count();
    let parse = |length: usize| -> Option<(f64, usize)> {
        let text: &str = str::from_utf8(&digits[..length]).ok()?;
        Some((text.parse().ok().filter(|_| !text.starts_with(['+', '-']))?, length))
    };
    vm.charge((possible * possible) as u64)?;
    let (size, taken): (f64, usize) = (1..=possible).rev().find_map(parse).unwrap_or_default();
    numeral.give_end(vm, string, end, taken)?;
    answer(vm, if numeral.is_negative { -size } else { size })
}

pub(super) fn parse_integer(vm: &mut Machine<'_>, string: u32, end: u32, base: u32) -> Answer {
    let numeral = Numeral::read(vm, Width::Narrow, string)?;
    let (base, prefix): (u32, usize) = match (base, &numeral.digits[..]) {
        (0 | 16, [b'0', b'x' | b'X', digit, ..]) if digit.is_ascii_hexdigit() => (16, 2),
        (0, [b'0', ..]) => (8, 0),
        (0, _) => (10, 0),
        _ => (base.clamp(2, 36), 0),
    };
    let digits = numeral.digits[prefix..].iter().map_while(|byte| char::from(*byte).to_digit(base));
    numeral.give_end(vm, string, end, prefix + digits.clone().count())?;
    let size: u32 = digits.fold(0, |size, digit| size.saturating_mul(base).saturating_add(digit));
    Ok(if numeral.is_negative { size.wrapping_neg() } else { size })
}

pub(super) fn floattowstr(vm: &mut Machine<'_>, [low, high, to, bytes, ..]: Args) -> Answer {
    let text: String = printf::shortest(double(low, high), 9);
    Ok((vm.put_string(Width::Wide, to, characters(bytes), &units_of(&text))? as usize
        == text.len())
    .into())
}

/// `room` may lead to the bytes that are left, which it lessens. The answer is the text's end.
pub(super) fn wwritelongex(vm: &mut Machine<'_>, [to, value, least, room, ..]: Args) -> Answer {
    let least = (least as i32).clamp(0, 32) as usize;
    let bytes: Option<u32> = (room != 0).then(|| vm.word(room)).transpose()?;
    let text = format!("{:0least$}", value as i32);
    let stored: u32 =
        vm.put_string(Width::Wide, to, bytes.map_or(ALL, characters), &units_of(&text))?;
    vm.give_words(room, &[bytes.unwrap_or_default().saturating_sub(2 * stored)])?;
    Ok(Width::Wide.offset(to, stored as usize))
}
