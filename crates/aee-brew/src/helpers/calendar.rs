//! The helpers for the time of day and the date. The handset has no time zone.

use aee_sdk::DateTime;
use time::{Date, Month};

use crate::fault::Answer;
use crate::machine::{Args, Machine};

const DAY_SECONDS: u64 = 86_400;
/// BREW counts from the start of 6 January 1980, which has this Julian day number.
const FIRST_DAY: i32 = 2_444_245;

/// From the first six fields of a JulianType.
fn seconds_at([year, month, day, hour, minute, second]: [u16; 6]) -> Option<u64> {
    let month = Month::try_from(u8::try_from(month).ok()?).ok()?;
    let date = Date::from_calendar_date(year.into(), month, u8::try_from(day).ok()?).ok()?;
    let days = u64::try_from(date.to_julian_day() - FIRST_DAY).ok()?;
    Some(days * DAY_SECONDS + u64::from(hour) * 3600 + u64::from(minute) * 60 + u64::from(second))
}

fn millis_now(vm: &mut Machine<'_>) -> u64 {
    let DateTime { year, month, day, hour, minute, second, .. } = vm.shell().date_time();
    let [month, day, hour, minute, second] = [month, day, hour, minute, second].map(u16::from);
    let seconds: u64 = seconds_at([year, month, day, hour, minute, second]).unwrap_or_default();
    seconds * 1000 + vm.clock.due % 1000 + (vm.now() - vm.clock.due)
}

/// The second at which so many days are over, today being the first.
pub(crate) fn end_of_day(vm: &mut Machine<'_>, days: u32) -> u32 {
    ((millis_now(vm) / 1000 / DAY_SECONDS + u64::from(days)) * DAY_SECONDS).min(u32::MAX.into())
        as u32
}

pub(super) fn time_of_day(vm: &mut Machine<'_>, _: Args) -> Answer {
    Ok((millis_now(vm) % (DAY_SECONDS * 1000)) as u32)
}

pub(super) fn seconds(vm: &mut Machine<'_>, _: Args) -> Answer {
    Ok((millis_now(vm) / 1000) as u32)
}

pub(super) fn get_julian_date(vm: &mut Machine<'_>, [seconds, to, ..]: Args) -> Answer {
    let seconds: u64 = if seconds == 0 { millis_now(vm) / 1000 } else { seconds.into() };
    let date = Date::from_julian_day(FIRST_DAY + (seconds / DAY_SECONDS % 100_000) as i32)
        .unwrap_or(Date::MAX);
    let [hour, minute, second] =
        [seconds / 3600 % 24, seconds / 60 % 60, seconds % 60].map(|it| it as u16);
    let weekday: u8 = date.weekday().number_days_from_monday();
    let [month, day, weekday] =
        [date.month().into(), date.day(), weekday].map(<u16 as From<u8>>::from);
    vm.give_halves(to, &[date.year() as u16, month, day, hour, minute, second, weekday]).map(|()| 0)
}

pub(super) fn julian_to_seconds(vm: &mut Machine<'_>, [date, ..]: Args) -> Answer {
    Ok(seconds_at(vm.halves(date)?).unwrap_or_default() as u32)
}
