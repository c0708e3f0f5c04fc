//! The table's calls as values: their groups, numbers and signatures.

use super::table::{given_or, with_call_table};

/// The most integer arguments that a call has.
pub const MAX_WORDS: usize = 15;

/// A call's arguments: 32-bit integers, then bytes that it reads, then a buffer that it fills.
#[derive(Clone, Copy, Debug)]
pub struct Signature {
    /// The import's name in a sandboxed module.
    pub name: &'static str,
    /// The integers' names.
    pub words: &'static [&'static str],
    /// The name of the bytes read.
    pub input: Option<&'static str>,
    /// The name of the buffer filled.
    pub output: Option<&'static str>,
}

impl Signature {
    /// How many integers a sandboxed module passes: each slice is an address and a length.
    pub fn parameter_count(&self) -> usize {
        self.words.len() + 2 * self.input.iter().chain(&self.output).count()
    }
}

macro_rules! define_calls {
    ($($group:ident($calls:ident, $handlers:ident) {$(
        $number:literal $name:ident($($($word:ident)+: $type:ty),*)
            $(reads($input:ident: $input_type:ty))? $(fills($output:ident))? -> $answer:ty;
    )*})*) => {
        $(
            #[derive(Clone, Copy, Debug, PartialEq, Eq)]
            #[allow(non_camel_case_types)] // A call has one name everywhere.
            pub enum $calls {
                $($name = $number,)*
            }
        )*

        /// A host call, within its group.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Call {
            $($group($calls),)*
        }

        impl Call {
            /// Every call.
            pub const ALL: &[Self] = &[$($(Self::$group($calls::$name),)*)*];

            /// Its number in a native module.
            pub const fn number(self) -> u32 {
                match self {
                    $(Self::$group(call) => call as u32,)*
                }
            }

            /// The call with this number.
            #[deny(unreachable_patterns)] // No two calls may share one.
            pub const fn from_number(number: u32) -> Option<Self> {
                match number {
                    $($($number => Some(Self::$group($calls::$name)),)*)*
                    _ => None,
                }
            }

            /// Its name and arguments.
            pub const fn signature(self) -> Signature {
                match self {
                    $($(Self::$group($calls::$name) => Signature {
                        name: stringify!($name),
                        words: &[$($(stringify!($word),)+)*],
                        input: given_or!($(Some(stringify!($input)))?; None),
                        output: given_or!($(Some(stringify!($output)))?; None),
                    },)*)*
                }
            }
        }
    };
}

with_call_table!(define_calls);
