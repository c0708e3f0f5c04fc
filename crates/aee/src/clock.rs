//! The user's real date and time.

use aee_runtime::Day;
use time::OffsetDateTime;

pub fn local_time() -> OffsetDateTime {
    OffsetDateTime::now_local().unwrap_or_else(|_| OffsetDateTime::now_utc())
}

pub fn local_seconds() -> i64 {
    let now: OffsetDateTime = local_time();
    now.unix_timestamp() + i64::from(now.offset().whole_seconds())
}

pub fn today() -> Day {
    Day::of(local_seconds())
}
