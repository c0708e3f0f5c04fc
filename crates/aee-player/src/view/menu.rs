//! The look of the menu.

use aee_formats::text::printable;
use aee_runtime::Picture;
use aee_sdk::{Align, Color, Display, Font, Point, Rect};

use super::canvas::Canvas;
use super::palette::{BACKGROUND, DIM, INK, NEAR, RAISED, SUNKEN, TEXT};
use super::shapes::{arrow, centre, rounded, shortened};
use crate::menu::{Mark, Menu, Panel, Part, Row};

const FONT: Font = Font::Normal;
/// From a row's edge to its words, which then line up with the note.
const INSET: i32 = Panel::PADDING - 3;

pub(super) fn draw(menu: &Menu, canvas: &mut Canvas) {
    let Menu { sheet, panel, .. } = menu;
    let parts: Vec<(Part, Rect)> = menu.parts();
    let picture = Picture::paint(panel.size, |display| {
        display.clear(BACKGROUND);
        display.fill_rect(panel.header, RAISED);
        let has_back: bool = parts.iter().any(|(part, _)| *part == Part::Back);
        let left: i32 = if has_back { panel.header.height + 2 } else { Panel::PADDING };
        let room: i32 = panel.size.width - left - panel.header.height - 2;
        write(
            display,
            &printable(&sheet.title),
            Rect { x: left, width: room, ..panel.header },
            NEAR,
        );
        display.text_box(&sheet.note, panel.note, FONT, DIM, Align::Left);
        parts.iter().for_each(|&(part, rect)| paint_part(display, menu, part, rect));
        display.outline_rect(Rect::at(Point::ORIGIN, panel.size), RAISED);
    });
    canvas.place(&picture, panel.corner, panel.scale);

    // Screens are drawn with the window's own pixels, which are finer.
    if let Some(screen) = &sheet.picture {
        canvas.fit(screen, panel.in_window(panel.picture));
    }
    for (part, rect) in parts {
        if let Part::Row(index) = part
            && let Mark::Slot(Some(screen)) = &sheet.rows[index].mark
        {
            canvas.fit(screen, panel.in_window(thumbnail(rect)));
        }
    }
}

fn thumbnail(row: Rect) -> Rect {
    let height: i32 = row.height - 6;
    Rect::new(row.x + INSET, row.y + 3, height * 3 / 4, height)
}

/// One line, in the middle of the box's height. Answers its width.
fn write(display: &mut Display<'_>, text: &str, area: Rect, color: Color) -> i32 {
    let text: String = shortened(display, text, FONT, area.width);
    let top: i32 = area.y + (area.height - FONT.line_height()) / 2 - 1;
    display.text(&text, Point::new(area.x, top), FONT, color)
}

fn paint_part(display: &mut Display<'_>, menu: &Menu, part: Part, rect: Rect) {
    let (selected, first): (usize, usize) = menu.position();
    let middle: Point = centre(rect);
    match part {
        Part::Back => arrow(display, middle, (-1, 0), TEXT),
        Part::Close => {
            for down in [-4, 4] {
                display.line(middle.offset(-4, down), middle.offset(4, -down), TEXT);
            }
        }
        Part::Row(index) => paint_row(display, &menu.sheet.rows[index], rect, index == selected),
        Part::Dial(index, way) => {
            let color: Color = if index == selected { INK } else { TEXT };
            let way: i32 = way.into();
            arrow(display, middle.offset(way * (rect.width / 2 - INSET - 3), 0), (way, 0), color);
            if way > 0 {
                let value: &str = &menu.sheet.rows[index].value;
                let x: i32 = rect.x - display.text_width(value, FONT) / 2;
                write(display, value, Rect { x, ..rect }, color);
            }
        }
        Part::Scroll(way) => {
            let is_at_end: bool = first + menu.panel.rows_shown == menu.sheet.rows.len();
            let can_scroll: bool = if way < 0 { first > 0 } else { !is_at_end };
            display.fill_rect(rect, if can_scroll { RAISED } else { SUNKEN });
            arrow(display, middle, (0, way), if can_scroll { TEXT } else { RAISED });
        }
    }
}

fn paint_row(display: &mut Display<'_>, row: &Row, rect: Rect, is_selected: bool) {
    let [strong, faint, lit]: [Color; 3] = if is_selected { [INK; 3] } else { [TEXT, DIM, NEAR] };
    let ground: Color = if is_selected { NEAR } else { BACKGROUND };
    rounded(display, rect, 3, ground);
    let mut words = Rect { x: rect.x + INSET, width: rect.width - 2 * INSET, ..rect };
    let end = Point::new(words.right(), centre(rect).y);
    match row.mark {
        Mark::None => {}
        Mark::More => {
            arrow(display, end.offset(-3, 0), (1, 0), faint);
            words.width -= 12;
        }
        Mark::Switch(is_on) => {
            let track = Rect::new(end.x - 22, end.y - 5, 22, 11);
            rounded(display, track, 5, if is_on { lit } else { faint });
            if !is_on {
                rounded(display, Rect::new(track.x + 1, track.y + 1, 20, 9), 4, ground);
            }
            let knob: Point = end.offset(if is_on { -6 } else { -17 }, 0);
            display.fill_circle(knob, 3, if is_on { ground } else { faint });
            words.width -= track.width;
        }
        Mark::Option(is_chosen) => {
            let middle = Point::new(words.x + 5, end.y);
            display.outline_circle(middle, 5, faint);
            if is_chosen {
                display.fill_circle(middle, 3, lit);
            }
            words = Rect { x: words.x + 17, width: words.width - 17, ..words };
        }
        Mark::Dial => {
            write(display, &row.label, words, strong);
            return;
        }
        Mark::Slot(_) => {
            let picture: Rect = thumbnail(rect);
            display.fill_rect(picture, SUNKEN);
            let x: i32 = picture.right() + INSET + 2;
            let line = Rect::new(x, end.y - 15, words.right() - x, 16);
            write(display, &row.label, line, strong);
            write(display, &row.value, Rect { y: end.y, ..line }, faint);
            return;
        }
    }
    let room: i32 = words.width - write(display, &row.label, words, strong) - 10;
    let width: i32 = display.text_width(&row.value, FONT).min(room);
    if width > 0 {
        let value: String = shortened(display, &row.value, FONT, width);
        let x: i32 = words.right() - display.text_width(&value, FONT);
        write(display, &value, Rect { x, width, ..words }, faint);
    }
}
