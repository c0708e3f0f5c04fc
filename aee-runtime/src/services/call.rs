//! What every handler works with: who is calling, what they pay, and how a call fails.

use std::borrow::Cow;

use aee_sdk::{ClassId, Error};

use super::tariff;
use crate::cause::Cause;
use crate::meter::{Cycles, Meter, Service};
use crate::package::{Package, Privileges};
use crate::state::registry::Registry;

/// Why a call gives no result.
pub(crate) enum CallError {
    /// The module hears of it, and carries on.
    Refused(Error),
    /// Likewise, but few modules look at this call's answer, so its author is warned too.
    Dropped(Error, Cow<'static, str>),
    /// The module is unloaded.
    Fault(Cause),
}

pub(crate) type CallResult<T> = Result<T, CallError>;

impl From<Error> for CallError {
    fn from(error: Error) -> Self {
        Self::Refused(error)
    }
}

impl CallError {
    /// Drops a call for a bad parameter.
    pub(super) fn because(cause: &'static str) -> Self {
        Self::Dropped(Error::BadParameter, cause.into())
    }

    /// The answer that the module gets.
    pub(crate) fn code(&self) -> i64 {
        match self {
            Self::Refused(error) | Self::Dropped(error, _) => -(*error as i64),
            Self::Fault(_) => -(Error::BadState as i64),
        }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Caller<'a> {
    /// The applet whose event this is. Drawing, timers and sound act for it.
    pub applet: ClassId,
    pub is_active: bool,
    /// The package whose code is running. Resources, files and privileges are its own.
    pub package: &'a Package,
    /// Whether that code is a class that the applet called, and not the applet's own module.
    pub is_class: bool,
}

impl Caller<'_> {
    pub(super) fn require(self, privilege: Privileges) -> Result<(), Error> {
        let has_it: bool = self.package.manifest().privileges.contains(privilege);
        has_it.then_some(()).ok_or(Error::Privilege)
    }

    /// An applet in another module can be started or posted to only with the privilege.
    pub(super) fn require_access(self, applet: ClassId, registry: &Registry) -> Result<(), Error> {
        registry.package_of_applet(applet).ok_or(Error::ClassNotSupported)?;
        if self.package.manifest().class_ids().any(|own| own == applet) {
            return Ok(());
        }
        self.require(Privileges::START_APPLETS)
    }
}

/// Where a call's cycles go.
pub(crate) enum Bill<'a> {
    Metered(&'a mut Meter, Service),
    Free,
}

impl Bill<'_> {
    /// Work is paid for before it is done, so that one huge call cannot outrun the watchdog.
    pub(crate) fn charge(&mut self, price: Cycles) -> CallResult<()> {
        match self {
            Self::Metered(meter, service) => {
                meter.charge(*service, price).map_err(CallError::Fault)
            }
            Self::Free => Ok(()),
        }
    }

    /// How many bytes it takes to meet the watchdog.
    pub(super) fn bytes_to_watchdog(&self) -> usize {
        match self {
            Self::Metered(meter, _) => usize::try_from(meter.remaining.0 + 1).unwrap_or(usize::MAX),
            Self::Free => usize::MAX,
        }
    }

    /// Copies as much of `data` as fits, and answers its whole length.
    pub(crate) fn fill(&mut self, output: &mut [u8], data: &[u8]) -> CallResult<usize> {
        let count: usize = data.len().min(output.len());
        self.charge(tariff::bytes(count))?;
        output[..count].copy_from_slice(&data[..count]);
        Ok(data.len())
    }

    /// Fills `output` with texts that each end in a zero byte.
    pub(super) fn fill_list(
        &mut self,
        output: &mut [u8],
        texts: impl Iterator<Item = String>,
    ) -> CallResult<usize> {
        let list: String = texts.map(|text| text + "\0").collect();
        // Making the list is the work, however little of it is copied.
        self.charge(tariff::bytes(list.len().saturating_sub(output.len())))?;
        self.fill(output, list.as_bytes())
    }
}

/// Counts uses of something, up to `LIMIT`.
#[derive(Default)]
pub(crate) struct Quota<const LIMIT: usize>(usize);

impl<const LIMIT: usize> Quota<LIMIT> {
    pub(crate) fn take(&mut self) -> Result<(), Error> {
        if self.0 == LIMIT {
            return Err(Error::NoMemory);
        }
        self.0 += 1;
        Ok(())
    }

    pub(super) fn give_back(&mut self) {
        self.0 -= 1;
    }
}
