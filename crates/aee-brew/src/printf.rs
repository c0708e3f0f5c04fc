//! C's formatted output, for narrow and wide strings alike.

use crate::fault::Outcome;
use crate::guest::{Units, Width, units_of};
use crate::machine::{Machine, SP};

/// For a field's width and its precision.
const MAX_FIELD: usize = 1024;
const CONVERSION_CYCLES: u64 = 100;

/// Where the next of a call's variable arguments is.
pub(crate) struct Varargs(pub u32);

impl Varargs {
    /// Those after the `fixed` ones. The registers are laid below the stack, to make one row.
    pub(crate) fn after(vm: &mut Machine<'_>, fixed: u32) -> Outcome<Self> {
        let start: u32 = vm.cpu.registers[SP].wrapping_sub(16);
        let [first, second, third, fourth, ..] = vm.cpu.registers;
        vm.give_words(start, &[first, second, third, fourth])?;
        Ok(Self(start.wrapping_add(4 * fixed)))
    }

    fn word(&mut self, vm: &Machine<'_>) -> Outcome<u32> {
        self.0 = self.0.wrapping_add(4);
        vm.word(self.0.wrapping_sub(4))
    }

    fn pair(&mut self, vm: &Machine<'_>) -> Outcome<u64> {
        // The compilers that make converted modules align a pair, and the older one does not.
        if vm.program.is_converted() {
            self.0 = self.0.wrapping_add(7) & !7;
        }
        Ok(u64::from(self.word(vm)?) | u64::from(self.word(vm)?) << 32)
    }
}

#[derive(Default)]
struct Field {
    flags: String,
    width: usize,
    precision: Option<usize>,
    /// Such as `l` or `hh`.
    size: String,
}

/// The rest of a format.
struct Cursor<'a>(&'a [u16]);

impl Cursor<'_> {
    fn take_any(&mut self, letters: &str) -> String {
        let letter = |unit: &u16| char::from_u32((*unit).into()).filter(|it| letters.contains(*it));
        let taken: String = self.0.iter().take(16).map_while(letter).collect();
        self.0 = &self.0[taken.len()..];
        taken
    }

    fn number(&mut self, vm: &Machine<'_>, arguments: &mut Varargs) -> Outcome<i32> {
        if self.take_any("*").is_empty() {
            return Ok(self.take_any("0123456789").parse().unwrap_or(0));
        }
        Ok(arguments.word(vm)? as i32)
    }

    fn field(&mut self, vm: &Machine<'_>, arguments: &mut Varargs) -> Outcome<Field> {
        let mut field = Field { flags: self.take_any("-+ #0"), ..Field::default() };
        let width: i32 = self.number(vm, arguments)?;
        field.flags.extend((width < 0).then_some('-'));
        field.width = (width.unsigned_abs() as usize).min(MAX_FIELD);
        if !self.take_any(".").is_empty() {
            field.precision = usize::try_from(self.number(vm, arguments)?).ok();
        }
        field.size = self.take_any("hlLzt");
        Ok(field)
    }
}

impl Field {
    fn sign(&self, is_negative: bool) -> &'static str {
        let asked = ["+", " "].into_iter().find(|sign| self.flags.contains(sign));
        if is_negative { "-" } else { asked.unwrap_or_default() }
    }

    fn pad(&self, prefix: &str, body: &[u16], takes_zeros: bool) -> Units {
        let gap: usize = self.width.saturating_sub(prefix.len() + body.len());
        let (before, after): (String, String) = if self.flags.contains('-') {
            (prefix.into(), " ".repeat(gap))
        } else if takes_zeros && self.flags.contains('0') {
            (prefix.to_owned() + &"0".repeat(gap), String::new())
        } else {
            (" ".repeat(gap) + prefix, String::new())
        };
        [&units_of(&before), body, &units_of(&after)].concat()
    }

    fn integer(&self, conversion: char, bits: u64) -> Units {
        let unused: u32 = match &*self.size {
            "ll" => 0,
            "h" => 48,
            "hh" => 56,
            _ => 32,
        };
        let (signed, value): (i64, u64) =
            ((bits << unused) as i64 >> unused, bits << unused >> unused);
        let marked = |mark| if self.flags.contains('#') && value != 0 { mark } else { "" };
        let (prefix, digits): (&str, String) = match conversion {
            'd' | 'i' => (self.sign(signed < 0), signed.unsigned_abs().to_string()),
            'x' => (marked("0x"), format!("{value:x}")),
            'X' => (marked("0X"), format!("{value:X}")),
            'o' => (marked("0"), format!("{value:o}")),
            'p' => ("", format!("{value:08x}")),
            _ => ("", value.to_string()),
        };
        let digits: &str = if self.precision == Some(0) && value == 0 { "" } else { &digits };
        let least: usize = self.precision.unwrap_or(0).min(MAX_FIELD);
        self.pad(prefix, &units_of(&format!("{digits:0>least$}")), self.precision.is_none())
    }

    fn double(&self, conversion: char, value: f64) -> Units {
        let places: usize = self.precision.unwrap_or(6).min(MAX_FIELD);
        let size: f64 = value.abs();
        let body: String = match conversion.to_ascii_lowercase() {
            _ if !size.is_finite() => size.to_string().to_lowercase(),
            'f' => format!("{size:.places$}"),
            'e' => scientific(size, places, false).0,
            _ => shortest(size, places),
        };
        let body: String = if conversion.is_uppercase() { body.to_uppercase() } else { body };
        self.pad(self.sign(value.is_sign_negative()), &units_of(&body), size.is_finite())
    }
}

