//! A module, and the macro that makes a crate one.

use crate::ClassId;
use crate::abi::Exported;

/// A module's code: it makes objects by class ID (BREW's `IModule`).
///
/// [`export!`](crate::export) defines one, named `MODULE`.
#[derive(Clone, Copy, Debug)]
pub struct Module {
    create: fn(ClassId) -> Option<Exported>,
}

impl Module {
    #[doc(hidden)]
    pub const fn new(create: fn(ClassId) -> Option<Exported>) -> Self {
        Self { create }
    }

    pub(crate) fn create(self, class: ClassId) -> Option<Exported> {
        (self.create)(class)
    }
}

/// Makes this crate a module.
///
/// `export!(Hello)` exports one applet, under whatever class ID its manifest gives it. A module
/// with several applets, or with a [`Class`](crate::Class), names each by ID. Every object is made
/// with [`Default`].
///
/// ```
/// # use aee_sdk::{Applet, ClassId, Event, Shell};
/// # #[derive(Default)] struct Clock;
/// # impl Applet for Clock { fn handle_event(&mut self, _: &mut Shell, _: Event) -> bool { true } }
/// # type Alarm = Clock;
/// aee_sdk::export! {
///     applet ClassId(0x1000_0001) => Clock,
///     applet ClassId(0x1000_0002) => Alarm,
/// }
/// ```
#[macro_export]
macro_rules! export {
    ($applet:ty) => {
        $crate::export!(@module |_| Some($crate::abi::applet::<$applet>()));
    };
    (@module $create:expr) => {
        /// This crate's module, for linking it statically.
        pub const MODULE: $crate::Module = $crate::Module::new($create);
        $crate::export_entry!(MODULE);
    };
    ($($kind:ident $class:expr => $object:ty),+ $(,)?) => {
        $crate::export!(@module |class| {
            $(if class == $class {
                return Some($crate::abi::$kind::<$object>());
            })+
            None
        });
    };
}
