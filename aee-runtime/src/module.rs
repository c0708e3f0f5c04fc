//! What the runtime asks of a module, whichever engine runs it.

use aee_sdk::abi::{self, Host, operation};
use aee_sdk::{Applet, ClassId, Event, Shell};

use crate::cause::Cause;
use crate::image::ModuleImage;
use crate::pages::PagePool;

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
    /// An add-on, which has resources and no code.
    AddOn,
    /// A BREW `.mod` of ARM code: metered, stoppable and safe to download.
    Brew,
}

impl ModuleKind {
    /// Its name in reports.
    pub fn name(self) -> &'static str {
        match self {
            Self::Sandboxed => "sandboxed",
            Self::Native => "native",
            Self::Static => "static",
            Self::AddOn => "add-on",
            Self::Brew => "arm",
        }
    }

    /// Whether its cycles and memory are counted.
    pub fn is_metered(self) -> bool {
        match self {
            Self::Sandboxed | Self::Brew => true,
            Self::Native | Self::Static | Self::AddOn => false,
        }
    }
}

/// A module as its package holds it. Each engine has one type of this.
pub(crate) trait Code: Send + Sync {
    fn kind(&self) -> ModuleKind;

    fn wasm(&self) -> Option<&[u8]> {
        None
    }

    fn arm(&self) -> Option<&[u8]> {
        None
    }

    /// Makes a fresh copy of the module and runs its constructors, on memory and fuel from `host`.
    fn instantiate(
        &self,
        host: &mut dyn Host,
        memory_limit: u64,
    ) -> Result<Box<dyn Instance>, String>;
}

/// A module in memory: all of it that only its engine understands.
pub(crate) trait Instance {
    /// Runs the module's entry point. After an error it is never entered again.
    fn enter(&mut self, host: &mut dyn Host, request: Request) -> Result<usize, Cause>;

    /// See [`BuiltIn::order`](crate::BuiltIn::order). No other applet has one.
    fn order(&self, _: ObjectHandle) -> Option<Vec<u8>> {
        None
    }

    fn receive(&mut self, _: ObjectHandle, _answer: &[u8]) {}

    /// Copies all that it has changed since it was made. That costs no cycles.
    fn save(&mut self, _: &mut PagePool) -> Result<ModuleImage, String> {
        Err(UNSAVABLE.into())
    }

    /// Makes a fresh instance like the one that was saved, on memory from `host`.
    fn restore(&mut self, _: &mut dyn Host, _: &ModuleImage) -> Result<(), String> {
        Err(UNSAVABLE.into())
    }
}

const UNSAVABLE: &str = "it runs natively, and only a module in the sandbox can be saved";

/// A module's own number for an object that it has made.
#[derive(Clone, Copy)]
pub(crate) struct ObjectHandle(pub usize);

/// The operations of docs/abi.md.
#[derive(Clone, Copy)]
pub(crate) enum Request {
    Version,
    Create(ClassId),
    Release(ObjectHandle),
    Event(ObjectHandle, Event),
    Call(ObjectHandle),
}

impl Request {
    /// The entry point's operation, object and other arguments.
    pub(crate) fn to_raw(self) -> (u32, usize, [u32; 3]) {
        match self {
            Self::Version => (operation::VERSION, 0, [0; 3]),
            Self::Create(class) => (operation::CREATE, 0, [class.0, 0, 0]),
            Self::Release(object) => (operation::RELEASE, object.0, [0; 3]),
            Self::Event(object, event) => {
                let (code, word, data): (u16, u16, u32) = event.to_raw();
                (operation::EVENT, object.0, [code.into(), word.into(), data])
            }
            Self::Call(object) => (operation::CALL, object.0, [0; 3]),
        }
    }
}

/// An applet inside a module of any kind, as the trait object that the event loop calls.
pub(crate) struct ModuleApplet<'a> {
    pub instance: &'a mut dyn Instance,
    pub object: ObjectHandle,
    /// The trait answers only yes or no, so a fault is left here.
    pub fault: &'a mut Option<Cause>,
}

impl Applet for ModuleApplet<'_> {
    fn handle_event(&mut self, shell: &mut Shell, event: Event) -> bool {
        match self.instance.enter(abi::host_of(shell), Request::Event(self.object, event)) {
            Ok(answer) => answer != 0,
            Err(cause) => {
                *self.fault = Some(cause);
                false
            }
        }
    }
}
