//! The numbers by which the two applets know each other.

use aee_sdk::{ClassId, UserEvent};

pub(crate) const NOTES: ClassId = ClassId(0x4E07_0001);
pub(crate) const ABOUT: ClassId = ClassId(0x4E07_0002);
/// From About to Notes.
pub(crate) const ABOUT_WAS_READ: UserEvent = UserEvent::new(0, 0);
