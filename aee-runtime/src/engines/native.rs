//! Native modules: trusted code in a dynamic library.

use std::error::Error as _;
use std::ffi::c_void;
use std::mem::ManuallyDrop;
use std::path::Path;
use std::slice;

use aee_sdk::Error;
use aee_sdk::abi::{self, Call, Host, NativeCall, NativeEntry, NativeHost};

use crate::cause::Cause;
use crate::module::{Code, Instance, ModuleKind, Request};
use crate::package::{Manifest, Package, PackageError, Resources};

/// A library is never closed: its thread-locals and panic hook may outlive its objects.
#[derive(Clone, Copy)]
struct Library {
    entry: NativeEntry,
}

impl Package {
    /// A native package, around the dynamic library built from the crate `crate_name`.
    ///
    /// # Safety
    /// The library runs inside this process, so it must be a trusted build of an applet.
    ///
    /// # Errors
    /// If the library does not load, or the manifest or the resources break a rule.
    pub unsafe fn native(
        manifest: Manifest,
        resources: Resources,
        library: &Path,
        crate_name: &str,
    ) -> Result<Self, PackageError> {
        let describe = |error: libloading::Error| -> PackageError {
            PackageError(error.source().map_or_else(|| error.to_string(), ToString::to_string))
        };
        // SAFETY: the caller trusts its initialisers.
        let library =
            ManuallyDrop::new(unsafe { libloading::Library::new(library) }.map_err(describe)?);
        let name: String = format!("{}_{crate_name}", abi::ENTRY_NAME);
        // SAFETY: `export!` gives a symbol of this name this type, and the library stays open.
        let entry: NativeEntry = *unsafe { library.get(name.as_str()) }.map_err(|_| {
            PackageError(format!(
                "the library has no `{name}`; does the crate call `aee_sdk::export!`?"
            ))
        })?;
        Self::new(manifest, resources, Library { entry })
    }
}

impl Code for Library {
    fn kind(&self) -> ModuleKind {
        ModuleKind::Native
    }

    fn instantiate(&self, _: &mut dyn Host, _: u64) -> Result<Box<dyn Instance>, String> {
        Ok(Box::new(*self))
    }
}

impl Instance for Library {
    fn enter(&mut self, mut host: &mut dyn Host, request: Request) -> Result<usize, Cause> {
        let (operation, object, [first, second, third]): (u32, usize, [u32; 3]) = request.to_raw();
        // SAFETY: `host` outlives the call, and the runtime passes only live objects.
        unsafe {
            let host = NativeHost::new((&raw mut host).cast(), serve_call);
            Ok((self.entry)(host, operation, object, first, second, third))
        }
    }
}

/// # Safety
/// `context` must be the one given to [`NativeHost::new`], and `request` must describe live slices.
unsafe extern "C" fn serve_call(context: *mut c_void, request: &NativeCall) -> i64 {
    let Some(call) = Call::from_number(request.number) else { return -(Error::Unsupported as i64) };
    // SAFETY: as the caller promises.
    unsafe {
        let host: &mut dyn Host = *context.cast::<&mut dyn Host>();
        host.call(
            call,
            slice::from_raw_parts(request.words, request.word_count),
            slice::from_raw_parts(request.input, request.input_length),
            slice::from_raw_parts_mut(request.output, request.output_length),
        )
    }
}
