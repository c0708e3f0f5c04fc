//! The runtime's side of the table: a trait for each group, with a typed method for each call.
//! A call that has no handler therefore does not compile.

use log::Level;

use super::call::{self, MAX_WORDS};
use super::table::with_call_table;
use super::values::{BitmapId, FolderKind, FromBytes, FromWords, IntoAnswer, ObjectId};
use crate::{
    Blend, Blit, ClassId, Color, Error, Font, Instrument, JobId, Millis, Placement, Point, Rect,
    Size, TimerId, UserEvent, Voice,
};

/// A call's arguments as they crossed the boundary.
pub struct Arguments<'a> {
    words: [i32; MAX_WORDS],
    input: &'a [u8],
    output: &'a mut [u8],
}

impl<'a> Arguments<'a> {
    /// Words that a native module leaves out are zero.
    #[inline]
    pub fn new(words: &[i32], input: &'a [u8], output: &'a mut [u8]) -> Self {
        let word = |index: usize| -> i32 { words.get(index).copied().unwrap_or(0) };
        Self { words: core::array::from_fn(word), input, output }
    }
}

macro_rules! define_handlers {
    ($($group:ident($calls:ident, $handlers:ident) {$(
        $number:literal $name:ident($($($word:ident)+: $type:ty),*)
            $(reads($input:ident: $input_type:ty))? $(fills($output:ident))? -> $answer:ty;
    )*})*) => {$(
        /// `E` is an [`Error`] for the module to hear, or whatever else the runtime may decide.
        pub trait $handlers<E> {$(
            fn $name(
                &mut self, $(_: $type,)* $($input: &$input_type,)? $($output: &mut [u8],)?
            ) -> Result<$answer, E>;
        )*}

        impl call::$calls {
            /// Checks and converts the arguments, runs the call's handler, and encodes its answer.
            pub fn dispatch<E: From<Error>>(
                self,
                handlers: &mut impl $handlers<E>,
                arguments: Arguments<'_>,
            ) -> Result<i64, E> {
                match self {$(
                    Self::$name => {
                        let [$($($word,)+)* ..] = arguments.words;
                        $(let $input: &[u8] = arguments.input;)?
                        $(let $output: &mut [u8] = arguments.output;)?
                        let answer: $answer = handlers.$name(
                            $(<$type>::from_words([$($word),+])?,)*
                            $(<$input_type>::from_bytes($input)?,)?
                            $($output,)?
                        )?;
                        Ok(answer.into_answer())
                    }
                )*}
            }
        }
    )*};
}

with_call_table!(define_handlers);
