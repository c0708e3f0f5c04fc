//! BREW's numbers for errors and events.

pub(crate) const SUCCESS: u32 = 0;
pub(crate) const EFAILED: u32 = 1;
pub(crate) const ENOMEMORY: u32 = 2;
pub(crate) const ECLASSNOTSUPPORT: u32 = 3;
pub(crate) const EVERSIONNOTSUPPORT: u32 = 4;
pub(crate) const EBADSTATE: u32 = 13;
pub(crate) const EBADPARM: u32 = 14;
pub(crate) const EUNSUPPORTED: u32 = 20;
pub(crate) const EBUFFERTOOSMALL: u32 = 38;
pub(crate) const EFILEEXISTS: u32 = 0x100;
pub(crate) const EFILENOEXISTS: u32 = 0x101;
pub(crate) const EDIRNOTEMPTY: u32 = 0x102;
pub(crate) const EBADFILENAME: u32 = 0x103;
pub(crate) const EBADSEEKPOS: u32 = 0x104;
pub(crate) const EFSFULL: u32 = 0x106;
pub(crate) const EDIRNOEXISTS: u32 = 0x109;
pub(crate) const EINVALIDOPERATION: u32 = 0x10A;

pub(crate) const EVT_KEY: u16 = 0x100;
pub(crate) const EVT_CHAR: u16 = 0x104;
pub(crate) const EVT_COMMAND: u16 = 0x200;
pub(crate) const EVT_CTL_TAB: u16 = 0x201;
pub(crate) const EVT_CTL_SEL_CHANGED: u16 = 0x208;
pub(crate) const EVT_DIALOG_END: u16 = 0x302;
pub(crate) const EVT_COPYRIGHT_END: u16 = 0x303;

/// The code that a module gets for a result.
pub(crate) fn code_of<T>(result: Result<T, u32>) -> u32 {
    result.err().unwrap_or(SUCCESS)
}

/// The code for whether there was memory enough.
pub(crate) fn code_for_memory(address: u32) -> u32 {
    if address == 0 { ENOMEMORY } else { SUCCESS }
}
