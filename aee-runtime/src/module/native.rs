//! Trusted code in this process: a dynamic library, or a module linked in.

use std::error::Error as _;
use std::ffi::c_void;
use std::mem::ManuallyDrop;
use std::path::Path;
use std::slice;

use aee_sdk::abi::{self, Call, Host, NativeCall, NativeEntry, NativeHost};
use aee_sdk::{Error, Module};

use super::{Code, Entry, Request};

/// A library is never closed: its thread-locals and panic hook may outlive its objects.
pub(crate) struct Library {
    entry: NativeEntry,
}

impl Code {
    /// # Safety
    /// The library must be a trusted build of an applet.
    pub(crate) unsafe fn native(path: &Path, crate_name: &str) -> Result<Self, String> {
        let describe = |error: libloading::Error| -> String {
            error.source().map_or_else(|| error.to_string(), |cause| cause.to_string())
        };
        // SAFETY: the caller trusts its initialisers.
        let library: ManuallyDrop<libloading::Library> =
            ManuallyDrop::new(unsafe { libloading::Library::new(path) }.map_err(describe)?);
        let name: String = format!("{}_{crate_name}", abi::ENTRY_NAME);
        // SAFETY: `export!` gives a symbol of this name this type, and the library stays open.
        let entry: NativeEntry =
            *unsafe { library.get::<NativeEntry>(name.as_str()) }.map_err(|_| {
                format!("the library has no `{name}`; does the crate call `aee_sdk::export!`?")
            })?;
        Ok(Self::Native(Library { entry }))
    }
}

impl Library {
    pub(super) fn entry(&self) -> NativeEntry {
        self.entry
    }
}

impl Entry for NativeEntry {
    fn enter(&self, mut host: &mut dyn Host, request: Request) -> usize {
        let Request { operation, object, arguments: [first, second, third] } = request;
        // SAFETY: `host` outlives the call, and the runtime passes only live objects.
        unsafe {
            let host: NativeHost = NativeHost::new((&raw mut host).cast(), serve_call);
            self(host, operation, object, first, second, third)
        }
    }
}

/// # Safety
/// `context` must be the one given to [`NativeHost::new`], and `request` must describe live slices.
unsafe extern "C" fn serve_call(context: *mut c_void, request: &NativeCall) -> i64 {
    // SAFETY: as the caller promises.
    let (host, words, input, output): (&mut dyn Host, &[i32], &[u8], &mut [u8]) = unsafe {
        (
            *context.cast::<&mut dyn Host>(),
            slice::from_raw_parts(request.words, request.word_count),
            slice::from_raw_parts(request.input, request.input_length),
            slice::from_raw_parts_mut(request.output, request.output_length),
        )
    };
    match Call::from_number(request.number) {
        Some(call) => host.call(call, words, input, output),
        None => -(Error::Unsupported as i64),
    }
}

impl Entry for Module {
    fn enter(&self, host: &mut dyn Host, request: Request) -> usize {
        // SAFETY: the runtime passes only live objects, and never enters a running module.
        unsafe { abi::enter(*self, host, request.operation, request.object, request.arguments) }
    }
}
