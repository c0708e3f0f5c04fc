//! The screen's updates, and applets' bitmaps from their making to their end.

use aee_sdk::abi::handlers::DisplayHandlers;
use aee_sdk::abi::values::BitmapId;
use aee_sdk::{ClassId, Color, Error, Millis, Point, Rect, Size};

use super::call::{Bill, CallError, CallResult, Caller};
use super::drawing::{DrawingService, Pen, Studio};
use super::pixels::Buffer;
use super::tariff;
use crate::graphics::{Bitmap, ImageHeader, Picture, Screen, area};
use crate::happening::{FrameRecord, Happening};
use crate::package::Package;
use crate::state::journal::Journal;
use crate::state::modules::MemoryUse;
use crate::state::registry::Registry;
use crate::state::stack::IdCounter;

pub(crate) const MAX_BITMAPS: usize = 256;
const BYTES_PER_PIXEL: u64 = 2;

pub(crate) struct Display {
    pub screen: Screen,
    studios: Studios,
}

/// There are few, and one is looked up for every call.
#[derive(Default)]
struct Studios(Vec<(ClassId, Studio)>);

impl Studios {
    fn of(&mut self, applet: ClassId, screen: Size) -> &mut Studio {
        let found: Option<usize> = self.0.iter().position(|(owner, _)| *owner == applet);
        let place: usize = found.unwrap_or_else(|| self.add(applet, screen));
        &mut self.0[place].1
    }

    #[cold]
    fn add(&mut self, applet: ClassId, screen: Size) -> usize {
        self.0.push((applet, Studio::new(screen)));
        self.0.len() - 1
    }
}

impl Display {
    pub(crate) fn new(size: Size) -> Self {
        let black = Picture::new(size, Color::BLACK);
        Self { screen: Screen::new(black.clone(), black), studios: Studios::default() }
    }

    pub(crate) fn studio(&mut self, applet: ClassId) -> &mut Studio {
        self.studios.of(applet, self.screen.shown().size())
    }

    /// Answers whether the handset has room for a screen of that size.
    pub(crate) fn set_screen_size(&mut self, applet: ClassId, size: Size) -> bool {
        let wanted = Rect::at(Point::ORIGIN, size);
        let fits: bool =
            !wanted.is_empty() && self.screen.shown().bounds().intersection(wanted) == wanted;
        if fits {
            self.studio(applet).screen = size;
        }
        fits
    }

    /// Gives an applet the back buffer, black and at the size of its screen.
    pub(crate) fn wipe_for(&mut self, applet: ClassId) {
        let size: Size = self.studio(applet).screen;
        self.screen.replace_back(Picture::new(size, Color::BLACK));
    }

    pub(crate) fn drawing<'a>(
        &'a mut self,
        caller: Caller<'_>,
        pen: &'a mut Pen,
        bill: Bill<'a>,
    ) -> DrawingService<'a> {
        let studio: &mut Studio = self.studios.of(caller.applet, self.screen.shown().size());
        let has_screen: bool = caller.is_active;
        DrawingService { screen: &mut self.screen, has_screen, studio, pen, bill }
    }

    /// Frees a stopped applet's bitmaps.
    pub(crate) fn forget(&mut self, applet: ClassId, memory: &mut MemoryUse) {
        for (_, studio) in self.studios.0.extract_if(.., |(owner, _)| *owner == applet) {
            memory.give_back(studio.bitmaps.values().map(Bitmap::memory_bytes).sum());
        }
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
        self.show_frame(None)
    }

    fn present(&mut self, colors: &[u8]) -> CallResult<()> {
        self.show_frame(Some(Buffer::Colors(colors)))
    }

    fn present_indexed(&mut self, indices: &[u8]) -> CallResult<()> {
        self.show_frame(Some(Buffer::Indices(indices)))
    }

    fn set_screen_size(&mut self, size: Size) -> CallResult<()> {
        if !self.display.set_screen_size(self.caller.applet, size) {
            return Err(Error::BadParameter.into());
        }
        if self.caller.is_active {
            self.bill.charge(tariff::filled(area(Rect::at(Point::ORIGIN, size))))?;
            self.display.wipe_for(self.caller.applet);
        }
        Ok(())
    }

    fn create_bitmap(&mut self, size: Size) -> CallResult<(BitmapId, Size)> {
        self.add_bitmap(size, None, || Some(Picture::new(size, Color::TRANSPARENT).into()))
    }

    fn load_image(&mut self, name: &str) -> CallResult<(BitmapId, Size)> {
        let png: &[u8] = self.open_png(self.caller.package, name)?;
        let header = ImageHeader::read(png).map_err(|_| Error::InvalidFormat)?;
        self.add_bitmap(header.size, Some(header.memory_bytes()), || header.decode().ok())
    }

    fn set_palette(
        &mut self,
        bitmap: Option<BitmapId>,
        first: u8,
        colors: &[u8],
    ) -> CallResult<()> {
        let mut palette: Vec<&mut Color> = self.palette(bitmap)?;
        let colors: &[[u8; 2]] = colors.as_chunks().0;
        let entries: &mut [&mut Color] =
            (palette.get_mut(usize::from(first)..usize::from(first) + colors.len())).ok_or(
                CallError::because("the palette has too few colours, or the bitmap is not indexed"),
            )?;
        entries
            .iter_mut()
            .zip(colors)
            .for_each(|(entry, color)| entry.0 = u16::from_le_bytes(*color));
        Ok(())
    }

    fn read_palette(&mut self, bitmap: Option<BitmapId>, output: &mut [u8]) -> CallResult<usize> {
        let colors: Vec<u8> =
            self.palette(bitmap)?.iter().flat_map(|color| color.0.to_le_bytes()).collect();
        self.bill.fill(output, &colors)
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
        let bitmap: Bitmap = self.studio().bitmaps.remove(&bitmap).ok_or(Error::BadParameter)?;
        self.memory.give_back(bitmap.memory_bytes());
        Ok(())
    }
}

