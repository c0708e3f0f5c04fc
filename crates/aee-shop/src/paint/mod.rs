//! Drawing each screen.

mod canvas;
mod facts;
mod icon;
mod list;
mod sheet;
mod title;

use aee_sdk::{Align, Display, Rect};

use crate::answer::Trouble;
use crate::list::List;
use crate::view::View;
use crate::words::Words;
use canvas::{ACCENT, BAD, Canvas, TEXT};
pub(crate) use list::rows_on;
use sheet::Sheet;

/// All that decides the picture.
pub(crate) struct Scene<'a> {
    pub list: &'a List,
    pub view: &'a View,
    pub words: Words,
    /// While a catalogue is awaited, a count that rises with time.
    pub waiting: Option<u64>,
}

/// Shows a frame, and keeps `scroll` within the text.
pub(crate) fn paint(display: Display<'_>, scene: &Scene<'_>, scroll: &mut u16) {
    let mut canvas = Canvas::new(display, scene.words);
    match scene.view {
        View::List => list::paint(&mut canvas, scene.list, scene.waiting),
        View::Title(details, stage) => title::paint(&mut canvas, details, *stage, scroll),
        View::Trouble(trouble) => paint_trouble(&mut canvas, trouble, scroll),
    }
    canvas.display.update();
}

fn paint_trouble(canvas: &mut Canvas<'_>, trouble: &Trouble, scroll: &mut u16) {
    let words: Words = canvas.words;
    let [heading, cause]: [&str; 2] = words.trouble(trouble);
    let retry: &str = words.say("Retry", "重试");
    canvas.soft_keys(match trouble {
        Trouble::Closed => [retry, words.say("Exit", "退出")],
        Trouble::Catalogue(_) => [retry, words.say("Back", "返回")],
        _ => [words.say("OK", "确定"), ""],
    });
    let bar: Rect = canvas.top_bar(canvas.bar_height());
    canvas.label(words.say("Shop", "商店"), bar, ACCENT, Align::Left);
    canvas.headline(heading, BAD);
    let mut sheet = Sheet::new();
    sheet.paragraph(cause, TEXT);
    sheet.paint(canvas, scroll);
}
