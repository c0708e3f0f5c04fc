//! Drawing, bitmaps and screen updates.

use aee_sdk::abi::{Call, MAX_WORDS};
use aee_sdk::{Blit, ClassId, Color, Error, Point, Rect, Size};

use super::{Answer, Handle, Turn, text};
use crate::graphics::area;
use crate::graphics::font::Face;
use crate::graphics::shapes::Shape;
use crate::meter::tariff;
use crate::module::{Loaded, Reservation};
use crate::{FrameRecord, Happening, Package, Picture};

pub(super) const NO_CLIP: Rect = Rect::new(0, 0, i32::MAX, i32::MAX);
const SCREEN: Handle = 0;
const MAX_BITMAPS: usize = 256;
const MAX_CORNERS: usize = 64;

pub(super) struct Bitmap {
    picture: Picture,
    _memory: Reservation,
}

fn color(word: i32) -> Color {
    Color(word as u16)
}

fn face(number: i32) -> Result<&'static Face, Error> {
    Face::from_number(number).ok_or(Error::BadParameter)
}

fn pack_size(size: Size) -> i64 {
    i64::from(size.width << 16 | size.height)
}

fn corners(bytes: &[u8]) -> Result<Vec<Point>, Error> {
    let numbers: &[[u8; 4]] = bytes.as_chunks().0;
    if bytes.len() > MAX_CORNERS * 8 || !bytes.len().is_multiple_of(8) {
        return Err(Error::BadParameter);
    }
    Ok(numbers
        .as_chunks()
        .0
        .iter()
        .map(|&[x, y]| Point::new(i32::from_le_bytes(x), i32::from_le_bytes(y)))
        .collect())
}

