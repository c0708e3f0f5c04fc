//! Copies of bitmaps in the form that is quickest to draw from. They change no pixel and no cost.

use aee_sdk::abi::values::BitmapId;
use aee_sdk::{Blit, Color, Point, Rect, Size};

use super::bitmap::{Bitmap, Pixels};
use super::blending::Texel;
use super::picture::{Picture, area};
use super::shapes::Span;

const MAX_COPIES: usize = 64;
const MAX_PIXELS: u64 = 1 << 20;

/// One applet's copies.
#[derive(Default)]
pub(crate) struct Unpacked {
    copies: Vec<Replica>,
    /// Pixels that were drawn, and so paid for. Making a copy spends them, so that no applet can
    /// make the host work much harder than it is charged for.
    credit: u64,
}

struct Replica {
    bitmap: BitmapId,
    revision: u64,
    part: Rect,
    /// The part, repeated side by side, with magenta where it is clear.
    picture: Picture,
    coverage: Coverage,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Coverage {
    Opaque,
    Keyed,
    /// An image may have magenta that is not clear, and then its copy is of no use.
    Ambiguous,
}

impl Unpacked {
    /// As [`Bitmap::blit`].
    pub(crate) fn blit(
        &mut self,
        (id, bitmap): (BitmapId, &Bitmap),
        onto: &mut Picture,
        visible: Rect,
        (part, to): (Rect, Point),
        how: Blit,
    ) {
        // Without the flag, a clear pixel is drawn in its own colour, which a copy has lost.
        let worst: Coverage =
            if how.contains(Blit::TRANSPARENT) { Coverage::Keyed } else { Coverage::Opaque };
        let copy: Option<&Replica> = match bitmap.pixels {
            Pixels::Keyed(_) => None,
            _ => self.copy(id, bitmap, bitmap.bounds(), bitmap.size.width, area(visible)),
        };
        match copy.filter(|copy| copy.coverage <= worst) {
            Some(copy) => onto.blit(visible, &copy.picture, part, to, how),
            None => bitmap.blit(onto, visible, part, to, how),
        }
    }

    /// As [`Bitmap::tile`], for spans that have `pixels` in all.
    pub(crate) fn tile(
        &mut self,
        (id, bitmap): (BitmapId, &Bitmap),
        onto: &mut Picture,
        (spans, pixels): (&[Span], u64),
        tile: Rect,
        origin: Point,
    ) {
        let copy: Option<&Replica> =
            self.copy(id, bitmap, tile, onto.size.width + tile.width, pixels);
        match copy.filter(|copy| copy.coverage <= Coverage::Keyed) {
            Some(Replica { picture, coverage, .. }) => {
                onto.tile(spans, picture, tile.width, origin, *coverage == Coverage::Opaque);
            }
            None => bitmap.tile(onto, spans, tile, origin),
        }
    }

    /// False may only mean that the part has no copy yet.
    pub(crate) fn is_known_opaque(&self, (id, bitmap): (BitmapId, &Bitmap), part: Rect) -> bool {
        let wanted = (id, bitmap.revision, part, Coverage::Opaque);
        self.copies
            .iter()
            .any(|copy| (copy.bitmap, copy.revision, copy.part, copy.coverage) == wanted)
    }

    /// A copy that is at least `width` wide, if there is one or `drawn` more pixels pay for it.
    fn copy(
        &mut self,
        id: BitmapId,
        bitmap: &Bitmap,
        part: Rect,
        width: i32,
        drawn: u64,
    ) -> Option<&Replica> {
        if bitmap.is_translucent {
            return None;
        }
        self.credit = MAX_PIXELS.min(self.credit + drawn);
        let is_it = |copy: &Replica| -> bool { copy.bitmap == id && copy.part == part };
        if let Some(place) = self.copies.iter().position(is_it) {
            let Replica { revision, picture, .. } = &self.copies[place];
            if *revision == bitmap.revision && picture.size.width >= width {
                return self.copies.get(place);
            }
            self.copies.swap_remove(place);
        }
        let size = Size::new(width, part.height);
        let pixels: u64 = area(Rect::at(Point::ORIGIN, size));
        self.credit = self.credit.checked_sub(pixels)?;
        let held: u64 = self.copies.iter().map(|copy| area(copy.picture.bounds())).sum();
        if self.copies.len() == MAX_COPIES || held + pixels > MAX_PIXELS {
            self.copies.clear();
        }
        let mut coverage = Coverage::Opaque;
        let picture = Picture::from_fn(size, |Point { x, y }| {
            let Texel { color, opacity } = bitmap.texel(part.x + x % part.width, part.y + y);
            let (color, own): (Color, Coverage) = match (opacity, color) {
                (0, _) => (Color::TRANSPARENT, Coverage::Keyed),
                (_, Color::TRANSPARENT) => (color, Coverage::Ambiguous),
                _ => (color, Coverage::Opaque),
            };
            coverage = coverage.max(own);
            color
        });
        self.copies.push(Replica {
            bitmap: id,
            revision: bitmap.revision,
            part,
            picture,
            coverage,
        });
        self.copies.last()
    }
}
