//! A dynamic module's one entry point, `aee_main`.

use alloc::boxed::Box;

use super::exported::Exported;
use super::host::Host;
use crate::{ClassId, Event, Module, Shell};

/// The version of the binary contract. Adding a call does not change it.
pub const VERSION: u32 = 1;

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
    #[cfg(all(feature = "std", not(guest)))]
    return super::guard::guarded(host, serve).unwrap_or(0);
    #[cfg(not(all(feature = "std", not(guest))))]
    serve(&mut Shell { host })
}

/// Defines the entry point, for [`export!`](crate::export).
#[doc(hidden)]
#[macro_export]
#[cfg(guest)]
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
#[cfg(not(guest))]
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
