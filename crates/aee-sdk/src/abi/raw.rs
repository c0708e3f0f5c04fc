//! The module's side of the table: one function for each call, which the SDK's wrappers use.
// Without `std` nothing reports panics or log lines, so two calls go unused.
#![allow(clippy::too_many_arguments, dead_code)]

use super::host::Host;
use super::table::with_call_table;
use crate::Color;

/// Colours cross the boundary where they lie, since a copy would cost more than the drawing.
pub(crate) fn bytes_of(colors: &[Color]) -> &[u8] {
    // SAFETY: a `Color` is a transparent `u16`, so it has no padding.
    unsafe { core::slice::from_raw_parts(colors.as_ptr().cast(), size_of_val(colors)) }
}

pub(crate) fn bytes_of_mut(colors: &mut [Color]) -> &mut [u8] {
    // SAFETY: as above, and any two bytes are a colour.
    unsafe { core::slice::from_raw_parts_mut(colors.as_mut_ptr().cast(), size_of_val(colors)) }
}

macro_rules! define_functions {
    ($($group:ident($calls:ident, $handlers:ident) {$(
        $number:literal $name:ident($($($word:ident)+: $type:ty),*)
            $(reads($input:ident: $input_type:ty))? $(fills($output:ident))? -> $answer:ty;
    )*})*) => {$($(
        #[cfg(not(guest))]
        pub(crate) fn $name(
            host: &mut dyn Host, $($($word: i32,)+)* $($input: &[u8],)? $($output: &mut [u8],)?
        ) -> i64 {
            let call = super::call::Call::$group(super::call::$calls::$name);
            let input: &[u8] = super::table::given_or!($($input)?; &[]);
            let output: &mut [u8] = super::table::given_or!($($output)?; &mut []);
            host.call(call, &[$($($word,)+)*], input, output)
        }

        #[cfg(guest)]
        #[inline(always)]
        pub(crate) fn $name(
            _: &mut dyn Host, $($($word: i32,)+)* $($input: &[u8],)? $($output: &mut [u8],)?
        ) -> i64 {
            #[link(wasm_import_module = "aee")]
            unsafe extern "C" {
                fn $name(
                    $($($word: i32,)+)*
                    $($input: *const u8, _: usize,)?
                    $($output: *mut u8, _: usize,)?
                ) -> i64;
            }
            // SAFETY: each address and length describe one live slice, which the host uses only
            // during the call.
            unsafe {
                $name(
                    $($($word,)+)*
                    $($input.as_ptr(), $input.len(),)?
                    $($output.as_mut_ptr(), $output.len(),)?
                )
            }
        }
    )*)*};
}

with_call_table!(define_functions);
