//! The C structures through which a native module reaches the runtime.

use core::ffi::c_void;

use super::call::Call;
use super::host::Host;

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
        let request = NativeCall {
            number: call.number(),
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
