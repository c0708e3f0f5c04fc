//! A dynamic module's one entry point, `aee_main`.

use alloc::boxed::Box;
use core::ffi::c_void;

use super::{Call, Exported, Host, VERSION};
use crate::{ClassId, Event, Module, Shell};

/// What the runtime asks of a module, with `object` and up to three arguments.
pub mod operation {
    /// Answer the ABI version.
    pub const VERSION: u32 = 0;
    /// Make an object of class `first`. Answer a handle for it, or 0.
    pub const CREATE: u32 = 1;
    /// Drop `object`.
    pub const RELEASE: u32 = 2;
    /// Hand the applet `object` an event's code, `wParam` and `dwParam`. Answer 1 if it is handled.
    pub const EVENT: u32 = 3;
    /// Have `object` fetch a request and send its reply. Answer 1 if it did.
    pub const CALL: u32 = 4;
}

/// The name of a sandboxed module's entry point. A native one adds `_` and its crate's name,
/// so that several modules can also be linked into one program.
pub const ENTRY_NAME: &str = "aee_main";

/// A native module's entry point.
pub type NativeEntry = unsafe extern "C" fn(NativeHost, u32, usize, u32, u32, u32) -> usize;

/// One host call from a native module.
#[repr(C)]
pub struct NativeCall {
    pub number: u32,
    pub words: *const i32,
    pub word_count: usize,
    pub input: *const u8,
    pub input_length: usize,
    pub output: *mut u8,
    pub output_length: usize,
}

/// The runtime as a native module receives it, valid until the entry point returns.
#[repr(C)]
pub struct NativeHost {
    context: *mut c_void,
    call: unsafe extern "C" fn(*mut c_void, &NativeCall) -> i64,
}

impl NativeHost {
    /// # Safety
    /// `call` must accept `context` for as long as the value is used.
    pub unsafe fn new(
        context: *mut c_void,
        call: unsafe extern "C" fn(*mut c_void, &NativeCall) -> i64,
    ) -> Self {
        Self { context, call }
    }
}

impl Host for NativeHost {
    fn call(&mut self, call: Call, words: &[i32], input: &[u8], output: &mut [u8]) -> i64 {
        let request: NativeCall = NativeCall {
            number: call as u32,
            words: words.as_ptr(),
            word_count: words.len(),
            input: input.as_ptr(),
            input_length: input.len(),
            output: output.as_mut_ptr(),
            output_length: output.len(),
        };
        // SAFETY: `new` vouches for the pair, and the slices outlive the call.
        unsafe { (self.call)(self.context, &request) }
    }
}

/// Stands in for the host in a sandboxed module, whose calls go straight to its imports.
#[cfg(target_arch = "wasm32")]
pub struct Imports;

#[cfg(target_arch = "wasm32")]
impl Host for Imports {
    fn call(&mut self, _: Call, _: &[i32], _: &[u8], _: &mut [u8]) -> i64 {
        -(crate::Error::Unsupported as i64)
    }
}

/// Serves one request from the runtime.
///
/// # Safety
/// `object` must be an answer to `CREATE` that has not been released, and is not in use.
pub unsafe fn enter(
    module: Module,
    host: &mut dyn Host,
    operation: u32,
    object: usize,
    [first, second, third]: [u32; 3],
) -> usize {
    let object: *mut Exported = core::ptr::with_exposed_provenance_mut(object);
    let serve = |shell: &mut Shell| -> usize {
        match operation {
            operation::CREATE => module
                .create(ClassId(first))
                .map_or(0, |object| Box::into_raw(Box::new(object)).expose_provenance()),
            operation::RELEASE => {
                // SAFETY: `CREATE` boxed it, and the caller gives it up.
                drop(unsafe { Box::from_raw(object) });
                0
            }
            // SAFETY: `CREATE` boxed it, and nothing else is using it.
            operation::EVENT | operation::CALL => match (operation, unsafe { &mut *object }) {
                (operation::EVENT, Exported::Applet(applet)) => {
                    Event::from_raw(first as u16, second as u16, third)
                        .is_some_and(|event| applet.handle_event(shell, event))
                        .into()
                }
                (operation::CALL, Exported::Class(class)) => class.serve(shell).into(),
                _ => 0,
            },
            _ => 0,
        }
    };
    if operation == operation::VERSION {
        #[cfg(feature = "std")]
        super::guard::prepare_module();
        return VERSION as usize;
    }
    #[cfg(all(feature = "std", not(target_arch = "wasm32")))]
    return super::guard::guarded(host, serve).unwrap_or(0);
    #[cfg(not(all(feature = "std", not(target_arch = "wasm32"))))]
    serve(&mut super::shell(host))
}

/// Defines the entry point, for [`export!`](crate::export).
#[doc(hidden)]
#[macro_export]
#[cfg(target_arch = "wasm32")]
macro_rules! export_entry {
    ($module:expr) => {
        const _: () = {
            #[unsafe(export_name = "aee_main")]
            unsafe extern "C" fn entry(
                operation: u32,
                object: usize,
                first: u32,
                second: u32,
                third: u32,
            ) -> usize {
                // SAFETY: the runtime passes only live objects.
                unsafe {
                    $crate::abi::enter(
                        $module,
                        &mut $crate::abi::Imports,
                        operation,
                        object,
                        [first, second, third],
                    )
                }
            }
        };
    };
}

/// Defines the entry point, for [`export!`](crate::export).
#[doc(hidden)]
#[macro_export]
#[cfg(not(target_arch = "wasm32"))]
macro_rules! export_entry {
    ($module:expr) => {
        const _: () = {
            #[unsafe(export_name = concat!("aee_main_", env!("CARGO_CRATE_NAME")))]
            unsafe extern "C" fn entry(
                mut host: $crate::abi::NativeHost,
                operation: u32,
                object: usize,
                first: u32,
                second: u32,
                third: u32,
            ) -> usize {
                // SAFETY: the runtime passes only live objects.
                unsafe {
                    $crate::abi::enter(
                        $module,
                        &mut host,
                        operation,
                        object,
                        [first, second, third],
                    )
                }
            }
        };
    };
}
