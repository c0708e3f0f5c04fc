//! Classes: objects that one module offers and others call.

use alloc::vec::Vec;
use core::fmt;
use core::marker::PhantomData;

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::abi::raw;
use crate::shell::read_whole;
use crate::{ClassId, Error, Shell};

/// What a class's callers and its module agree on. Put it in a crate that both depend on.
///
/// Messages are copied between the modules in the `postcard` encoding, and hold at most 64 KiB.
/// To add a method later, make `Request` an enum and add variants at its end.
pub trait Interface {
    /// The class that serves it.
    const CLASS: ClassId;
    /// What a caller sends.
    type Request: Serialize + DeserializeOwned;
    /// What it gets back.
    type Reply: Serialize + DeserializeOwned;
}

/// An object that other modules can call (a BREW extension).
///
/// ```
/// use aee_sdk::{Class, ClassId, Interface, Shell};
///
/// pub struct Tally;
///
/// impl Interface for Tally {
///     const CLASS: ClassId = ClassId(0x1000_0003);
///     type Request = u32;
///     type Reply = u32;
/// }
///
/// #[derive(Default)]
/// struct Sum(u32);
///
/// impl Class for Sum {
///     type Interface = Tally;
///
///     fn call(&mut self, _: &mut Shell, more: u32) -> u32 {
///         self.0 += more;
///         self.0
///     }
/// }
///
/// aee_sdk::export! { class Tally::CLASS => Sum }
///
/// // In an applet of another module:
/// fn add_up(shell: &mut Shell) -> Result<u32, aee_sdk::Error> {
///     let tally = shell.create::<Tally>()?;
///     tally.call(shell, &2)?;
///     tally.call(shell, &3)
/// }
/// ```
pub trait Class {
    /// What it serves.
    type Interface: Interface;

    /// Answers one request, within the calling applet's event and at its cost.
    ///
    /// Drawing, timers and sound act for that applet. Resources, files and privileges are this
    /// module's own.
    fn call(
        &mut self,
        shell: &mut Shell,
        request: <Self::Interface as Interface>::Request,
    ) -> <Self::Interface as Interface>::Reply;
}

/// A [`Class`] whose messages are bytes.
pub trait Served {
    /// Answers whether the waiting request was understood and its reply sent.
    fn serve(&mut self, shell: &mut Shell) -> bool;
}

impl<C: Class> Served for C {
    fn serve(&mut self, shell: &mut Shell) -> bool {
        let Ok(request) = read_message(shell) else { return false };
        postcard::to_allocvec(&self.call(shell, request))
            .is_ok_and(|reply| raw::write_reply(shell.host, &reply) >= 0)
    }
}

fn read_message<T: DeserializeOwned>(shell: &mut Shell) -> Result<T, Error> {
    let bytes: Vec<u8> = read_whole(|buffer| raw::read_message(shell.host, buffer))?;
    postcard::from_bytes(&bytes).map_err(|_| Error::InvalidFormat)
}

/// An object in another module. It lives until it is [released](Self::release) or the applet ends.
pub struct Object<I> {
    handle: i32,
    interface: PhantomData<I>,
}

impl<I: Interface> fmt::Debug for Object<I> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "Object({})", I::CLASS)
    }
}

impl<I: Interface> Object<I> {
    /// Calls the object and waits for its reply.
    ///
    /// # Errors
    /// [`Error::Crashed`] if its module has had a fault, now or before; [`Error::Reentered`] if
    /// that module is in the middle of a call; [`Error::Unsupported`] if it does not know the request.
    pub fn call(&self, shell: &mut Shell, request: &I::Request) -> Result<I::Reply, Error> {
        let bytes: Vec<u8> = postcard::to_allocvec(request).map_err(|_| Error::BadParameter)?;
        Error::check(raw::call_object(shell.host, self.handle, &bytes))?;
        read_message(shell)
    }

    /// Drops the object. Its module unloads if this was its last.
    pub fn release(self, shell: &mut Shell) {
        raw::release_object(shell.host, self.handle);
    }
}

impl Shell<'_> {
    /// Makes an object of another module's class, loading that module if need be.
    ///
    /// # Errors
    /// [`Error::ClassNotSupported`] if it is not installed; [`Error::NoMemory`] past 64 objects;
    /// [`Error::UnableToLoad`]; or as [`Object::call`].
    pub fn create<I: Interface>(&mut self) -> Result<Object<I>, Error> {
        let handle: i64 = Error::check(raw::create_object(self.host, I::CLASS.0 as i32))?;
        Ok(Object { handle: handle as i32, interface: PhantomData })
    }
}
