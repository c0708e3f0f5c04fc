//! Lists of names that may be long.

use alloc::string::String;

use crate::Error;
use crate::shell::read_whole;

/// A list of names, kept as one text. A `String` for each would cost about 3,000 cycles a name.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Names(String);

impl Names {
    pub(crate) fn read(call: impl FnMut(&mut [u8]) -> i64) -> Result<Self, Error> {
        String::from_utf8(read_whole(call)?).map(Self).map_err(|_| Error::InvalidFormat)
    }

    /// The names, in order.
    pub fn iter(&self) -> impl Iterator<Item = &str> {
        self.0.split_terminator('\0')
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}
