//! The three kinds of module, behind one entry point and one trait object.

#[allow(unsafe_code)] // Calls code across the module boundary.
mod native;
#[allow(unsafe_code)] // Lends the host to the engine's callbacks.
mod sandbox;

use std::cell::{Cell, OnceCell};
use std::rc::Rc;
use std::sync::Arc;

use aee_sdk::abi::{self, Call, Host, operation};
use aee_sdk::{Applet, ClassId, Error, Event, Shell};

use crate::{Cause, Cycles, Package, PackageError, Profile};

/// How a module's code is loaded.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ModuleKind {
    /// WebAssembly: metered, stoppable and safe to download.
    Sandboxed,
    /// A dynamic library: quick to build and to debug, and not metered.
    Native,
    /// Linked into the program, and not metered.
    Static,
}

impl ModuleKind {
    /// Its name in reports.
    pub fn name(self) -> &'static str {
        ["sandboxed", "native", "static"][self as usize]
    }
}

/// The import through which an instrumented module passes its markers.
#[doc(hidden)]
pub const PROBE_IMPORT: (&str, &str) = ("aee_probe", "pass");

/// Hears the markers of an instrumented module.
#[doc(hidden)]
pub trait Probe: Send + Sync {
    fn pass(&self, event_number: u64, marker: u32, fuel: Cycles);
}

pub(crate) enum Code {
    Sandboxed(sandbox::Binary),
    Native(native::Library),
    Static(aee_sdk::Module),
}

impl Code {
    pub(crate) fn sandboxed(wasm: Vec<u8>, probe: Option<Arc<dyn Probe>>) -> Self {
        Self::Sandboxed(sandbox::Binary::new(wasm, probe))
    }

    pub(crate) fn kind(&self) -> ModuleKind {
        match self {
            Self::Sandboxed(_) => ModuleKind::Sandboxed,
            Self::Native(_) => ModuleKind::Native,
            Self::Static(_) => ModuleKind::Static,
        }
    }

    pub(crate) fn wasm(&self) -> Option<&[u8]> {
        if let Self::Sandboxed(binary) = self { Some(binary.wasm()) } else { None }
    }
}

/// What the runtime asks of a module's entry point.
#[derive(Clone, Copy)]
struct Request {
    operation: u32,
    object: usize,
    arguments: [u32; 3],
}

trait Entry {
    /// A fault is left in the module's vitals, and the answer then means nothing.
    fn enter(&self, host: &mut dyn Host, request: Request) -> usize;
}

/// The state of a loaded module that its engine and the services both keep up.
#[derive(Default)]
pub(crate) struct Vitals {
    /// The cycles left before the watchdog, while the module runs.
    pub fuel: Cell<Cycles>,
    pub event_number: Cell<u64>,
    /// Once this is set, the module's code never runs again.
    pub fault: OnceCell<Cause>,
    memory_limit: u64,
    memory: Cell<u64>,
    pub peak_memory: Cell<u64>,
}

impl Vitals {
    /// The first fault is the one that counts.
    pub(crate) fn fail(&self, cause: Cause) {
        self.fault.get_or_init(|| cause);
    }

    fn take_memory(&self, bytes: u64) -> bool {
        let wanted: u64 = self.memory.get().saturating_add(bytes);
        if wanted <= self.memory_limit {
            self.memory.set(wanted);
            self.peak_memory.set(self.peak_memory.get().max(wanted));
        }
        wanted <= self.memory_limit
    }
}

/// Memory that the host holds for a module, given back when this is dropped.
pub(crate) struct Reservation {
    vitals: Rc<Vitals>,
    bytes: u64,
}

impl Drop for Reservation {
    fn drop(&mut self) {
        self.vitals.memory.update(|memory| memory - self.bytes);
    }
}

/// A module in memory. Its objects share it, so it unloads with the last of them.
pub(crate) struct Loaded {
    pub package: Package,
    pub vitals: Rc<Vitals>,
    /// The fuel that loading burnt, until an event pays for it.
    pub unpaid: Cell<Cycles>,
    is_running: Cell<bool>,
    /// It goes at a fault, so that objects left over hold no memory.
    entry: Cell<Option<Box<dyn Entry>>>,
}

/// Before its version is known, a module gets no services.
struct NoServices;

impl Host for NoServices {
    fn call(&mut self, _: Call, _: &[i32], _: &[u8], _: &mut [u8]) -> i64 {
        -(Error::Unsupported as i64)
    }
}

