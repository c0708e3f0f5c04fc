//! The help: the keys, then pages of things met in play.

use aee_sdk::{Align, Font, Point, Rect};

use super::help_pages::{self, ENTRIES_PER_PAGE, Entry, Page, Picture};
use super::screen::{Screen, Transition, step};
use crate::context::{Context, GameState};
use crate::controls::{Button, Steering};
use crate::draw::art::Badge;
use crate::draw::{Canvas, Scale, palette};
use crate::geometry::Vector;
use crate::heading::Heading;
use crate::text::Phrase;

pub struct Help {
    pages: Vec<Page>,
    /// The keys are page 0, and `pages` follow.
    page: usize,
}

impl Default for Help {
    fn default() -> Self {
        Self { pages: help_pages::pages(), page: 0 }
    }
}

impl Screen for Help {
    fn paint(&self, canvas: &mut Canvas, game: &GameState) {
        let page_number: String = format!("< {}/{} >", self.page + 1, self.pages.len() + 1);
        let Some(Page { heading, entries }) =
            self.page.checked_sub(1).map(|page| &self.pages[page])
        else {
            let body: Rect = canvas.page(canvas.translate(Phrase("Keys", "按键")), &page_number);
            return draw_keys(canvas, body, game.save.settings.steering);
        };
        let body: Rect = canvas.page(canvas.translate(*heading), &page_number);
        let pitch = (body.height + 3) / ENTRIES_PER_PAGE as i32;
        for (index, entry) in (0..).zip(entries) {
            draw_entry(
                canvas,
                entry,
                Rect { y: body.y + index * pitch - 1, height: pitch - 1, ..body },
            );
        }
    }

    fn press(&mut self, context: &mut Context, button: Button) -> Transition {
        match button {
            Button::Back => return Transition::Pop,
            Button::AiView | Button::Map => return Transition::Stay,
            _ => {
                self.page = step(
                    self.page,
                    self.pages.len() + 1,
                    !matches!(button, Button::Left | Button::Up),
                )
            }
        }
        context.audio().click();
        Transition::Repaint
    }
}

fn draw_keys(canvas: &mut Canvas, body: Rect, steering: Steering) {
    let driving: [(Phrase, Phrase); 3] = match steering {
        Steering::Turn => [
            (Phrase("Drive", "前进"), Phrase("Up, 2", "上、2")),
            (Phrase("Reverse", "倒车"), Phrase("Down, 8", "下、8")),
            (Phrase("Turn", "转向"), Phrase("Left, Right, 4, 6", "左右、4、6")),
        ],
        Steering::Point => [
            (Phrase("Drive", "行驶"), Phrase("Arrows", "方向键")),
            (Phrase("or", "或"), Phrase("2, 4, 6, 8", "2、4、6、8")),
            (Phrase("Diagonals", "斜向"), Phrase("1, 3, 7, 9", "1、3、7、9")),
        ],
    };
    let others: [(Phrase, Phrase); 4] = [
        (Phrase("Fire", "开火"), Phrase("Select, 5", "确认、5")),
        (Phrase("Pause", "暂停"), Phrase("CLR", "CLR")),
        (Phrase("Map", "小地图"), Phrase("#", "#")),
        (Phrase("AI view", "AI视图"), Phrase("*", "*")),
    ];
    let pitch = body.height / (driving.len() + others.len()) as i32;
    let font: Font = canvas.body_font();
    let margin: i32 = canvas.scale.of(4);
    for (index, (action, keys)) in (0..).zip(driving.into_iter().chain(others)) {
        let bar = Rect { y: body.y + index * pitch, height: pitch - 2, ..body };
        canvas.button(bar, "", false);
        let line = Rect::new(
            bar.x + margin,
            bar.y + (bar.height - font.line_height()) / 2,
            bar.width - 2 * margin,
            pitch,
        );
        canvas.line(canvas.translate(action), line, font, palette::WHITE, Align::Left);
        canvas.line(canvas.translate(keys), line, font, palette::GOLD, Align::Right);
    }
}

