//! Drawing on the screen and on bitmaps.

use crate::abi::{Host, raw};
use crate::{Bitmap, Color, Error, Point, Rect, Shell, Size};

/// A size of text. Each has Latin letters with accents, and simplified Chinese.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Font {
    /// 8 pixels, with letters about 4 wide.
    Small = 0,
    /// 12 pixels, with letters about 6 wide.
    #[default]
    Normal = 1,
    /// 20 pixels, with letters about 10 wide.
    Large = 2,
}

impl Font {
    /// The distance from one line of text to the next.
    pub const fn line_height(self) -> i32 {
        match self {
            Self::Small => 10,
            Self::Normal => 14,
            Self::Large => 24,
        }
    }
}

bitflags::bitflags! {
    /// How [`Display::blit`] copies. With no flag, it copies every pixel as it is.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct Blit: u32 {
        /// Leave out the pixels that are [`Color::TRANSPARENT`], or in an
        /// [image](Display::load_image), those that its PNG has as transparent.
        const TRANSPARENT = 1;
        /// Swap left and right.
        const FLIP_X = 2;
        /// Swap top and bottom.
        const FLIP_Y = 4;
    }
}

/// Draws on the screen's back buffer, which [`Self::update`] shows (BREW's `IDisplay`).
///
/// Drawing cannot fail: whatever falls outside the clip is left out and costs nothing. Every
/// event starts with the screen as the target and no clip. A suspended applet's drawing on the
/// screen goes nowhere.
///
/// ```
/// # use aee_sdk::{Color, Font, Point, Rect, Shell};
/// # fn paint(shell: &mut Shell) {
/// let mut display = shell.display();
/// display.clear(Color::hex(0x102030));
/// display.fill_rect(Rect::new(10, 10, 40, 20), Color::RED);
/// display.text("Score 12", Point::new(10, 40), Font::Small, Color::WHITE);
/// display.update();
/// # }
/// ```
pub struct Display<'a> {
    pub(crate) host: &'a mut dyn Host,
}

impl Display<'_> {
    /// The screen's size.
    pub fn size(&mut self) -> Size {
        Size::unpack(raw::screen_size(self.host))
    }

    /// Gives this applet a smaller screen, wiped. The handset shows it in the middle, enlarged by
    /// a whole number, so a game that is drawn for one size suits them all.
    ///
    /// # Errors
    /// [`Error::BadParameter`] if it is empty, or does not fit on the handset's screen.
    pub fn set_size(&mut self, size: Size) -> Result<(), Error> {
        Error::check(raw::set_screen_size(self.host, size.width, size.height)).map(drop)
    }

    /// Shows what was drawn, as one frame.
    pub fn update(&mut self) {
        raw::update_screen(self.host);
    }

    /// Limits drawing to `clip`, or with `None` lifts the limit.
    pub fn set_clip(&mut self, clip: Option<Rect>) {
        let Rect { x, y, width, height } = clip.unwrap_or(EVERYTHING);
        raw::set_clip(self.host, x, y, width, height);
    }

    /// Fills everything inside the clip.
    pub fn clear(&mut self, color: Color) {
        self.fill_rect(EVERYTHING, color);
    }

    /// Sets one pixel.
    pub fn pixel(&mut self, at: Point, color: Color) {
        self.fill_rect(Rect::new(at.x, at.y, 1, 1), color);
    }

    /// Fills a rectangle.
    pub fn fill_rect(&mut self, rect: Rect, color: Color) {
        raw::fill_rect(self.host, rect.x, rect.y, rect.width, rect.height, color.0.into());
    }

    /// Draws a rectangle's outermost pixels.
    pub fn outline_rect(&mut self, rect: Rect, color: Color) {
        raw::outline_rect(self.host, rect.x, rect.y, rect.width, rect.height, color.0.into());
    }

    /// Draws a line one pixel wide, both ends included.
    pub fn line(&mut self, from: Point, to: Point, color: Color) {
        raw::draw_line(self.host, from.x, from.y, to.x, to.y, color.0.into());
    }

    /// Fills a circle `2 * radius + 1` pixels across.
    pub fn fill_circle(&mut self, centre: Point, radius: i32, color: Color) {
        raw::fill_circle(self.host, centre.x, centre.y, radius, color.0.into());
    }

    /// Draws a circle's outermost pixels.
    pub fn outline_circle(&mut self, centre: Point, radius: i32, color: Color) {
        raw::outline_circle(self.host, centre.x, centre.y, radius, color.0.into());
    }

    /// Fills the pixels whose centres lie inside a polygon of at most 64 corners.
    pub fn fill_polygon(&mut self, corners: &[Point], color: Color) {
        let mut room: PackedCorners = [[0; 8]; _];
        raw::fill_polygon(self.host, color.0.into(), pack_corners(corners, &mut room));
    }

    /// Fills a polygon with copies of the `tile` part of a bitmap, one of them placed at `origin`.
    /// Transparent pixels are left out.
    pub fn tile_polygon(&mut self, corners: &[Point], bitmap: &Bitmap, tile: Rect, origin: Point) {
        let Rect { x, y, width, height } = tile;
        let mut room: PackedCorners = [[0; 8]; _];
        let corners: &[u8] = pack_corners(corners, &mut room);
        raw::tile_polygon(
            self.host,
            bitmap.handle,
            x,
            y,
            width,
            height,
            origin.x,
            origin.y,
            corners,
        );
    }

    /// Writes one line of text with its top left at `at`, and returns its width.
    pub fn text(&mut self, text: &str, at: Point, font: Font, color: Color) -> i32 {
        raw::draw_text(self.host, at.x, at.y, font as i32, color.0.into(), text.as_bytes()) as i32
    }

    /// The width of one line of text.
    pub fn text_width(&mut self, text: &str, font: Font) -> i32 {
        raw::measure_text(self.host, font as i32, text.as_bytes()) as i32
    }

    /// Copies the `part` of a bitmap, with its top left at `to`.
    pub fn blit(&mut self, bitmap: &Bitmap, part: Rect, to: Point, how: Blit) {
        let Rect { x, y, width, height } = part;
        raw::blit(self.host, bitmap.handle, x, y, width, height, to.x, to.y, how.bits() as i32);
    }
}

impl Shell<'_> {
    /// The screen and off-screen bitmaps.
    pub fn display(&mut self) -> Display<'_> {
        Display { host: self.host }
    }
}

const EVERYTHING: Rect = Rect::new(0, 0, i32::MAX, i32::MAX);

/// One more than the host takes, so that it still refuses a polygon with too many.
type PackedCorners = [[u8; 8]; 65];

/// On the stack, since allocating would cost more than drawing a small polygon.
fn pack_corners<'a>(corners: &[Point], room: &'a mut PackedCorners) -> &'a [u8] {
    let count: usize = corners.len().min(room.len());
    for (packed, corner) in room[..count].iter_mut().zip(corners) {
        *packed = (u64::from(corner.x as u32) | u64::from(corner.y as u32) << 32).to_le_bytes();
    }
    room[..count].as_flattened()
}
