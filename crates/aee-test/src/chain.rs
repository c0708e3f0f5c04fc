//! Assertions in the middle of a chain of actions.

use std::path::Path;

use aee_runtime::Cycles;
use aee_sdk::Millis;

use crate::Phone;

macro_rules! chained {
    ($($name:ident($($argument:ident: $type:ty)?);)*) => {
        /// With this in scope, more actions can follow an assertion that follows an action.
        ///
        /// ```no_run
        /// use aee_test::{Chain, Key, Phone, Profile};
        ///
        /// let mut phone = Phone::start(&aee_test::build("."), Profile::BASIC);
        /// phone.tap(Key::Select).assert_logged("started").tap(Key::Up).assert_within_budget();
        /// ```
        // The phone's own assertions take `&self`, and so cannot hand back a phone that can act.
        pub trait Chain: sealed::Sealed {$(
            #[doc = concat!("As [`Phone::", stringify!($name), "`].")]
            fn $name(&mut self, $($argument: $type)?) -> &mut Self;
        )*}

        impl Chain for Phone {$(
            #[track_caller]
            fn $name(&mut self, $($argument: $type)?) -> &mut Self {
                Self::$name(self, $($argument)?);
                self
            }
        )*}
    };
}

chained! {
    assert_within_budget();
    assert_cycles_at_most(limit: Cycles);
    assert_latency_at_most(limit: Millis);
    assert_memory_at_most(bytes: u64);
    assert_logged(text: &str);
    assert_screen(path: impl AsRef<Path>);
}

/// More assertions may come.
mod sealed {
    pub trait Sealed {}
    impl Sealed for crate::Phone {}
}
