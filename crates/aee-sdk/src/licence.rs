//! The terms on which the user has an applet.

use crate::abi::raw;
use crate::shell::Shell;

/// What the user may do with this package, by the `[terms]` of its manifest.
///
/// The handset checks the terms at each launch, so an applet needs this only to keep something
/// for those who have paid, or to say how much of a demo is left.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Licence {
    /// The package has no terms.
    Free,
    /// The user is trying it. A limit that the demo does not have is `None`.
    Demo {
        /// How many more times it can be launched.
        uses_left: Option<u32>,
        /// The days left, today included.
        days_left: Option<u32>,
    },
    /// The user has added a licence file.
    Purchased {
        /// The days left, today included, or `None` if it is for good.
        days_left: Option<u32>,
    },
    /// Its time has run out since it was launched. A running applet is never cut off.
    Expired,
}

/// Stands for a count that there is not.
const NO_LIMIT: u32 = 0xFF_FFFF;

impl Licence {
    /// Whether it is free, or paid for.
    pub fn is_unlocked(self) -> bool {
        matches!(self, Self::Free | Self::Purchased { .. })
    }

    /// The kind in the lowest byte, and above it 24 bits of uses and 24 of days.
    #[doc(hidden)]
    pub fn to_raw(self) -> u64 {
        let (kind, uses, days): (u64, Option<u32>, Option<u32>) = match self {
            Self::Free => (0, None, None),
            Self::Demo { uses_left, days_left } => (1, uses_left, days_left),
            Self::Purchased { days_left } => (2, None, days_left),
            Self::Expired => (3, None, None),
        };
        let bits = |count: Option<u32>| count.map_or(NO_LIMIT, |count| count.min(NO_LIMIT - 1));
        kind | u64::from(bits(uses)) << 8 | u64::from(bits(days)) << 32
    }
}

impl Shell<'_> {
    /// The user's licence for this package. It costs as much as opening a file.
    ///
    /// ```
    /// # use aee_sdk::Shell;
    /// fn level_count(shell: &mut Shell) -> usize {
    ///     if shell.licence().is_unlocked() { 40 } else { 3 }
    /// }
    /// ```
    pub fn licence(&mut self) -> Licence {
        let packed: i64 = raw::read_licence(self.host);
        let count =
            |shift: u32| Some((packed >> shift) as u32 & NO_LIMIT).filter(|n| *n != NO_LIMIT);
        match (packed >= 0).then_some(packed as u8) {
            Some(0) => Licence::Free,
            Some(1) => Licence::Demo { uses_left: count(8), days_left: count(32) },
            Some(2) => Licence::Purchased { days_left: count(32) },
            _ => Licence::Expired,
        }
    }
}