impl Turn<'_> {
    pub(super) fn serve_display(
        &mut self,
        call: Call,
        words: [i32; MAX_WORDS],
        input: &[u8],
    ) -> Answer {
        let [first, second, third, fourth, fifth, sixth, seventh, eighth]: [i32; MAX_WORDS] = words;
        let (point, rect): (Point, Rect) =
            (Point::new(first, second), Rect::new(first, second, third, fourth));
        // A call that takes a bitmap has the part of it and a position next.
        let (part, place): (Rect, Point) =
            (Rect::new(second, third, fourth, fifth), Point::new(sixth, seventh));
        let clip: Rect = self.visible_area();
        match call {
            Call::ScreenSize => Ok(pack_size(self.system.shown.size())),
            Call::UpdateScreen => self.update_screen(),
            Call::SetClip => {
                self.clip = rect;
                Ok(0)
            }
            Call::SetTarget => self.set_target(first),
            Call::FillRect => self.fill_rect(clip.intersection(rect), color(fifth)),
            Call::OutlineRect => self.paint(Shape::outline(clip, rect), color(fifth)),
            Call::DrawLine => {
                self.paint(Shape::line(clip, point, Point::new(third, fourth)), color(fifth))
            }
            Call::FillCircle => self.paint(Shape::circle(clip, point, third, true), color(fourth)),
            Call::OutlineCircle => {
                self.paint(Shape::circle(clip, point, third, false), color(fourth))
            }
            Call::FillPolygon => self.paint(Shape::polygon(clip, &corners(input)?), color(first)),
            Call::TilePolygon => {
                self.tile(Shape::polygon(clip, &corners(input)?), first, part, place)
            }
            Call::DrawText => self.draw_text(text(input)?, point, face(third)?, color(fourth)),
            Call::MeasureText => Ok(face(first)?.bounds(text(input)?, Point::ORIGIN).width.into()),
            Call::FitText => Ok(face(first)?.first_line(text(input)?, second) as i64),
            Call::Blit => self.blit(first, part, place, Blit::from_bits_truncate(eighth as u32)),
            Call::CreateBitmap => {
                let size: Size = Size::new(first, second);
                self.add_bitmap(size, || Ok(Picture::new(size, Color::TRANSPARENT)))
            }
            Call::LoadBitmap => self.load_bitmap(&self.module.package.clone(), text(input)?),
            Call::LoadIcon => {
                let package: Package = self
                    .system
                    .registry
                    .applet(ClassId(first as u32))
                    .map_err(|_| Error::ClassNotSupported)?
                    .clone();
                self.load_bitmap(
                    &package,
                    package.manifest().icon.as_deref().ok_or(Error::ResourceNotFound)?,
                )
            }
            Call::FreeBitmap => self
                .belongings()
                .bitmaps
                .remove(&first)
                .map(|_| 0)
                .ok_or(Error::BadParameter.into()),
            _ => Err(Error::Unsupported.into()),
        }
    }

    /// There is none for a suspended applet's screen, or a bitmap that has been freed.
    fn target(&mut self) -> Option<&mut Picture> {
        match self.target {
            SCREEN => self.is_active().then_some(&mut self.system.back_buffer),
            handle => self.belongings().bitmaps.get_mut(&handle).map(|bitmap| &mut bitmap.picture),
        }
    }

    fn visible_area(&mut self) -> Rect {
        let clip: Rect = self.clip;
        self.target().map_or(Rect::default(), |picture| picture.bounds().intersection(clip))
    }

    fn draw(&mut self, draw: impl FnOnce(&mut Picture)) -> Answer {
        self.target().map(draw);
        Ok(0)
    }

    fn source_bounds(&mut self, handle: Handle) -> Result<Rect, Error> {
        let is_target: bool = handle == self.target;
        let source: Option<&Bitmap> = self.belongings().bitmaps.get(&handle).filter(|_| !is_target);
        source.map(|bitmap| bitmap.picture.bounds()).ok_or(Error::BadParameter)
    }

    /// Sets the target aside while drawing, so that another bitmap can be read meanwhile.
    fn draw_from(&mut self, source: Handle, draw: impl FnOnce(&mut Picture, &Picture)) -> Answer {
        let Some(mut picture) = self.target().map(std::mem::take) else { return Ok(0) };
        if let Some(bitmap) = self.belongings().bitmaps.get(&source) {
            draw(&mut picture, &bitmap.picture);
        }
        self.draw(|target| *target = picture)
    }

    fn set_target(&mut self, handle: Handle) -> Answer {
        if handle != SCREEN && !self.belongings().bitmaps.contains_key(&handle) {
            return Err(Error::BadParameter.into());
        }
        (self.target, self.clip) = (handle, NO_CLIP);
        Ok(0)
    }

    fn update_screen(&mut self) -> Answer {
        if self.is_active() {
            self.charge(tariff::filled(area(self.system.shown.bounds())))?;
            self.system.shown.copy_from(&self.system.back_buffer);
            let digest: u64 = xxhash_rust::xxh3::xxh3_64(self.system.shown.bytes());
            let applet: ClassId = self.slot().class;
            self.system.announce(Happening::Frame(FrameRecord {
                at: self.system.now,
                applet,
                digest,
            }));
        }
        Ok(0)
    }

    fn fill_rect(&mut self, visible: Rect, color: Color) -> Answer {
        self.charge(tariff::filled(area(visible)))?;
        self.draw(|picture| picture.fill(visible, color))
    }

    fn paint(&mut self, shape: Shape, color: Color) -> Answer {
        self.charge(tariff::filled(shape.pixel_count()))?;
        self.draw(|picture| shape.spans.iter().for_each(|&span| picture.fill_span(span, color)))
    }

    fn tile(&mut self, shape: Shape, source: Handle, tile: Rect, origin: Point) -> Answer {
        self.charge(tariff::blitted(shape.pixel_count()))?;
        let tile: Rect = self.source_bounds(source)?.intersection(tile);
        if tile.is_empty() {
            return Err(Error::BadParameter.into());
        }
        self.draw_from(source, |picture, source| picture.tile(&shape.spans, source, tile, origin))
    }

    fn draw_text(&mut self, line: &str, at: Point, face: &Face, color: Color) -> Answer {
        let bounds: Rect = face.bounds(line, at);
        let visible: Rect = self.visible_area().intersection(bounds);
        self.charge(tariff::blitted(area(visible)))?;
        self.draw(|picture| face.draw(picture, visible, line, at, color))?;
        Ok(bounds.width.into())
    }

    fn blit(&mut self, source: Handle, asked: Rect, to: Point, how: Blit) -> Answer {
        // What lies outside the bitmap is left out, and the rest lands where it would have.
        let part: Rect = self.source_bounds(source)?.intersection(asked);
        let lost = |is_flipped: bool, start: [i32; 2], end: [i32; 2]| -> i32 {
            if is_flipped {
                end[0].saturating_sub(end[1])
            } else {
                start[1].saturating_sub(start[0])
            }
        };
        let to: Point = to.offset(
            lost(how.contains(Blit::FLIP_X), [asked.x, part.x], [asked.right(), part.right()]),
            lost(how.contains(Blit::FLIP_Y), [asked.y, part.y], [asked.bottom(), part.bottom()]),
        );
        let visible: Rect =
            self.visible_area().intersection(Rect::new(to.x, to.y, part.width, part.height));
        self.charge(tariff::blitted(area(visible)))?;
        self.draw_from(source, |picture, source| picture.blit(visible, source, part, to, how))
    }

    fn load_bitmap(&mut self, package: &Package, name: &str) -> Answer {
        let png: &[u8] = package.resources().get(name).ok_or(Error::ResourceNotFound)?;
        self.charge(tariff::OPEN_OR_COMMIT)?;
        self.charge(tariff::bytes(png.len()))?;
        let size: Size = Picture::png_size(png).map_err(|_| Error::InvalidFormat)?;
        self.add_bitmap(size, || Picture::from_png(png).map_err(|_| Error::InvalidFormat))
    }

    fn add_bitmap(&mut self, size: Size, make: impl FnOnce() -> Result<Picture, Error>) -> Answer {
        if ![size.width, size.height].iter().all(|side| (1..=Picture::MAX_SIDE).contains(side)) {
            return Err(Error::BadParameter.into());
        }
        if self.system.is_memory_tight || self.belongings().bitmaps.len() == MAX_BITMAPS {
            return Err(Error::NoMemory.into());
        }
        let pixels: u64 = area(Rect::at(Point::ORIGIN, size));
        // What a class makes for an applet counts against that applet.
        let owner: &Loaded = self.slot().module.as_deref().ok_or(Error::BadState)?;
        let memory: Reservation = owner.reserve(2 * pixels)?;
        self.charge(tariff::filled(pixels))?;
        let bitmap: Bitmap = Bitmap { picture: make()?, _memory: memory };
        let handle: Handle = self.belongings().new_handle()?;
        self.belongings().bitmaps.insert(handle, bitmap);
        Ok(i64::from(handle) << 32 | pack_size(size))
    }
}
