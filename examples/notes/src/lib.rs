//! One module with two applets. Notes keeps files, and calls a class in the `word-count` module.
//! About shows what the handset is.

mod about;
mod notes;

use aee_sdk::{ClassId, UserEvent};

const NOTES: ClassId = ClassId(0x4E07_0001);
const ABOUT: ClassId = ClassId(0x4E07_0002);
/// From About to Notes.
const ABOUT_WAS_READ: UserEvent = UserEvent::new(0, 0);

aee_sdk::export! {
    applet NOTES => notes::Notes,
    applet ABOUT => about::About,
}