impl DisplayService<'_> {
    fn studio(&mut self) -> &mut Studio {
        self.display.studio(self.caller.applet)
    }

    /// A bitmap's, or else the applet's own.
    fn palette(&mut self, bitmap: Option<BitmapId>) -> Result<Vec<&mut Color>, Error> {
        let Studio { bitmaps, palette, .. } = self.studio();
        match bitmap {
            Some(bitmap) => {
                bitmaps.get_mut(&bitmap).map(Bitmap::palette).ok_or(Error::BadParameter)
            }
            None => Ok(palette.iter_mut().collect()),
        }
    }

    fn show_frame(&mut self, buffer: Option<Buffer<'_>>) -> CallResult<()> {
        if !self.caller.is_active {
            return Ok(());
        }
        let screen: Rect = self.display.screen.back().bounds();
        // Enlarging a smaller screen is work too.
        self.bill.charge(tariff::filled(area(self.display.screen.shown().bounds())))?;
        if let Some(buffer) = buffer {
            buffer.check_covers(screen)?;
            let palette: [Color; 256] = self.studio().palette;
            buffer.write(self.display.screen.back_mut(0..screen.height), screen, screen, &palette);
        }
        let digest: u64 = self.display.screen.update();
        let frame = FrameRecord { at: self.now, applet: self.caller.applet, digest };
        self.journal.record(Happening::Frame(frame));
        Ok(())
    }

    fn open_png<'p>(&mut self, package: &'p Package, name: &str) -> CallResult<&'p [u8]> {
        let png: &[u8] = package.resources().get(name).ok_or(Error::ResourceNotFound)?;
        self.bill.charge(tariff::OPEN_OR_COMMIT)?;
        self.bill.charge(tariff::bytes(png.len()))?;
        Ok(png)
    }

    fn load_png(&mut self, package: &Package, name: &str) -> CallResult<(BitmapId, Size)> {
        let png: &[u8] = self.open_png(package, name)?;
        let size: Size = Picture::png_size(png).map_err(|_| Error::InvalidFormat)?;
        self.add_bitmap(size, None, || Picture::from_png(png).ok().map(Bitmap::from))
    }

    /// Without `bytes`, it takes the usual two for each pixel.
    fn add_bitmap(
        &mut self,
        size: Size,
        bytes: Option<u64>,
        make: impl FnOnce() -> Option<Bitmap>,
    ) -> CallResult<(BitmapId, Size)> {
        if ![size.width, size.height].iter().all(|side| (1..=Picture::MAX_SIDE).contains(side)) {
            return Err(Error::BadParameter.into());
        }
        let pixels: u64 = area(Rect::at(Point::ORIGIN, size));
        let bytes: u64 = bytes.unwrap_or(BYTES_PER_PIXEL * pixels);
        if self.is_memory_tight
            || self.studio().bitmaps.len() == MAX_BITMAPS
            || !self.memory.take(bytes)
        {
            return Err(Error::NoMemory.into());
        }
        let made: CallResult<(Bitmap, i32)> = (self.bill.charge(tariff::filled(pixels)))
            .and_then(|()| Ok((make().ok_or(Error::InvalidFormat)?, self.ids.next()?)));
        let (bitmap, id): (Bitmap, i32) = made.inspect_err(|_| self.memory.give_back(bytes))?;
        self.studio().bitmaps.insert(BitmapId(id), bitmap);
        Ok((BitmapId(id), size))
    }
}
