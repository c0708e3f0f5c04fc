//! What wasmi's callbacks can reach while a module runs.

use std::ffi::c_void;

use aee_sdk::abi::Host;
use wasmi::{Memory, Store};
use wasmi_core::LimiterError;

use crate::cause::Cause;
use crate::image::{MAX_TABLE_ENTRIES, MAX_TABLES};

pub(super) const MEMORY_EXPORT: &str = "memory";

#[derive(Default)]
pub(super) struct Bridge {
    pub memory: Option<Memory>,
    /// Points to a `&mut dyn Host` during [`with_host`], and is null otherwise.
    host: *mut c_void,
    /// The module cannot say why it aborts, but this shows when memory was the reason.
    pub was_denied_memory: bool,
    /// Why a callback stopped the module.
    pub fault: Option<Cause>,
}

/// A store owns its data, so the borrowed host is lent to it as an address while `work` runs.
pub(super) fn with_host<T>(
    store: &mut Store<Bridge>,
    mut host: &mut dyn Host,
    work: impl FnOnce(&mut Store<Bridge>) -> T,
) -> T {
    store.data_mut().host = (&raw mut host).cast();
    store.data_mut().was_denied_memory = false;
    let answer: T = work(store);
    store.data_mut().host = std::ptr::null_mut();
    answer
}

impl Bridge {
    pub(super) fn host(&mut self) -> &mut dyn Host {
        // SAFETY: only callbacks ask, and they run only inside `with_host`, which keeps the host
        // alive and unused.
        unsafe { *self.host.cast::<&mut dyn Host>() }
    }
}

impl wasmi::ResourceLimiter for Bridge {
    fn memory_growing(
        &mut self,
        current: usize,
        desired: usize,
        _: Option<usize>,
    ) -> Result<bool, LimiterError> {
        let has_room: bool = self.host().take_memory((desired - current) as u64);
        self.was_denied_memory |= !has_room;
        Ok(has_room)
    }

    fn table_growing(
        &mut self,
        _: usize,
        desired: usize,
        _: Option<usize>,
    ) -> Result<bool, LimiterError> {
        Ok(desired <= MAX_TABLE_ENTRIES)
    }

    fn instances(&self) -> usize {
        1
    }

    fn tables(&self) -> usize {
        MAX_TABLES
    }

    fn memories(&self) -> usize {
        1
    }
}
