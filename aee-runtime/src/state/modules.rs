//! The modules that are in memory.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::{Index, IndexMut};
use std::sync::Arc;

use aee_sdk::Error;
use aee_sdk::abi::{self, Call, Host};

use crate::cause::Cause;
use crate::image::ModuleImage;
use crate::meter::Cycles;
use crate::module::{Instance, ModuleKind, Request};
use crate::package::{Package, PackageError};
use crate::profile::Profile;
use crate::services::tariff;

/// Enough to answer a version many times over, and little enough to refuse a loop at once.
const VERSION_FUEL: u64 = 1_000_000;
/// For work that a profiler should leave out.
const NO_EVENT: u64 = u64::MAX;

/// Names one load of a module. A module that is loaded again gets a new one.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct ModuleId(u64);

/// A module's linear memory plus its applets' bitmaps, in bytes.
pub(crate) struct MemoryUse {
    limit: u64,
    pub used: u64,
    pub peak: u64,
}

impl MemoryUse {
    /// Answers whether there was room.
    pub(crate) fn take(&mut self, bytes: u64) -> bool {
        let has_room: bool = self.used.saturating_add(bytes) <= self.limit;
        if has_room {
            self.used += bytes;
            self.peak = self.peak.max(self.used);
        }
        has_room
    }

    pub(crate) fn give_back(&mut self, bytes: u64) {
        self.used -= bytes;
    }
}

pub(crate) struct LoadedModule {
    pub package: Package,
    pub memory: MemoryUse,
    /// What loading it cost, until an event pays for that.
    pub startup_cost: Cycles,
    fault: Option<Cause>,
    /// It is lent out while the module runs, and dropped at a fault.
    pub instance: Option<Box<dyn Instance>>,
}

/// Before its version is known, a module gets memory and fuel but no services.
struct StartupHost {
    fuel: u64,
    /// What a call costs, though it fails.
    call_price: Cycles,
    /// The event that pays for this work, for a profiler.
    event_number: u64,
    memory: MemoryUse,
}

impl Host for StartupHost {
    fn call(&mut self, _: Call, _: &[i32], _: &[u8], _: &mut [u8]) -> i64 {
        self.fuel = self.fuel.saturating_sub(self.call_price.0);
        -(Error::Unsupported as i64)
    }

    fn fuel(&self) -> u64 {
        self.fuel
    }

    fn set_fuel(&mut self, remaining: u64) {
        self.fuel = remaining;
    }

    fn take_memory(&mut self, bytes: u64) -> bool {
        self.memory.take(bytes)
    }

    fn event_number(&self) -> u64 {
        self.event_number
    }
}

impl LoadedModule {
    fn new(package: &Package, profile: Profile, event_number: u64) -> Result<Self, String> {
        check_version(package.manifest().abi as usize)?;
        let limit: u64 = profile.memory_bytes();
        let mut host = StartupHost {
            fuel: profile.watchdog().0,
            call_price: tariff::call(0),
            event_number,
            memory: MemoryUse { limit, used: 0, peak: 0 },
        };
        let mut instance: Box<dyn Instance> = package.code().instantiate(&mut host, limit)?;
        let constructors: u64 = profile.watchdog().0 - host.fuel;
        host = StartupHost {
            fuel: VERSION_FUEL,
            call_price: Cycles(0),
            event_number: NO_EVENT,
            ..host
        };
        let version: usize = instance
            .enter(&mut host, Request::Version)
            .map_err(|cause| format!("the module failed when asked its ABI version: {cause}"))?;
        check_version(version)?;
        Ok(Self {
            package: package.clone(),
            memory: host.memory,
            startup_cost: Cycles(constructors + VERSION_FUEL - host.fuel),
            fault: None,
            instance: Some(instance),
        })
    }

    /// One that had had a fault has no image.
    pub(crate) fn restored(
        package: &Package,
        profile: Profile,
        image: Option<&ModuleImage>,
    ) -> Result<Self, String> {
        let Some(image) = image else {
            return Ok(Self {
                package: package.clone(),
                memory: MemoryUse { limit: profile.memory_bytes(), used: 0, peak: 0 },
                startup_cost: Cycles(0),
                fault: Some(Cause::Misuse("it failed before the state was saved".into())),
                instance: None,
            });
        };
        let mut module = Self::new(package, profile, NO_EVENT)?;
        let memory: MemoryUse = module.memory;
        let mut host =
            StartupHost { fuel: 0, call_price: Cycles(0), event_number: NO_EVENT, memory };
        module.instance.iter_mut().try_for_each(|instance| instance.restore(&mut host, image))?;
        Ok(Self { memory: host.memory, ..module })
    }

