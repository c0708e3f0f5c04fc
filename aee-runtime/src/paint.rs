//! Drawing with the handset's shapes and fonts, without a handset.

use aee_sdk::abi::handlers::Arguments;
use aee_sdk::abi::{self, Call, Host};
use aee_sdk::{Color, Display, Error, Size};

use crate::graphics::{Picture, Screen};
use crate::services::call::Bill;
use crate::services::drawing::{DrawingService, Pen, Studio};

impl Picture {
    /// A black picture, with what `draw` draws on it. Shapes and text look just as they do in an
    /// applet; bitmaps cannot be made.
    ///
    /// ```
    /// # use aee_runtime::Picture;
    /// # use aee_sdk::{Color, Point, Size};
    /// let dot = Picture::paint(Size::new(9, 9), |display| {
    ///     display.fill_circle(Point::new(4, 4), 2, Color::RED);
    /// });
    /// assert_eq!(dot.pixel(Point::new(4, 2)), Some(Color::RED));
    /// assert_eq!(dot.pixel(Point::new(4, 1)), Some(Color::BLACK));
    /// ```
    pub fn paint(size: Size, draw: impl FnOnce(&mut Display<'_>)) -> Self {
        let mut screen = Screen::new(Self::default(), Self::new(size, Color::BLACK));
        let mut drawing = DrawingService {
            screen: &mut screen,
            has_screen: true,
            studio: &mut Studio::new(size),
            pen: &mut Pen::default(),
            bill: Bill::Free,
        };
        draw(&mut abi::shell_on(&mut drawing).display());
        std::mem::take(screen.back_mut(0..0))
    }
}

impl Host for DrawingService<'_> {
    fn call(&mut self, call: Call, words: &[i32], input: &[u8], output: &mut [u8]) -> i64 {
        let Call::Drawing(call) = call else { return -(Error::Unsupported as i64) };
        call.dispatch(self, Arguments::new(words, input, output))
            .unwrap_or_else(|error| error.code())
    }
}
