//! Add-ons: installed packages of resources, such as more levels, that name this package.

use alloc::string::String;

use crate::abi::raw;
use crate::{Error, Names, Shell};

impl Shell<'_> {
    /// The names of the installed add-ons that are for this package, in order.
    pub fn add_ons(&mut self) -> Names {
        Names::read(|buffer| raw::list_add_ons(self.host, buffer)).unwrap_or_default()
    }

    /// As [`Self::resource_at`], from one of the [add-ons](Self::add_ons). Anyone can make an
    /// add-on, so check what it holds.
    ///
    /// # Errors
    /// [`Error::ResourceNotFound`], also if this package has no such add-on.
    pub fn add_on_resource_at(
        &mut self,
        add_on: &str,
        name: &str,
        offset: u32,
        buffer: &mut [u8],
    ) -> Result<u32, Error> {
        let both: String = [add_on, name].concat();
        let split = add_on.len() as i32;
        Error::check(raw::read_add_on(self.host, offset as i32, split, both.as_bytes(), buffer))
            .map(|length| length as u32)
    }
}