fn without_zeros(digits: &str) -> &str {
    if digits.contains('.') { digits.trim_end_matches('0').trim_end_matches('.') } else { digits }
}

/// With its exponent.
fn scientific(value: f64, places: usize, drops_zeros: bool) -> (String, i32) {
    let text = format!("{value:.places$e}");
    let (digits, exponent): (&str, &str) = text.split_once('e').unwrap_or((&text, "0"));
    let exponent: i32 = exponent.parse().unwrap_or(0);
    let digits: &str = if drops_zeros { without_zeros(digits) } else { digits };
    (format!("{digits}e{exponent:+03}"), exponent)
}

/// As `%g` writes it.
pub(crate) fn shortest(value: f64, digits: usize) -> String {
    let places: usize = digits.saturating_sub(1);
    let (text, exponent): (String, i32) = scientific(value, places, true);
    if !(-4..=places as i32).contains(&exponent) {
        return text;
    }
    let places = (places as i32 - exponent) as usize;
    without_zeros(&format!("{value:.places$}")).into()
}

/// `%s` takes a string as wide as the format, and `%S` one of the other width.
pub(crate) fn format(
    vm: &mut Machine<'_>,
    width: Width,
    format: u32,
    mut arguments: Varargs,
) -> Outcome<Units> {
    let format: Units = vm.string(width, format)?;
    let mut rest = Cursor(&format);
    let mut output = Units::new();
    while let [unit, after @ ..] = rest.0 {
        rest.0 = after;
        if *unit != u16::from(b'%') {
            output.push(*unit);
            continue;
        }
        let field: Field = rest.field(vm, &mut arguments)?;
        let [unit, after @ ..] = rest.0 else { break };
        rest.0 = after;
        let conversion: char = char::from_u32((*unit).into()).unwrap_or_default();
        let converted: Units = match conversion {
            'd' | 'i' | 'u' | 'x' | 'X' | 'o' | 'p' if field.size == "ll" => {
                field.integer(conversion, arguments.pair(vm)?)
            }
            'd' | 'i' | 'u' | 'x' | 'X' | 'o' | 'p' => {
                field.integer(conversion, arguments.word(vm)?.into())
            }
            'f' | 'F' | 'e' | 'E' | 'g' | 'G' => {
                field.double(conversion, f64::from_bits(arguments.pair(vm)?))
            }
            'c' => field.pad("", &[arguments.word(vm)? as u16], false),
            's' | 'S' => {
                let is_wide: bool =
                    field.size == "l" || (conversion == 's') == (width == Width::Wide);
                let limit: u32 = field.precision.map_or(u32::MAX, |limit| limit as u32);
                let width: Width = if is_wide { Width::Wide } else { Width::Narrow };
                let string: u32 = arguments.word(vm)?;
                field.pad("", &vm.string_within(width, string, limit)?, false)
            }
            _ => vec![*unit],
        };
        vm.charge(CONVERSION_CYCLES + 4 * converted.len() as u64)?;
        output.extend(converted);
        // No buffer could hold more, and the host's memory is not to be spent on it.
        if output.len() > vm.total_memory() as usize {
            break;
        }
    }
    Ok(output)
}