impl Loaded {
    /// Enough to answer a version many times over, and little enough to refuse a loop at once.
    const VERSION_FUEL: Cycles = Cycles(1_000_000);

    pub(crate) fn new(package: &Package, profile: Profile) -> Result<Rc<Self>, PackageError> {
        check_version(package.manifest().abi as usize)?;
        let vitals: Rc<Vitals> =
            Rc::new(Vitals { memory_limit: profile.memory_bytes(), ..Vitals::default() });
        let entry: Box<dyn Entry> = match package.code() {
            Code::Sandboxed(binary) => {
                Box::new(binary.instantiate(vitals.clone()).map_err(PackageError)?)
            }
            Code::Native(library) => Box::new(library.entry()),
            Code::Static(module) => Box::new(*module),
        };
        let module: Self = Self {
            package: package.clone(),
            vitals,
            unpaid: Cell::default(),
            is_running: Cell::new(false),
            entry: Cell::new(Some(entry)),
        };
        module.vitals.fuel.set(Self::VERSION_FUEL);
        let version: usize = module.enter(&mut NoServices, operation::VERSION, 0, [0; 3]);
        if let Some(cause) = module.fault() {
            return Err(PackageError(format!(
                "the module failed when asked its ABI version: {cause}"
            )));
        }
        check_version(version)?;
        module.unpaid.set(Cycles(Self::VERSION_FUEL.0 - module.vitals.fuel.get().0));
        Ok(Rc::new(module))
    }

    fn enter(
        &self,
        host: &mut dyn Host,
        operation: u32,
        object: usize,
        arguments: [u32; 3],
    ) -> usize {
        let Some(entry) = self.entry.take().filter(|_| self.fault().is_none()) else { return 0 };
        self.is_running.set(true);
        let answer: usize = entry.enter(host, Request { operation, object, arguments });
        self.is_running.set(false);
        if self.fault().is_some() {
            return 0;
        }
        self.entry.set(Some(entry));
        answer
    }

    pub(crate) fn fault(&self) -> Option<&Cause> {
        self.vitals.fault.get()
    }

    pub(crate) fn is_running(&self) -> bool {
        self.is_running.get()
    }

    pub(crate) fn is_metered(&self) -> bool {
        self.package.kind() == ModuleKind::Sandboxed
    }

    pub(crate) fn reserve(&self, bytes: u64) -> Result<Reservation, Error> {
        let has_room: bool = self.vitals.take_memory(bytes);
        has_room.then(|| Reservation { vitals: self.vitals.clone(), bytes }).ok_or(Error::NoMemory)
    }

    /// A module that lacks a class that its manifest lists is at fault.
    pub(crate) fn create(self: &Rc<Self>, host: &mut dyn Host, class: ClassId) -> Option<Object> {
        let handle: usize = self.enter(host, operation::CREATE, 0, [class.0, 0, 0]);
        if handle == 0 {
            self.vitals.fail(Cause::Misuse(format!(
                "its manifest lists class {class}, which its code does not export"
            )));
            self.entry.take();
        }
        (handle != 0).then(|| Object { module: self.clone(), handle })
    }
}

fn check_version(version: usize) -> Result<(), PackageError> {
    if version == abi::VERSION as usize {
        return Ok(());
    }
    Err(PackageError(format!(
        "the module needs ABI version {version}, and this aee has ABI version {}",
        abi::VERSION
    )))
}

/// An applet or another object inside a module.
#[derive(Clone)]
pub(crate) struct Object {
    pub module: Rc<Loaded>,
    handle: usize,
}

impl Object {
    /// Answers whether the object took the request, which it fetches from the host.
    pub(crate) fn serve(&self, host: &mut dyn Host) -> bool {
        self.module.enter(host, operation::CALL, self.handle, [0; 3]) != 0
    }

    /// No clone of the object may be used afterwards.
    pub(crate) fn release(self, host: &mut dyn Host) {
        self.module.enter(host, operation::RELEASE, self.handle, [0; 3]);
    }
}

impl Applet for Object {
    fn handle_event(&mut self, shell: &mut Shell, event: Event) -> bool {
        let (code, word, data): (u16, u16, u32) = event.to_raw();
        self.module.enter(
            abi::host(shell),
            operation::EVENT,
            self.handle,
            [code.into(), word.into(), data],
        ) != 0
    }
}
