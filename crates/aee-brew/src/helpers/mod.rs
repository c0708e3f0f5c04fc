//! The helper table: BREW's C library.

mod calendar;
mod numbers;
mod strings;
mod system;

use aee_sdk::abi::Work;

pub(crate) use self::calendar::end_of_day;
use self::strings::ALL;
use self::strings::Case::{Exact, Lower, Upper};
pub(crate) use self::strings::duplicate;
use crate::drawing::pictures;
use crate::guest::Width::{Narrow, Wide};
use crate::guest::{Units, count_or_all};
use crate::machine::{Interface, Slot, absent, slot, unsupported};
use crate::printf::Varargs;

pub(crate) const HELPERS: Interface =
    Interface { name: "AEEStdLib", work: Work::Shell, slots: SLOTS };

const SLOTS: &[Slot] = &[
    slot("memmove", strings::memmove),
    slot("memset", strings::memset),
    slot("strcpy", |vm, args| strings::copy(vm, Narrow, args)),
    slot("strcat", |vm, args| strings::append(vm, Narrow, args)),
    slot("strcmp", |vm, args| strings::compare(vm, Narrow, Exact, args, ALL)),
    slot("strlen", |vm, [text, ..]| strings::length(vm, Narrow, text)),
    slot("strchr", |vm, args| strings::find(vm, Narrow, args, false)),
    slot("strrchr", |vm, args| strings::find(vm, Narrow, args, true)),
    slot("sprintf", |vm, [to, format, ..]| {
        let arguments = Varargs::after(vm, 2)?;
        strings::print(vm, Narrow, [to, ALL], format, arguments)
    }),
    slot("wstrcpy", |vm, args| strings::copy(vm, Wide, args)),
    slot("wstrcat", |vm, args| strings::append(vm, Wide, args)),
    slot("wstrcmp", |vm, args| strings::compare(vm, Wide, Exact, args, ALL)),
    slot("wstrlen", |vm, [text, ..]| strings::length(vm, Wide, text)),
    slot("wstrchr", |vm, args| strings::find(vm, Wide, args, false)),
    slot("wstrrchr", |vm, args| strings::find(vm, Wide, args, true)),
    slot("wsprintf", |vm, [to, bytes, format, ..]| {
        let arguments = Varargs::after(vm, 3)?;
        strings::print(vm, Wide, [to, strings::characters(bytes)], format, arguments)
    }),
    slot("strtowstr", |vm, [from, to, bytes, ..]| strings::widen(vm, from, ALL, to, bytes)),
    slot("wstrtostr", |vm, [from, to, bytes, ..]| strings::narrow(vm, from, ALL, to, bytes)),
    slot("wstrtofloat", |vm, [text, ..]| numbers::parse_double(vm, Wide, text, 0)),
    slot("floattowstr", numbers::floattowstr),
    slot("utf8towstr", strings::utf8towstr),
    slot("wstrtoutf8", strings::wstrtoutf8),
    slot("wstrlower", |vm, [text, ..]| strings::change_case(vm, Wide, Lower, text)),
    slot("wstrupper", |vm, [text, ..]| strings::change_case(vm, Wide, Upper, text)),
    slot("chartype", strings::chartype),
    slot("SetupNativeImage", pictures::setup_native_image),
    slot("malloc", |vm, [length, ..]| vm.allocate(length)),
    slot("free", |vm, [block, ..]| vm.free(block).map(|()| 0)),
    slot("wstrdup", |vm, [text, ..]| strings::duplicate(vm, Wide, text)),
    slot("realloc", |vm, [block, length, ..]| vm.reallocate(block, length)),
    slot("wwritelongex", numbers::wwritelongex),
    slot("wstrsize", |vm, [text, ..]| {
        Ok(if text == 0 { 0 } else { 2 * strings::length(vm, Wide, text)? + 2 })
    }),
    slot("wstrncopyn", strings::wstrncopyn),
    slot("OEMStrLen", |vm, [text, ..]| Ok(vm.byte_text(text)?.chars().count() as u32)),
    slot("OEMStrSize", |vm, [text, ..]| Ok(strings::length(vm, Narrow, text)? + 1)),
    slot("GetAEEVersion", system::get_version),
    slot("atoi", |vm, [text, ..]| numbers::parse_integer(vm, text, 0, 10)),
    slot("f_op", numbers::f_op),
    slot("f_cmp", numbers::f_cmp),
    slot("dbgprintf", system::dbgprintf),
    slot("wstrcompress", |vm, [from, count, to, bytes, ..]| {
        strings::narrow(vm, from, count_or_all(count), to, bytes)
    }),
    slot("LocalTimeOffset", |vm, [is_summer, ..]| vm.give(is_summer, &[0]).map(|()| 0)),
    slot("GetRand", system::get_rand),
    slot("GetTimeMS", calendar::time_of_day),
    slot("GetUpTimeMS", |vm, _| Ok(vm.now() as u32)),
    slot("GetSeconds", calendar::seconds),
    slot("GetJulianDate", calendar::get_julian_date),
    slot("sysfree", |vm, [block, ..]| vm.free(block).map(|()| 0)),
    slot("GetAppInstance", |vm, _| vm.word(vm.applet.cell)),
    slot("strtoul", |vm, [text, end, base, ..]| numbers::parse_integer(vm, text, end, base)),
    slot("strncpy", strings::strncpy),
    slot("strncmp", |vm, args| strings::compare(vm, Narrow, Exact, args, args[2])),
    slot("stricmp", |vm, args| strings::compare(vm, Narrow, Lower, args, ALL)),
    slot("strnicmp", |vm, args| strings::compare(vm, Narrow, Lower, args, args[2])),
    slot("strstr", |vm, args| strings::find_part(vm, Exact, args)),
    slot("memcmp", strings::memcmp),
    slot("memchr", |vm, args| Ok(strings::find_byte(vm, args, false)?.unwrap_or(0))),
    slot("strexpand", |vm, [from, count, to, bytes, ..]| {
        strings::widen(vm, from, count_or_all(count), to, bytes)
    }),
    slot("stristr", |vm, args| strings::find_part(vm, Lower, args)),
    slot("memstr", strings::memstr),
    slot("wstrncmp", |vm, args| strings::compare(vm, Wide, Exact, args, args[2])),
    slot("strdup", |vm, [text, ..]| strings::duplicate(vm, Narrow, text)),
    slot("strbegins", |vm, args| strings::begins(vm, Exact, args)),
    slot("strends", strings::strends),
    slot("strchrend", |vm, [text, byte, ..]| strings::find_or_end(vm, text, &[byte as u16 & 0xFF])),
    slot("strchrsend", |vm, [text, set, ..]| {
        let set: Units = vm.string(Narrow, set)?;
        strings::find_or_end(vm, text, &set)
    }),
    slot("memrchr", |vm, args| Ok(strings::find_byte(vm, args, true)?.unwrap_or(0))),
    slot("memchrend", |vm, args| {
        Ok(strings::find_byte(vm, args, false)?.unwrap_or(args[0] + args[2]))
    }),
    slot("memrchrbegin", |vm, args| Ok(strings::find_byte(vm, args, true)?.unwrap_or(args[0]))),
    slot("strlower", |vm, [text, ..]| strings::change_case(vm, Narrow, Lower, text)),
    slot("strupper", |vm, [text, ..]| strings::change_case(vm, Narrow, Upper, text)),
    slot("wstricmp", |vm, args| strings::compare(vm, Wide, Lower, args, ALL)),
    slot("wstrnicmp", |vm, args| strings::compare(vm, Wide, Lower, args, args[2])),
    absent("inet_aton"),
    absent("inet_ntoa"),
    slot("swapl", |_, [word, ..]| Ok(word.swap_bytes())),
    slot("swaps", |_, [half, ..]| Ok((half as u16).swap_bytes().into())),
    slot("GetFSFree", |vm, [total, ..]| vm.free_space("", total)),
    slot("GetRAMFree", system::get_ram_free),
    slot("vsprintf", |vm, [to, format, list, ..]| {
        strings::print(vm, Narrow, [to, ALL], format, Varargs(vm.word(list)?))
    }),
    slot("vsnprintf", |vm, [to, bytes, format, list, ..]| {
        strings::print(vm, Narrow, [to, bytes], format, Varargs(vm.word(list)?))
    }),
    slot("snprintf", |vm, [to, bytes, format, ..]| {
        let arguments = Varargs::after(vm, 3)?;
        strings::print(vm, Narrow, [to, bytes], format, arguments)
    }),
    slot("JulianToSeconds", calendar::julian_to_seconds),
    slot("strlcpy", |vm, [to, from, room, ..]| strings::copy_within(vm, Narrow, to, from, room)),
    slot("strlcat", |vm, args| strings::append_within(vm, Narrow, args)),
    slot("wstrlcpy", |vm, [to, from, room, ..]| strings::copy_within(vm, Wide, to, from, room)),
    slot("wstrlcat", |vm, args| strings::append_within(vm, Wide, args)),
    absent("setstaticptr"),
    slot("f_assignstr", |vm, [text, ..]| numbers::parse_double(vm, Narrow, text, 0)),
    slot("f_assignint", |vm, [value, ..]| numbers::answer(vm, (value as i32).into())),
    slot("wwritelong", |vm, [to, value, ..]| {
        numbers::wwritelongex(vm, [to, value, 0, 0, 0, 0, 0, 0, 0])
    }),
    slot("dbgheapmark", |_, [block, ..]| Ok(block)),
    slot("lockmem", |_, _| Ok(1)),
    slot("unlockmem", |_, _| Ok(1)),
    absent("dumpheap"),
    slot("strtod", |vm, [text, end, ..]| numbers::parse_double(vm, Narrow, text, end)),
    slot("f_calc", numbers::f_calc),
    slot("sleep", |vm, [millis, ..]| {
        vm.clock.slept += u64::from(millis);
        Ok(0)
    }),
    unsupported("getlasterror"),
    slot("wgs84_to_degrees", |vm, [angle, ..]| {
        numbers::answer(vm, f64::from(angle as i32) * 180.0 / f64::from(1 << 25))
    }),
    absent("dbgevent"),
    slot("IsBadPtr", |vm, [_, address, length, ..]| {
        Ok(vm.memory.bytes(address, length).is_err().into())
    }),
    slot("basename", strings::basename),
    slot("makepath", strings::makepath),
    slot("splitpath", strings::splitpath),
    slot("stribegins", |vm, args| strings::begins(vm, Lower, args)),
    slot("GetUTCSeconds", calendar::seconds),
    slot("f_toint", |_, [low, high, ..]| Ok(numbers::double(low, high) as i32 as u32)),
    slot("f_get", numbers::f_get),
    slot("qsort", system::qsort),
    slot("trunc", |_, [low, high, ..]| Ok(numbers::double(low, high) as i32 as u32)),
    slot("utrunc", |_, [low, high, ..]| Ok(numbers::double(low, high) as u32)),
    slot("err_realloc", system::err_realloc),
    slot("err_strdup", system::err_strdup),
    unsupported("inet_pton"),
    absent("inet_ntop"),
    absent("GetALSContext"),
];