fn draw_entry(canvas: &mut Canvas, entry: &Entry, area: Rect) {
    let Entry { picture, name, description } = *entry;
    let column: i32 = canvas.scale.of(26);
    let font: Font = canvas.body_font();
    canvas.display.fill_rect(area, palette::PANEL);
    let centre = Point::new(area.x + column / 2, area.y + area.height / 2);
    let radius: i32 = canvas.scale.of(7);
    match picture {
        Picture::Enemy(kind) => canvas.portrait(kind, centre),
        Picture::PowerUp(kind) => canvas.badge(Badge::of(kind), centre),
        Picture::Badge(badge) => canvas.badge(badge, centre),
        Picture::Item(item) => canvas.item(item, centre),
        Picture::Brackets => canvas.brackets(centre, radius + 2, palette::GOLD),
        Picture::Circles => {
            canvas.display.outline_circle(centre, radius + 3, palette::GOLD);
            canvas.display.outline_circle(centre, radius, palette::RED);
        }
        Picture::Heat => {
            let bar =
                Rect::new(centre.x - radius - 3, centre.y - radius / 2, 2 * radius + 6, radius);
            canvas.gauge(bar, 3, 4, palette::AMBER);
        }
        Picture::Faces => draw_faces(canvas, centre, radius),
        Picture::Bomb => {
            canvas.display.outline_circle(centre, radius + 2, palette::RED);
            canvas.display.outline_circle(centre, radius / 2, palette::WHITE);
        }
        Picture::Slots => draw_slots(canvas, centre, radius + 2),
        Picture::Table => draw_table(canvas, centre, radius + 2),
    }
    let width: i32 = area.width - column - if canvas.scale == Scale::Large { 6 } else { 0 };
    let lines = 1 + canvas.display.wrap(canvas.translate(description), font, width).len() as i32;
    let top: i32 = area.y + (area.height - lines * font.line_height()) / 2;
    let words = Rect::new(area.x + column, top, width, lines * font.line_height());
    canvas.line(canvas.translate(name), words, font, palette::GOLD, Align::Left);
    canvas.paragraph(
        canvas.translate(description),
        Rect { y: top + font.line_height(), ..words },
        palette::WHITE,
        Align::Left,
    );
}

/// A hull from above: green in front, gold at the sides and red behind.
fn draw_faces(canvas: &mut Canvas, centre: Point, reach: i32) {
    let hull = Rect::new(centre.x - reach, centre.y - reach - 1, 2 * reach, 2 * reach + 2);
    let edge: i32 = canvas.scale.of(3);
    canvas.display.fill_rect(hull, palette::GOLD);
    canvas
        .display
        .fill_rect(Rect { x: hull.x + edge, width: hull.width - 2 * edge, ..hull }, palette::EDGE);
    canvas.display.fill_rect(Rect { height: edge, ..hull }, palette::GREEN);
    canvas.display.fill_rect(Rect { y: hull.bottom() - edge, height: edge, ..hull }, palette::RED);
    canvas.display.fill_circle(centre, reach / 3, palette::BLUE);
    canvas
        .display
        .fill_rect(Rect::new(centre.x - 1, hull.y - edge, 2, reach + edge), palette::BLUE);
}

fn draw_slots(canvas: &mut Canvas, centre: Point, radius: i32) {
    for slot in Heading::all() {
        let Vector { x, y } = slot.vector(radius);
        canvas.display.fill_rect(Rect::new(centre.x + x, centre.y + y, 2, 2), palette::WHITE);
    }
    canvas.display.fill_circle(centre.offset(0, -radius), 2, palette::GOLD);
}

/// A route round one wall, and the way that it did not take.
fn draw_table(canvas: &mut Canvas, centre: Point, reach: i32) {
    let half: i32 = reach / 2;
    canvas.display.fill_rect(Rect::new(centre.x - 2, centre.y - half, 5, reach), palette::MUTED);
    for (side, color) in [(1, palette::TABLE), (-1, palette::PINK)] {
        let corner: Point = centre.offset(0, side * reach);
        canvas.display.line(centre.offset(-reach, 0), corner, color);
        canvas.display.line(corner, centre.offset(reach, 0), color);
    }
}
