//! Blits that scale, turn, tint and blend.

use crate::abi::raw;
use crate::{Angle, Bitmap, Blit, Color, Display, Point, Rect, Size};

/// How a new colour meets the one beneath it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Blend {
    /// It covers it.
    #[default]
    Normal = 0,
    /// It lightens it, as a lamp or a flame does.
    Add = 1,
    /// It darkens it, as a shadow does.
    Multiply = 2,
}

/// Where and how [`Display::draw`] draws: flipped, scaled to its rectangle, and then turned.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[must_use]
pub struct Placement {
    /// What it fills before it is turned. Each side is at most 32,767.
    pub to: Rect,
    /// How far it is turned about the rectangle's centre.
    pub angle: Angle,
    /// [`Blit::FLIP_X`], [`Blit::FLIP_Y`], both or neither.
    pub flip: Blit,
    /// A colour that is mixed into each pixel.
    pub tint: Color,
    /// How much of the tint, from 0 for none to 255 for a silhouette.
    pub tint_amount: u8,
    /// How it meets what is beneath it.
    pub blend: Blend,
    /// From 0, unseen, to 255.
    pub opacity: u8,
}

impl Placement {
    /// Fills `to`, upright and opaque.
    pub const fn filling(to: Rect) -> Self {
        Self {
            to,
            angle: Angle(0),
            flip: Blit::empty(),
            tint: Color::BLACK,
            tint_amount: 0,
            blend: Blend::Normal,
            opacity: 255,
        }
    }

    /// Fills the rectangle of `size` around `centre`.
    pub const fn centred(centre: Point, size: Size) -> Self {
        Self::filling(Rect::at(centre.offset(-(size.width / 2), -(size.height / 2)), size))
    }

    /// Sets [`Self::angle`].
    pub const fn turned(self, angle: Angle) -> Self {
        Self { angle, ..self }
    }

    /// Sets [`Self::flip`].
    pub const fn flipped(self, flip: Blit) -> Self {
        Self { flip, ..self }
    }

    /// Sets [`Self::tint`] and its amount.
    pub const fn tinted(self, tint: Color, tint_amount: u8) -> Self {
        Self { tint, tint_amount, ..self }
    }

    /// Sets [`Self::blend`] and [`Self::opacity`].
    pub const fn blended(self, blend: Blend, opacity: u8) -> Self {
        Self { blend, opacity, ..self }
    }
}

impl Display<'_> {
    /// Draws the `part` of a bitmap, which must lie inside it. Transparent pixels are left out.
    ///
    /// ```
    /// # use aee_sdk::{Angle, Bitmap, Color, Display, Placement, Point, Size};
    /// # fn paint(display: &mut Display, ship: &Bitmap) {
    /// let place = Placement::centred(Point::new(60, 80), Size::new(32, 32));
    /// display.draw(ship, ship.bounds(), place.turned(Angle::degrees(30)).tinted(Color::RED, 128));
    /// # }
    /// ```
    pub fn draw(&mut self, bitmap: &Bitmap, part: Rect, placement: Placement) {
        let Placement { to, angle, flip, tint, tint_amount, blend, opacity } = placement;
        raw::draw_bitmap(
            self.host,
            bitmap.handle,
            part.x,
            part.y,
            part.width,
            part.height,
            to.x,
            to.y,
            to.width,
            to.height,
            angle.0.into(),
            flip.bits() as i32,
            tint.0.into(),
            tint_amount.into(),
            blend as i32,
            opacity.into(),
        );
    }

    /// Lays a colour over a rectangle, as for a fade or a shadow. `opacity` is from 0 to 255.
    pub fn blend_rect(&mut self, rect: Rect, color: Color, blend: Blend, opacity: u8) {
        let Rect { x, y, width, height } = rect;
        raw::blend_rect(
            self.host,
            x,
            y,
            width,
            height,
            color.0.into(),
            blend as i32,
            opacity.into(),
        );
    }
}
