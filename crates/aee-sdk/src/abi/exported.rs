//! The objects that a module makes.

use alloc::boxed::Box;

use crate::class::Served;
use crate::{Applet, Class};

/// An object that a module has made.
pub enum Exported {
    Applet(Box<dyn Applet>),
    Class(Box<dyn Served>),
}

/// Makes an applet, for [`export!`](crate::export).
pub fn applet<A: Applet + Default + 'static>() -> Exported {
    Exported::Applet(Box::new(A::default()))
}

/// Makes an object of a class, for [`export!`](crate::export).
pub fn class<C: Class + Default + 'static>() -> Exported {
    Exported::Class(Box::new(C::default()))
}
