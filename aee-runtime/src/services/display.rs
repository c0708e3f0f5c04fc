//! The screen's two buffers, and applets' bitmaps from their making to their end.

use std::collections::BTreeMap;

use aee_sdk::abi::handlers::DisplayHandlers;
use aee_sdk::abi::values::BitmapId;
use aee_sdk::{ClassId, Color, Error, Millis, Point, Rect, Size};

use super::call::{Bill, CallError, CallResult, Caller};
use super::drawing::{Bitmaps, DrawingService, Pen};
use super::tariff;
use crate::graphics::{Picture, area};
use crate::happening::{FrameRecord, Happening};
use crate::package::Package;
use crate::state::journal::Journal;
use crate::state::modules::MemoryUse;
use crate::state::registry::Registry;
use crate::state::stack::IdCounter;

const MAX_BITMAPS: usize = 256;
const BYTES_PER_PIXEL: u64 = 2;

pub(crate) struct Display {
    back_buffer: Picture,
    pub shown: Picture,
    /// The digest of what is shown, for as long as the back buffer is known to be the same.
    digest: Option<u64>,
    bitmaps: BTreeMap<ClassId, Bitmaps>,
}

fn bytes_of(bitmap: &Picture) -> u64 {
    BYTES_PER_PIXEL * area(bitmap.bounds())
}

impl Display {
    pub(crate) fn new(size: Size) -> Self {
        let black = Picture::new(size, Color::BLACK);
        Self { back_buffer: black.clone(), shown: black, digest: None, bitmaps: BTreeMap::new() }
    }

    pub(crate) fn wipe(&mut self) {
        self.digest = None;
        self.back_buffer.fill(self.back_buffer.bounds(), Color::BLACK);
    }

    pub(crate) fn drawing<'a>(
        &'a mut self,
        caller: Caller<'_>,
        pen: &'a mut Pen,
        bill: Bill<'a>,
    ) -> DrawingService<'a> {
        let bitmaps: &mut Bitmaps = self.bitmaps.entry(caller.applet).or_default();
        let has_screen: bool = caller.is_active;
        self.digest = None;
        DrawingService { screen: &mut self.back_buffer, has_screen, bitmaps, pen, bill }
    }

    /// Frees a stopped applet's bitmaps.
    pub(crate) fn forget(&mut self, applet: ClassId, memory: &mut MemoryUse) {
        let bitmaps: Bitmaps = self.bitmaps.remove(&applet).unwrap_or_default();
        memory.give_back(bitmaps.values().map(bytes_of).sum());
    }
}

pub(crate) struct DisplayService<'a> {
    pub display: &'a mut Display,
    pub caller: Caller<'a>,
    pub bill: Bill<'a>,
    pub now: Millis,
    pub journal: &'a mut Journal,
    pub registry: &'a Registry,
    /// The applet's own: what a class makes for an applet counts against that applet.
    pub memory: &'a mut MemoryUse,
    pub is_memory_tight: bool,
    pub ids: &'a mut IdCounter,
}

impl DisplayHandlers<CallError> for DisplayService<'_> {
    fn update_screen(&mut self) -> CallResult<()> {
        if !self.caller.is_active {
            return Ok(());
        }
        let Display { back_buffer, shown, digest, .. } = self.display;
        self.bill.charge(tariff::filled(area(shown.bounds())))?;
        let digest: u64 = *digest.get_or_insert_with(|| {
            shown.copy_from(back_buffer);
            xxhash_rust::xxh3::xxh3_64(shown.bytes())
        });
        let frame = FrameRecord { at: self.now, applet: self.caller.applet, digest };
        self.journal.record(Happening::Frame(frame));
        Ok(())
    }

    fn create_bitmap(&mut self, size: Size) -> CallResult<(BitmapId, Size)> {
        self.add_bitmap(size, || Ok(Picture::new(size, Color::TRANSPARENT)))
    }

    fn load_bitmap(&mut self, name: &str) -> CallResult<(BitmapId, Size)> {
        self.load_png(self.caller.package, name)
    }

    fn load_icon(&mut self, applet: ClassId) -> CallResult<(BitmapId, Size)> {
        let package: &Package =
            self.registry.package_of_applet(applet).ok_or(Error::ClassNotSupported)?;
        self.load_png(package, package.manifest().icon.as_deref().ok_or(Error::ResourceNotFound)?)
    }

    fn free_bitmap(&mut self, bitmap: BitmapId) -> CallResult<()> {
        let picture: Picture = self.bitmaps().remove(&bitmap).ok_or(Error::BadParameter)?;
        self.memory.give_back(bytes_of(&picture));
        Ok(())
    }
}

impl DisplayService<'_> {
    fn bitmaps(&mut self) -> &mut Bitmaps {
        self.display.bitmaps.entry(self.caller.applet).or_default()
    }

    fn load_png(&mut self, package: &Package, name: &str) -> CallResult<(BitmapId, Size)> {
        let png: &[u8] = package.resources().get(name).ok_or(Error::ResourceNotFound)?;
        self.bill.charge(tariff::OPEN_OR_COMMIT)?;
        self.bill.charge(tariff::bytes(png.len()))?;
        let size: Size = Picture::png_size(png).map_err(|_| Error::InvalidFormat)?;
        self.add_bitmap(size, || Picture::from_png(png).map_err(|_| Error::InvalidFormat))
    }

    fn add_bitmap(
        &mut self,
        size: Size,
        make: impl FnOnce() -> Result<Picture, Error>,
    ) -> CallResult<(BitmapId, Size)> {
        if ![size.width, size.height].iter().all(|side| (1..=Picture::MAX_SIDE).contains(side)) {
            return Err(Error::BadParameter.into());
        }
        let pixels: u64 = area(Rect::at(Point::ORIGIN, size));
        let bytes: u64 = BYTES_PER_PIXEL * pixels;
        if self.is_memory_tight || self.bitmaps().len() == MAX_BITMAPS || !self.memory.take(bytes) {
            return Err(Error::NoMemory.into());
        }
        let made: CallResult<(Picture, i32)> =
            self.bill.charge(tariff::filled(pixels)).and_then(|()| Ok((make()?, self.ids.next()?)));
        let (picture, id): (Picture, i32) = made.inspect_err(|_| self.memory.give_back(bytes))?;
        self.bitmaps().insert(BitmapId(id), picture);
        Ok((BitmapId(id), size))
    }
}
