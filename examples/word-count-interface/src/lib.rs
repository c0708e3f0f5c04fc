//! What the `word-count` class and its callers agree on.

use aee_sdk::{ClassId, Interface};

/// Takes a text, and answers how many words it has.
pub struct WordCount;

impl Interface for WordCount {
    const CLASS: ClassId = ClassId(0x4E07_0003);
    type Request = String;
    type Reply = u32;
}
