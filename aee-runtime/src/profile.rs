//! Device profiles: what a handset has.

use std::ops::RangeInclusive;
use std::time::Duration;

use aee_formats::text::{self, TextError};
use aee_formats::versioned;
use aee_sdk::{Millis, Size};
use serde::{Deserialize, Serialize};

use crate::meter::Cycles;

/// A handset's screen, speed and limits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Fields", into = "Fields")]
pub struct Profile(Fields);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Fields {
    format: u64,
    width: u64,
    height: u64,
    clock_hz: u64,
    memory_kib: u64,
    storage_kib: u64,
    budget_ms: u64,
    watchdog_ms: u64,
}

impl Default for Fields {
    fn default() -> Self {
        Profile::LARGE.0
    }
}

impl From<Profile> for Fields {
    fn from(profile: Profile) -> Self {
        profile.0
    }
}

impl TryFrom<Fields> for Profile {
    type Error = String;

    fn try_from(fields: Fields) -> Result<Self, String> {
        let ranges: [(&str, u64, RangeInclusive<u64>); 8] = [
            ("format", fields.format, 1..=1),
            ("width", fields.width, 16..=1024),
            ("height", fields.height, 16..=1024),
            ("clock_hz", fields.clock_hz, 1000..=4_000_000_000),
            ("memory_kib", fields.memory_kib, 1..=262_144),
            ("storage_kib", fields.storage_kib, 0..=65_536),
            ("budget_ms", fields.budget_ms, 1..=60_000),
            ("watchdog_ms", fields.watchdog_ms, 1..=60_000),
        ];
        match ranges.into_iter().find(|(_, value, range)| !range.contains(value)) {
            Some((key, value, range)) => Err(format!(
                "`{key}` is {value}, and must be from {} to {}",
                range.start(),
                range.end()
            )),
            None if fields.watchdog_ms < fields.budget_ms => Err(format!(
                "`watchdog_ms` is {}, and must be at least `budget_ms`, {}",
                fields.watchdog_ms, fields.budget_ms
            )),
            None => Ok(Self(fields)),
        }
    }
}

impl Default for Profile {
    fn default() -> Self {
        Self::LARGE
    }
}

impl Profile {
    /// 120x160 pixels, 40 MHz and 512 KiB.
    pub const BASIC: Self = Self::built_in([120, 160], 40, 512, 256);
    /// 176x220 pixels, 150 MHz and 2 MiB.
    pub const STANDARD: Self = Self::built_in([176, 220], 150, 2048, 1024);
    /// 240x320 pixels, 225 MHz and 4 MiB.
    pub const LARGE: Self = Self::built_in([240, 320], 225, 4096, 4096);
    /// The built-in profiles and their names, smallest first.
    pub const BUILT_IN: &[(&str, Self)] =
        &[("basic", Self::BASIC), ("standard", Self::STANDARD), ("large", Self::LARGE)];

    const fn built_in(
        [width, height]: [u64; 2],
        megahertz: u64,
        memory_kib: u64,
        storage_kib: u64,
    ) -> Self {
        let clock_hz: u64 = megahertz * 1_000_000;
        Self(Fields {
            format: 1,
            width,
            height,
            clock_hz,
            memory_kib,
            storage_kib,
            budget_ms: 10,
            watchdog_ms: 2000,
        })
    }

    /// The built-in profile of this name, in any letter case.
    pub fn named(name: &str) -> Option<Self> {
        let found = Self::BUILT_IN.iter().find(|(known, _)| known.eq_ignore_ascii_case(name));
        found.map(|(_, profile)| *profile)
    }

    /// Reads a profile. A key that is left out has [`Self::LARGE`]'s value.
    ///
    /// # Errors
    /// For an unknown key, or a value out of range.
    pub fn from_toml(text: &str) -> Result<Self, TextError> {
        let fields: Fields = versioned::parse(text, 1)?;
        Self::try_from(fields).map_err(text::error)
    }

    /// The screen's size.
    pub fn screen(&self) -> Size {
        Size::new(self.0.width as i32, self.0.height as i32)
    }

    /// The most that one event may cost without being an overrun.
    pub fn budget(&self) -> Cycles {
        self.cycles_in(Millis(self.0.budget_ms))
    }

    /// The cost at which an event is stopped and its applet unloaded.
    pub fn watchdog(&self) -> Cycles {
        self.cycles_in(Millis(self.0.watchdog_ms))
    }

    /// The memory that one module may take, bitmaps included.
    pub fn memory_bytes(&self) -> u64 {
        self.0.memory_kib * 1024
    }

    /// What the files of one folder may take.
    pub fn storage_bytes(&self) -> u64 {
        self.0.storage_kib * 1024
    }

    /// The cycles that the CPU runs in `time`.
    pub fn cycles_in(&self, time: Millis) -> Cycles {
        Cycles(self.0.clock_hz.saturating_mul(time.0) / 1000)
    }

    /// How long the CPU takes over `cycles`.
    pub fn time_for(&self, cycles: Cycles) -> Duration {
        let hertz: u64 = self.0.clock_hz;
        Duration::new(cycles.0 / hertz, (cycles.0 % hertz * 1_000_000_000 / hertz) as u32)
    }
}
