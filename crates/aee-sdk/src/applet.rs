//! The applet trait, and the module that exports applets.

use core::fmt;

use crate::abi::Exported;
use crate::{Event, Shell};

/// A program that the handset runs, one event at a time (BREW's `IApplet`).
pub trait Applet {
    /// Handles one event, and answers whether it did.
    ///
    /// The answer matters for four events:
    ///
    /// | Event | What `false` does |
    /// | --- | --- |
    /// | [`Event::Start`] | The launch is abandoned. |
    /// | [`Event::Suspend`] | The applet is stopped, and started afresh when its turn comes again. |
    /// | [`Event::Resume`] | The applet is closed. |
    /// | [`Event::Key`] with [`Key::Clr`](crate::Key::Clr) | The applet is closed. |
    fn handle_event(&mut self, shell: &mut Shell, event: Event) -> bool;
}

/// The number that names an applet or a class on a handset.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ClassId(pub u32);

impl fmt::Display for ClassId {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "0x{:08X}", self.0)
    }
}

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