    pub(crate) fn fault(&self) -> Option<&Cause> {
        self.fault.as_ref()
    }

    /// The first fault is the one that counts. The module's code never runs again.
    pub(crate) fn fail(&mut self, cause: Cause) {
        self.fault.get_or_insert(cause);
        self.instance = None;
    }

    pub(crate) fn is_running(&self) -> bool {
        self.instance.is_none() && self.fault.is_none()
    }
}

fn check_version(version: usize) -> Result<(), String> {
    let own: u32 = abi::VERSION;
    if version == own as usize {
        return Ok(());
    }
    Err(format!("the module needs ABI version {version}, and this aee has ABI version {own}"))
}

impl Package {
    /// Loads the module once, to learn whether a handset of this profile can. An add-on has none,
    /// and passes.
    ///
    /// # Errors
    /// For an invalid module, a missing host call, another ABI version or too little memory.
    pub fn check(&self, profile: Profile) -> Result<(), PackageError> {
        if self.kind() == ModuleKind::AddOn {
            return Ok(());
        }
        LoadedModule::new(self, profile, NO_EVENT).map(drop).map_err(PackageError)
    }
}

/// The one owner of every loaded module.
#[derive(Default)]
pub(crate) struct Modules {
    loaded: BTreeMap<ModuleId, LoadedModule>,
    last_id: ModuleId,
    /// The packages' names.
    ever_loaded: BTreeSet<Arc<str>>,
    /// No event pays for a load that fails, and it would only fail again, so it is tried once.
    refused: BTreeMap<Arc<str>, PackageError>,
}

impl Modules {
    /// The package's module, if it is in memory and has had no fault.
    pub(crate) fn find(&self, package: &Package) -> Option<ModuleId> {
        let name: &str = &package.manifest().name;
        let mut working = self.loaded.iter().filter(|(_, module)| module.fault.is_none());
        working.find(|(_, module)| module.package.manifest().name == name).map(|(id, _)| *id)
    }

    pub(crate) fn has_ever_loaded(&self, package: &Package) -> bool {
        self.ever_loaded.contains(&package.name())
    }

    /// A package's applets and objects share one module. One that has had a fault is loaded afresh.
    pub(crate) fn load(
        &mut self,
        package: &Package,
        profile: Profile,
        event_number: u64,
    ) -> Result<ModuleId, PackageError> {
        if let Some(id) = self.find(package) {
            return Ok(id);
        }
        if let Some(error) = self.refused.get(&package.name()) {
            return Err(error.clone());
        }
        let module = LoadedModule::new(package, profile, event_number)
            .map_err(PackageError)
            .inspect_err(|error| {
                self.refused.insert(package.name(), error.clone());
            })?;
        Ok(self.insert(module))
    }

    pub(crate) fn insert(&mut self, module: LoadedModule) -> ModuleId {
        self.last_id.0 += 1;
        self.ever_loaded.insert(module.package.name());
        self.loaded.insert(self.last_id, module);
        self.last_id
    }

    /// In the order that they were loaded.
    pub(crate) fn ids(&self) -> impl Iterator<Item = ModuleId> {
        self.loaded.keys().copied()
    }

    /// For when packages are replaced.
    pub(crate) fn forget_refusals(&mut self) {
        self.refused.clear();
    }

    /// Unloads each module that is neither running nor needed.
    pub(crate) fn retain(&mut self, is_needed: impl Fn(ModuleId) -> bool) {
        self.loaded.retain(|&id, module| module.is_running() || is_needed(id));
    }
}

/// A module stays for as long as an applet or an object holds its ID.
impl Index<ModuleId> for Modules {
    type Output = LoadedModule;

    fn index(&self, id: ModuleId) -> &LoadedModule {
        &self.loaded[&id]
    }
}

impl IndexMut<ModuleId> for Modules {
    fn index_mut(&mut self, id: ModuleId) -> &mut LoadedModule {
        self.loaded.get_mut(&id).expect("a module whose ID is held stays loaded")
    }
}
