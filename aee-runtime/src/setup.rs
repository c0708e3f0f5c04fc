//! What a handset is switched on with.

use aee_sdk::Millis;
use serde::{Deserialize, Serialize};

use crate::profile::Profile;

/// Everything that is fixed when a handset is switched on.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Setup {
    /// Decides every random number.
    pub seed: u64,
    /// The user's language, such as `en` or `zh`.
    pub language: String,
    /// The local date and time at power-on, in seconds from the start of 1970.
    pub clock_seconds: i64,
    /// Whether an applet whose package [names a device](crate::Manifest::device) with a smaller
    /// screen gets that screen, enlarged. It is for when the user has not chosen the handset.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub gives_own_screens: bool,
    /// The hardware.
    pub profile: Profile,
}

impl Setup {
    /// The local date and time, this long after power-on.
    #[doc(hidden)]
    pub fn seconds_at(&self, now: Millis) -> i64 {
        self.clock_seconds.saturating_add((now.0 / 1000) as i64)
    }

    /// An English handset. The seed also picks its date, in 2005.
    pub fn new(profile: Profile, seed: u64) -> Self {
        const NOON_ON_NEW_YEAR_2005: i64 = 1_104_580_800;
        const SECONDS_TO_PICK_FROM: u64 = 364 * 24 * 3600;
        let offset: u64 = seed.wrapping_mul(0x9E37_79B9_7F4A_7C15) % SECONDS_TO_PICK_FROM;
        Self {
            seed,
            language: "en".into(),
            clock_seconds: NOON_ON_NEW_YEAR_2005 + offset as i64,
            gives_own_screens: false,
            profile,
        }
    }
}
