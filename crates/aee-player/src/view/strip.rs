//! The strip under the handset in a window: two buttons, the status, and perhaps the cycle graph.

use aee_runtime::Picture;
use aee_sdk::{Align, Color, Display, Font, Point, Rect, Size};

use super::budget_bar::BudgetBar;
use super::palette::{BACKGROUND, INK, NEAR, RAISED, TEXT};
use super::shapes::{arrow, centre, rounded, shortened};
use crate::controls::Button;

/// In pixels of text, as is all else here.
pub(super) const HEIGHT: i32 = 28;
/// A narrower strip has no words on its buttons.
const WIDE: i32 = 400;

pub(crate) struct Strip<'a> {
    pub status: &'a str,
    pub lit_buttons: Vec<Button>,
    pub graph: Option<&'a BudgetBar>,
}

pub(super) fn buttons(width: i32) -> [(Button, Rect); 2] {
    let [menu, rewind]: [i32; 2] = if width >= WIDE { [54, 66] } else { [24, 24] };
    let first = Rect::new(4, 3, menu, HEIGHT - 6);
    [(Button::Menu, first), (Button::Rewind, Rect { x: first.right() + 4, width: rewind, ..first })]
}

impl Strip<'_> {
    pub(super) fn paint(&self, width: i32) -> Picture {
        Picture::paint(Size::new(width, HEIGHT), |display| {
            display.clear(BACKGROUND);
            let buttons: [(Button, Rect); 2] = buttons(width);
            buttons.iter().for_each(|&(button, rect)| self.paint_button(display, button, rect));
            let left: i32 = buttons[1].1.right() + 8;
            let area = Rect::new(left, 0, width - left - 4, HEIGHT);
            match self.graph {
                Some(graph) => self.paint_with_graph(display, area, graph),
                None => self.paint_status(display, area),
            }
        })
    }

    fn paint_button(&self, display: &mut Display<'_>, button: Button, rect: Rect) {
        let is_lit: bool = self.lit_buttons.contains(&button);
        let [ground, ink]: [Color; 2] = if is_lit { [NEAR, INK] } else { [RAISED, TEXT] };
        rounded(display, rect, 3, ground);
        let icon = Point::new(rect.x + 12, centre(rect).y);
        let label: &str = match button {
            Button::Menu => {
                for down in [-5, -1, 3] {
                    display.fill_rect(Rect::new(icon.x - 5, icon.y + down, 10, 2), ink);
                }
                "Menu"
            }
            Button::Rewind => {
                [-3, 2].into_iter().for_each(|x| arrow(display, icon.offset(x, 0), (-1, 0), ink));
                "Rewind"
            }
        };
        if rect.width > rect.height * 2 {
            display.text(label, Point::new(icon.x + 11, rect.y + 3), Font::Normal, ink);
        }
    }

    fn paint_status(&self, display: &mut Display<'_>, area: Rect) {
        let fits: bool = display.wrap(self.status, Font::Normal, area.width).len() <= 2;
        let font: Font = if fits { Font::Normal } else { Font::Small };
        let lines: i32 = display.wrap(self.status, font, area.width).len().min(2) as i32;
        let height: i32 = lines * font.line_height();
        let words = Rect { y: (HEIGHT - height) / 2 - 1, height, ..area };
        display.text_box(self.status, words, font, TEXT, Align::Left);
    }

    fn paint_with_graph(&self, display: &mut Display<'_>, area: Rect, bar: &BudgetBar) {
        let graph = Rect::new(area.x, 3, area.width / 4, HEIGHT - 6);
        let (summary, color): (String, Color) = bar.paint(display, graph);
        let left: i32 = graph.right() + 6;
        let font: Font = if area.right() - left < 260 { Font::Small } else { Font::Normal };
        let status: String = shortened(display, self.status, font, area.right() - left);
        display.text(&summary, Point::new(left, 0), font, color);
        display.text(&status, Point::new(left, HEIGHT / 2 - 1), font, TEXT);
    }
}
